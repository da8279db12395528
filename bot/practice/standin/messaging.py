"""The Bot API's methods that send and edit messages and answer taps."""

import dataclasses
import time

from bot.practice.standin.chat import Chat
from bot.practice.standin.markup import START_LINK, read_buttons, read_text
from bot.practice.standin.objects import BOT, File, Message, Popup
from bot.practice.standin.state import Telegram
from bot.practice.standin.wire import ApiError, Json, units

POPUP_UNITS = 200
PLACEHOLDER_UNITS = 64
PHOTO_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


def send_message(telegram: Telegram, params: Json) -> Json:
    return _send(telegram, params, _text(params))


def send_photo(telegram: Telegram, params: Json) -> Json:
    return _send(telegram, params, _media(telegram, params, params, "photo", params.get("photo")))


def send_document(telegram: Telegram, params: Json) -> Json:
    return _send(telegram, params, _media(telegram, params, params, "document", params.get("document")))


def edit_message_text(telegram: Telegram, params: Json) -> Json:
    message = _editable(telegram, params)
    if message.file_id:
        raise ApiError(400, "there is no text in the message to edit")
    return _edit(telegram, params, message, _text(params))


def edit_message_media(telegram: Telegram, params: Json) -> Json:
    media = params.get("media", {})
    content = _media(telegram, params, media, media.get("type"), media.get("media"))
    return _edit(telegram, params, _editable(telegram, params), content)


def answer_callback_query(telegram: Telegram, params: Json) -> bool:
    popup = Popup(params.get("text") or "", bool(params.get("show_alert")), params.get("url") or None)
    if units(popup.text) > POPUP_UNITS:
        raise ApiError(400, "MESSAGE_TOO_LONG")
    if popup.url and not START_LINK.fullmatch(popup.url):
        raise ApiError(400, "URL_INVALID")
    deadline, waiting = telegram.queries.pop(str(params.get("callback_query_id")), (0.0, None))
    if waiting is None or time.monotonic() > deadline:
        raise ApiError(400, "query is too old and response timeout expired or query ID is invalid")
    if not waiting.done():
        waiting.set_result(popup)
    return True


def _text(params: Json) -> Json:
    text, html, entities = read_text(params.get("text", ""), params.get("parse_mode"), caption=False)
    return {"text": text, "html": html, "entities": entities}


def _media(telegram: Telegram, params: Json, fields: Json, kind: str, source: File | str | None) -> Json:
    """A photo or document: an upload, `attach://` the name of one, or the id of an earlier file."""
    if isinstance(source, str):
        source = params.get(source.removeprefix("attach://")) or telegram.files.get(source)
    if not isinstance(source, tuple):
        raise ApiError(400, "wrong file identifier/HTTP URL specified")
    if not source[1]:
        raise ApiError(400, "file must be non-empty")
    if kind == "photo" and not source[1].startswith(PHOTO_SIGNATURES):
        raise ApiError(400, "IMAGE_PROCESS_FAILED")
    text, html, entities = read_text(fields.get("caption", ""), fields.get("parse_mode"), caption=True)
    photo, document = (source[1], None) if kind == "photo" else (None, source)
    return {"text": text, "html": html, "entities": entities, "photo": photo, "document": document}


def _send(telegram: Telegram, params: Json, content: Json) -> Json:
    chat = telegram.chat_of(params)
    kind = "photos" if content.get("photo") else "documents" if content.get("document") else "text messages"
    if kind in chat.barred:
        raise ApiError(400, f"not enough rights to send {kind} to the chat")
    thread = params.get("message_thread_id")
    if thread and thread not in chat.topics:
        raise ApiError(400, "message thread not found")
    if thread in chat.closed_topics:
        raise ApiError(400, "TOPIC_CLOSED")
    markup = params.get("reply_markup") or {}
    message = Message(
        BOT,
        buttons=read_buttons(markup),
        force_reply=bool(markup.get("force_reply")),
        placeholder=markup.get("input_field_placeholder", ""),
        thread=thread,
        reply_to=_replied_to(chat, params),
        **content,
    )
    if units(message.placeholder) > PLACEHOLDER_UNITS:
        raise ApiError(400, "REPLY_MARKUP_INVALID")
    telegram.spend(chat.id)
    chat.post(message)
    return message.as_json()


def _replied_to(chat: Chat, params: Json) -> Message | None:
    reply = params.get("reply_parameters") or {}
    message = chat.find(reply.get("message_id"))
    if reply.get("message_id") and not message and not reply.get("allow_sending_without_reply"):
        raise ApiError(400, "message to be replied not found")
    return message


def _editable(telegram: Telegram, params: Json) -> Message:
    message = telegram.chat_of(params).find(params.get("message_id"))
    if not message:
        raise ApiError(400, "message to edit not found")
    if not message.from_bot or message.force_reply:
        raise ApiError(400, "message can't be edited")
    return message


def _edit(telegram: Telegram, params: Json, message: Message, content: Json) -> Json:
    markup = params.get("reply_markup") or {}
    if markup and "inline_keyboard" not in markup:
        raise ApiError(400, "inline keyboard expected")
    edited = dataclasses.replace(message, buttons=read_buttons(markup), **content)
    telegram.spend(params["chat_id"])
    if vars(edited) == vars(message):
        raise ApiError(400, NOT_MODIFIED)
    vars(message).update(vars(edited), edits=message.edits + 1)
    if "photo" in content:
        telegram.keep_file(message)
    return message.as_json()
