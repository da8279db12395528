"""What was sent to the bot and has yet to be handled. A lock waits for it, within bounds."""

import asyncio
from contextlib import suppress
from math import inf
from time import monotonic

from telegram import Bot
from telegram.error import TelegramError

from bot.intake.dispatcher import Dispatcher

_MOST_SECONDS = 15
_QUIET_SECONDS = 2
"""With no update for this long, none is taken to be on its way."""
_ASK_AGAIN_AFTER = 0.05


class Backlog:
    def __init__(self, bot: Bot, dispatcher: Dispatcher) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self.in_hand = dispatcher.in_hand

    async def arrived(self) -> None:
        """Wait until Telegram has handed over what it holds now, by polling or by webhook, to any process."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_MOST_SECONDS):
                goal, seen, seen_at = inf, self._dispatcher.submitted, monotonic()
                while monotonic() < seen_at + _QUIET_SECONDS:
                    goal = min(goal, await self._pending() + self._dispatcher.submitted)
                    if self._dispatcher.submitted >= goal:
                        return
                    await asyncio.sleep(_ASK_AGAIN_AFTER)
                    if self._dispatcher.submitted > seen:
                        seen, seen_at = self._dispatcher.submitted, monotonic()

    async def _pending(self) -> float:
        try:
            return (await self._bot.get_webhook_info(read_timeout=_QUIET_SECONDS)).pending_update_count
        except TelegramError:
            await asyncio.sleep(10 * _ASK_AGAIN_AFTER)
            return inf
