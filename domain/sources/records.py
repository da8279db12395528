"""What the readers return, whatever the file or feed."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar
from zoneinfo import ZoneInfo

from domain.game.question import Goals, Kind, Probabilities, Score
from domain.sources.words import meaning
from domain.text import Text

Pair = tuple[float, float]
"""Home, away."""

Row = TypeVar("Row")


@dataclass(slots=True)
class Played:
    """A match to learn from."""

    day: dt.date
    home: str
    away: str
    goals: Goals
    """After 90 minutes, where the source tells them from extra time."""
    competition: str = ""
    neutral: bool = False
    national: bool = False
    shots: Pair | None = None
    shots_on_target: Pair | None = None
    reds: Pair | None = None
    xg: Pair | None = None
    non_shot_xg: Pair | None = None
    adjusted_goals: Pair | None = None
    odds: Probabilities | None = None
    """Closing odds if there are any, else earlier ones, with the margin removed."""
    line: int = 0


class Status(StrEnum):
    SCHEDULED = "scheduled"
    IN_PLAY = "in play"
    FINISHED = "finished"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    AWARDED = "awarded"

    @classmethod
    def named(cls, word: str) -> "Status | None":
        """What a file's word for a match that has not been played out means."""
        found = meaning(word, (cls.POSTPONED, cls.CANCELLED, cls.IN_PLAY, cls.AWARDED))
        return cls(found) if found else None

    @classmethod
    def stated(cls, word: str) -> "Status | None":
        """What a word under a heading like Status or Played means, if that is known."""
        if meaning(word, (cls.FINISHED, "yes")):
            return cls.FINISHED
        return cls.SCHEDULED if meaning(word, (cls.SCHEDULED, "no")) else cls.named(word)


@dataclass(slots=True)
class Fixture:
    """A match on a list, played or not. A side may be a slot such as `W73` or `1A`."""

    home: str
    away: str
    day: dt.date | None = None
    time: dt.time | None = None
    """Like `day`, on the source's own clock."""
    kickoff: dt.datetime | None = None
    """In UTC. None while the time is missing or a placeholder, or its zone is unknown."""
    placeholder_time: bool = False
    round: str = ""
    group: str = ""
    competition: str = ""
    """Where a sheet mixes several."""
    number: int | None = None
    source_id: str = ""
    status: Status = Status.SCHEDULED
    score: Score | None = None
    bare_score: bool = False
    """The score is a bare [0, 0], to be trusted only after full time."""
    kind: Kind = Kind.MATCH
    slots: tuple[str, str] | None = None
    """The sides as a cup first listed them, once teams have taken their place."""
    through: str = ""
    """Who a member said went through, where no score shows it."""
    moved_from: dt.date | None = None
    """The day on which the list itself says that it was first to be played."""
    line: int = 0


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a row was left out."""

    line: int
    text: Text
    unplayed: bool = False
    """The row is sound, but has no result to learn from."""


@dataclass(frozen=True, slots=True)
class Reading(Generic[Row]):
    rows: list[Row]
    problems: list[Problem]
    name: str = ""
    zone: ZoneInfo | None = None
    """The zone given to times that name none."""
    notes: tuple[Text, ...] = ()
    """What was assumed, for whoever sent the file to check."""


@dataclass(frozen=True, slots=True)
class Squad:
    team: str
    clubs: tuple[str, ...]
    """One for each player."""
