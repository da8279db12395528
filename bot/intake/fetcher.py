"""Gets what a handler needs: from Telegram, a reader thread or the worker process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import TelegramError

from bot.api.connection import retried
from bot.clock import Clock
from bot.worker.sharing import Worker
from db.store import Store
from domain.sources.fixtures import check_size
from domain.text import Refusal
from handlers.conversation.lookups import Download, HeavyWork, Lookup, Needed, SlowRead

log = logging.getLogger(__name__)

SHARED_FOR = timedelta(seconds=3)
QUESTION_SECONDS = 3.0
DOWNLOAD_SECONDS = 30.0
_TRIES = 3


class Fetcher:
    def __init__(self, bot: Bot, store: Store, worker: Worker, clock: Clock) -> None:
        self._bot = bot
        self._store = store
        self._worker = worker
        self._clock = clock
        self._recent: dict[Hashable, tuple[datetime, Any]] = {}

    async def fetch(self, needed: Needed[Any], chat_id: int) -> Any:
        """The answer, or the Refusal to raise in its place."""
        try:
            match needed:
                case Lookup():
                    return await self._look_up(needed)
                case Download():
                    return await self._ask(partial(_download, str(needed.key)), DOWNLOAD_SECONDS)
                case SlowRead():
                    return await self._store.read(needed.query)
                case HeavyWork():
                    return await needed.work(self._worker.on_behalf_of(chat_id))
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception("What an update needed could not be had")
            return Refusal("Sorry, something went wrong on my side, and nothing was changed.")

    async def _look_up(self, lookup: Lookup[Any]) -> Any:
        """A failure is shared too, or each of a member's waiting commands would sit through it."""
        since = self._clock.now() - SHARED_FOR
        self._recent = {key: entry for key, entry in self._recent.items() if entry[0] > since}
        if lookup.key not in self._recent:
            answer = await self._ask(lookup.fetch, QUESTION_SECONDS)
            self._recent[lookup.key] = self._clock.now(), answer
        return self._recent[lookup.key][1]

    async def _ask(self, call: Callable[[Bot], Awaitable[Any]], seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await retried(partial(call, self._bot), _TRIES)
        except (TelegramError, TimeoutError) as error:
            log.warning("Telegram did not answer: %r", error)
            return Refusal("Telegram did not answer me, so nothing was changed. Please try again.")


async def _download(file_id: str, bot: Bot) -> bytes:
    file = await bot.get_file(file_id)
    check_size(file.file_size or 0)  # a message need not state it
    return bytes(await file.download_as_bytearray())
