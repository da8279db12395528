"""Which competitions a group wants to hear of, and telling it when a round is complete."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import Group
from db.tables.tournament import Pool, Watch
from domain.tournament.outlook import Progress

_CHECK_EVERY = timedelta(minutes=2)
"""For matches that a group types or moves. Results, imports, a feed's news and a lock are looked at when they come."""
_CHECK_AT_REST = timedelta(days=1)
_CLAIMED_AT_ONCE = 20


@dataclass(frozen=True)
class RoundUpdate(Notice):
    priority = Priority.CHART
    competition: str


def watch(tx: Tx, group: Group, competition: str, thread_id: int | None) -> Watch:
    theirs = select(Watch).where(Watch.group_id == group.id, Watch.competition == competition)
    found = tx.session.exec(theirs).first() or Watch(group_id=group.id, competition=competition, check_at=tx.now)
    found.thread_id, found.check_at = thread_id, tx.now
    tx.session.add(found)
    tx.session.flush()
    return found


def is_asked_about(tx: Tx, watched: Watch) -> bool:
    """Otherwise it is watched only so that its slots get their matches."""
    pools = select(Pool.id).where(Pool.watch_id == watched.id)
    return watched.wants_updates or watched.wants_pool or tx.session.exec(pools).first() is not None


def rest(tx: Tx, watched: Watch) -> None:
    """Until a result, an import, a feed or a member wakes it."""
    watched.check_at = tx.now + _CHECK_AT_REST


def claim_due(tx: Tx) -> Sequence[int]:
    """Their next check is set before this one, so that news which comes meanwhile can bring it forward."""
    due = select(Watch.id).join(Group).where(Watch.check_at <= tx.now, Group.active)
    ids = tx.session.exec(due.order_by(col(Watch.check_at)).limit(_CLAIMED_AT_ONCE)).all()
    if ids:
        tx.execute(update(Watch).where(col(Watch.id).in_(ids)).values(check_at=tx.now + _CHECK_EVERY))
    return ids


def tell_of_round(tx: Tx, watched: Watch, progress: Progress) -> None:
    day = progress.last_complete.day if progress.last_complete else date.min
    if watched.wants_updates and watched.told_day and day > watched.told_day:
        announce(tx, watched, RoundUpdate(watched.competition))
    watched.told_day = max(day, watched.told_day or day)


def announce(tx: Tx, watched: Watch, notice: Notice) -> None:
    group = tx.session.get_one(Group, watched.group_id)
    outbox.post_all(tx, [(outbox.Address(group.chat_id, group.id, watched.thread_id), notice)])
