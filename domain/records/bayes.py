"""Bayes' rule, and a player that learns from a group's past how much its forecasts are worth.

Factors overlap and members agree, so multiplying a likelihood for each would count one piece of evidence
many times. A match therefore has a single piece of evidence, the group's lean from the starting point:

    likelihood = (lean / the group's usual lean) ** trust

The trust is itself inferred by Bayes' rule, from how well each value would have foretold the earlier results.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from domain.game.question import Outcome, Probabilities
from domain.records.arrays import Floats, by_outcome

Example = tuple[Probabilities, Probabilities, Outcome]
"""A scored match: its starting point, the group's combined forecast, and what happened."""

_TRUSTS = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)
_TRUST_PRIOR = (0.5, 0.08, 0.08, 0.09, 0.09, 0.07, 0.05, 0.03, 0.01)
"""Before any result, it is even money that the group knows nothing that the starting point does not."""
_CUSHION = 0.1
"""Added to both sides of a lean, so that a forecast of 0% is strong evidence rather than proof."""
_HABIT_MATCHES = 3
"""The usual lean starts as this many matches with no lean."""
MEMORY = 300
"""How many of a group's latest matches are learned from: about a league's season."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """All that is kept of a group's past. With no past, Bayes stays at the starting point."""

    trust: float = 0.0
    """0 ignores the group; around 1 follows it; more is bolder than the group."""
    usual_lean: Probabilities = (0.0, 0.0, 0.0)
    """As logarithms. What a group always says, such as too many evens, is no evidence about one match."""


def posterior(prior: Sequence[float], likelihood: Sequence[float]) -> tuple[float, ...]:
    """prior × likelihood, scaled to add up to 1.

    >>> posterior((0.5, 0.5), (0.75, 0.25))
    (0.75, 0.25)
    """
    joint = [p * chance for p, chance in zip(prior, likelihood, strict=True)]
    total = sum(joint)
    return tuple(value / total for value in joint)


def learn(history: Sequence[Example]) -> Lesson:
    if not history:
        return Lesson()
    starts, forecasts, outcomes = zip(*history, strict=True)
    priors = by_outcome(starts)
    leans = _leans(priors, by_outcome(forecasts))
    usual = leans.sum(axis=1) / ((priors > 0).sum(axis=1) + _HABIT_MATCHES)
    home, draw, away = usual.tolist()
    return Lesson(_trust(priors, leans - usual[:, None], np.fromiter(outcomes, np.intp)), (home, draw, away))


def update(lesson: Lesson, start: Probabilities, combined: Probabilities) -> Probabilities:
    """The posterior for a match, given the lesson of those that were scored before its lock."""
    if not lesson.trust:
        return start
    likelihood = np.exp(lesson.trust * (_leans(np.array(start), np.array(combined)) - lesson.usual_lean))
    home, draw, away = posterior(start, likelihood.tolist())
    return home, draw, away


def evidence(start: Probabilities, updated: Probabilities) -> Probabilities:
    """What multiplied each starting chance: posterior = start × evidence, exactly."""
    home, draw, away = (after / before if before else 1.0 for before, after in zip(start, updated, strict=True))
    return home, draw, away


def _leans(priors: Floats, forecasts: Floats) -> Floats:
    return np.log((forecasts + _CUSHION) / (priors + _CUSHION))


def _trust(priors: Floats, leans: Floats, outcomes: NDArray[np.intp]) -> float:
    """The mean of the posterior over the candidate trusts."""
    trusts = np.array(_TRUSTS)
    scales = (priors * np.exp(trusts[:, None, None] * leans)).sum(axis=1)
    log_likelihood = trusts * leans[outcomes, np.arange(len(outcomes))].sum() - np.log(scales).sum(axis=1)
    return float(trusts @ posterior(_TRUST_PRIOR, np.exp(log_likelihood - log_likelihood.max()).tolist()))
