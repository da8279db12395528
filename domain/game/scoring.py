"""How good a forecast was."""

from collections.abc import Sequence
from math import log

from domain.game.question import Outcome, Probabilities

TOO_EARLY = 10
"""Under this many matches, luck rules a record."""
LEVEL_WITHIN = 1e-6
SMALLEST_CHANCE = 0.005
"""What log loss takes a forecast of 0% to mean: the most that still rounds to it."""


def brier(forecast: Probabilities, outcome: Outcome) -> float:
    """The sum over the outcomes of (probability − what happened)². From 0 to 2; lower is better.

    >>> round(brier((0.6, 0.2, 0.2), Outcome.HOME), 2)
    0.24
    """
    misses = (p - float(index == outcome) for index, p in enumerate(forecast))
    return sum(miss * miss for miss in misses)


def points(forecast: Probabilities, start: Probabilities, outcome: Outcome) -> float:
    """100 × (the starting point's Brier − the forecast's). Copying the starting point is worth 0."""
    return 100 * (brier(start, outcome) - brier(forecast, outcome))


def log_loss(forecast: Probabilities, outcome: Outcome) -> float:
    return log(1 / max(forecast[outcome], SMALLEST_CHANCE))


def ranks(ordered_scores: Sequence[float]) -> list[int]:
    """1, 2, 2, 4 for scores that are already in order: equal scores share a rank."""
    result: list[int] = []
    for index, score in enumerate(ordered_scores):
        tied = index > 0 and abs(score - ordered_scores[index - 1]) < LEVEL_WITHIN
        result.append(result[-1] if tied else index + 1)
    return result
