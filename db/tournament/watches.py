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
from db.tables.tournament import Watch
from domain.tournament.outlook import Progress

_CHECK_EVERY = timedelta(minutes=2)
"""For matches that a group types or moves. Results, imports, a feed's news and a lock are looked at when they come."""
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


def wake(tx: Tx, group: Group, competition: str) -> None:
    theirs = update(Watch).where(col(Watch.group_id) == group.id, col(Watch.competition) == competition)
    tx.execute(theirs.values(check_at=tx.now))


def set_updates(watched: Watch, *, wanted: bool) -> None:
    if wanted != watched.wants_updates:
        watched.wants_updates, watched.told_day = wanted, None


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
