"""A member's record: how good their forecasts were, and how sure one can be of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import SMALLEST_CHANCE, TOO_EARLY, brier
from domain.records.arrays import Floats, by_outcome
from domain.text import Text

Call = tuple[Probabilities, Probabilities, Kind, Outcome]
"""A scored forecast, its starting point, the kind of question, and what happened."""

INTERVAL_FROM = 5
"""Matches. So few give a wide interval, which is the lesson."""
_CALLS_SHOWN = 3
_FINE_BINS_FROM = 100
_CLEAR = 2.5
"""Standard errors that a habit must reach. Several are tried, so the usual two would too often blame luck."""
_CLEARER = 1.2
"""How much clearer a later habit must be to replace an earlier one, which is easier to act on."""
_WORTH_SAYING = 0.03


@dataclass(frozen=True, slots=True)
class Bin:
    """Of `count` chances that averaged `said`, `happened` came true."""

    said: float
    happened: int
    count: int


@dataclass(frozen=True, slots=True)
class Record:
    matches: int
    points: float
    brier: float
    interval: tuple[float, float] | None
    """95%, for the mean Brier score. None while it is too early to tell."""
    start_brier: float
    no_information_brier: float
    log_loss: float
    """The mean of −ln(the chance given to what happened)."""
    calibration: tuple[Bin, ...]
    best: tuple[int, ...]
    worst: tuple[int, ...]
    """Indexes of the calls that gained most and lost most points, the most extreme first."""
    advice: Text | None


def record(calls: Sequence[Call]) -> Record | None:
    """None for a member with no scored forecast."""
    if not calls:
        return None
    forecasts, starts, kinds, outcomes = zip(*calls, strict=True)
    count = len(calls)
    said, start = by_outcome(forecasts), by_outcome(starts)
    happened = (np.arange(3)[:, None] == np.fromiter(outcomes, np.intp)).astype(np.float64)
    briers, start_briers = (((chances - happened) ** 2).sum(axis=0) for chances in (said, start))
    points = 100 * (start_briers - briers)
    order = np.argsort(points).tolist()

    asked = np.ones_like(said)
    asked[Outcome.DRAW] = np.fromiter(map(Kind.TO_QUALIFY.__ne__, kinds), bool)
    at_home = np.fromiter(map(Kind.MATCH.__eq__, kinds), bool)
    settled = count >= TOO_EARLY
    return Record(
        matches=count,
        points=float(points.sum()),
        brier=float(briers.mean()),
        interval=_interval(briers) if count >= INTERVAL_FROM else None,
        start_brier=float(start_briers.mean()),
        no_information_brier=sum(kinds.count(k) * brier(k.no_information, Outcome.HOME) for k in Kind) / count,
        log_loss=float(-np.log((said * happened).sum(axis=0).clip(SMALLEST_CHANCE)).mean()),
        calibration=calibration(said[asked > 0], happened[asked > 0], 10 if count >= _FINE_BINS_FROM else 5),
        best=tuple(i for i in order[::-1][:_CALLS_SHOWN] if points[i] > 1e-6),
        worst=tuple(i for i in order[:_CALLS_SHOWN] if points[i] < -1e-6),
        advice=_advice(said, start, happened, asked[Outcome.DRAW], at_home * 1.0) if settled else None,
    )


def _interval(briers: Floats) -> tuple[float, float]:
    mean, reach = float(briers.mean()), margin(briers)
    return max(mean - reach, 0.0), min(mean + reach, 2.0)


def margin(values: Floats) -> float:
    """Half the 95% interval of their mean. The series for Student's t is within 0.002 from five values on."""
    t = np.polyval((1.59, 2.556, 2.823, 2.372, 1.96), 1 / (len(values) - 1))
    return float(t * values.std(ddof=1)) / sqrt(len(values))


def bin_of(said: Floats, bins: int) -> NDArray[np.intp]:
    return np.minimum((said * bins + 1e-9).astype(np.intp), bins - 1)


def calibration(said: Floats, happened: Floats, bins: int) -> tuple[Bin, ...]:
    index = bin_of(said, bins)
    sums = zip(np.bincount(index, said), np.bincount(index, happened), np.bincount(index), strict=True)
    return tuple(Bin(float(total / count), int(hits), int(count)) for total, hits, count in sums if count)


def _advice(said: Floats, start: Floats, happened: Floats, can_draw: Floats, at_home: Floats) -> Text | None:
    """The clearest habit, if luck is unlikely to explain it."""
    # Each habit is a direction in which to move the forecasts, with what to say if more or less would pay.
    habits = (
        (np.outer((0, 1, 0), can_draw), Text("You give draws too little."), Text("You give draws too much.")),
        (
            np.outer((1, 0, -1), at_home),
            Text("You give home teams too little."),
            Text("You give home teams too much."),
        ),
        (
            said - start,
            Text("Your leans tend to be right, so be bolder."),
            Text("You lean further than the results bear out, so stay closer to the starting point."),
        ),
    )
    clearest, advice = _CLEAR, None
    for direction, too_little, too_much in habits:
        matches = np.count_nonzero(np.abs(direction).sum(axis=0) > 1e-9)
        surplus = float((direction * (happened - said)).sum())
        if matches < TOO_EARLY or abs(surplus) < _WORTH_SAYING * sqrt(matches * (direction**2).sum()):
            continue
        # A forecast of 100% claims that there is no luck, so the starting point's luck is the floor.
        luck = max(((p * direction**2).sum(axis=0) - (p * direction).sum(axis=0) ** 2).sum() for p in (said, start))
        if abs(surplus) > clearest * sqrt(luck):
            clearest, advice = _CLEARER * abs(surplus) / sqrt(luck), too_little if surplus > 0 else too_much
    return advice
