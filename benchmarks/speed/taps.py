"""Taps through HTTP, every vote durable, beside a bot that only answers them."""

import asyncio
import random
import statistics
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from time import perf_counter

from bot.practice.standin import Chat, Message, StandIn
from tests.rig.bot import bot_process, milliseconds, new_group, response, scratch_database, vote_buttons

BASELINE = ("-m", "benchmarks.rig.baseline")
_IN_FLIGHT = 600
_MEMBERS = 60


@dataclass
class Card:
    chat: Chat
    message: Message
    buttons: list[str]

    async def tap(self, member: int, chance: random.Random) -> float:
        """Milliseconds until the pop-up."""
        start = perf_counter()
        popup = await self.chat.tap(self.chat.members[member], self.message, chance.choice(self.buttons))
        assert (popup.text or "").startswith("Saved"), popup
        return 1000 * (perf_counter() - start)


async def open_card(telegram: StandIn, chat: Chat) -> Card:
    """A match with the gut feeling and five factors."""
    message = await response(telegram, chat, chat.members[0], "/forecast Real Madrid v Chelsea, in 20h", "⚽")
    chat.say(chat.members[0], "/factor Coach 2", reply_to=message)
    await telegram.until(lambda: len(message.buttons) == 8, timeout=30)
    return Card(chat, message, vote_buttons(message))


async def taps_a_second(cards: list[Card], count: int) -> float:
    chance = random.Random(count)
    turns = cycle([(card, member) for member in range(len(cards[0].chat.members)) for card in cards])
    left = iter(range(count))

    async def keep_tapping() -> None:
        for _, (card, member) in zip(left, turns, strict=False):
            await card.tap(member, chance)

    start = perf_counter()
    await asyncio.gather(*(keep_tapping() for _ in range(_IN_FLIGHT)))
    return count / (perf_counter() - start)


async def _measure(telegram: StandIn, cards: list[Card], count: int) -> tuple[float, float, float, float]:
    chance = random.Random(1)
    telegram.latency = 0.05
    first = await taps_a_second(cards, min(count, len(cards) * _MEMBERS))
    throughput = await taps_a_second(cards[:10], count)
    telegram.latency = 0
    await asyncio.sleep(3)
    lone = await milliseconds(lambda: cards[0].tap(chance.randrange(_MEMBERS), chance), times=200, pause=0.01)
    together: list[float] = []
    for _ in range(50):
        await asyncio.sleep(0.1)
        together += await asyncio.gather(*(cards[0].tap(member, chance) for member in range(_MEMBERS)))
    return first, throughput, lone, statistics.quantiles(together, n=20)[-1]


async def _compare(database_url: str) -> None:
    async with StandIn(history=False) as telegram:
        async with bot_process(telegram, database_url):
            cards = await asyncio.gather(*(open_card(telegram, new_group(telegram, _MEMBERS)) for _ in range(100)))
            ours = await _measure(telegram, cards, 10_000)
        async with bot_process(telegram, database_url, BASELINE):
            theirs = await _measure(telegram, cards, 2_000)
    titles = (
        "members' first taps a second",
        "taps a second, 50 ms to Telegram",
        "a lone tap, median ms",
        "60 at once, 95th percentile ms",
    )
    for title, own, baseline in zip(titles, ours, theirs, strict=True):
        print(f"{title:36} {own:8.1f}   baseline {baseline:6.1f}   ratio {own / baseline:.2f}")


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_compare(database_url))
