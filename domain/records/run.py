"""What a class can learn from a run of matches: its pooled calibration, and what each factor was worth.

Sixty forecasts of one match share its luck, so every margin here counts matches and not forecasts.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from domain.game.forecast import Method, Vote, forecast
from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import points
from domain.records.record import INTERVAL_FROM, Bin, bin_of, margin

_BINS = 5
_Z = 1.96


class Lesson(NamedTuple):
    """One scored match."""

    kind: Kind
    method: Method
    start: Probabilities
    outcome: Outcome
    forecasts: Sequence[Probabilities]
    ballots: Sequence[Mapping[str, tuple[int, Vote]]]
    """Weights and votes by factor, of those who did not type their numbers."""


class Band(NamedTuple):
    bin: Bin
    low: float
    high: float


class Worth(NamedTuple):
    factor: str
    points: float
    margin: float | None
    """95%. None with too few matches."""


def pooled_calibration(lessons: Sequence[Lesson]) -> list[Band]:
    """Wilson's 95% interval, on Kish's effective number of the events that a bin's chances were given to."""
    said: dict[int, list[float]] = defaultdict(list)
    events: dict[int, Counter[tuple[int, bool, Outcome]]] = defaultdict(Counter)
    for place, lesson in enumerate(lessons):
        for outcome in lesson.kind.outcomes:
            chances = np.array([each[outcome] for each in lesson.forecasts])
            for index, chance in zip(bin_of(chances, _BINS).tolist(), chances.tolist(), strict=True):
                said[index].append(chance)
                events[index][place, outcome is lesson.outcome, outcome] += 1
    bands = []
    for index, chances_given in sorted(said.items()):
        count, happened = len(chances_given), sum(n for (_, is_true, _), n in events[index].items() if is_true)
        effective = count**2 / sum(n * n for n in events[index].values())
        bands.append(Band(Bin(fmean(chances_given), happened, count), *_wilson(happened / count, effective)))
    return bands


def _wilson(share: float, count: float) -> tuple[float, float]:
    pull = _Z**2 / count
    centre, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max((centre - reach) / (1 + pull), 0), min((centre + reach) / (1 + pull), 1)


def factor_worth(lessons: Sequence[Lesson]) -> list[Worth]:
    """The points a match that a vote on each factor added, against the same ballot without it. The best first."""
    by_match: dict[str, list[float]] = defaultdict(list)
    for lesson in lessons:
        gains = defaultdict(list)
        for ballot in lesson.ballots:
            earned = _points(lesson, list(ballot.values()))
            for factor in ballot:
                gains[factor].append(earned - _points(lesson, [vote for key, vote in ballot.items() if key != factor]))
        for factor, theirs in gains.items():
            by_match[factor].append(fmean(theirs))
    worths = (
        Worth(factor, fmean(means), margin(np.array(means)) if len(means) >= INTERVAL_FROM else None)
        for factor, means in by_match.items()
    )
    return sorted(worths, key=lambda worth: (-worth.points, worth.factor))


def _points(lesson: Lesson, ballot: Sequence[tuple[int, Vote]]) -> float:
    return points(forecast(ballot, lesson.method, lesson.start, lesson.kind), lesson.start, lesson.outcome)
