"""Shares the one worker process between groups."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from bot.worker.process import WorkerProcess
from domain.heavy import InWorker

T = TypeVar("T")

IDLE_SECONDS = 60


class Worker:
    """One piece of work at a time. The next is that of the group which has had least time since the last rest."""

    def __init__(self, process: WorkerProcess | None = None) -> None:
        self._process = process or WorkerProcess()
        self._waiting: dict[asyncio.Event, int] = {}
        self._served: asyncio.Event | None = None
        self._seconds_had: defaultdict[int, float] = defaultdict(float)
        self._resting: asyncio.TimerHandle | None = None

    def on_behalf_of(self, chat_id: int) -> InWorker:
        async def in_worker(work: Callable[[], T], /) -> T:
            turn = asyncio.Event()
            self._waiting[turn] = chat_id
            try:
                self._hand_on()
                await turn.wait()
                began = monotonic()
                try:
                    return await self._process.run(work)
                finally:
                    self._seconds_had[chat_id] += monotonic() - began
            finally:
                del self._waiting[turn]
                self._hand_on()

        return in_worker

    def rest(self) -> None:
        """Let the process go. The next piece of work starts another."""
        if self._resting:
            self._resting.cancel()
        self._seconds_had.clear()
        self._process.end()

    def _hand_on(self) -> None:
        if self._resting:
            self._resting.cancel()
        if not self._waiting:
            self._resting = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.rest)
        elif self._served not in self._waiting:
            self._served = min(self._waiting, key=lambda turn: self._seconds_had[self._waiting[turn]])
            self._served.set()
