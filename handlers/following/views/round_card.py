"""The one card of a whole round."""

import re
from collections.abc import Mapping, Sequence

from db.tables import Forecast, Match, Round
from domain.teams.labels import short_names
from domain.text import Text
from domain.tournament.rules.rounds import named_round
from handlers.game.views import card
from handlers.game.views.matches import own_card_button
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, clip, lines, rows_of
from handlers.views.translator import Translator

MATCHES_A_CARD = 20  # four buttons each, of Telegram's hundred
_SPARE_BUTTONS = 19
_ROOM_FOR_NAMES = 600
_LONGEST_FIXTURE = 90
_MATCHDAY = re.compile(r"(?:Matchday|Round) (\d+)")
_LEGS = {"1": Text("first leg"), "2": Text("second leg")}
_KNOCKOUT = {str(name): name for _, name in map(named_round, (2, 4, 8, 16, 32))}


def title(tr: Translator, round_: Round) -> str:
    stage, _, leg = round_.name.partition(", leg ")
    numbered = _MATCHDAY.fullmatch(stage)
    name = tr.plain("Round {number}", number=numbered[1]) if numbered else _KNOCKOUT.get(stage, stage)
    return " · ".join(map(tr.show, filter(None, (round_.competition, name, _LEGS.get(leg, leg)))))


def round_card(
    tr: Translator, round_: Round, matches: Sequence[Match], gut_feelings: Mapping[int, int], voters: Sequence[str]
) -> Message:
    """`matches` are the open ones; `gut_feelings` has each one's factor id, under a method that has one."""
    heading = f"{words.Sign.ROUND} " + bold(title(tr, round_))
    if not matches:
        return Message(lines(heading, tr("Every match on this card has locked.")))
    shown = matches[:MATCHES_A_CARD]
    keyboard: list[Sequence[Button]] = []
    listing: list[str] = []
    starts_differ = len({match.start for match in shown}) > 1
    for place, match in enumerate(shown):
        if place == 0 or match.kickoff != shown[place - 1].kickoff:
            listing.append(bold(words.local_time(tr, match.kickoff)))
        teams = short_names(match.home, match.away)
        start = f"{tr.show(words.chances(match.start, match.kind))}  " if starts_differ else ""
        listing.append(f"{start}#{match.number} {clip(words.fixture(tr, match), _LONGEST_FIXTURE)}")
        name = button(card.short_fixture(tr, (match.home, match.away)), "private", match.id)
        keyboard.append(
            [name, *(card.vote_buttons(tr, teams, gut_feelings[match.id]) if match.id in gut_feelings else ())]
        )
    rest = matches[MATCHES_A_CARD:]
    keyboard += rows_of(4, [own_card_button(tr, match) for match in rest[:_SPARE_BUTTONS]])
    keyboard.append([button(tr.plain("My forecasts"), "my round", round_.id)])
    advice = (
        tr("Tap your gut feeling for each. A match's name opens its factors in private.")
        if gut_feelings
        else tr("A match's name opens its factors in private.")
    )
    who = words.roll_call(tr, voters, _ROOM_FOR_NAMES)
    text = lines(
        heading,
        *listing,
        tr.plural("{n} more has a card of its own.", "{n} more have cards of their own.", len(rest)) if rest else None,
        "",
        tr("The numbers are the starting points.") if starts_differ else card.starting_point(tr, shown[0]),
        advice,
        tr("Votes stay hidden until kick-off. In: {names}", names=who) if voters else None,
    )
    return Message(text, keyboard)


def progress(tr: Translator, matches: Sequence[Match], own: Mapping[int, Forecast]) -> str:
    """For a pop-up, which has room for about ten forecasts. What is still to do comes first."""
    missing = [f"#{match.number}" for match in matches if match.id not in own]
    rows = [tr.show(f"{words.chances(own[m.id].chances, m.kind)} #{m.number}") for m in matches if m.id in own]
    return "\n".join([tr.plain("Still to do: {numbers}", numbers=" ".join(missing)), *rows] if missing else rows)
