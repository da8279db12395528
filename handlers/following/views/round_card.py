"""The one card of a whole round."""

from collections.abc import Iterator, Mapping, Sequence

from db.tables import Factor, Match, Round
from domain.game.forecast import Method
from domain.teams.labels import short_names
from handlers.game.views import card
from handlers.game.views.evidence import members_lines
from handlers.game.views.matches import own_card_button
from handlers.game.views.votes import short_fixture
from handlers.views import words
from handlers.views.message import TEXT_LIMIT, Button, Message, bold, button, clip, lines, rows_of, width
from handlers.views.round_titles import title
from handlers.views.translator import Translator

_MATCHES_A_CARD = 20
_BUTTONS = 99  # of Telegram's hundred; the last is "My forecasts"
_SPARE_BUTTONS = 19
_ROOM_FOR_NAMES = 600
_LONGEST_FIXTURE = 90


def round_card(
    tr: Translator,
    round_: Round,
    matches: Sequence[Match],
    gut_feelings: Mapping[int, int],
    voters: Sequence[str],
    with_evidence: Sequence[Factor],
) -> Message:
    """`matches` are the open ones; `gut_feelings` has each one's factor id, under a method that has one."""
    heading = f"{words.Sign.ROUND} " + bold(title(tr, round_))
    if not matches:
        return Message(lines(heading, tr("Every match on this card has locked.")))
    keyboard, count = _voting_rows(tr, matches, gut_feelings)
    shown, rest = matches[:count], matches[count:]
    starts_differ = len({match.start for match in shown}) > 1
    keyboard += rows_of(4, [own_card_button(tr, match) for match in rest[:_SPARE_BUTTONS]])
    keyboard.append([button(tr.plain("My forecasts"), "my round", round_.id)])
    advice = (
        tr("Tap your gut feeling for each. A match's name opens its factors in private.")
        if gut_feelings
        else tr("A match's name opens its factors in private.")
    )
    who = words.roll_call(tr, voters, _ROOM_FOR_NAMES)
    foot = (
        tr.plural("{n} more has a card of its own.", "{n} more have cards of their own.", len(rest)) if rest else None,
        "",
        tr("The numbers are the starting points.") if starts_differ else card.starting_point(tr, shown[0]),
        advice,
        tr("Votes stay hidden until kick-off. In: {names}", names=who) if voters else None,
    )
    room = TEXT_LIMIT - width(lines(heading, *_listing(tr, shown, starts_differ, {}), *foot))
    evidence = members_lines(tr, with_evidence, room)
    return Message(lines(heading, *_listing(tr, shown, starts_differ, evidence), *foot), keyboard)


def _listing(tr: Translator, matches: Sequence[Match], with_starts: bool, evidence: Mapping[int, str]) -> Iterator[str]:
    for place, match in enumerate(matches):
        if place == 0 or match.kickoff != matches[place - 1].kickoff:
            yield bold(card.kickoff(tr, match))
        start = f"{tr.show(words.chances(match.start, match.kind))}  " if with_starts else ""
        yield f"{start}#{match.number} {clip(words.fixture(tr, match), _LONGEST_FIXTURE)}"
        if match.id in evidence:
            yield evidence[match.id]


def _voting_rows(
    tr: Translator, matches: Sequence[Match], gut_feelings: Mapping[int, int]
) -> tuple[list[Sequence[Button]], int]:
    """The rows of as many matches as leave a button each for the rest, and how many those are."""
    keyboard: list[Sequence[Button]] = []
    for count, match in enumerate(matches):
        rows = _rows(tr, match, gut_feelings.get(match.id))
        spare = min(len(matches) - count - 1, _SPARE_BUTTONS)
        if count == _MATCHES_A_CARD or sum(map(len, [*keyboard, *rows])) + spare > _BUTTONS:
            return keyboard, count
        keyboard += rows
    return keyboard, len(matches)


def _rows(tr: Translator, match: Match, gut_feeling: int | None) -> list[Sequence[Button]]:
    """Five steps fill the width of a phone, so their match's name stands over them."""
    name = button(short_fixture(tr, (match.home, match.away)), "private", match.id)
    if gut_feeling is None:
        return [[name]]
    teams = short_names(match.home, match.away)
    if match.method is Method.STANDARD:
        return [[name], card.vote_buttons(tr, teams, gut_feeling, match.method.steps)]
    return [[name, *card.vote_buttons(tr, teams, gut_feeling)]]
