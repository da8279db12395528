"""AnyIO's worker process, under caps on time and memory that are kept from outside it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TypeVar

import psutil
from anyio import BrokenWorkerProcess, to_process

from bot.worker import inside
from domain.heavy import Stopped

log = logging.getLogger(__name__)

T = TypeVar("T")

CPU_SECONDS = 15
WALL_SECONDS = 60
"""Longer, so that a busy machine refuses nothing that is small."""
MEGABYTES = 350
_KEPT_UP_TO_MEGABYTES = 130  # Python seldom gives memory back
_LOOK_SECONDS = 0.01


class WorkerProcess:
    """For one piece of work at a time, and one to an event loop: AnyIO then has one process, which is this."""

    def __init__(self) -> None:
        self._process: psutil.Process | None = None

    async def run(self, work: Callable[[], T]) -> T:
        try:
            process = await self._started()
            running = asyncio.create_task(to_process.run_sync(inside.do, work, WALL_SECONDS, cancellable=True))
            try:
                await _watch(process, running)
            finally:
                running.cancel()  # if it is not done, AnyIO kills its process
                await asyncio.gather(running, return_exceptions=True)
            if _megabytes(process) > _KEPT_UP_TO_MEGABYTES:
                self.end()
            return running.result()
        except (BrokenWorkerProcess, psutil.NoSuchProcess):
            log.warning("The worker process ended in the middle of its work")
            self.end()
            raise Stopped("My work on that was cut short, and nothing was changed. Please try again.") from None

    def end(self) -> None:
        if self._process:
            with suppress(psutil.NoSuchProcess):
                self._process.kill()
        self._process = None

    async def _started(self) -> psutil.Process:
        if self._process is None or not self._process.is_running():
            try:
                pid = await to_process.run_sync(inside.prepare, psutil.Process().pid, cancellable=True)
            except BrokenWorkerProcess:  # AnyIO had not yet seen the last one end
                pid = await to_process.run_sync(inside.prepare, psutil.Process().pid, cancellable=True)
            self._process = psutil.Process(pid)
        return self._process


async def _watch(process: psutil.Process, running: asyncio.Task[T]) -> None:
    """Until the work is done, or passes a cap."""
    deadline, most_seconds = monotonic() + WALL_SECONDS, _cpu_seconds(process) + CPU_SECONDS
    while not (await asyncio.wait([running], timeout=_LOOK_SECONDS))[0]:
        if _megabytes(process) > MEGABYTES:
            log.warning("Heavy work was stopped at %d MB", MEGABYTES)
            raise Stopped(
                "That needs more than the {limit} MB of memory that I allow one request, so I stopped. "
                "Try a smaller one.",
                limit=MEGABYTES,
            )
        if _cpu_seconds(process) > most_seconds:
            log.warning("Heavy work was stopped for taking too long")
            raise Stopped(
                "That takes more than the {limit} seconds that I allow one request, so I stopped. Try a smaller one.",
                limit=CPU_SECONDS,
            )
        if monotonic() > deadline:
            log.warning("Heavy work was stopped after %d s by the clock", WALL_SECONDS)
            raise Stopped(
                "That was not done after {limit} seconds, so I stopped. "
                "I may be busy: try again later, or try a smaller one.",
                limit=WALL_SECONDS,
            )


def _megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 2**20


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
