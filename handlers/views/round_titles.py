"""What a round is called."""

import re
from contextlib import suppress
from datetime import date, timedelta

from db.tables import Round
from domain.text import Text
from domain.tournament.rules.rounds import named_round
from handlers.views.translator import Translator

_MATCHDAY = re.compile(r"(?:Matchday|Round) (\d+)")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LEGS = {"1": Text("first leg"), "2": Text("second leg")}
_KNOCKOUT = {str(name): name for _, name in map(named_round, (2, 4, 8, 16, 32))}


def title(tr: Translator, round_: Round) -> str:
    if round_.monday:
        return tr.plain("The week of {day}", day=tr.day(round_.monday))
    stage, _, leg = round_.name.partition(", leg ")
    numbered = _MATCHDAY.fullmatch(stage)
    name = tr.plain("Round {number}", number=numbered[1]) if numbered else _KNOCKOUT.get(stage, stage)
    with suppress(ValueError):
        if _DAY.fullmatch(stage):  # a round with no name goes by a day of its week
            day = date.fromisoformat(stage)
            name = tr.plain("The week of {day}", day=tr.day(day - timedelta(days=day.weekday())))
    return " · ".join(map(tr.show, filter(None, (round_.competition, name, _LEGS.get(leg, leg)))))
