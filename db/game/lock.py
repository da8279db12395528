"""The lock: at kick-off, freeze the forecasts and queue the reveal, in one transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func
from sqlmodel import col, select

from db.game import life, queries, unveiling
from db.group.batches import Batches
from db.store import Tx
from db.tables import Group, Match, State
from db.tables.columns import NOW
from domain.game.life import Lock, Role

_MATCHES_AT_ONCE = 60
_IS_DUE = col(Match.state) == State.OPEN, col(Match.kickoff) <= NOW
_DUE_IN = queries.IN_ORDER.where(*_IS_DUE, col(Match.group_id).in_(bindparam("group_ids")))
_NEXT_KICKOFF = select(func.min(Match.kickoff)).where(Match.state == State.OPEN)


def lock_due(tx: Tx, batches: Batches) -> list[timedelta]:
    """Lock some groups' matches that have kicked off; returns how late each was. Call until it returns none.

    Safe to run at any time, in any number of processes.
    """
    held = batches.hold_next(tx, select(Match.group_id).where(*_IS_DUE), _MATCHES_AT_ONCE)
    return lock_in(tx, list(held.values()))


def lock_in(tx: Tx, groups: Sequence[Group], by: datetime | None = None) -> list[timedelta]:
    """Lock what has kicked off, by now or by an earlier moment, in groups that this transaction holds."""
    which = {"now": min(by or tx.now, tx.now), "group_ids": [group.id for group in groups]}
    matches = tx.session.exec(_DUE_IN, params=which).all()
    if matches:
        life.apply(tx, [(match, Lock()) for match in matches], Role.CLOCK)
        unveiling.unveil(tx, matches)
    return [tx.now - match.kickoff for match in matches]


def next_kickoff(tx: Tx) -> datetime | None:
    return tx.execute(_NEXT_KICKOFF).scalar()
