"""Reaching Telegram at start-up, and saying what to do where that fails."""

import asyncio
import itertools
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.api.transport import Transport
from bot.settings import Settings
from domain.text import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)


class TokenRefused(Refusal):
    def __init__(self) -> None:
        super().__init__("Telegram refused TELEGRAM_BOT_TOKEN. Ask @BotFather for the current one with /token.")


class Unreachable(Refusal):
    def __init__(self, settings: Settings, cause: str) -> None:
        super().__init__(
            "Cannot reach Telegram at {server} ({cause}). Check the network and TELEGRAM_API_URL.",
            server=settings.telegram_api_url.rpartition("@")[2],
            cause=cause[:80],
        )


def check_token(token: str) -> None:
    if not token:
        raise Refusal(
            "TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and run: touchline setup. "
            "To try the game without one: touchline practice"
        )
    if not TOKEN.fullmatch(token):
        raise Refusal(
            "TELEGRAM_BOT_TOKEN is not a bot token. Copy all of it from @BotFather: digits, a colon, then letters."
        )


@asynccontextmanager
async def connect(settings: Settings, *, patiently: bool = True) -> AsyncIterator[Bot]:
    server = settings.telegram_api_url.rstrip("/")
    transport = Transport(server)
    bot = Bot(settings.telegram_bot_token, f"{server}/bot", f"{server}/file/bot", transport, transport)
    try:
        try:
            await (until_answered(bot.initialize, settings) if patiently else bot.initialize())
        except InvalidToken:
            raise TokenRefused from None
        except TelegramError as error:
            raise Unreachable(settings, error.message) from None
        yield bot
    finally:
        await transport.shutdown()


async def until_answered(call: Callable[[], Awaitable[object]], settings: Settings) -> None:
    """Outlast a network that is not there yet, a 429 or a 5xx. Only Telegram's own refusal is raised."""
    reported = None
    for failures in itertools.count():
        try:
            await call()
            return
        except (BadRequest, InvalidToken):
            raise
        except TelegramError as error:
            if not isinstance(error, RetryAfter) and error.message != reported:
                log.warning("%s Trying until it works.", Unreachable(settings, reported := error.message))
            await asyncio.sleep(pause_after(error, failures))


async def retried(call: Callable[[], Awaitable[T]], tries: int) -> T:
    """Telegram's own refusal is raised at once, and any other failure at the last try."""
    for failures in range(tries - 1):
        try:
            return await call()
        except (BadRequest, ChatMigrated, Forbidden):
            raise
        except TelegramError as error:
            await asyncio.sleep(pause_after(error, failures))
    return await call()


def group_link(bot: Bot) -> str:
    return f"https://t.me/{bot.username}?startgroup=new"


def pause_after(error: TelegramError, failures: int) -> float:
    """Seconds to wait before trying again: what Telegram asks for, or else twice as long each time."""
    if isinstance(error, RetryAfter):
        asked = error.retry_after
        return asked.total_seconds() if isinstance(asked, timedelta) else asked
    return min(0.25 * 2.0 ** min(failures, 10), 10)
