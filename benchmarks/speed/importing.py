"""A season's fixtures through the chat, and another group's pop-ups meanwhile."""

import asyncio
import random
import statistics
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import perf_counter

from benchmarks.speed.taps import Card, open_card
from bot.practice.standin import StandIn
from tests.rig.bot import bot_process, new_group, posted, response, scratch_database

_PACED = 1.1  # a chat gets one post a second, which is not the import's time


def _sheet(count: int) -> bytes:
    """Leagues of 20 teams, 380 fixtures each."""
    start, rows = datetime.now(UTC).date() + timedelta(days=10), ["Round,Date,Time,Home,Away"]
    pairs = [(home, away) for home in range(20) for away in range(20) if home != away]
    for index in range(count):
        league, place = divmod(index, len(pairs))
        (home, away), week = pairs[place], place // 10
        rows.append(f"{week + 1},{start + timedelta(weeks=week)},15:00,Town {league}x{home},Town {league}x{away}")
    return "\n".join(rows).encode()


async def _import(telegram: StandIn, count: int) -> tuple[float, float]:
    """Seconds from the file to its preview, and from the tap to its pop-up, which follows the commit."""
    chat, file = new_group(telegram, 3), ("fixtures.csv", _sheet(count))
    await response(telegram, chat, chat.members[0], "/settings timezone London")
    await asyncio.sleep(_PACED)
    upload, start = chat.say(chat.members[0], "", document=file), perf_counter()
    chat.say(chat.members[0], "/import", reply_to=upload)
    preview = await posted(telegram, chat, f"New: {count}")
    shown = perf_counter()
    popup = await chat.tap(chat.members[0], preview, preview.buttons[0][0].data or "")
    assert popup.text == "Imported.", popup
    return shown - start, perf_counter() - shown


async def _beside_taps(telegram: StandIn, card: Card, count: int) -> list[float]:
    chance, waits = random.Random(1), []
    importing = asyncio.create_task(_import(telegram, count))
    while not importing.done():
        waits.append(await card.tap(chance.randrange(10), chance))
        await asyncio.sleep(0.01)
    await importing
    return waits


async def _measure(database_url: str) -> None:
    async with StandIn() as telegram, bot_process(telegram, database_url):
        card, totals = await open_card(telegram, new_group(telegram, 10)), []
        for count in (380, 3_800):
            preview, tap = sorted([await _import(telegram, count) for _ in range(3)], key=sum)[1]
            totals.append(preview + tap)
            waits = await _beside_taps(telegram, card, count)
            print(
                f"{count:5} fixtures: {totals[-1]:.2f} s (preview {preview:.2f}, adding {tap:.2f}), "
                f"ratio to 380 {totals[-1] / totals[0]:.1f}; slowest pop-up meanwhile {max(waits):.0f} ms, "
                f"usual {statistics.median(waits):.0f} ms"
            )


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_measure(database_url))
