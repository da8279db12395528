"""Running totals, kept with each result so that the table costs the same after 5,000 matches as after one."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import BigInteger, ColumnElement, and_, cast, delete, func, select
from sqlalchemy.orm import Mapped
from sqlmodel import col

from db.game import lessons, winners
from db.store import Tx
from db.tables import Forecast, Match, Round, Standing, State

NANO = 10**9
_KEY = ("group_id", "season", "player_id")
_SUMS = ("played", "points_nano", "brier_nano")


def count(tx: Tx, matches: Sequence[Match], sign: Literal[1, -1]) -> None:
    """Add matches' stored scores to their seasons, or take them out again."""
    if matches:
        _add(tx, col(Match.id).in_([match.id for match in matches]), sign)
        lessons.outdate(tx, {match.group_id for match in matches})


def recount(tx: Tx, group_id: int) -> None:
    tx.execute(delete(Standing).where(col(Standing.group_id) == group_id))
    _add(tx, and_(col(Match.group_id) == group_id, col(Match.state) == State.SCORED), 1)
    winners.recount(tx, tx.execute(select(col(Round.id)).where(col(Round.group_id) == group_id)).scalars().all())
    lessons.outdate(tx, {group_id})


def _add(tx: Tx, which: ColumnElement[bool], sign: Literal[1, -1]) -> None:
    def in_billionths(score: Mapped[float | None]) -> ColumnElement[int]:
        return func.sum(cast(func.round(score * NANO), BigInteger)) * sign

    key = col(Match.group_id), col(Match.season), col(Forecast.player_id)
    sums = func.count() * sign, in_billionths(col(Forecast.points)), in_billionths(col(Forecast.brier))
    scored = select(*key, *sums).join_from(Match, Forecast)
    scored = scored.where(which, col(Match.is_in_table), col(Forecast.brier).is_not(None))
    insert = tx.upsert(Standing).from_select([*_KEY, *_SUMS], scored.group_by(*key))
    added = {name: getattr(Standing, name) + insert.excluded[name] for name in _SUMS}
    tx.execute(insert.on_conflict_do_update(index_elements=_KEY, set_=added))
