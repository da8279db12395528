"""The alarm clock. The database says what is due, so a missed or repeated alarm does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import Clock
from bot.monitoring.metrics import Metrics
from bot.tasks import wait_for_event
from db import outbox
from db.conversation import prompts, subjects, updates
from db.following import changes, nudges, opening, planning
from db.game import lessons, lock, rewind
from db.group.batches import Batches
from db.records import forget
from db.store import Store, StoreBusy, StoreUnavailable, Tx
from db.store.transaction import Signals

log = logging.getLogger(__name__)

T = TypeVar("T")

SWEEP_SECONDS = 5
"""Catches what no alarm in this process was set for, such as another process's matches."""

_PATIENCE = 0.1
"""Seconds for a group that another process holds, before the other groups go on without it."""

Duty = Callable[[Tx, Batches], object]
"""Does some groups' due work in one short transaction. It is called again until it returns nothing."""

DUTIES: Sequence[Duty] = (
    planning.plan_due,
    changes.apply_due,
    opening.open_due,
    nudges.remind_due,
    nudges.ask_for_results_due,
    lessons.relearn_stale,
    forget.carry_on,
)
TIDYING: Sequence[Callable[[Tx], object]] = (
    rewind.forget_old,
    updates.forget_old,
    prompts.forget_old,
    subjects.forget_old,
    outbox.drop_stale,
)


class Scheduler:
    def __init__(self, store: Store, clock: Clock, metrics: Metrics) -> None:
        self._store = store
        self._clock = clock
        self._metrics = metrics
        self._alarms = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        self._kickoff = asyncio.Event()
        self._sweep = asyncio.Event()
        store.listeners.append(self._notice)

    async def run(self) -> None:
        self._alarms.add_job(self._ring_sweep, "interval", seconds=SWEEP_SECONDS)
        self._alarms.start()
        try:
            # Two loops, so that a long duty never makes a lock late.
            await asyncio.gather(self._keep_locking(), self._keep_sweeping())
        finally:
            self._alarms.shutdown(wait=False)

    async def catch_up(self) -> None:
        await self._lock()
        await self._do_duties()

    async def _keep_locking(self) -> None:
        while True:
            await self._attempt(self._lock)
            await wait_for_event(self._kickoff, None)

    async def _keep_sweeping(self) -> None:
        while True:
            await self._do_duties()
            await wait_for_event(self._sweep, None)

    async def _lock(self) -> None:
        kickoff = await self._store.read(lock.next_kickoff)
        if kickoff and kickoff <= self._clock.now():
            batches = Batches()
            while latenesses := await self._next_batch(lock.lock_due, batches):
                self._report(latenesses)
            if batches.left_out:
                return  # an alarm for a match that cannot lock would ring without pause
            kickoff = await self._store.read(lock.next_kickoff)
        if kickoff and self._alarms.running:
            ring_at = datetime.now(UTC) + (kickoff - self._clock.now())
            self._alarms.add_job(
                self._ring_kickoff,
                "date",
                run_date=ring_at,
                id="kick-off",
                replace_existing=True,
                max_instances=9,
            )

    def _report(self, latenesses: Sequence[timedelta]) -> None:
        seconds = [lateness.total_seconds() for lateness in latenesses]
        log.info("Locked %d matches, at most %.2f s after kick-off", len(seconds), max(seconds, default=0))
        for late in seconds:
            self._metrics.lock_lateness.observe(late)

    async def _do_duties(self) -> None:
        async def until_done(duty: Duty) -> None:
            batches = Batches()
            while await self._next_batch(duty, batches):
                pass

        for duty in DUTIES:
            await self._attempt(partial(until_done, duty))  # one that fails must not stop the rest
        for chore in TIDYING:
            await self._attempt(partial(self._store.write, chore))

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

    async def _attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except StoreBusy:
            pass  # until the next sweep
        except StoreUnavailable as error:
            log.error("The database is unavailable (%s); trying again in %d s", error, SWEEP_SECONDS)
        except Exception:
            log.exception("Scheduled work failed; trying again in %d s", SWEEP_SECONDS)

    def _notice(self, signals: Signals) -> None:
        if signals.timetable_changed:
            self._kickoff.set()
            self._sweep.set()

    async def _ring_kickoff(self) -> None:
        self._kickoff.set()

    async def _ring_sweep(self) -> None:
        self._kickoff.set()
        self._sweep.set()
