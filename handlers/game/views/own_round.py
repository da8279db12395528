"""A member's own round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from db.tables import Factor, Forecast, Group, Match
from domain.facts.findings import Facts
from domain.game.factors import GUT_FEELING
from domain.game.forecast import Vote
from domain.teams.labels import short_names
from handlers.game.views.card import step_label
from handlers.game.views.evidence import evidence_lines
from handlers.game.views.votes import short_fixture
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, clip, lines, rows_of
from handlers.views.translator import Translator

MATCHES_A_PAGE = 10
_ROOM_FOR_FACTS = 2200
_LONGEST_FIXTURE, _MISSING_NAMED = 70, 10


class Entry(NamedTuple):
    match: Match
    factors: Sequence[Factor]
    facts: Facts
    votes: Mapping[int, Vote]
    forecast: Forecast | None


def own_round(
    tr: Translator,
    group: Group,
    entries: Sequence[Entry],
    missing: Sequence[Match],
    pages: tuple[int, int],
    opening: str | None,
) -> Message:
    """`pages` is which one this is, and how many there are."""
    if not entries:
        return Message(tr("No match is open in {group}.", group=group.title))
    page, count = pages
    keyboard = [row for entry in entries for row in _rows(tr, entry, page)]
    numbers = [button(f"· {n + 1} ·" if n == page else str(n + 1), "picks page", group.id, n) for n in range(count)]
    return Message(
        lines(
            opening,
            "🗳 " + bold(tr.plain("Your picks · {group}", group=group.title)),
            *(line for entry in entries for line in _lines(tr, entry, _ROOM_FOR_FACTS // len(entries))),
            "",
            _still_to_do(tr, missing),
        ),
        [*keyboard, *rows_of(5, numbers if count > 1 else [])],
    )


def _lines(tr: Translator, entry: Entry, room: int) -> list[str | None]:
    match, forecast = entry.match, entry.forecast
    name = ("✅ " if forecast else "⬜ ") + bold(clip(words.told_apart(tr, match), _LONGEST_FIXTURE))
    chances = f" · {tr.show(words.chances(forecast.chances, match.kind))}" if forecast else ""
    facts = " · ".join(map(tr.show, evidence_lines(tr, match, entry.factors, entry.facts, room).values()))
    return [name + " · " + words.local_time(tr, match.kickoff) + chances, clip(facts, room) or None]


def _rows(tr: Translator, entry: Entry, page: int) -> list[list[Button]]:
    """The name opens the whole ballot. Numbers that were typed have replaced the votes, so then none is ticked."""
    match, teams = entry.match, short_names(entry.match.home, entry.match.away)
    rows = [[button(short_fixture(tr, (match.home, match.away)), "ballot", match.id)]]
    for factor in (factor for factor in entry.factors if factor.key == GUT_FEELING.key):
        chosen = None if entry.forecast and entry.forecast.exact else entry.votes.get(factor.id)
        labels = {vote: "✓ " * (vote is chosen) + step_label(tr, teams, vote) for vote in match.method.steps}
        rows.append([button(label, "pick", factor.id, vote.value, page) for vote, label in labels.items()])
    return rows


def _still_to_do(tr: Translator, missing: Sequence[Match]) -> str:
    if not missing:
        return tr("All in. You can change any of them until it locks.")
    named = tr.listed(tr.show(short_fixture(tr, (match.home, match.away))) for match in missing[:_MISSING_NAMED])
    if more := len(missing[_MISSING_NAMED:]):
        named = tr.plain("{names} and {n} more", names=named, n=more)
    return tr("Still to do: {matches}", matches=named)
