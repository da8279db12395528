"""The bot's resident memory: idle, over a million taps, and once it has drawn a chart."""

import asyncio
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.speed.taps import BASELINE, open_card, taps_a_second
from bot.practice.standin import StandIn
from tests.rig.bot import bot_process, new_group, posted, response, scratch_database

TAPS = 1_000_000
_READINGS = 5


def megabytes(pid: int) -> float:
    process, total = psutil.Process(pid), 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):  # a worker that has just been stopped
            total += each.memory_info().rss
    return total / 2**20


async def _watch(database_url: str) -> None:
    async with StandIn(history=False) as telegram:
        async with bot_process(telegram, database_url, BASELINE) as process:
            baseline = megabytes(process.pid)
        async with bot_process(telegram, database_url) as process:
            cards = await asyncio.gather(*(open_card(telegram, new_group(telegram, 60)) for _ in range(10)))
            idle = megabytes(process.pid)
            print(f"idle: {idle:.0f} MB ({idle / baseline:.1f} times the baseline's {baseline:.0f} MB)")
            for reading in range(1, _READINGS + 1):
                await taps_a_second(cards, TAPS // _READINGS)
                print(f"after {reading * TAPS // _READINGS:,} taps: {megabytes(process.pid):.0f} MB", flush=True)
            chat = new_group(telegram, 1)
            await response(telegram, chat, chat.members[0], "/forecast A v B, in 3s", "⚽")
            chat.say(chat.members[0], "/vote 50 30 20")
            await posted(telegram, chat, "📊")
            print(f"after a chart: {megabytes(process.pid):.0f} MB")


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_watch(database_url))
