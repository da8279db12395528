"""The arithmetic behind a forecast, and what its hidden assumptions are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from domain.game.factors import overlaps
from domain.game.forecast import Ballot, Method, Vote, blend, combine, forecast, totals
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
    actual = blend(given, method, start)

    equal = _scaled(totals([(1, factor.vote) for factor in votes], kind), weight / len(votes))
    home, even, away = totals(ballot, Kind.MATCH)
    changes = _changes(votes, actual, method, start, kind)
    homes, draws, aways = zip(actual, *(change.forecast for change in changes), strict=True)
    return Explanation(
        totals=given,
        weight=weight,
        shares=_scaled(given, 1 / weight),
        trust=method.trust(weight),
        start=start,
        forecast=actual,
        equal_weights=blend(equal, method, start) if len({factor.weight for factor in votes}) > 1 else None,
        without_even=blend((home, 0, away), method, start) if even else None,
        joined=tuple(
            Joined((first.name, second.name), blend(_joined(given, first, second, kind), method, start))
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
        for to in (Vote.HOME, Vote.AWAY) if factor.vote is Vote.EVEN else (Vote.EVEN,):
            changed = forecast([*ballot[:index], (factor.weight, to), *ballot[index + 1 :]], method, start, kind)
            size = max(abs(new - old) for new, old in zip(changed, actual, strict=True))
            changes.append(Change(factor, to, changed, size))
    # Rounding keeps equal changes in the ballot's order.
    return tuple(sorted(changes, key=lambda change: -round(change.size, 9)))


def _joined(given: Probabilities, first: FactorVote, second: FactorVote, kind: Kind) -> Probabilities:
    apart = totals(_ballot((first, second)), kind)
    weight = max(first.weight, second.weight)
    as_one = combine([totals([(weight, factor.vote)], kind) for factor in (first, second)])
    home, even, away = (all_ - old + new for all_, old, new in zip(given, apart, as_one, strict=True))
    return home, even, away


def _ballot(votes: Iterable[FactorVote]) -> Ballot:
    return [(factor.weight, factor.vote) for factor in votes]


def _scaled(values: Probabilities, by: float) -> Probabilities:
    return values[0] * by, values[1] * by, values[2] * by
