"""A tap that Telegram hands over behind another group's flood from one member, when polling."""

import asyncio
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.taps import BASELINE, Card, open_card
from bot.practice.standin import StandIn
from tests.rig.bot import TOUCHLINE, bot_process, new_group, scratch_database

FLOOD = 1_000


async def _delays(telegram: StandIn, database_url: str, program: Sequence[str], cards: list[Card]) -> list[float]:
    chance, delays = random.Random(1), []
    async with bot_process(telegram, database_url, program):
        flooded, quiet = cards
        await quiet.tap(0, chance)
        taps = [
            flooded.chat.tap(flooded.chat.members[0], flooded.message, chance.choice(flooded.buttons))
            for _ in range(FLOOD)
        ]
        delays.append(await quiet.tap(0, chance))
        await asyncio.gather(*taps)
        for _ in range(FLOOD):
            flooded.chat.say(flooded.chat.members[1], "/table")
        delays.append(await quiet.tap(0, chance))
    return delays


async def _compare(database_url: str) -> None:
    async with StandIn(history=False) as telegram:
        async with bot_process(telegram, database_url):
            cards = await asyncio.gather(*(open_card(telegram, new_group(telegram, 2)) for _ in range(2)))
        ours, theirs = [await _delays(telegram, database_url, program, cards) for program in (TOUCHLINE, BASELINE)]
    for flood, own, baseline in zip(("taps", "commands"), ours, theirs, strict=True):
        print(f"behind {FLOOD:,} {flood:9} {own:6.0f} ms   baseline {baseline:6.0f}   ratio {own / baseline:.2f}")


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_compare(database_url))
