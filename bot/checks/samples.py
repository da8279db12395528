"""One message of each kind, sent to a chat just as the bot sends them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from markupsafe import Markup
from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.api.connection import pause_after
from bot.checks.finding import Finding, Verdict
from bot.delivery import sending
from db.outbox import Address
from handlers.views import words
from handlers.views.charts.reveal import reveal_chart
from handlers.views.message import Message, bold, button, lines, quoted
from handlers.views.translator import Translator

T = TypeVar("T")


async def send_samples(bot: Bot, chat_id: int, allowed: frozenset[int]) -> AsyncIterator[Finding]:
    if allowed and chat_id < 0 and chat_id not in allowed:
        advice = "Add it, unless the id that it had before becoming a supergroup is there."
        yield Finding(Verdict.WARN, "chat", f"{chat_id} is not in ALLOWED_CHATS. {advice}")
    post, card = partial(sending.post, bot, Address(chat_id)), _card(bot)
    try:
        posted = await _in_turn(partial(post, card, None))
    except TelegramError as error:
        yield Finding(Verdict.FAIL, "chat", f"Nothing was posted ({error.message}). {_advice(error)}")
        return
    yield Finding(Verdict.OK, "card", "Sent, with buttons, a local time, a mention and a folded quote.")
    chart = reveal_chart("Touchline check", ["Home", "Draw", "Away"], [0.5, 0.3, 0.2], [], "")
    others: dict[str, Callable[[], Awaitable[object]]] = {
        "edit": partial(sending.edit, bot, chat_id, posted.message_id, replace(card, keyboard=())),
        "question": partial(post, Message(lines("A question. It needs no answer."), wants_reply=True), None),
        "chart": partial(post, Message(lines("A chart.")), chart),
        "file": partial(post, Message(lines("A file."), file=("check.csv", b"check,result\r\nfile,ok\r\n")), None),
    }
    for kind, send in others.items():
        try:
            await _in_turn(send)
            yield Finding(Verdict.OK, kind, "Sent.")
        except TelegramError as error:
            yield Finding(Verdict.WARN, kind, f"Not sent ({error.message}). Check the group's permissions.")


def _card(bot: Bot) -> Message:
    tr = Translator("en", None, datetime.now(UTC))
    text = lines(
        bold("Touchline check"),
        Markup("Sent {} by {}.").format(words.local_time(tr, tr.now), words.mention(tr, bot.id, bot.first_name)),
        *quoted(["These messages are a trial, and can be deleted.", "足球", "تۆپی پێ"]),
    )
    return Message(text, [[button(label, "check") for label in ("Home", "Even", "Away")]])


async def _in_turn(send: Callable[[], Awaitable[T]]) -> T:
    try:
        return await send()
    except RetryAfter as error:
        await asyncio.sleep(pause_after(error, 0))
        return await send()


def _advice(error: TelegramError) -> str:
    if isinstance(error, ChatMigrated):
        return f"Use --chat {error.new_chat_id}"
    return "Check the id, and that the bot is in the chat and may write. A person must first send it /start."
