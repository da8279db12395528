"""What the model keeps for a group. Its forecasts are stored with everyone else's."""

from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from db.tables.columns import NEVER_REUSE_IDS, owned_by, serial


class TeamName(SQLModel, table=True):
    """A name that could mean several teams, which the group has been asked about."""

    __tablename__ = "team_name"
    __table_args__ = (UniqueConstraint("group_id", "key"), NEVER_REUSE_IDS)

    id: int = serial()
    group_id: int = owned_by("chat_group")
    key: str
    typed: str
    meant: str | None = None
    """A rated team's key; empty for none of them; None until someone answers."""


class OwnMatch(SQLModel, table=True):
    """Marks a match that may involve a team of the group's own, whose result can then rate that team."""

    __tablename__ = "own_match"

    match_id: int = owned_by("game_match", primary_key=True)


class LiveReport(SQLModel, table=True):
    """What a member told /live, as it was understood."""

    __tablename__ = "live_report"

    id: int = serial()
    match_id: int = owned_by("game_match", index=True)
    moment: dict[str, Any] = Field(sa_type=JSON)
