"""`touchline setup` and `touchline check`, with Telegram and the feeds on loopback."""

import asyncio
import logging
import os
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer, unused_port
from telegram import WebhookInfo
from typer.testing import CliRunner

from bot.checks.finding import Verdict
from bot.checks.telegram import judge_webhook
from bot.cli import build
from bot.practice.standin import StandIn
from bot.settings import Settings
from tests.league import fixture
from tests.rig.bot import new_group
from tests.rig.feed_server import feed_server

TOKEN, KEY = "123:a-secret-token", "0123456789abcdef"


class Host:
    """An empty folder, and variables that lead only to this machine."""

    def __init__(self, telegram, feed, monkeypatch):
        self.telegram, self.feed, self.monkeypatch = telegram, feed, monkeypatch
        for name in Settings.model_fields:
            monkeypatch.delenv(name.upper(), raising=False)
        feeds = [name for name, field in Settings.model_fields.items() if str(field.default).startswith("http")]
        self.set(**dict.fromkeys(feeds, ""))
        self.set(telegram_api_url=telegram.url, openfootball_url=feed.url, football_data_url=feed.url)

    def set(self, **variables):
        for name, value in variables.items():
            self.monkeypatch.setenv(name.upper(), str(value))

    async def run(self, *arguments, typing=None):
        result = await asyncio.to_thread(CliRunner().invoke, build(), arguments, typing)
        return result.exit_code, result.output + str(result.exception or "")

    async def check(self, *arguments):
        code, report = await self.run("check", *arguments)
        assert "secret-" not in report and KEY not in report
        return code, " ".join(report.split())


def days_ago(days, **fields):
    return fixture(f"Team {days}", "Chelsea FC", str(datetime.now(UTC).date() - timedelta(days=days))) | fields


@pytest.fixture
async def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.root, "handlers", [])
    season = {"matches": [days_ago(3, score={"ft": [2, 1]}), days_ago(-3)]}
    async with StandIn(TOKEN) as telegram, feed_server(lambda path: 403 if "v4" in path else season) as feed:
        yield Host(telegram, feed, monkeypatch)
    logging.captureWarnings(False)


@pytest.fixture
def ready(host):
    host.set(telegram_bot_token=TOKEN)
    return host


async def test_setup_asks_until_the_token_is_good_and_writes_a_private_file(host):
    code, said = await host.run("setup", typing=f"hello\n123:wrong\nUse this token: {TOKEN}\n\n")
    assert code == 0 and "not a bot token" in said and "refused that token" in said
    assert "https://t.me/touchline_bot?startgroup=" in said
    assert Path(".env").read_text() == f"TELEGRAM_BOT_TOKEN={TOKEN}\n"
    assert os.name == "nt" or Path(".env").stat().st_mode & 0o777 == 0o600
    assert (await host.check())[0] == 0


async def test_setup_changes_only_its_own_lines_and_asks_about_a_key_that_is_refused(host):
    Path(".env").write_text("# Ours\nTELEGRAM_BOT_TOKEN=1:old\n#FOOTBALL_DATA_TOKEN=\nALLOWED_CHATS='-1, -2'")
    code, said = await host.run("setup", typing=f"{TOKEN}\nmistyped\nn\n{KEY}\ny\n")
    assert code == 0 and "HTTP 403" in said and host.feed.requests[-1][1] == KEY
    written = f"# Ours\nTELEGRAM_BOT_TOKEN={TOKEN}\n#FOOTBALL_DATA_TOKEN=\nALLOWED_CHATS='-1, -2'\n"
    assert Path(".env").read_text() == f"{written}FOOTBALL_DATA_TOKEN={KEY}\n"
    code, said = await host.run("setup", typing="\n\n")
    assert code == 0 and TOKEN not in said and Path(".env").read_text() == f"{written}FOOTBALL_DATA_TOKEN={KEY}\n"


async def test_setup_replaces_a_token_whose_name_is_in_lower_case(host):
    Path(".env").write_text("TELEGRAM_BOT_TOKEN=1:old\ntelegram_bot_token=1:older\n")
    assert (await host.run("setup", typing=f"{TOKEN}\n\n"))[0] == 0
    assert "old" not in Path(".env").read_text() and Settings().telegram_bot_token == TOKEN


async def test_a_setup_that_is_given_up_or_cannot_reach_telegram_writes_nothing(host):
    assert (await host.run("setup", typing="123:wrong\n"))[0] == 1
    host.telegram.down = True
    code, said = await host.run("setup", typing=f"{TOKEN}\n\n")
    assert code == 1 and "Cannot reach Telegram" in said and not Path(".env").exists()


async def test_a_check_passes_without_taking_an_update_or_making_a_file(ready):
    chat = new_group(ready.telegram, 1)
    chat.say(chat.members[0], "/help")
    code, report = await ready.check()
    assert code == 0 and "ok token: @touchline_bot" in report and "ok clock" in report and "fonts" in report
    assert "Updates waiting: 1" in report and "ok feed: openfootball, Premier League: 2 matches" in report
    assert set(ready.telegram.counts) == {"getMe", "getWebhookInfo"} and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("variables", "line"),
    [
        ({"telegram_bot_token": ""}, "FAIL token: TELEGRAM_BOT_TOKEN is not set"),
        ({"telegram_bot_token": "secret-word"}, "FAIL token: TELEGRAM_BOT_TOKEN is not a bot token"),
        ({"telegram_bot_token": "123:secret-wrong"}, "FAIL token: Telegram refused"),
        ({"telegram_api_url": "http://me:secret-word@127.0.0.1:{closed}"}, "FAIL network: Cannot reach Telegram"),
        ({"telegram_api_url": "{feed}"}, "FAIL network: Cannot reach Telegram"),
        ({"telegram_api_url": "http://127.0.0.1:secret-word"}, "Check TELEGRAM_API_URL"),
        ({"database_url": "mysql://me:secret-word@127.0.0.1/db"}, "FAIL database: DATABASE_URL must look like"),
        ({"database_url": "postgresql://me:secret-word@127.0.0.1:{closed}/db"}, "FAIL database:"),
        ({"database_url": "postgresql://me:a@secret-word@127.0.0.1:{closed}/db"}, "FAIL database:"),
        ({"database_url": "sqlite:///nonsense"}, "FAIL database: nonsense is damaged (file is not a database)"),
        ({"database_url": "sqlite:///nonsense/touchline.db"}, "cannot hold the database"),
        ({"ratings_file": "nonsense"}, "FAIL ratings:"),
    ],
)
async def test_what_would_stop_the_bot_fails_with_its_cause(ready, variables, line):
    Path("nonsense").write_text("This is neither a database nor a ratings file.")
    ready.set(**{name: value.format(closed=unused_port(), feed=ready.feed.url) for name, value in variables.items()})
    code, report = await ready.check()
    assert code == 1 and line in report


@pytest.mark.parametrize(
    ("ahead", "exit_code", "line"), [(30, 0, "warn clock: 3"), (-3600, 1, "s ahead of Telegram's")]
)
async def test_a_wrong_clock_is_found(ready, ahead, exit_code, line):
    ready.telegram.now = lambda: datetime.now(UTC) + timedelta(seconds=ahead + 5)
    code, report = await ready.check()
    assert code == exit_code and line in report


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_a_certificate_that_is_not_trusted_is_named(ready):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    server = TestServer(web.Application())
    await server.start_server(ssl=context)
    ready.set(telegram_api_url=f"https://127.0.0.1:{server.port}")
    ready.monkeypatch.setenv("no_proxy", "127.0.0.1")
    code, report = await ready.check()
    await server.close()
    assert code == 1 and "FAIL certificates: Telegram's is not trusted" in report


async def test_a_newer_database_and_a_taken_port_fail(ready, empty_sqlite):
    shutil.copy(empty_sqlite, "touchline.db")
    assert "Groups: 0" in (await ready.check())[1]
    with closing(sqlite3.connect("touchline.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    ready.set(port=ready.telegram.url.rpartition(":")[2])
    code, report = await ready.check()
    assert code == 1 and "newer Touchline" in report and "FAIL port" in report


async def test_a_running_bot_passes_and_keeps_its_webhook(ready, world):
    hook = {"port": (port := unused_port()), "webhook_secret": "secret-word"}
    hook["webhook_url"] = f"http://127.0.0.1:{port}/secret-path"
    await world.restart(**hook)
    ready.set(telegram_api_url=world.telegram.url, telegram_bot_token=world.telegram.token)
    world.telegram.now = lambda: datetime.now(UTC)
    assert "warn webhook: Updates now go to another address" in (await ready.check())[1]
    ready.set(database_url=world.database_url, **hook)
    code, report = await ready.check()
    assert code == 0 and "ok webhook: Telegram delivers" in report and "A bot is running" in report
    world.telegram.webhook_error = "Connection refused"
    assert "could not deliver (Connection refused)" in (await ready.check())[1]
    assert world.telegram.counts["setWebhook"] == 1


@pytest.mark.parametrize("url", ["http://bot.example", "https://bot.example:8080"])
def test_a_webhook_that_telegram_would_not_call_fails(url):
    assert judge_webhook(Settings.model_construct(webhook_url=url), WebhookInfo("", False, 0))[0] is Verdict.FAIL


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        (404, "openfootball cannot be read (HTTP 404)"),
        ("nonsense", "openfootball cannot be read"),
        ({"matches": [days_ago(9), days_ago(1)]}, "No results yet. It lacks 1, the oldest from 9 days ago"),
    ],
)
async def test_a_feed_that_is_broken_or_behind_is_only_a_warning(ready, answer, line):
    ready.feed.answer = lambda path: 403 if "v4" in path else answer
    ready.set(football_data_token=KEY)
    code, report = await ready.check()
    assert code == 0 and line in report and "warn feed: football-data cannot be read (HTTP 403)" in report


async def test_one_message_of_each_kind_goes_to_a_chat(ready):
    chat = new_group(ready.telegram, 1)
    assert (await ready.check("--chat", str(chat.id)))[0] == 0
    card, question, chart, file = chat.messages
    assert card.edits and question.force_reply and chart.photo and file.document
    chat.barred = {"documents"}
    code, report = await ready.check("--chat", str(chat.id))
    assert code == 0 and "warn file: Not sent (Not enough rights to send documents" in report
    code, report = await ready.check("--chat", "-5")
    assert code == 1 and "FAIL chat: Nothing was posted (Chat not found)" in report


async def test_openligadb_and_each_own_feed_are_tried_and_no_address_is_shown(ready):
    url, season = ready.feed.url, ready.feed.answer("")
    ready.feed.answer = lambda path: season if path == "/secret-sheet" else []
    ready.set(openligadb_url=url, extra_feeds=f"Pub League={url}/secret-sheet; Cup={url}/secret-cup")
    _, report = await ready.check()
    assert "openligadb cannot be read (the reply lists no matches)" in report
    assert "EXTRA_FEEDS, Pub League: 2 matches" in report and "EXTRA_FEEDS, Cup, cannot be read" in report
    ready.set(extra_feeds=f"{url}/secret-sheet?a=b")
    assert "Check EXTRA_FEEDS" in (await ready.check())[1]
