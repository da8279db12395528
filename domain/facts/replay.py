"""A replay: a real past match, played under hidden names."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from domain.facts.findings import Facts, Run
from domain.facts.table import Standing
from domain.game.factors import DEFAULT_SET, WITH_FACTS
from domain.game.question import Goals, Probabilities

OPEN_FOR = timedelta(minutes=3)
ABANDONED_AFTER = timedelta(minutes=10)
"""This long after its latest lock, a run is no longer its starter's alone."""
LONGEST_RUN = 30
FACTORS = tuple(suggestion.typed for suggestion in DEFAULT_SET if suggestion.key in WITH_FACTS)
"""Under every method, since nothing else is known of the teams."""


class PastMatch(NamedTuple):
    day: date
    home: str
    away: str
    competition: str
    goals: Goals
    model: Probabilities
    """The model's forecast, from earlier days alone."""


def disguised(facts: Facts) -> Facts:
    """Built afresh from what may be shown: no day, year or league."""

    def undated(run: Run | None) -> Run | None:
        return run and Run([result._replace(day=date.min) for result in run.results], reach=None)

    def unnamed(standing: Standing | None) -> Standing | None:
        if not (standing and standing.is_current):
            return None
        return replace(standing, league="", years=(0, 0), reach=None, last_day=date.min)

    return Facts(
        form=(undated(facts.form[0]), undated(facts.form[1])),
        standings=(unnamed(facts.standings[0]), unnamed(facts.standings[1])),
        ground=(undated(facts.ground[0]), undated(facts.ground[1])),
        meetings=undated(facts.meetings),
        may_lack_meetings=facts.may_lack_meetings,
        is_dated=False,
    )
