"""Moving the practice clock. It stops wherever something is due, so that the bot is never late."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.app import Touchline
from bot.clock import Clock
from bot.practice.league import FULL_TIME
from db import outbox
from db.game import agenda
from db.store import Tx
from domain.text import Refusal

_MOST_STOPS = 100
_POSTING_SECONDS = 20


class Timeline:
    def __init__(self, clock: Clock, bot: Touchline, count_messages: Callable[[], int]) -> None:
        self._clock = clock
        self._bot = bot
        self._count_messages = count_messages
        self._moving = asyncio.Lock()

    async def next_kickoff(self) -> datetime | None:
        return await self._bot.store.read(agenda.next_kickoff)

    async def move(self, hours: int | None, *, to_next: bool) -> None:
        """By so many hours, to the next thing that the bot says, or else to the next kick-off."""
        if self._moving.locked():
            return  # the second half of a double tap
        async with self._moving:
            await self._stop_at(self._clock.now())  # what is under way may bring more that is due
            if hours:
                await self._move_to(self._clock.now() + timedelta(hours=hours))
            elif to_next:
                await self._move_to_news()
            elif kickoff := await self.next_kickoff():
                await self._move_to(kickoff)
            else:
                raise Refusal("No match is waiting for kick-off. Start one with /forecast.")

    async def _move_to(self, end: datetime) -> None:
        while (stop := await self._next_stop()) and stop < end:
            await self._stop_at(stop)
        await self._stop_at(end)

    async def _move_to_news(self) -> None:
        before = self._count_messages()
        for _ in range(_MOST_STOPS):
            if not (stop := await self._next_stop()):
                break
            await self._stop_at(stop)
            if self._count_messages() > before:
                return
        raise Refusal("Nothing more is due. Start a match with /forecast, or /follow a league.")

    async def _next_stop(self) -> datetime | None:
        return await self._bot.store.read(lambda tx: agenda.next_event(tx, FULL_TIME))

    async def _stop_at(self, moment: datetime) -> None:
        self._clock.move(max(moment - self._clock.now(), timedelta()))
        await self._bot.store.write(_wake)  # a lock must not wait its turn behind the feeds
        await self._bot.catch_up()
        async with asyncio.timeout(_POSTING_SECONDS):
            while await self._bot.store.read(outbox.waiting_chats):
                await asyncio.sleep(0.01)


def _wake(tx: Tx) -> None:
    tx.signals.timetable_changed = True
