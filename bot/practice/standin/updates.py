"""The updates that wait for the bot, and their delivery by long poll or webhook."""

import asyncio
import contextlib
import itertools
import time
from collections import OrderedDict
from collections.abc import Callable
from urllib.parse import urlsplit

import aiohttp

from bot.practice.standin.wire import ApiError, Json

LOOPBACK = ("127.0.0.1", "localhost", "::1")
FIRST_RETRY, LAST_RETRY = 0.02, 1.0  # seconds
_REPEATS_GET_ONE, _REPEATS_WAIT = 0.5, 3.0


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK


class Updates:
    def __init__(self, changed: Callable[[], None], addresses: Callable[[], list[str]], history: bool) -> None:
        self.webhook_url = ""
        self.allowed: list[str] = []  # empty allows all
        self.last_id = 500_000
        self._changed = changed
        self._addresses = addresses
        self._history = history
        self._past: dict[int, Json] = {}
        self._waiting: OrderedDict[int, Json] = OrderedDict()
        self._repeats: list[Json] = []  # an offset confirms these only once they have been served
        self._repeats_served = 0
        self._last_poll: tuple[int | None, float] = (None, 0)
        self._poller: asyncio.Future[str] | None = None
        self._webhook: asyncio.Task[None] | None = None
        self._outgoing: asyncio.Queue[Json] = asyncio.Queue()

    @property
    def unconfirmed(self) -> int:
        return len(self._waiting) + len(self._repeats)

    def add(self, kind: str, content: Json) -> None:
        if self.allowed and kind not in self.allowed:
            return
        self.last_id += 1
        update = {"update_id": self.last_id, kind: content}
        if not self._history:
            self._past.clear()
        self._past[self.last_id] = self._waiting[self.last_id] = update
        self._offer(update)

    def repeat(self, update_id: int | None) -> None:
        self._repeats.append(dict(self._past[update_id or self.last_id]))
        self._offer(self._repeats[-1])

    def _offer(self, update: Json) -> None:
        if self._webhook:
            self._outgoing.put_nowait(update)
        self.end_poll()
        self._changed()

    def end_poll(self, conflict: str = "") -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(conflict)

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        if self._webhook:
            raise ApiError(
                409,
                "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
            )
        self.end_poll("terminated by other getUpdates request; make sure that only one bot instance is running")
        now, (last_offset, last_poll) = time.monotonic(), self._last_poll
        self._last_poll = offset, now
        if offset == last_offset and now < last_poll + _REPEATS_WAIT:  # Telegram's brake on a bot that loops
            timeout = max(timeout, _REPEATS_WAIT)
            limit = 1 if now < last_poll + _REPEATS_GET_ONE else limit
        self._confirm(offset)
        if timeout and not self.unconfirmed:
            self._poller = poller = asyncio.get_running_loop().create_future()
            await asyncio.wait([poller], timeout=timeout)
            if poller.done() and poller.result():
                raise ApiError(409, poller.result())
        self._repeats_served = min(limit, len(self._repeats))
        return list(itertools.islice(itertools.chain(self._repeats, self._waiting.values()), limit))

    def _confirm(self, offset: int) -> None:
        while self._waiting and next(iter(self._waiting)) < offset:
            self._waiting.popitem(last=False)
        served = self._repeats[: self._repeats_served]
        self._repeats[: len(served)] = [update for update in served if update["update_id"] >= offset]
        self._repeats_served = 0
        self._changed()

    async def route(self, url: str = "", secret: str = "", connections: int = 40, drop: bool = False) -> None:
        """Deliver to a webhook from now on or, with no URL, to whoever polls."""
        previous, self._webhook, self.webhook_url = self._webhook, None, url
        self._outgoing = asyncio.Queue()
        if drop:
            self._waiting.clear()
            self._repeats.clear()
        if url:
            self.end_poll("terminated by setWebhook request")
            for update in (*self._repeats, *self._waiting.values()):
                self._outgoing.put_nowait(update)
            self._webhook = asyncio.create_task(self._push(secret, connections))
        if previous:
            previous.cancel()
            await asyncio.wait([previous])

    async def _push(self, secret: str, connections: int) -> None:
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        connector = aiohttp.TCPConnector(limit=connections)
        turns = itertools.count()

        async def deliver(update: Json) -> None:
            pause = FIRST_RETRY
            while not await self._post(session, update, next(turns)):
                await asyncio.sleep(pause)
                pause = min(2 * pause, LAST_RETRY)
            if self._waiting.get(update["update_id"]) is update:
                del self._waiting[update["update_id"]]
            else:
                self._repeats = [repeat for repeat in self._repeats if repeat is not update]
            self._changed()

        async with (
            aiohttp.ClientSession(connector=connector, headers=headers) as session,
            asyncio.TaskGroup() as tasks,
        ):
            while True:
                tasks.create_task(deliver(await self._outgoing.get()))

    async def _post(self, session: aiohttp.ClientSession, update: Json, turn: int) -> bool:
        addresses = [url for url in self._addresses() if is_loopback(url)]  # nothing leaves this machine
        if addresses:
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                url = addresses[turn % len(addresses)]
                async with session.post(url, json=update, allow_redirects=False) as response:
                    return response.status == 200
        return False
