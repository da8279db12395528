"""The costliest inputs known: another group's slowest pop-up meanwhile, and the memory of bot and worker."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from benchmarks.speed.memory import megabytes
from benchmarks.speed.taps import Card
from bot.practice.standin import Chat, Message, StandIn
from tests.rig import costly
from tests.rig.bot import bot_process, new_group, response, scratch_database, vote_buttons

Case = Callable[[StandIn, Chat], Awaitable[Message]]
"""Gives the bot's last answer."""


async def _answer(telegram: StandIn, chat: Chat, act: Callable[[], object]) -> Message:
    since = len(chat.messages)
    act()
    return (await telegram.until(lambda: [m for m in chat.messages[since:] if m.from_bot], 120))[0]


async def _upload(telegram: StandIn, chat: Chat, content: bytes) -> Message:
    upload = chat.say(chat.members[0], "", document=("fixtures", content))
    return await _answer(telegram, chat, lambda: chat.say(chat.members[0], "/import", reply_to=upload))


async def _add(telegram: StandIn, chat: Chat, content: bytes) -> Message:
    preview = await _upload(telegram, chat, content)
    if preview.buttons:
        await chat.tap(chat.members[0], preview, preview.buttons[0][0].data or "")
        await telegram.until(lambda: preview.edits, 120)
    return preview


async def _slow_file(telegram: StandIn, chat: Chat) -> Message:
    telegram.fail("getFile", hang=8)
    return await _upload(telegram, chat, costly.league(4))


async def _same_two_teams_twice(telegram: StandIn, chat: Chat) -> Message:
    await _add(telegram, chat, costly.same_two_teams(days_ago=120))
    return await _upload(telegram, chat, costly.same_two_teams(days_ago=60))


async def _chances_ran(telegram: StandIn, chat: Chat, content: bytes) -> Message:
    await _add(telegram, chat, content)
    chances = await response(telegram, chat, chat.members[0], "/tournament")
    for key in (key for row in chances.buttons for key in row if "How the" in key.text):
        return await _answer(telegram, chat, partial(chat.tap, chat.members[0], chances, key.data or ""))
    return chances


async def _long_vote(telegram: StandIn, chat: Chat) -> Message:
    await response(telegram, chat, chat.members[0], "/forecast Lions v Rovers, in 5h", "⚽")
    return await response(telegram, chat, chat.members[0], "/vote " + ("ﷺ" * 330 + " ") * 12 + "1")


def _cases() -> dict[str, Case]:
    return {
        "an ordinary league's chances": partial(_chances_ran, content=costly.league(20)),
        "/vote with 4,000 characters": _long_vote,
        "a file that takes 8 s to fetch": _slow_file,
        "one long text in every cell": partial(_upload, content=costly.long_shared_text()),
        "a row of 2 million cells": partial(_upload, content=costly.wide_row()),
        "one sheet listed 2,000 times": partial(_upload, content=costly.repeated_sheet()),
        "2 million styles": partial(_upload, content=costly.many_styles()),
        "5,000 results of two teams, twice": _same_two_teams_twice,
        "the chances of 64 teams": partial(_chances_ran, content=costly.league(64)),
        "the chances over 1,200 rounds": partial(_chances_ran, content=costly.league(4, laps=200)),
    }


async def _beside(card: Card, pid: int, work: Awaitable[object]) -> str:
    chance, waits, most, start = random.Random(1), [], 0.0, perf_counter()
    working = asyncio.ensure_future(work)
    while not working.done():
        waits.append(await card.tap(chance.randrange(10), chance))
        most = max(most, megabytes(pid))
        await asyncio.sleep(0.01)
    answer = working.result()
    words = answer.text.partition("\n")[0][:60] if isinstance(answer, Message) else ""
    return f"{perf_counter() - start:6.1f}{max(waits):8.0f}{most:6.0f}  {words}"


async def _measure(database_url: str) -> None:
    cases = _cases()
    async with StandIn() as telegram, bot_process(telegram, database_url) as process:
        voters = new_group(telegram, 10)
        message = await response(telegram, voters, voters.members[0], "/forecast Lions v Rovers, in 20h", "⚽")
        card = Card(voters, message, vote_buttons(message))
        print("Seconds include Telegram's one post a second. Pop-up: the slowest, in ms. MB: the most seen.")
        print(f"{'':36}{'s':>6}{'pop-up':>8}{'MB':>6}  answer")
        print(f"{'at rest':36}{await _beside(card, process.pid, asyncio.sleep(3))}")
        for name, case in cases.items():
            chat = new_group(telegram, 1)
            await response(telegram, chat, chat.members[0], "/settings timezone London")
            print(f"{name:36}{await _beside(card, process.pid, case(telegram, chat))}", flush=True)


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_measure(database_url))
