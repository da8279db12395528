"""From votes to probabilities."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from math import fsum, sqrt

from domain.game.question import Kind, Outcome, Probabilities

STARTING_POINT_WEIGHT = 10
"""Under the first `standard`, the starting point counts as this many weight points of earlier evidence."""


class Vote(IntEnum):
    """Stored, and written on buttons: a value never changes its meaning."""

    STRONGLY_HOME = 3
    HOME = 2
    SLIGHTLY_HOME = 1
    EVEN = 0
    SLIGHTLY_AWAY = -1
    AWAY = -2
    STRONGLY_AWAY = -3

    @property
    def side(self) -> Outcome:
        return Outcome.HOME if self > 0 else Outcome.AWAY if self < 0 else Outcome.DRAW

    @property
    def is_strong(self) -> bool:
        return abs(self) == Vote.STRONGLY_HOME

    @property
    def is_slight(self) -> bool:
        return abs(self) == Vote.SLIGHTLY_HOME


Ballot = Sequence[tuple[float, Vote]]
"""The weight and the vote of each factor that was voted on."""


class Method(StrEnum):
    STANDARD = "standard"
    CLASSROOM = "classroom"
    COUNT = "count"
    FIRST_STANDARD = "first standard"
    """What `standard` meant in the first release. Its cards keep it; no group can choose it."""

    @property
    def steps(self) -> tuple[Vote, ...]:
        """The five votes that it knows, from home to away."""
        if self is Method.STANDARD:
            return Vote.STRONGLY_HOME, Vote.HOME, Vote.EVEN, Vote.AWAY, Vote.STRONGLY_AWAY
        return Vote.HOME, Vote.SLIGHTLY_HOME, Vote.EVEN, Vote.SLIGHTLY_AWAY, Vote.AWAY

    def trust(self, weight: float) -> float:
        """Under a method that counts shares, how much of a forecast comes from a ballot of this total weight."""
        if self is Method.FIRST_STANDARD:
            return min(weight / (weight + STARTING_POINT_WEIGHT), 0.5)
        return 1.0 if self is Method.COUNT else 0.5


@dataclass(frozen=True, slots=True)
class Odds:
    """The `standard` method. A side's support starts at its chance in percent, and votes only ever add to it.

        home : draw : away = home's support : draw × √(the two supports' product) : away's support

    So a vote for a side multiplies its odds by more than 1, and by less the more support it already has.
    """

    per_weight: float
    """The support that one point of a factor's weight brings."""
    strong: float
    """How many ordinary votes a strong one is."""
    draw: float

    @classmethod
    def of(cls, start: Probabilities, kind: Kind) -> "Odds":
        if start == kind.base_rate and kind in (Kind.MATCH, Kind.NEUTRAL):
            return FROM_BASE_RATE
        home, draw, away = start
        per_weight = FROM_BASE_RATE.per_weight if start == kind.base_rate else PER_WEIGHT_FROM_MODEL
        return cls(per_weight, FROM_BASE_RATE.strong, draw / sqrt(home * away))

    def added(self, weight: float, vote: Vote) -> tuple[float, float]:
        """To the home side's support and to the away side's. Even adds to both, which brings them closer to level."""
        support = self.per_weight * weight * (self.strong if vote.is_strong else 1)
        return support if vote >= 0 else 0, support if vote <= 0 else 0

    def parts(self, ballot: Ballot, start: Probabilities) -> Probabilities:
        """Home : draw : away, before they are scaled to add up to 1."""
        home, away = 100 * start[Outcome.HOME], 100 * start[Outcome.AWAY]
        for weight, vote in ballot:
            for_home, for_away = self.added(weight, vote)
            home, away = home + for_home, away + for_away
        return home, self.draw * sqrt(home * away), away

    def forecast(self, ballot: Ballot, start: Probabilities) -> Probabilities:
        if not ballot:
            return start
        home, draw, away = parts = self.parts(ballot, start)
        return home / sum(parts), draw / sum(parts), away / sum(parts)


# Fitted on matches before 2016: docs/method.md.
FROM_BASE_RATE = Odds(per_weight=7, strong=5, draw=0.75)
PER_WEIGHT_FROM_MODEL = 1
"""The model already knows most of what a voter does."""


def totals(ballot: Ballot, kind: Kind) -> Probabilities:
    """The weight that a ballot gives to home, even and away. With no draw to go to, even is split."""
    home = even = away = 0.0
    for weight, vote in ballot:
        lean = weight * abs(vote) / 2
        even += weight - lean
        if vote > 0:
            home += lean
        else:
            away += lean
    if kind is Kind.TO_QUALIFY:
        return home + even / 2, 0.0, away + even / 2
    return home, even, away


def blend(weights: Probabilities, method: Method, start: Probabilities) -> Probabilities:
    """trust × share + (1 − trust) × starting point; the starting point itself where nothing was voted on."""
    total = sum(weights)
    if not total:
        return start
    trust = method.trust(total)
    home, draw, away = (trust * w / total + (1 - trust) * p for w, p in zip(weights, start, strict=True))
    return home, draw, away


def forecast(ballot: Ballot, method: Method, start: Probabilities, kind: Kind) -> Probabilities:
    if method is Method.STANDARD:
        return Odds.of(start, kind).forecast(ballot, start)
    return blend(totals(ballot, kind), method, start)


def combine(forecasts: Sequence[Probabilities]) -> Probabilities:
    """The mean forecast. Its Brier score is never worse than the members' average."""
    home, draw, away = (fsum(column) / len(forecasts) for column in zip(*forecasts, strict=True))
    return home, draw, away


def tally(votes: Iterable[Vote]) -> Vote | None:
    """The side with the most votes on one factor: even when the top is tied, None when nobody voted."""
    top = Counter(vote.side for vote in votes).most_common(2)
    if not top:
        return None
    if len(top) == 2 and top[0][1] == top[1][1]:
        return Vote.EVEN
    return (Vote.HOME, Vote.EVEN, Vote.AWAY)[top[0][0]]


def percentages(probabilities: Sequence[float], step: int = 1) -> tuple[int, ...]:
    """Multiples of `step` that add up to 100, by largest remainder; ties go to the earlier outcome.

    >>> percentages((1 / 3, 1 / 3, 1 / 3))
    (34, 33, 33)
    """
    # Rounding first keeps float dust from deciding a tie.
    exact = [round(p * 100 / step, 9) for p in probabilities]
    whole = [int(value) for value in exact]
    by_remainder = sorted(range(len(exact)), key=lambda i: round(whole[i] - exact[i], 9))
    for i in by_remainder[: 100 // step - sum(whole)]:
        whole[i] += 1
    return tuple(value * step for value in whole)
