"""The arithmetic behind a forecast, and what its hidden assumptions are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from domain.game.factors import overlaps
from domain.game.forecast import Ballot, Method, Vote, blend, forecast, totals
from domain.game.question import Kind, Probabilities


class FactorVote(NamedTuple):
    name: str
    weight: int
    vote: Vote


@dataclass(frozen=True, slots=True)
class Change:
    """One vote moved by one step: from a side to even, or from even to a side."""

    factor: FactorVote
    to: Vote
    forecast: Probabilities
    size: float
    """How far the chance that moves most does move."""


@dataclass(frozen=True, slots=True)
class Joined:
    """Two overlapping factors counted as one, with the larger weight and the mean vote."""

    names: tuple[str, str]
    forecast: Probabilities


@dataclass(frozen=True, slots=True)
class Explanation:
    """forecast = trust × shares + (1 − trust) × start, where shares = totals / weight."""

    totals: Probabilities
    weight: int
    shares: Probabilities
    trust: float
    start: Probabilities
    forecast: Probabilities
    equal_weights: Probabilities | None
    """With the same total weight spread evenly. None if it already is."""
    without_even: Probabilities | None
    """With even votes, and the even half of "slightly" ones, left out. None if there are none."""
    joined: tuple[Joined, ...]
    changes: tuple[Change, ...]
    """Every one-step change, the largest first."""
    low: Probabilities
    high: Probabilities
    """Each outcome's range over the forecast and all its changes."""


def explain(votes: Sequence[FactorVote], method: Method, start: Probabilities, kind: Kind) -> Explanation | None:
    """Explain a member's ballot or the group's tally. None if nothing was voted on."""
    if not votes:
        return None
    ballot = _ballot(votes)
    weight = sum(factor.weight for factor in votes)
    given = totals(ballot, kind)
    actual = forecast(ballot, method, start, kind)

    equal = forecast([(weight / len(votes), factor.vote) for factor in votes], method, start, kind)
    changes = _changes(votes, actual, method, start, kind)
    homes, draws, aways = zip(actual, *(change.forecast for change in changes), strict=True)
    return Explanation(
        totals=given,
        weight=weight,
        shares=_scaled(given, 1 / weight),
        trust=method.trust(weight),
        start=start,
        forecast=actual,
        equal_weights=equal if len({factor.weight for factor in votes}) > 1 else None,
        without_even=_without_even(ballot, method, start, kind),
        joined=tuple(
            Joined((first.name, second.name), forecast(_joined(votes, first, second), method, start, kind))
            for first, second in combinations(votes, 2)
            if overlaps(first.name, second.name)
        ),
        changes=changes,
        low=(min(homes), min(draws), min(aways)),
        high=(max(homes), max(draws), max(aways)),
    )


def _changes(
    votes: Sequence[FactorVote], actual: Probabilities, method: Method, start: Probabilities, kind: Kind
) -> tuple[Change, ...]:
    changes = []
    ballot = _ballot(votes)
    for index, factor in enumerate(votes):
        for to in _one_step_from(factor.vote, method):
            changed = forecast([*ballot[:index], (factor.weight, to), *ballot[index + 1 :]], method, start, kind)
            size = max(abs(new - old) for new, old in zip(changed, actual, strict=True))
            changes.append(Change(factor, to, changed, size))
    # Rounding keeps equal changes in the ballot's order.
    return tuple(sorted(changes, key=lambda change: -round(change.size, 9)))


def _one_step_from(vote: Vote, method: Method) -> Sequence[Vote]:
    if method is Method.STANDARD:
        return [to for place, to in enumerate(method.steps) if abs(place - method.steps.index(vote)) == 1]
    return (Vote.HOME, Vote.AWAY) if vote is Vote.EVEN else (Vote.EVEN,)


def _without_even(ballot: Ballot, method: Method, start: Probabilities, kind: Kind) -> Probabilities | None:
    if method is Method.STANDARD:
        sided = [(weight, vote) for weight, vote in ballot if vote is not Vote.EVEN]
        return forecast(sided, method, start, kind) if len(sided) < len(ballot) else None
    home, even, away = totals(ballot, Kind.MATCH)
    return blend((home, 0, away), method, start) if even else None


def _joined(votes: Sequence[FactorVote], *pair: FactorVote) -> Ballot:
    half = max(factor.weight for factor in pair) / 2
    return [(half if factor in pair else factor.weight, factor.vote) for factor in votes]


def _ballot(votes: Iterable[FactorVote]) -> Ballot:
    return [(factor.weight, factor.vote) for factor in votes]


def _scaled(values: Probabilities, by: float) -> Probabilities:
    return values[0] * by, values[1] * by, values[2] * by
