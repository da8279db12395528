"""Against Telegram itself. It runs only where TEST_TELEGRAM_TOKEN is set, to a bot that runs nowhere else."""

import logging
import os

import pytest

from bot.app import Touchline
from bot.checks.finding import Verdict
from bot.checks.telegram import check_telegram
from bot.clock import Clock
from bot.settings import Settings

TOKEN, CHAT = os.environ.get("TEST_TELEGRAM_TOKEN"), os.environ.get("TEST_TELEGRAM_CHAT")


@pytest.mark.skipif(not TOKEN, reason="needs TEST_TELEGRAM_TOKEN")
async def test_telegram_takes_each_kind_of_message_and_the_bot_starts(sqlite_url, caplog):
    settings = Settings.model_construct(telegram_bot_token=TOKEN, database_url=sqlite_url)
    findings = [finding async for finding in check_telegram(settings, int(CHAT) if CHAT else None)]
    assert [str(finding) for finding in findings if finding.verdict is not Verdict.OK] == []
    async with Touchline(settings, Clock()) as app:
        assert app.router.services.bot_username.lower().endswith("bot")
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []
