"""What a replay hides."""

from datetime import date

from sqlmodel import SQLModel

from db.tables.columns import owned_by


class Replay(SQLModel, table=True):
    """The past match behind a replay, under its publisher's names."""

    match_id: int = owned_by("game_match", primary_key=True)
    place: int
    run_length: int
    """As it stood at this match: stopping a run cuts it short."""
    day: date
    home: str
    away: str
    competition: str
    goals_home: int
    goals_away: int

    @property
    def is_last(self) -> bool:
        return self.place == self.run_length
