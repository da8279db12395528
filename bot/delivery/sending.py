"""One message, as calls to the Bot API."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from telegram import (
    Bot,
    BotCommandScopeChat,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest, Forbidden, TelegramError

from db.outbox import Address
from handlers.views.message import Message

_UPLOAD_SECONDS = 120
_GONE = (
    "message to edit not found",
    "message can't be edited",
    "message_id_invalid",
    "no text in the message",
)
_TOPIC_CLOSED = ("topic_closed",)
_TOPIC_GONE = ("message thread not found", "topic_deleted", *_TOPIC_CLOSED)
_SHUT_OUT = ("chat not found", "rights to send text", "no rights to send a message", "chat_write_forbidden")
_UNCHANGED = ("message is not modified",)
_NO_PHOTOS = ("rights to send photos",)
_NO_FILES = ("rights to send documents",)


@dataclass(frozen=True, slots=True)
class Part:
    message: Message
    picture: bytes | None = None
    edits: int | None = None
    post_if_gone: bool = True


class Posted(NamedTuple):
    message_id: int
    date: datetime
    """By Telegram's clock."""
    is_photo: bool


async def send(bot: Bot, address: Address, part: Part, asker_id: int | None = None) -> Posted | None:
    """The new message, if one was posted."""
    if part.message.menu:
        await bot.set_my_commands(part.message.menu, BotCommandScopeChat(address.chat_id))
        return None
    if part.edits and (
        await edit(bot, address.chat_id, part.edits, part.message, part.picture) or not part.post_if_gone
    ):
        return None
    try:
        return await post(bot, address, part.message, part.picture)
    except BadRequest as error:
        if address.thread_id and _says(error, _TOPIC_GONE):
            return await send(bot, Address(address.chat_id), Part(part.message, part.picture), asker_id)
        if part.picture and _says(error, _NO_PHOTOS):
            return await send(bot, address, Part(part.message))  # its caption is better than silence
        if part.message.if_file_barred and _says(error, _NO_FILES):
            if asker_id:
                with suppress(Forbidden, BadRequest):  # a bot cannot write first, so the line has a button too
                    await post(bot, Address(asker_id), part.message, None)
            return await send(bot, address, Part(part.message.if_file_barred))
        raise


def is_shut_out(error: TelegramError) -> bool:
    return isinstance(error, Forbidden) or _says(error, _SHUT_OUT)


def is_general_closed(error: TelegramError) -> bool:
    """What a closed topic refuses has been tried in General too."""
    return _says(error, _TOPIC_CLOSED)


async def is_telegram_up(bot: Bot) -> bool:
    try:
        await bot.get_me()
    except TelegramError:
        return False
    return True


def _says(error: TelegramError, descriptions: tuple[str, ...]) -> bool:
    return any(description in error.message.lower() for description in descriptions)


async def edit(bot: Bot, chat_id: int, message_id: int, message: Message, picture: bytes | None = None) -> bool:
    """False if that message is gone."""
    text, keyboard = str(message.text), _keyboard(message)
    try:
        if picture:
            photo = InputMediaPhoto(picture, text, ParseMode.HTML, filename="chart.png")
            await bot.edit_message_media(photo, chat_id, message_id, reply_markup=keyboard)
        else:
            await bot.edit_message_text(
                text,
                chat_id,
                message_id,
                parse_mode=ParseMode.HTML,
                reply_markup=keyboard,
                link_preview_options=LinkPreviewOptions(is_disabled=True),
            )
    except BadRequest as error:
        if _says(error, _GONE):
            return False
        if not _says(error, _UNCHANGED):
            raise
    return True


async def post(bot: Bot, address: Address, message: Message, picture: bytes | None) -> Posted:
    is_group = address.chat_id < 0  # in private a question replies to nothing, so `selective` would pick nobody
    options: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "disable_notification": message.is_silent or picture is not None,
        "message_thread_id": address.thread_id,
        "reply_markup": ForceReply(selective=is_group) if message.wants_reply else _keyboard(message),
    }
    if address.reply_to:
        options["reply_parameters"] = ReplyParameters(address.reply_to, allow_sending_without_reply=True)
    chat_id, text = address.chat_id, str(message.text)
    if picture:
        sent = await bot.send_photo(chat_id, picture, text, filename="chart.png", **options)
    elif message.file:
        name, content = message.file
        sent = await bot.send_document(chat_id, content, text, filename=name, read_timeout=_UPLOAD_SECONDS, **options)
    else:
        sent = await bot.send_message(
            chat_id, text, link_preview_options=LinkPreviewOptions(is_disabled=True), **options
        )
    return Posted(sent.message_id, sent.date, is_photo=bool(picture))


def _keyboard(message: Message) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(key.text, callback_data=key.data) for key in row] for row in message.keyboard if row]
    return InlineKeyboardMarkup(rows) if rows else None
