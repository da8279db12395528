"""The brackets that members picked."""

from sqlalchemy import func
from sqlmodel import col, select

from db.store import Tx
from db.tables.tournament import Picks, Pool
from domain.tournament.bracket import Bracket


def brackets(tx: Tx, pool: Pool, user_id: int | None = None) -> dict[int, Bracket]:
    """Each member's, or just one's, as it stood at kick-off or stands now."""
    latest = select(func.max(Picks.id)).where(Picks.pool_id == pool.id).group_by(col(Picks.user_id))
    if pool.locks_at:
        latest = latest.where(Picks.at < pool.locks_at)
    if user_id is not None:
        latest = latest.where(Picks.user_id == user_id)
    theirs = select(Picks.user_id, Picks.picks, Picks.earned).where(col(Picks.id).in_(latest))
    rows = tx.execute(theirs.order_by(col(Picks.user_id)))
    return {member: Bracket(tuple(pool.teams), picks, earned) for member, picks, earned in rows}


def picked_late(tx: Tx, pool: Pool) -> set[int]:
    """The members who were told that a pick was saved, after what later proved to be the kick-off."""
    if pool.locks_at is None:
        return set()
    return set(tx.session.exec(select(Picks.user_id).where(Picks.pool_id == pool.id, Picks.at >= pool.locks_at)))


def bracket_of(tx: Tx, pool: Pool, user_id: int) -> Bracket:
    return brackets(tx, pool, user_id).get(user_id) or Bracket.empty(pool.teams)
