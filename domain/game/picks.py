"""Whom a forecast backs, as its author would say it. None is sitting on the fence."""

from collections.abc import Sequence

from domain.game.forecast import STRONG, Ballot
from domain.game.question import Kind, Outcome, Probabilities


def of_ballot(ballot: Ballot, kind: Kind) -> Outcome | None:
    """The side with the most weight of votes behind it, even where the forecast still favours the other.

    >>> from domain.game.forecast import Vote
    >>> of_ballot([(5, Vote.AWAY), (2, Vote.HOME), (1, Vote.EVEN)], Kind.MATCH).name
    'AWAY'
    """
    support = [0.0, 0.0, 0.0]
    for weight, vote in ballot:
        support[vote.side] += weight * (STRONG if vote.is_strong else 0.5 if vote.is_slight else 1)
    pick = _greatest(support)
    return pick if pick in kind.outcomes else None


def of_numbers(chances: Probabilities) -> Outcome | None:
    """The likeliest outcome.

    >>> of_numbers((0.4, 0.2, 0.4))
    """
    return _greatest(chances)


def _greatest(values: Sequence[float]) -> Outcome | None:
    first, *others = (outcome for outcome in Outcome if values[outcome] > max(values) - 1e-9)
    return None if others else first
