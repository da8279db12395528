"""What a replay hides."""

from datetime import date
from typing import Self

from sqlmodel import SQLModel

from db.tables.columns import owned_by
from domain.facts.replay import PastMatch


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

    @classmethod
    def of(cls, match_id: int, past: PastMatch, place: int, run_length: int) -> Self:
        return cls(
            match_id=match_id,
            place=place,
            run_length=run_length,
            day=past.day,
            home=past.home,
            away=past.away,
            competition=past.competition,
            goals_home=past.goals[0],
            goals_away=past.goals[1],
        )

    @property
    def is_last(self) -> bool:
        return self.place == self.run_length
