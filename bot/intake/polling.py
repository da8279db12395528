"""Long polling. An offset confirms every update below it, so it never passes one that could still be lost."""

import asyncio
import logging
import warnings
from collections.abc import Collection

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, TelegramError

from bot.api.connection import pause_after
from bot.api.transport import TIMEOUT
from bot.intake.dispatcher import Dispatcher
from db.conversation import updates
from db.store import Store, StoreUnavailable
from handlers.conversation.incoming import UPDATE_KINDS, Json

log = logging.getLogger(__name__)

_LONG_POLL = 25
_PATIENCE = 0.03
_COMMIT_SECONDS = 0.002  # allowed for each update, since parking costs more than a short wait
_REPEAT_SECONDS = 0.55  # asked for the same offset within 0.5 s, Telegram hands over one update only


class Poller:
    def __init__(self, bot: Bot, store: Store, dispatcher: Dispatcher) -> None:
        self._bot = bot
        self._store = store
        self._dispatcher = dispatcher
        self._offset: int | None = None
        self._failures = 0

    async def run(self) -> None:
        # The raw call is meant: see handlers.conversation.incoming.
        warnings.filterwarnings("ignore", message="Please use 'Bot.getUpdates'")
        unconfirmed: dict[int, asyncio.Future[None]] = {}
        while True:
            batch = {update["update_id"]: update for update in await self._fetch()}
            in_hand = {key: unconfirmed.get(key) or self._dispatcher.submit(update) for key, update in batch.items()}
            await _while_progressing(in_hand.values())
            slow = [key for key, future in in_hand.items() if not future.done()]
            if not slow or await self._park([batch[key] for key in slow]):
                # None when all is confirmed: after a quiet week Telegram's ids may start again lower down.
                self._offset, unconfirmed = max(batch) + 1 if batch else None, {}
            else:
                self._offset, unconfirmed = min(slow), in_hand
                await asyncio.sleep(_REPEAT_SECONDS)

    async def _park(self, slow: list[Json]) -> bool:
        """Once they are in the database, Telegram may forget them."""
        try:
            await self._store.write(lambda tx: updates.park(tx, slow))
        except StoreUnavailable:
            return False
        return True

    async def _fetch(self) -> list[Json]:
        while True:
            parameters = {"offset": self._offset, "timeout": _LONG_POLL, "allowed_updates": UPDATE_KINDS}
            try:
                batch: list[Json] = await self._bot.do_api_request(
                    "getUpdates", parameters, read_timeout=_LONG_POLL + TIMEOUT
                )
            except TelegramError as error:
                await self._recover(error)
            else:
                if self._failures:
                    log.info("Updates are arriving again")
                self._failures = 0
                return batch

    async def _recover(self, error: TelegramError) -> None:
        if isinstance(error, Conflict):
            log.error("Another process is receiving this bot's updates. Stop it, or use WEBHOOK_URL for both.")
        elif isinstance(error, EndPointNotFound):  # what a raw call makes of a 401
            log.error("Telegram no longer accepts TELEGRAM_BOT_TOKEN. Set the current one, and restart.")
        elif not self._failures:
            log.warning("Cannot get updates (%s); trying until it works", error)
        await asyncio.sleep(min(pause_after(error, self._failures), 5))
        self._failures += 1


async def _while_progressing(futures: Collection[asyncio.Future[None]]) -> None:
    """Wait for all, but let a slow update hold up the next poll only for a moment."""
    pending = {future for future in futures if not future.done()}
    while pending:
        done, pending = await asyncio.wait(pending, timeout=_PATIENCE + _COMMIT_SECONDS * len(pending))
        if not done:
            return
