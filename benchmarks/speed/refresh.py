"""One feed's changes reaching a thousand groups that follow it."""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from time import perf_counter
from typing import Any

from sqlalchemy import delete, insert
from sqlmodel import select

from benchmarks.rig.filling import add_group, filling
from bot.clock import Clock
from bot.delivery.pacing import Rates
from bot.practice.standin import StandIn
from db.following import follows
from db.store import Tx
from db.tables import Forecast, Match, Member, Post, State
from domain.sources.competitions import own_competition
from tests.rig.bot import in_process, new_group, scratch_database
from tests.rig.feed_server import feed_server

_NO_POSTS = Rates(between_any=3600, between_in_chat=0, minute=0)
_NAME = "Premier League"
_START = datetime(2027, 3, 8, 12, tzinfo=UTC)


def _season() -> list[dict[str, Any]]:
    """380 fixtures, of which the first ten are on the coming Saturday."""
    pairs = permutations([f"Club {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"], 2)
    return [
        {
            "round": f"Matchday {n // 10 + 1}",
            "date": str(_START.date() + timedelta(days=5 + 7 * (n // 10))),
            "time": f"{12 + n % 10 // 3}:00",
            "team1": home,
            "team2": away,
        }
        for n, (home, away) in enumerate(pairs)
    ]


def _everyone_votes(tx: Tx) -> None:
    playing = select(Match.id, Match.group_id, Member.user_id).where(
        Match.group_id == Member.group_id, Match.state == State.OPEN
    )
    chances = {"p_home": 0.5, "p_draw": 0.3, "p_away": 0.2, "exact": True}
    tx.execute(
        insert(Forecast), [{"match_id": m, "group_id": g, "player_id": u} | chances for m, g, u in tx.execute(playing)]
    )


async def _refresh(database_url: str, groups: int) -> dict[str, tuple[float, int]]:
    clock, fixtures, timings = Clock(), _season(), {}
    clock.move(_START - clock.now())
    async with StandIn(now=clock.now) as telegram, feed_server(lambda _: {"name": _NAME, "matches": fixtures}) as feed:
        with filling(database_url) as tx:
            tx.now = _START + timedelta(minutes=30)
            for _ in range(groups):
                follows.follow(tx, add_group(tx, new_group(telegram, 12)), [own_competition(_NAME)], "", None, None)
        async with in_process(telegram, database_url, clock, _NO_POSTS, extra_feeds=f"{_NAME}={feed.url}") as app:

            async def timed(title: str, hours: float) -> None:
                await app.store.write(lambda tx: tx.execute(delete(Post)).rowcount)
                requests, start = len(feed.requests), perf_counter()
                clock.move(timedelta(hours=hours))
                await app.catch_up()
                timings[title] = perf_counter() - start, len(feed.requests) - requests

            await timed("the first fetch, planning two rounds", 1)
            await timed("nothing has changed", 1.1)
            await timed("three cards open in each group", 70)
            await app.store.write(_everyone_votes)
            fixtures[9]["time"] = "17:00"
            await timed("a match has moved", 1.1)
            await timed("three matches lock in each group", 53)
            for fixture in fixtures[:10]:
                fixture["score"] = {"ft": [1, 0]}
            await timed("a round's results are in", 1.1)
    return timings


def run(_data: Path | None) -> None:
    timings = {}
    for groups in (100, 1_000):
        with scratch_database() as database_url:
            timings[groups] = asyncio.run(_refresh(database_url, groups))
    for title, (seconds, requests) in timings[1_000].items():
        print(
            f"{title:40} {seconds:5.2f} s, {requests} request, {seconds / timings[100][title][0]:.1f} times 100 groups'"
        )
