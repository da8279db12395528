"""Telegram's rates: about one message a second a chat, 20 a minute a group, 30 a second in all."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import monotonic

from db.notices import Priority


@dataclass(frozen=True, slots=True)
class Rates:
    """In seconds, so that a test can shrink them."""

    between_any: float
    between_in_chat: float
    minute: float


TELEGRAM = Rates(between_any=1 / 28, between_in_chat=1.0, minute=60.5)
UNPACED = Rates(0, 0, 0)

# What each kind of post may use of a group's 20 a minute. The rest is kept for more urgent ones.
_SHARE = {Priority.ANSWER: 19, Priority.NEWS: 19, Priority.CHART: 16, Priority.REFRESH: 15}
_A_SECOND = 30
_SLOWEST_ARRIVAL = 0.25  # seconds; a send that hangs for longer must not hold up the other chats
_QUICK_REFRESHES = 6
_SLOW_REFRESH_GAPS = 4


class ChatBudget:
    def __init__(self, rates: Rates, *, is_group: bool) -> None:
        self._rates = rates
        self._is_group = is_group
        self._sent: deque[float] = deque(maxlen=max(_SHARE.values()))
        self._paused_until = 0.0
        self.failures = 0

    def wait(self, priority: Priority) -> float:
        """Seconds until this chat may get such a post; none or less if it may now."""
        now, gap, minute = monotonic(), self._rates.between_in_chat, self._rates.minute
        windows = [(1, gap)]  # at most so many posts in any so many seconds
        if self._is_group:
            windows.append((_SHARE[priority], minute))
            if priority is Priority.REFRESH and self._free_at(_QUICK_REFRESHES, minute) > now:
                windows.append((1, _SLOW_REFRESH_GAPS * gap))  # so that the share lasts the minute
        return max(self._paused_until, *(self._free_at(*window) for window in windows)) - now

    async def take_turn(self, priority: Priority) -> None:
        """Wait until the chat may get such a post, and keep any other from setting off just behind it."""
        while (wait := self.wait(priority)) > 0:
            await asyncio.sleep(wait)
        self._paused_until = monotonic() + self._rates.between_in_chat

    def spend(self) -> None:
        self._sent.append(monotonic())

    def pause(self, seconds: float) -> None:
        self._paused_until = monotonic() + seconds
        self.failures += 1

    def is_forgettable(self) -> bool:
        return max(self._paused_until, self._free_at(1, 0)) + self._rates.minute + 1 < monotonic()

    def _free_at(self, count: int, seconds: float) -> float:
        return self._sent[-count] + seconds if len(self._sent) >= count else 0


class SendSpacer:
    """Spaces all sends evenly, first come first served."""

    def __init__(self, rates: Rates) -> None:
        self._rates = rates
        self._next = 0.0
        self._queue = asyncio.Lock()
        self._arrivals: deque[_Arrival] = deque(maxlen=_A_SECOND)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        gap, second = self._rates.between_any, self._rates.minute / 60
        async with self._queue:
            # Telegram counts sends as they arrive, and slow ones arrive bunched with those that follow.
            if len(self._arrivals) == _A_SECOND and second:
                self._next = max(self._next, self._arrivals[0].by + second)
            if (early := self._next - monotonic()) > 0:
                await asyncio.sleep(early)
            # A little of a late wake-up is made up, or the rate would sag; more would be a burst.
            self._next = max(self._next, monotonic() - gap / 2) + gap
            self._arrivals.append(arrival := _Arrival(by=monotonic() + second * _SLOWEST_ARRIVAL))
        try:
            yield
        finally:
            arrival.by = min(arrival.by, monotonic())


@dataclass(slots=True)
class _Arrival:
    by: float
