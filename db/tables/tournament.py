"""Tournament forecasts and bracket pools."""

from datetime import date, datetime

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from db.tables.columns import NEVER_REUSE_IDS, big, owned_by, serial


class Watch(SQLModel, table=True):
    """A group's interest in one competition, since its first /tournament or /bracket. Every cup has one."""

    __table_args__ = (UniqueConstraint("group_id", "competition"), NEVER_REUSE_IDS)

    id: int = serial()
    group_id: int = owned_by("chat_group")
    competition: str = Field(index=True)
    """A feed's key, or the id of one that the group imported."""
    thread_id: int | None = big(default=None)
    wants_updates: bool = False
    wants_pool: bool = False
    """Has asked for a bracket that cannot open yet."""
    told_day: date | None = None
    """The first day of the latest complete round that is no news to the group."""
    check_at: datetime = Field(index=True)
    through: list[list[str]] = Field(default_factory=list, sa_type=JSON)
    """Each tie that the group was asked about: its two teams, and who went through or nothing yet."""
    slot_matches: dict[str, int | None] = Field(default_factory=dict, sa_type=JSON)
    """By place in a feed, the number of the match that was made for a slot before the feed named its teams."""
    guests: dict[str, bool | None] = Field(default_factory=dict, sa_type=JSON)
    """By number, whether a typed match that brings in a new team is a tie. None while the group is being asked."""

    @property
    def is_imported(self) -> bool:
        return self.competition.isdecimal()

    @property
    def verdicts(self) -> tuple[tuple[tuple[str, str], str], ...]:
        return tuple(((min(teams), max(teams)), winner) for *teams, winner in self.through if winner)


class Pool(SQLModel, table=True):
    __tablename__ = "bracket_pool"
    __table_args__ = (UniqueConstraint("watch_id", "year"), NEVER_REUSE_IDS)

    id: int = serial()
    watch_id: int = owned_by("watch")
    group_id: int = owned_by("chat_group")
    year: int
    name: str
    teams: list[str] = Field(sa_type=JSON)
    is_fixed: bool
    favourites: list[str] = Field(sa_type=JSON)
    """Strongest first. They fill the gaps in unfinished brackets, and so are frozen at the lock."""
    locks_at: datetime | None = None
    is_revealed: bool = False
    rounds_told: int = 0
    winners_told: list[list[int]] = Field(default_factory=list, sa_type=JSON)
    """Who won in each of those rounds, as places in `teams`."""

    def is_locked(self, now: datetime) -> bool:
        return self.is_revealed or (self.locks_at is not None and self.locks_at <= now)


class Picks(SQLModel, table=True):
    """A member's bracket after each change. The last before kick-off counts, even if that is learned late."""

    __tablename__ = "bracket_picks"
    __table_args__ = (Index(None, "pool_id", "user_id"),)

    id: int = serial()
    pool_id: int = owned_by("bracket_pool")
    group_id: int = owned_by("chat_group")
    user_id: int = big()
    at: datetime
    update_id: int | None = big(default=None)
    picks: str
    earned: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Points from rounds that were played before more teams entered."""


class SquadList(SQLModel, table=True):
    __tablename__ = "squad_list"

    competition: str = Field(primary_key=True)
    year: int
    tried_at: datetime
    document: bytes | None = None
    """None where the feed has none."""
