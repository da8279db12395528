"""From votes to probabilities."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from math import fsum, sqrt

from domain.game.question import Kind, Outcome, Probabilities

STARTING_POINT_WEIGHT = 10
"""Under the first `standard`, the starting point counts as this many weight points of earlier evidence."""

# The `standard` method, fitted on matches before 2016: docs/method.md.
_PER_WEIGHT = 7
_PER_WEIGHT_FROM_MODEL = 0.7  # the model already knows most of what a voter does
STRONG = 5
_DRAW = 0.75

Totals = tuple[float, float, float]
"""What votes have added for home, even and away. The totals of two ballots add up."""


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


@dataclass(frozen=True, slots=True)
class Odds:
    """The `standard` method. A side's support starts at its chance in percent, and votes only ever add to it.

        home : draw : away = home's support : draw × √(the two supports' product) : away's support

    So a vote for a side multiplies its odds by more than 1, and by less the more support it already has.
    """

    start: Probabilities
    per_weight: float
    """The support that one point of a factor's weight brings."""
    strong: float
    """How many ordinary votes a strong one is."""
    draw: float

    @classmethod
    def of(cls, start: Probabilities, kind: Kind) -> "Odds":
        """A match's base rate has too few draws for two level sides. Any other starting point keeps its own."""
        home, draw, away = start
        if start == kind.base_rate and kind in (Kind.MATCH, Kind.NEUTRAL):
            return cls(start, _PER_WEIGHT, STRONG, _DRAW)
        per_weight = _PER_WEIGHT if start == kind.base_rate else _PER_WEIGHT_FROM_MODEL
        return cls(start, per_weight, STRONG, draw / sqrt(home * away))

    def totals(self, ballot: Ballot) -> Totals:
        """Even adds to both sides, which brings them closer to level."""
        home = away = 0.0
        for weight, vote in ballot:
            support = self.per_weight * weight * (self.strong if vote.is_strong else 1)
            home += support if vote >= 0 else 0
            away += support if vote <= 0 else 0
        return home, 0, away

    def chances(self, totals: Totals) -> Probabilities:
        if not any(totals):
            return self.start
        home, away = 100 * self.start[0] + totals[0], 100 * self.start[2] + totals[2]
        draw = self.draw * sqrt(home * away)
        whole = home + draw + away
        return home / whole, draw / whole, away / whole


@dataclass(frozen=True, slots=True)
class Shares:
    """The other methods: trust × each outcome's share of the weight + (1 − trust) × the starting point."""

    start: Probabilities
    kind: Kind
    method: Method

    def totals(self, ballot: Ballot) -> Totals:
        """A slight vote gives half its weight to even. With no draw to go to, even is split."""
        weights = [0.0, 0.0, 0.0]
        for weight, vote in ballot:
            lean = weight * abs(vote) / 2
            weights[vote.side] += lean
            weights[Outcome.DRAW] += weight - lean
        home, even, away = weights
        return (home + even / 2, 0.0, away + even / 2) if self.kind is Kind.TO_QUALIFY else (home, even, away)

    def trust(self, weight: float) -> float:
        if self.method is Method.FIRST_STANDARD:
            return min(weight / (weight + STARTING_POINT_WEIGHT), 0.5)
        return 1.0 if self.method is Method.COUNT else 0.5

    def chances(self, totals: Totals) -> Probabilities:
        weight = sum(totals)
        if not weight:
            return self.start
        trust = self.trust(weight)
        home, draw, away = (trust * w / weight + (1 - trust) * p for w, p in zip(totals, self.start, strict=True))
        return home, draw, away


Rule = Odds | Shares
"""A method as it applies to one match."""


def rule_of(method: Method, start: Probabilities, kind: Kind) -> Rule:
    return Odds.of(start, kind) if method is Method.STANDARD else Shares(start, kind, method)


def forecast(ballot: Ballot, method: Method, start: Probabilities, kind: Kind) -> Probabilities:
    """The starting point itself where nothing was voted on."""
    rule = rule_of(method, start, kind)
    return rule.chances(rule.totals(ballot))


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
