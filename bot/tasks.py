"""Background work that is neither forgotten nor left running."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
"""A loop that is meant to run for as long as the process."""

RESTART_SECONDS = 1.0


class Tasks:
    """Unlike a TaskGroup's, one task's failure is logged and spares the others."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def keep_running(self, job: Job) -> None:
        self.start(_restarting(job))

    async def stop(self, grace: float = 0) -> None:
        """Give the tasks `grace` seconds to finish, then cancel them."""
        deadline = monotonic() + grace
        while self._running and (left := deadline - monotonic()) > 0:  # one task may start another
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


async def _restarting(job: Job) -> None:
    while True:
        try:
            return await job()
        except Exception:
            log.exception("A background job failed, and will be started again")
            await asyncio.sleep(RESTART_SECONDS)


async def wait_for_event(event: asyncio.Event, seconds: float | None) -> None:
    """Until the event is set or the time is up; it is cleared for the next wait."""
    try:
        async with asyncio.timeout(seconds):
            await event.wait()
    except TimeoutError:
        pass
    event.clear()
