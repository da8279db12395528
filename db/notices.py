"""What a chat must hear, as stored in the outbox. A notice holds ids; its words are chosen when it is sent."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import ClassVar


class Priority(IntEnum):
    ANSWER = 0
    NEWS = 1
    CHART = 2
    REFRESH = 3


@dataclass(frozen=True)
class Notice:
    """Fields must survive JSON, and the class name is stored: rename neither once released."""

    priority: ClassVar[Priority] = Priority.ANSWER
    gathers: ClassVar[bool] = False
    """Whether all of this kind that are waiting for one chat are rendered together."""
    is_personal: ClassVar[bool] = False
    """Whether each member who asks gets their own, however many do."""


@dataclass(frozen=True)
class MatchNews(Notice):
    priority = Priority.NEWS
    match_id: int


@dataclass(frozen=True)
class Farewell(Notice):
    """The answer to /forget. Its row is the last to hold the member's id."""

    html: str


class Card(MatchNews):
    pass


class CardRefresh(MatchNews):
    priority = Priority.REFRESH


@dataclass(frozen=True)
class Ballot(Notice):
    match_id: int
    page: int = 0


class BallotRefresh(Ballot):
    priority = Priority.REFRESH


@dataclass(frozen=True)
class Superseded(Notice):
    """Empties a card or a ballot that has been posted again, and is no longer kept up to date."""

    priority = Priority.REFRESH

    message_id: int
    title: str


class FactorPicker(MatchNews):
    pass


class Reveal(MatchNews):
    pass


class RevealChart(MatchNews):
    priority = Priority.CHART


@dataclass(frozen=True)
class Scores(MatchNews):
    corrections: int
    """Which result this announces. If the match has been corrected since, a later notice speaks instead."""


@dataclass(frozen=True)
class Moved(MatchNews):
    by: str
    reopens: bool = False


@dataclass(frozen=True)
class Voided(MatchNews):
    by: str


@dataclass(frozen=True)
class FactorRemoved(MatchNews):
    factor: str
    by: str


@dataclass(frozen=True)
class MissedVote(MatchNews):
    gathers = True
    name: str


@dataclass(frozen=True)
class RoundCard(Notice):
    priority = Priority.NEWS
    round_id: int


class RoundRefresh(RoundCard):
    priority = Priority.REFRESH


class SharedReveal(MatchNews):
    gathers = True


class DayScores(MatchNews):
    gathers = True


@dataclass(frozen=True)
class Digest(Notice):
    """A round's recap."""

    priority = Priority.NEWS
    round_id: int


@dataclass(frozen=True)
class NewWinner(Digest):
    is_first: bool = False
    """Whether the round had no winner until now."""


@dataclass(frozen=True)
class Reminder(MatchNews):
    gathers = True
    user_id: int = 0
    """0 for everyone who still plays."""


class ResultWanted(MatchNews):
    gathers = True


class Change(StrEnum):
    MOVED = "moved"
    POSTPONED = "postponed"
    CALLED_OFF = "called off"
    WITHDRAWN = "withdrawn"
    EARLIER = "earlier"
    REOPENED = "reopened"


@dataclass(frozen=True)
class FeedNews(MatchNews):
    gathers = True
    change: str


class Reinstated(MatchNews):
    pass


class Disputed(MatchNews):
    pass


@dataclass(frozen=True)
class FirstFixtures(Notice):
    priority = Priority.NEWS
    follow_id: int
