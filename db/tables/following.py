"""Feeds and their fixtures, which all groups share, and what each group makes of them."""

from datetime import date, datetime, time
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel, col

from db.tables.columns import NEVER_REUSE_IDS, big, one_of, owned_by, serial
from db.tables.game import ScoreColumns, score_of
from domain.following.sources import Source
from domain.game.question import Kind, Probabilities, Score
from domain.sources.competitions import Competition, may_be_false
from domain.sources.records import Status

WEEK = "week of "


class Feed(SQLModel, table=True):
    competition: str = Field(primary_key=True)
    due_at: datetime
    tried_at: datetime | None = None
    failures: int = 0
    source: Source = one_of(Source, default=Source.OPENFOOTBALL)
    document: bytes | None = None
    """The last good reply, whole: a tournament's forecast needs its groups and its empty slots too."""
    absent_from: list[str] = Field(default_factory=list, sa_type=JSON)
    """Its sources when it was last found not to be published. With others, it may be."""


class FeedFixture(SQLModel, table=True):
    __tablename__ = "fixture"
    __table_args__ = (Index(None, "competition", "day"), NEVER_REUSE_IDS)

    id: int = serial()
    competition: str
    source_id: str
    home: str
    away: str
    round: str
    kind: Kind = one_of(Kind)
    day: date
    kickoff: datetime | None = None
    clock: time | None = None
    """In place of `kickoff`, where the feed names no zone."""
    is_rough: bool = False
    """It has no time, and its day stands for its whole round's."""
    status: Status = one_of(Status)
    goals: list[int | None] = Field(sa_type=JSON)
    """A match's six columns of goals, or nothing until the result can be trusted."""
    claimed: list[int | None] = Field(default_factory=list, sa_type=JSON)
    """The same for a score that its source gives, and is not trusted with."""
    trusted_at: datetime | None = None
    """When the claim, or the loss of a result, will have stood for long enough. None if it never will."""
    figures: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """Shots, odds and the like, by their names in `Played`."""
    version: int = 1
    is_news: bool = Field(default=False, index=True)
    """Some group's match may not have seen this version yet."""

    @property
    def score(self) -> Score | None:
        return score_of(*self.goals) if self.goals else None

    @property
    def offer(self) -> Score | None:
        """A claim that only a member can make a result."""
        return score_of(*self.claimed) if self.claimed and self.trusted_at is None else None


SCORE_COLUMNS = (col(FeedFixture.goals), col(FeedFixture.claimed), col(FeedFixture.trusted_at))


def likely_score(
    competition: Competition, day: date, goals: list[int | None], claimed: list[int | None], trusted_at: datetime | None
) -> Score | None:
    """The result, or else a claim that is not about to be settled and is not among those known to be false.

    It is good enough for an estimate. It scores nobody.
    """
    if goals:
        return score_of(*goals)
    return score_of(*claimed) if claimed and trusted_at is None and not may_be_false(competition, day) else None


class Cards(StrEnum):
    """How much of each round a group plays."""

    ONE = "one"
    THREE = "three"
    ALL = "all"


class Follow(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("group_id", "competition", "team_key"), NEVER_REUSE_IDS)

    id: int = serial()
    group_id: int = owned_by("chat_group")
    competition: str = Field(index=True)
    team_key: str = ""
    """Empty where the whole competition is followed."""
    team: str = ""
    cards: Cards = one_of(Cards, default=Cards.THREE)
    thread_id: int | None = big(default=None)
    plan_at: datetime = Field(index=True)
    is_reported: bool = False
    """Whether the group has heard what the feed holds for it."""


class FeedLink(SQLModel, table=True):
    """Ties a match to its fixture. It keeps what the feed last said, since only a change overrules an admin."""

    __tablename__ = "feed_link"
    __table_args__ = (UniqueConstraint("fixture_id", "group_id"),)

    __setattr__ = object.__setattr__  # type: ignore[assignment]  # as for a match

    match_id: int = owned_by("game_match", primary_key=True)
    group_id: int = owned_by("chat_group")
    fixture_id: int = owned_by("fixture")
    is_adopted: bool = False
    """The match was typed or imported, and so outlives the follow."""
    version: int = 0
    kickoff: datetime | None = None
    is_postponed: bool = False
    is_called_off: bool = False
    """Voided on the feed's word, which the feed may take back."""
    goals: list[int | None] = Field(default_factory=list, sa_type=JSON)
    gave_result: bool = False
    has_offered: bool = False


class Round(SQLModel, table=True):
    __tablename__ = "game_round"
    __table_args__ = (UniqueConstraint("group_id", "key"), NEVER_REUSE_IDS)

    id: int = serial()
    group_id: int = owned_by("chat_group")
    key: str
    competition: str
    name: str
    card_message_id: int | None = big(default=None)
    is_digested: bool = False
    """Whether its recap has been queued."""

    @property
    def monday(self) -> date | None:
        """Matches that belong to no competition's round have their week for one."""
        return date.fromisoformat(self.name) if self.key.startswith(WEEK) else None


class RoundWin(SQLModel, table=True):
    """A member with most points in a round so far."""

    __tablename__ = "round_win"

    round_id: int = owned_by("game_round", primary_key=True)
    user_id: int = big(primary_key=True)
    points: float
    season: int


class Reminded(SQLModel, table=True):
    group_id: int = owned_by("chat_group", primary_key=True)
    user_id: int = big(primary_key=True)
    occasion: str = Field(primary_key=True)
    """A round or, for matches that have none, a day."""
    at: datetime


class VoteRecord(ScoreColumns, table=True):
    """Each vote as it was cast, so that ballots can be wound back if kick-off turns out to have been earlier."""

    __tablename__ = "vote_record"
    __table_args__ = (Index(None, "match_id", "user_id", "update_id"),)

    id: int = serial()
    match_id: int = owned_by("game_match")
    user_id: int = big()
    at: datetime
    update_id: int | None = big(default=None)
    factor_id: int | None = big(default=None)
    """None for exact numbers."""
    value: int | None = None
    """None for a skip."""
    p_home: float | None = None
    p_draw: float | None = None
    p_away: float | None = None

    @property
    def chances(self) -> Probabilities:
        return self.p_home or 0, self.p_draw or 0, self.p_away or 0
