"""Recurring work, as APScheduler's jobs. The database says what is due, so a missed or repeated run does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

from apscheduler.job import Job
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.tasks import Tasks
from db.store import StoreBusy, StoreUnavailable

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]


class Timers:
    """Jobs run beside each other. One that is called for while it runs, runs once more afterwards."""

    def __init__(self) -> None:
        defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 2}
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)
        self._jobs: dict[Work, Job] = {}
        self._leaders: list[Job] = []
        self._running = Tasks()
        self._waiting: set[Work] = set()

    def every(self, seconds: float, work: Work, *, leader_only: bool = False) -> None:
        first = None if leader_only else datetime.now(UTC)
        self._jobs[work] = self._scheduler.add_job(
            self._ring, "interval", (work, asyncio.Lock()), seconds=seconds, next_run_time=first
        )
        if leader_only:
            self._leaders.append(self._jobs[work])

    def bring_forward(self, work: Work, within: timedelta = timedelta()) -> None:
        job, moment = self._jobs[work], datetime.now(UTC) + within
        if self._scheduler.running and job.next_run_time and moment < job.next_run_time:
            job.modify(next_run_time=moment)

    def set_leading(self, is_leading: bool) -> None:
        for job in self._leaders:
            job.modify(next_run_time=datetime.now(UTC) if is_leading else None)

    async def run_all(self) -> None:
        """Each job once, in the order in which they were added."""
        for job in self._jobs.values():
            await self._in_turn(*job.args)

    def start(self) -> None:
        self._scheduler.start()

    async def stop(self) -> None:
        self._scheduler.pause()
        await asyncio.sleep(0)  # for a job that has just been handed to the loop
        await self._running.stop()
        self._scheduler.shutdown()

    async def _ring(self, work: Work, turn: asyncio.Lock) -> None:
        """Returns at once, since APScheduler warns of a job that outlasts its interval."""
        if work not in self._waiting:
            self._waiting.add(work)
            self._running.start(self._in_turn(work, turn))

    async def _in_turn(self, work: Work, turn: asyncio.Lock) -> None:
        async with turn:
            self._waiting.discard(work)
            await attempt(work)


async def attempt(work: Work) -> None:
    """What fails is left for the job's next run."""
    try:
        await work()
    except StoreBusy:
        pass
    except StoreUnavailable as error:
        log.error("The database is unavailable (%s); scheduled work waits for it", error)
    except Exception:
        log.exception("Scheduled work failed, and will be tried again")
