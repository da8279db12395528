"""Whom a forecast backs, as its author would say it. None is sitting on the fence."""

from collections.abc import Sequence

from domain.game.forecast import STRONG, Vote
from domain.game.question import Kind, Outcome, Probabilities


def support(vote: Vote) -> float:
    """For its side, for each point of its factor's weight."""
    return STRONG if vote.is_strong else 0.5 if vote.is_slight else 1


def of_support(totals: Sequence[float], kind: Kind) -> Outcome | None:
    """The side with the most support, even where the forecast still favours the other.

    >>> of_support((2, 1, 5), Kind.MATCH).name
    'AWAY'
    """
    pick = _greatest(totals)
    return pick if pick in kind.outcomes else None


def of_numbers(chances: Probabilities) -> Outcome | None:
    """The likeliest outcome.

    >>> of_numbers((0.4, 0.2, 0.4))
    """
    return _greatest(chances)


def _greatest(values: Sequence[float]) -> Outcome | None:
    middle, most = sorted(values)[1:]
    return Outcome(values.index(most)) if most - middle >= 1e-9 else None
