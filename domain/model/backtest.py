"""Replaying history: each match is forecast from earlier days only, and then learned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from domain.game.question import Outcome, Probabilities
from domain.model.history.evidence import Evidence
from domain.model.learning import elo
from domain.model.learning.learner import Learner
from domain.model.learning.settings import TUNING, Tuning
from domain.records.arrays import Floats, by_outcome
from domain.sources.records import Played


class Trial(NamedTuple):
    played: Played
    model: Probabilities
    elo: Probabilities


@dataclass(frozen=True, slots=True)
class Scores:
    """Means over the matches. Lower is better in all three."""

    matches: int
    brier: float
    log_loss: float
    ranked: float
    """The ranked probability score, which counts a draw as nearer to either win than they are to each other."""


def replay(matches: Iterable[Evidence], first_day: int, tuning: Tuning = TUNING) -> list[Trial]:
    """Forecasts from `first_day` on, for matches in order of day."""
    learner = Learner(tuning=tuning)
    trials: list[Trial] = []
    for day, todays in groupby(matches, attrgetter("day")):
        met = [learner.meet(match) for match in todays]
        if day >= first_day:
            trials += (Trial(each.match.played, learner.forecast(each), elo.chances(each.elo_expects)) for each in met)
        for meeting in met:
            learner.learn(meeting)
    return trials


def what_happened(played: Iterable[Played]) -> Floats:
    """1 in each match's outcome and 0 in the other two, laid out like `by_outcome`."""
    return np.eye(3)[:, [Outcome.of(match.goals) for match in played]]


def scores(forecasts: Iterable[Probabilities], played: Sequence[Played]) -> Scores:
    said, happened = by_outcome(forecasts), what_happened(played)
    miss = said - happened
    return Scores(
        matches=len(played),
        brier=float((miss**2).sum(axis=0).mean()),
        log_loss=float(-np.log((said * happened).sum(axis=0)).mean()),
        ranked=float((miss.cumsum(axis=0) ** 2).sum(axis=0).mean() / 2),
    )
