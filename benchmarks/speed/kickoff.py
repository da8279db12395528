"""A thousand groups of twelve share one kick-off, under Telegram's rates."""

import asyncio
import random
import statistics
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import monotonic

from sqlalchemy import func, update
from sqlmodel import Session, select

from benchmarks.rig.filling import add_group, add_open_match, filling
from benchmarks.speed.taps import open_card
from bot.practice.standin import StandIn
from db.store.engine import open_engine
from db.tables import Match
from tests.rig.bot import bot_process, milliseconds, new_group, scratch_database

GROUPS = 1_000
_CHARTS = 50
"""They follow the reveals. Pop-ups are timed through this many, since all would take as long again."""


async def _kick_off(database_url: str) -> None:
    async with StandIn(enforce_rates=True) as telegram:
        chats = [new_group(telegram, 12) for _ in range(GROUPS)]
        with filling(database_url) as tx:
            for chat in chats:
                add_open_match(tx, add_group(tx, chat), chat, tx.now, factors=4)
            kickoff = datetime.now(UTC) + timedelta(seconds=12)
            tx.execute(update(Match).values(kickoff=kickoff))
        print("At Telegram's 30 messages a second, this takes a minute.", flush=True)
        async with bot_process(telegram, database_url), asyncio.timeout(120):
            card, chance = await open_card(telegram, new_group(telegram, 1)), random.Random(1)
            at_rest = await milliseconds(lambda: card.tap(0, chance), times=50, pause=0.02)
            await asyncio.sleep((kickoff - datetime.now(UTC)).total_seconds())
            start, texts_before, popups = monotonic(), telegram.counts["sendMessage"], []
            while telegram.counts["sendMessage"] < texts_before + GROUPS or telegram.counts["sendPhoto"] < _CHARTS:
                popups.append(await card.tap(0, chance))
                await asyncio.sleep(0.05)
    texts = [at for at, method, _ in telegram.calls if method == "sendMessage"][texts_before:]
    with Session(open_engine(database_url)) as session:
        last_lock = session.exec(select(func.max(Match.locked_at))).one()
    assert last_lock and len(texts) == GROUPS
    refused = sum(code == 429 for _, code, _ in telegram.refusals)
    print(f"{GROUPS:,} groups: the last lock began {(last_lock - kickoff).total_seconds():.2f} s after kick-off")
    print(f"reveals: {GROUPS / (texts[-1] - start):.1f} a second, {refused} refused with 429")
    median, slow = statistics.median(popups), statistics.quantiles(popups, n=20)[-1]
    print(f"pop-ups meanwhile: median {median:.1f} ms ({median / at_rest:.1f} times at rest),", end=" ")
    print(f"95th percentile {slow:.0f} ms, slowest {max(popups):.0f} ms")


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_kick_off(database_url))
