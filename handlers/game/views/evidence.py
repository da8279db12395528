"""Factors' evidence, on a card and in a pop-up: their facts, and what members have added."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from db.tables import Factor, Match
from domain.facts.findings import Facts
from domain.facts.seasons import Origin, Source
from domain.teams.labels import short_names
from handlers.game.views.facts import Fact, fact
from handlers.views.message import POPUP_LIMIT, clip, width
from handlers.views.translator import Translator

_LONGEST_SOURCE = 30
_WORTH_SHOWING = 12


def evidence_lines(tr: Translator, match: Match, factors: Sequence[Factor], facts: Facts, room: int) -> dict[int, str]:
    """A line for each factor that has evidence, by its id. Members' words are cut to fit: the pop-up has them all."""
    teams = short_names(match.home, match.away)
    found = {factor.id: fact(tr, factor.key, teams, facts) for factor in factors}
    shown = [factor for factor in factors if found[factor.id] or factor.evidence]

    def line(factor: Factor, most: int) -> str:
        known = found[factor.id]
        parts = [known.line if known else None, factor.evidence and clip(factor.evidence, most)]
        return tr.plain("{factor}: {evidence}", factor=factor.label, evidence=_in_a_row(tr, parts))

    spare = room - sum(width(line(factor, 1)) + 1 for factor in shown)
    most = max(_fair_share([width(factor.evidence) for factor in shown if factor.evidence], spare), _WORTH_SHOWING)
    return {factor.id: line(factor, most) for factor in shown}


def members_lines(tr: Translator, factors: Sequence[Factor], room: int) -> dict[int, str]:
    """For a round's card: what members have added, in one line for each match, by its id."""
    said = defaultdict(list)
    for factor in factors:
        said[factor.match_id].append(tr.plain("{factor}: {evidence}", factor=factor.label, evidence=factor.evidence))
    rows = {match_id: f"💬 {_in_a_row(tr, theirs)}" for match_id, theirs in said.items()}
    most = _fair_share([width(row) for row in rows.values()], room - 2 * len(rows))
    return {match_id: clip(row, most) for match_id, row in rows.items()} if most > 0 else {}


def popup(tr: Translator, title: str, match: Match, factor: Factor, facts: Facts) -> str:
    """Whatever else has to go, a member's words stay whole and a fact's source is named."""
    found = fact(tr, factor.key, short_names(match.home, match.away), facts)
    if not (found or factor.evidence):
        return tr.plain(
            "{factor}. Tap the side that it favours. Anyone can add evidence: /factor Name - what you know",
            factor=title,
        )
    line, note, source = (found.line, found.note, _source(tr, found)) if found else (None, None, None)
    parts = [title, line, note, factor.evidence, source]
    for least_needed in 2, 0, 1:
        if width("\n".join(filter(None, parts))) > POPUP_LIMIT:
            parts[least_needed] = None
    return clip("\n".join(filter(None, parts)), POPUP_LIMIT)


def _source(tr: Translator, found: Fact) -> str:
    names = dict.fromkeys(tr.show(_named(tr, origin)) for origin in sorted(found.origins))
    return tr.plain("Source: {sources}", sources=tr.listed(names))


def _named(tr: Translator, origin: Origin) -> str:
    name = clip(origin.name, _LONGEST_SOURCE)
    if origin.source is Source.GROUP:
        return tr.plain("this group's results")
    if origin.source is Source.IMPORT:
        return tr.plain("the import of {name}", name=name) if name else tr.plain("this group's import")
    if origin.source is Source.FEED:
        return tr.plain("the {name} feed", name=name)
    return tr.plain("{name} (bundled)", name=name)


def _in_a_row(tr: Translator, parts: Iterable[str | None]) -> str:
    return " · ".join(tr.show(part) for part in parts if part)


def _fair_share(widths: Sequence[int], room: int) -> int:
    """The greatest width to which the longer texts can be cut so that all fit."""
    for place, each in enumerate(sorted(widths)):
        share = room // (len(widths) - place)
        if each > share:
            return share
        room -= each
    return max(widths, default=0)
