"""`touchline run` as a process, on the real clock."""

import asyncio
import logging
import os
import sys

import pytest
from aiohttp.test_utils import unused_port

from bot.monitoring.logs import start_logging
from bot.practice.standin import StandIn
from tests.harness import rows_in, vote_button
from tests.rig.bot import NO_FEEDS, ROOT, bot_process, new_group, posted, response
from tests.rig.crashes import survive

VOTES_2023 = {
    "home": ["Form", "Experience", "Psychology", "Coach", "Star players"],
    "even": ["Availability", "Style", "Line-up", "This season"],
    "away": ["Head-to-head", "Home ground", "Squad", "Fans"],
}


async def test_real_madrid_v_chelsea_counted_and_then_a_clean_stop(database_url):
    async with StandIn() as telegram, bot_process(telegram, database_url) as process:
        chat = new_group(telegram, members=1)
        [ava] = chat.members
        chat.say(ava, "/settings method count")
        chat.say(ava, "/forecast Real Madrid v Chelsea, two legs, in 6s")
        chat.say(ava, "/factor " + "\n".join(name for names in VOTES_2023.values() for name in names))
        card = await posted(telegram, chat, "⚽")
        await telegram.until(lambda: len(card.buttons) == 14)
        for side, names in VOTES_2023.items():
            await asyncio.gather(*(chat.tap(ava, card, vote_button(card, side, name).data) for name in names))
        assert "about 40 / 30 / 30" in (await posted(telegram, chat, "🔒")).text
        chat.say(ava, "/result 4-0")
        [row] = rows_in(await response(telegram, chat, ava, "/export", "season 1."))
        process.terminate()
        assert await process.wait() == 0
    figures = [float(row[column]) for column in ("p_home", "p_draw", "p_away", "brier")]
    assert figures == pytest.approx([5 / 13, 4 / 13, 4 / 13, 96 / 169], abs=1e-6)


async def test_sigkill_loses_no_saved_vote_and_no_announcement(database_url):
    found = await survive(database_url, kills=3)
    assert found["faults"] == 0 and found["saved"] > 0


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"TELEGRAM_BOT_TOKEN": ""}, "@BotFather"),
        ({"TELEGRAM_BOT_TOKEN": "123:wrong"}, "refused TELEGRAM_BOT_TOKEN"),
        ({"WEBHOOK_URL": "http://127.0.0.1:{closed}"}, "needs WEBHOOK_SECRET"),
        ({"ALLOWED_CHATS": "friends"}, "Check ALLOWED_CHATS"),
    ],
)
async def test_a_start_that_fails_says_what_to_do_in_one_line(tmp_path, variables, advice):
    async with StandIn() as telegram:
        own = {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url} | NO_FEEDS
        own |= {name: value.format(closed=unused_port()) for name, value in variables.items()}
        environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)} | own
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", "run", cwd=tmp_path, env=environment, stderr=asyncio.subprocess.PIPE
        )
        [line] = (await process.communicate())[1].decode().splitlines()
    assert process.returncode == 1 and advice in line and "123:" not in line


def test_the_token_reaches_no_log_line_or_traceback(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging(["123:abc"])
    logging.getLogger("any").error("GET /bot%s", "123%3Aabc", exc_info=ValueError("token `123:abc` was rejected"))
    logging.captureWarnings(False)
    logged = capsys.readouterr().err
    assert logged.count("[secret]") == 2 and "abc" not in logged
