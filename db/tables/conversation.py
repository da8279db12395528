"""Conversations in flight: updates seen, questions asked and posts not yet sent."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from db.tables.columns import KEY_ORDER, NEVER_REUSE_IDS, big, one_of, owned_by, serial


class HandledUpdate(SQLModel, table=True):
    __tablename__ = "handled_update"

    id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: datetime = Field(index=True)


class ParkedUpdate(SQLModel, table=True):
    """A slow update, kept here so that Telegram can be told to forget it and hand over those behind it."""

    __tablename__ = "parked_update"

    id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    content: dict[str, Any] = Field(sa_type=JSON)
    at: datetime


class LastWord(SQLModel, table=True):
    """The latest update on a subject, such as one setting, so that an earlier one cannot undo it by coming late."""

    __tablename__ = "last_word"

    subject: str = Field(primary_key=True)
    group_id: int | None = owned_by("chat_group", default=None)
    user_id: int | None = big(default=None)
    at: datetime = Field(index=True)
    update_id: int | None = big(default=None)


class Attempt(SQLModel, table=True):
    """An update or post that has been begun, and how often a process has ended in the middle of it."""

    __table_args__ = (KEY_ORDER,)

    subject: str = Field(primary_key=True)
    process: str | None
    """The one that is at work on it."""
    crashes: int
    at: datetime = Field(index=True)


class Prompt(SQLModel, table=True):
    """A question that the bot has put to one person."""

    __table_args__ = (Index(None, "chat_id", "user_id"), NEVER_REUSE_IDS)

    id: int = serial()
    chat_id: int = big()
    user_id: int = big()
    known: dict[str, Any] = Field(sa_type=JSON)
    """What a typed answer goes to, and what each button does."""
    asked_at: datetime


class About(StrEnum):
    """What kind of thing a message is, which decides what a reply to it, or an edit of it, can mean."""

    UNKNOWN = "unknown"
    """Too old to be on record."""
    NOTHING = "nothing"
    MATCH = "match"
    CARD = "card"
    ROUND = "round"
    FACTORS = "factors"
    LOCK = "lock"
    SCORES = "scores"
    RECAP = "recap"
    WINNER = "winner"
    CHANGE = "change"
    RESULTS_WANTED = "results wanted"
    QUESTION = "question"
    # Members' own messages.
    VOTE = "vote"
    RESULT = "result"


class KnownMessage(SQLModel, table=True):
    """What a message in a chat is about. Its words are not kept."""

    __tablename__ = "known_message"

    chat_id: int = big(primary_key=True)
    message_id: int = big(primary_key=True)
    about: About = one_of(About)
    match_ids: list[int] = Field(sa_type=JSON)
    ref: int = big()
    at: datetime = Field(index=True)
    is_photo: bool = False


class Focus(SQLModel, table=True):
    """The match whose private ballot a member used last, which is what /vote means in private."""

    user_id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    match_id: int = owned_by("game_match", index=True)
    is_typed: bool = False
    """Whether a typed vote came after their last use of the ballot."""
    at: datetime | None = None


class PrivateChat(SQLModel, table=True):
    """Someone who has written to the bot, and not blocked it since."""

    __tablename__ = "private_chat"

    user_id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})


class Post(SQLModel, table=True):
    """A row of the outbox."""

    __table_args__ = (UniqueConstraint("chat_id", "key"), NEVER_REUSE_IDS)

    id: int = serial()
    chat_id: int = big()
    thread_id: int | None = big(default=None)
    reply_to: int | None = big(default=None)
    replaces: int | None = big(default=None)
    group_id: int | None = owned_by("chat_group", default=None)
    kind: str
    payload: dict[str, Any] = Field(sa_type=JSON)
    priority: int
    key: str
    """Equal for notices that say the same, so that they collapse."""
    version: int = 0
    """Goes up when a repeat collapses into this row; a row that changed while in flight is sent again."""
    asker_id: int | None = big(default=None)
    turn: int = 0
    """Its place among one asker's waiting answers. Everyone's first goes before anyone's second."""
    due_at: datetime
    held_until: datetime | None = None
    """Set while its topic is closed."""
    failures: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How often it could not be rendered."""
