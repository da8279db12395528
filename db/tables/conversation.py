"""Conversations in flight: updates seen, questions asked and posts not yet sent."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from db.tables.columns import NEVER_REUSE_IDS, big, owned_by, serial


class HandledUpdate(SQLModel, table=True):
    __tablename__ = "handled_update"

    id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: datetime = Field(index=True)


class Prompt(SQLModel, table=True):
    """A question that the bot has put to one person, with what it knows so far."""

    __table_args__ = (UniqueConstraint("chat_id", "user_id", "topic"), NEVER_REUSE_IDS)

    id: int = serial()
    chat_id: int = big()
    user_id: int = big()
    topic: str
    known: dict[str, Any] = Field(sa_type=JSON)
    asked_at: datetime


class Focus(SQLModel, table=True):
    """The match whose private ballot a member used last, which is what /vote means in private."""

    user_id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    match_id: int = owned_by("game_match", index=True)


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
