"""What a match asks, and how a result answers it."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from domain.text import Refusal

Probabilities = tuple[float, float, float]
"""Home, draw, away. The draw is 0 where the question has two outcomes."""

Goals = tuple[int, int]


class Outcome(IntEnum):
    """An index into Probabilities."""

    HOME = 0
    DRAW = 1
    AWAY = 2

    @classmethod
    def of(cls, goals: Goals) -> "Outcome":
        home, away = goals
        return cls.HOME if home > away else cls.AWAY if away > home else cls.DRAW


class Kind(StrEnum):
    MATCH = "match"
    NEUTRAL = "neutral"
    TWO_LEGS = "two legs"
    TO_QUALIFY = "to qualify"

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (Outcome.HOME, Outcome.AWAY) if self is Kind.TO_QUALIFY else tuple(Outcome)

    @property
    def base_rate(self) -> Probabilities:
        return _BASE_RATES[self]

    @property
    def no_information(self) -> Probabilities:
        return (0.5, 0.0, 0.5) if self is Kind.TO_QUALIFY else (1 / 3, 1 / 3, 1 / 3)


# A home match is UEFA's published figure; two legs is a Poisson estimate.
_BASE_RATES: dict[Kind, Probabilities] = {
    Kind.MATCH: (0.47, 0.23, 0.30),
    Kind.NEUTRAL: (0.385, 0.23, 0.385),
    Kind.TWO_LEGS: (0.41, 0.18, 0.41),
    Kind.TO_QUALIFY: (0.5, 0.0, 0.5),
}


@dataclass(frozen=True, slots=True)
class Score:
    goals: Goals
    """After 90 minutes; for a two-legged tie, the aggregate before extra time."""
    extra_time: Goals | None = None
    """The running total after 120 minutes."""
    penalties: Goals | None = None
    """The shoot-out alone."""

    def swapped(self) -> "Score":
        """With the away side first."""
        extra_time, penalties = self.extra_time, self.penalties
        return Score(self.goals[::-1], extra_time and extra_time[::-1], penalties and penalties[::-1])

    def foretold(self, result: "Score") -> bool:
        """Whether all that this scoreline says came true. It need say nothing of extra time or penalties."""
        if self.goals != result.goals or not (result.extra_time or result.penalties):
            return self.goals == result.goals
        after_120 = result.extra_time or result.goals
        return self.extra_time in (None, after_120) and self.penalties in (
            None,
            result.penalties,
        )

    def outcome(self, kind: Kind) -> Outcome:
        if kind is not Kind.TO_QUALIFY:
            return Outcome.of(self.goals)
        outcome = Outcome.of(self.penalties or self.extra_time or self.goals)
        if outcome is Outcome.DRAW:
            raise Refusal("Who went through? Add extra time or penalties, like 1-1 aet 2-1 or 1-1 pens 4-2.")
        return outcome
