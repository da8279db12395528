"""Commands and buttons in a new group and a very large one, then start-up and the command line.

The bot is a process of its own, with the pauses for Telegram's rate limits turned off.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from time import monotonic

import aiohttp
from sqlalchemy import Engine, select
from sqlmodel import col

from benchmarks.rig import filling
from benchmarks.speed import tour
from benchmarks.speed.taps import BASELINE
from benchmarks.speed.tour import Timing, Tour
from bot.practice.standin import StandIn
from db.store.engine import open_engine
from db.tables import HandledUpdate, ParkedUpdate, Post
from tests.rig import bot as rig
from tests.rig.feed_server import feed_server

_UNPACED = (
    "-c",
    "import functools, runpy, bot.app as app, bot.delivery.pacing as pacing\n"
    "app.Touchline = functools.partial(app.Touchline, rates=pacing.UNPACED)\n"
    "runpy.run_module('bot', run_name='__main__')",
    "run",
)
_SLOW_BY_NATURE = ("/export", "/tournament", "[How the chances ran]", "[an earlier round]")
_PAGE = (
    "",
    "frame.css",
    "chat.css",
    "app.js",
    "bubbles.js",
    "composer.js",
    "dom.js",
    "scrolling.js",
    "ball.svg",
    "wallpaper.svg",
)


@dataclass(frozen=True)
class Figure:
    milliseconds: float
    slowest_popup: float
    has_chart: bool


def run(data: Path | None) -> None:
    asyncio.run(_measure())


async def _measure() -> None:
    reply, start_up = await _baseline()
    print(f"The baseline bot replies in {reply:.1f} ms and starts in {start_up:.0f} ms.")
    with rig.scratch_database() as small_url, rig.scratch_database() as large_url:
        new = await _toured(small_url, members=12, played=0, factors=3)
        large = await _toured(large_url, members=200, played=5000, factors=20)
        print("Milliseconds to the end of the answer, and × the baseline; medians where a step is repeated.")
        print("Large: 200 members, 5,000 matches, 20 factors. Pop-up: another group's slowest meanwhile.")
        print(f"{'':32}{'new':>7}{'×':>7}{'large':>8}{'×':>7}{'pop-up':>8}")
        for name, figure in large.items():
            columns = "".join(
                f"{each.milliseconds:7.0f}{each.milliseconds / reply:7.1f} " for each in (new[name], figure)
            )
            is_over = any(each.milliseconds > (300 if each.has_chart else 100) for each in (new[name], figure))
            remarks = " chart" * figure.has_chart + " OVER" * (is_over and not name.startswith(_SLOW_BY_NATURE))
            print(f"{name:32}{columns}{figure.slowest_popup:7.0f}{remarks}")
        print("\nMilliseconds, and × the baseline bot's start-up:")
        for name, taken in (await _start_ups(large_url) | _verbs(large_url) | await _practice()).items():
            print(f"{name:48}{taken:7.0f}{taken / start_up:7.2f}")


async def _baseline() -> tuple[float, float]:
    async with StandIn() as telegram:
        chat, start = rig.new_group(telegram, 1), monotonic()
        async with rig.bot_process(telegram, "", BASELINE):
            start_up = _since(start)
            ask = partial(rig.response, telegram, chat, chat.members[0], "/table")
            return await rig.milliseconds(ask, 31, pause=0.01), start_up


async def _toured(url: str, members: int, played: int, factors: int) -> dict[str, Figure]:
    async with StandIn() as telegram, feed_server(tour.feed) as feed:
        chat = rig.new_group(telegram, members)
        with filling.filling(url) as tx:
            group = filling.add_group(tx, chat)
            if played:
                filling.add_history(tx, group, chat, played, factors)
            kickoff = tx.now - timedelta(hours=2)
            locked = [filling.add_open_match(tx, group, chat, kickoff, factors).number for _ in range(tour.LAPS)]
        engine = open_engine(url)
        walker = Tour(telegram, chat, partial(_settle, telegram, engine))
        popups: list[Timing] = []
        async with rig.bot_process(telegram, url, _UNPACED, OPENFOOTBALL_URL=feed.url):
            await rig.posted(telegram, chat, "📊")
            tapping = asyncio.create_task(_keep_tapping(telegram, popups))
            await telegram.until(lambda: popups, 20)
            await walker.settle()
            await tour.walk(walker, locked)
            tapping.cancel()
        engine.dispose()
    return {name: _figure(timings, popups) for name, timings in walker.timings.items()}


async def _settle(telegram: StandIn, engine: Engine) -> None:
    await telegram.until(lambda: not telegram.unconfirmed, 90)
    async with asyncio.timeout(90):
        while True:
            with engine.connect().execution_options(reading=True) as connection:
                parked = select(col(ParkedUpdate.id)).except_(select(col(HandledUpdate.id)))
                due = select(col(Post.id)).where(col(Post.due_at) <= datetime.now(UTC))  # a recap waits for its morning
                if not (connection.scalar(parked) or connection.scalar(due)):
                    return
            await asyncio.sleep(0.02)


async def _keep_tapping(telegram: StandIn, popups: list[Timing]) -> None:
    chat = rig.new_group(telegram, 1)
    card = await rig.response(telegram, chat, chat.members[0], "/forecast Lions v Rovers, in 5h", "⚽")
    while True:
        start = monotonic()
        await chat.tap(chat.members[0], card, rig.vote_buttons(card)[0])
        popups.append(Timing(start, monotonic(), has_chart=False))
        await asyncio.sleep(0.05)


def _figure(timings: Sequence[Timing], popups: Sequence[Timing]) -> Figure:
    meanwhile = [p.end - p.start for p in popups if any(p.start < t.end and t.start < p.end for t in timings)]
    taken = median(timing.end - timing.start for timing in timings)
    return Figure(1000 * taken, 1000 * max(meanwhile, default=0), timings[-1].has_chart)


async def _start_ups(large_url: str) -> dict[str, float]:
    figures = {}
    with rig.scratch_database() as empty_url:
        for name, url in ("an empty database", empty_url), ("the large one", large_url):
            async with StandIn() as telegram:
                chat, start = rig.new_group(telegram, 1), monotonic()
                async with rig.bot_process(telegram, url):
                    figures[f"touchline run, on {name}"] = _since(start)
                    if url == empty_url:
                        await asyncio.sleep(2)
                        ask = partial(rig.response, telegram, chat, chat.members[0], "/odds Arsenal v Chelsea")
                        figures["its first chart"] = await rig.milliseconds(ask, 1)
    return figures


def _verbs(large_url: str) -> dict[str, float]:
    """`copy` is timed where COPY_TO names an empty PostgreSQL database."""
    lines = ("--help", "ratings", "ratings league.json", "backtest league.json --from 2000-01-01")
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "league.json").write_text(json.dumps(tour.feed("/en.1.json")))
        variables = {"PYTHONPATH": str(rig.ROOT), "DATABASE_URL": large_url}
        copy = [f"copy {url}"] if (url := os.environ.get("COPY_TO")) else []
        for line in (*lines, "simulate league.json", "backup large.db", *copy):
            command, start = [sys.executable, "-m", "bot", *line.split()], monotonic()
            subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)
            figures[f"touchline {line.partition('://')[0]}"] = _since(start)
    return figures


async def _practice() -> dict[str, float]:
    start, command = monotonic(), ("-m", "bot", "practice", "--port", "0", "--no-browser")
    process = await asyncio.create_subprocess_exec(sys.executable, *command, cwd=rig.ROOT, stdout=subprocess.PIPE)
    try:
        assert process.stdout
        address = (await process.stdout.readline()).decode().split()[-1].rstrip("/")
        figures, start = {"touchline practice": _since(start)}, monotonic()
        async with aiohttp.ClientSession(raise_for_status=True) as browser:
            for name in _PAGE:
                await (await browser.get(f"{address}/{name}")).read()
            async with browser.get(f"{address}/events") as events:
                await events.content.readuntil(b"data:")
        return figures | {"its page's files and first messages": _since(start)}
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


def _since(start: float) -> float:
    return 1000 * (monotonic() - start)
