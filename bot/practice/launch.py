"""Puts the practice chat together: the stand-in, the real bot on a throwaway database, and the page."""

import contextlib
import secrets
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from bot.app import Touchline
from bot.clock import Clock
from bot.delivery.pacing import UNPACED
from bot.practice.league import serve_leagues
from bot.practice.room import Room
from bot.practice.site import site
from bot.practice.standin import BOT, StandIn
from bot.practice.standin.wire import on_loopback
from bot.settings import Settings


@contextlib.asynccontextmanager
async def practice_chat(port: int) -> AsyncIterator[str]:
    """Run the practice chat and give its address. Its data is deleted afterwards."""
    clock = Clock()
    token = f"{BOT.id}:{secrets.token_urlsafe()}"
    with tempfile.TemporaryDirectory(prefix="touchline-practice-") as folder:
        async with StandIn(token, now=clock.now, history=False) as telegram, serve_leagues(clock) as leagues:
            own = {
                "telegram_bot_token": token,
                "telegram_api_url": telegram.url,
                "database_url": f"sqlite:///{Path(folder, 'practice.db')}",
                "extra_feeds": leagues,
                "ratings_file": Path(folder, "ratings.json"),
            }
            offline = {name: "" for name in Settings.model_fields if name.endswith("_url")}
            settings = Settings.model_construct(None, **(offline | own))  # reads neither .env nor the environment
            async with (
                Touchline(settings, clock, rates=UNPACED) as bot,
                on_loopback(site(Room(telegram, clock, bot)), port) as address,
            ):
                yield address
