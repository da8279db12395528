"""The game's own timed work: locks, and the duties that follow from the timetable."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from bot.clock import Clock
from bot.intake.backlog import Backlog
from bot.jobs.timers import Timers, attempt
from bot.monitoring.metrics import Metrics
from db import duties
from db.game import lock
from db.group import groups
from db.group.batches import Batches
from db.store import Store, StoreBusy, StoreUnavailable, Tx
from db.store.transaction import Signals

log = logging.getLogger(__name__)

T = TypeVar("T")

SWEEP_SECONDS = 5
"""Catches what no alarm in this process was set for, such as another process's matches."""

_PATIENCE = 0.1
"""Seconds for a group that another process holds, before the other groups go on without it."""

_LOCK_AGAIN_AFTER = timedelta(seconds=1)
_OVERDUE_AFTER = timedelta(seconds=1)
"""A lock that is later than this means that the bot, or its database, has been away."""
_IN_HAND_SECONDS = 3


class Scheduler:
    def __init__(self, timers: Timers, store: Store, backlog: Backlog, clock: Clock, metrics: Metrics) -> None:
        self._timers = timers
        self._store = store
        self._backlog = backlog
        self._clock = clock
        self._metrics = metrics
        # Jobs of their own, so that a long duty never makes a lock late.
        for work in (self._lock, self._do_duties, self._tidy):
            timers.every(SWEEP_SECONDS, work)
        store.listeners.append(self._wake_if_timetable_changed)

    async def _lock(self) -> None:
        kickoff = await self._store.read(lock.next_kickoff)
        if kickoff and kickoff <= self._clock.now():
            if not await self._lock_after_backlog(kickoff):
                self._timers.bring_forward(self._lock, _LOCK_AGAIN_AFTER)
                return
            kickoff = await self._store.read(lock.next_kickoff)
        if kickoff:
            self._timers.bring_forward(self._lock, kickoff - self._clock.now())

    async def _lock_overdue(self) -> None:
        kickoff = await self._store.read(lock.next_kickoff)
        if kickoff and kickoff + _OVERDUE_AFTER < self._clock.now():
            await self._lock_after_backlog(kickoff)

    async def _lock_after_backlog(self, first_kickoff: datetime) -> bool:
        """Groups with an update in hand go last, and hold up no other. False if some could not be locked."""
        if first_kickoff + _OVERDUE_AFTER < self._clock.now():
            await self._backlog.arrived()
        if in_hand := self._backlog.in_hand():
            await self._lock_due(await self._store.read(partial(groups.of_chats, chat_ids=set(in_hand.values()))))
            await asyncio.wait(in_hand, timeout=_IN_HAND_SECONDS)
        return await self._lock_due()

    async def _lock_due(self, but_not_in: Sequence[int] = ()) -> bool:
        batches = Batches()
        batches.left_out += but_not_in
        while latenesses := await self._next_batch(lock.lock_due, batches):
            self._report(latenesses)
        return not batches.left_out

    def _report(self, latenesses: Sequence[timedelta]) -> None:
        seconds = [lateness.total_seconds() for lateness in latenesses]
        log.info("Locked %d matches, at most %.2f s after kick-off", len(seconds), max(seconds, default=0))
        for late in seconds:
            self._metrics.lock_lateness.observe(late)

    async def _do_duties(self) -> None:
        has_work = await self._store.read(duties.have_work)
        if any(has_work):
            await attempt(self._lock_overdue)  # some duties lock what is due, and would not wait for the backlog
        for place, duty in enumerate(duties.DUTIES):
            if has_work[place]:
                await attempt(partial(self._finish, duty))  # one that fails must not stop the rest
                has_work = await self._store.read(duties.have_work)

    async def _finish(self, duty: duties.Duty) -> None:
        batches = Batches()
        while await self._next_batch(duty.do_some, batches):
            pass

    async def _tidy(self) -> None:
        await asyncio.gather(*(attempt(partial(self._store.write, chore, _PATIENCE)) for chore in duties.TIDYING))

    async def _next_batch(self, duty: Callable[[Tx, Batches], T], batches: Batches) -> T:
        while True:
            try:
                return await self._store.write(lambda tx: duty(tx, batches), _PATIENCE)
            except StoreBusy:
                if not batches.go_around_fault():
                    raise
            except StoreUnavailable:
                raise
            except Exception:
                if not batches.go_around_fault():
                    raise
                log.exception("Scheduled work failed; going on without groups %s", batches.left_out)

    def _wake_if_timetable_changed(self, signals: Signals) -> None:
        if signals.timetable_changed:
            self._timers.bring_forward(self._lock)
            self._timers.bring_forward(self._do_duties)
