"""Groups, their settings and their members."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlmodel import Field, SQLModel

from db.tables.columns import big, one_of, owned_by, serial
from domain.game.forecast import Method


class Group(SQLModel, table=True):
    """A group chat. Rows point at `id`, because `chat_id` changes when it becomes a supergroup."""

    __tablename__ = "chat_group"

    id: int = serial()
    chat_id: int = big(unique=True)
    former_chat_id: int | None = big(default=None, unique=True)
    title: str
    active: bool = True
    """False while the bot is not in the chat."""
    season: int = 1
    last_number: int = 0

    timezone: str | None = None
    method: Method = one_of(Method, default=Method.STANDARD)
    start: str = "base"
    matches: str = Field(default="anyone", sa_column_kwargs={"server_default": "anyone"})
    results: str = "anyone"
    reminders: str = "on"
    table: str = "full"
    language: str = "en"

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    @property
    def is_own_room(self) -> bool:
        """One person's private chat, where they play replays alone."""
        return self.chat_id > 0

    @property
    def hides_low_scores(self) -> bool:
        return self.table == "top5"


class Member(SQLModel, table=True):
    group_id: int = owned_by("chat_group", primary_key=True)
    user_id: int = big(primary_key=True, index=True)
    name: str
    username: str | None = None
    joined_at: datetime
    present: bool = True
    is_muted: bool = False
    """Wants no reminders."""


class Erasure(SQLModel, table=True):
    """A /forget that is under way."""

    group_id: int = owned_by("chat_group", primary_key=True)
    user_id: int = big(primary_key=True)
