"""The work that falls due with time, apart from locks: which groups have it, and who does it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Select, select
from sqlmodel import col

from db import outbox, stamp
from db.conversation import attempts, prompts, subjects, updates
from db.following import changes, feeds, nudges, opening, planning
from db.game import lessons, rewind
from db.group.batches import Batches
from db.records import forget
from db.store import Tx
from db.tables import Erasure, Follow, Group, Match, StoredLesson
from db.tables.columns import NOW


class Duty(NamedTuple):
    due: Select[int]
    """A group's id for each piece of work."""
    at_once: int
    work: Callable[[Tx, Mapping[int, Group]], None]
    needs_fixtures: bool = False

    def do_some(self, tx: Tx, batches: Batches) -> bool:
        """One short transaction's worth. False once nothing is left."""
        if self.needs_fixtures:
            feeds.hold(tx)
        if held := batches.hold_next(tx, self.due, self.at_once):
            self.work(tx, held)
        return bool(held)


_MATCHES = select(col(Match.group_id))
PLAN = Duty(select(col(Follow.group_id)).where(col(Follow.plan_at) <= NOW), 100, planning.plan, needs_fixtures=True)
PASS_ON = Duty(changes.BEHIND, 100, changes.pass_on, needs_fixtures=True)
DUTIES = (
    PLAN,
    PASS_ON,
    Duty(_MATCHES.where(col(Match.opens_at) <= NOW), opening.MATCHES_AT_ONCE, opening.open_due),
    Duty(_MATCHES.where(col(Match.remind_at) <= NOW), 100, nudges.remind),
    Duty(_MATCHES.where(col(Match.ask_result_at) <= NOW), 200, nudges.ask_for_results),
    Duty(select(col(StoredLesson.group_id)).where(col(StoredLesson.is_stale)), 16, lessons.relearn),
    Duty(select(col(Erasure.group_id)), 1, forget.carry_on),
)
TIDYING: Sequence[Callable[[Tx], None]] = (
    rewind.forget_old,
    updates.forget_old,
    prompts.forget_old,
    subjects.forget_old,
    attempts.forget_old,
    stamp.forget_old,
    outbox.drop_stale,
    changes.cross_off_news,
)
_HAVE_WORK = select(*(duty.due.exists() for duty in DUTIES))


def have_work(tx: Tx) -> Sequence[bool]:
    """For each of `DUTIES`. Mostly none has, and this spares the writer a transaction for each."""
    return tx.execute(_HAVE_WORK, {"now": tx.now}).one()
