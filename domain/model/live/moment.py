"""The state of a match at one moment."""

from dataclasses import dataclass

from domain.game.question import Goals

HALF_TIME, FULL_TIME, EXTRA_HALF_TIME, LAST_MINUTE = PERIOD_ENDS = (45, 90, 105, 120)


@dataclass(frozen=True, slots=True)
class MatchClock:
    """45+2 is `MatchClock(45, 2)` and half-time is `MatchClock(45, whistle=True)`. Past 90 is extra time."""

    minute: int = 0
    added: int = 0
    announced: int | None = None
    """The added minutes on the fourth official's board, where they are known."""
    whistle: bool = False
    """The period that ends at `minute` is over."""


@dataclass(frozen=True, slots=True)
class ShootOut:
    scored: Goals = (0, 0)
    taken: Goals = (0, 0)


@dataclass(frozen=True, slots=True)
class Moment:
    """Every pair is home, away."""

    goals: Goals | None = (0, 0)
    """The aggregate in a second leg. None only in a shoot-out whose level score nobody gave."""
    clock: MatchClock = MatchClock()
    reds: Goals = (0, 0)
    shoot_out: ShootOut | None = None
    leg: int | None = None
    """1 or 2 in a two-legged tie."""

    @property
    def lead(self) -> int:
        """How many goals the home side is ahead."""
        return self.goals[0] - self.goals[1] if self.goals else 0
