"""The little that Touchline needs from an update, read straight from its JSON.

python-telegram-bot's own objects rebuild every button of the tapped card, which costs more than saving the vote.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from domain.fold import tidy

UPDATE_KINDS = ("message", "callback_query", "my_chat_member")
_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@(\w+))?(.*)", re.DOTALL)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u2066-\u2069]")  # as in an example copied from a Sorani message
_LINKED_CHANNEL = 777000

Json = dict[str, Any]


class Event(Enum):
    COMMAND = auto()
    REPLY = auto()
    """Words or a file in reply to the bot, or in a private chat."""
    TAP = auto()
    BOT_ADDED = auto()
    BOT_REMOVED = auto()
    BOT_UNMUTED = auto()
    """Its rights have changed, and it may write."""
    MEMBER_LEFT = auto()
    UPGRADED = auto()
    FLOOD = auto()
    """Stands in for the first of the messages that are being ignored."""


@dataclass(frozen=True, slots=True)
class Document:
    file_id: str
    size: int


@dataclass(slots=True)
class Incoming:
    event: Event
    update_id: int
    chat_id: int
    chat_title: str
    user_id: int
    name: str
    username: str | None
    language_code: str | None
    is_person: bool
    message_id: int | None = None
    """The message that was sent, or the one whose button was tapped."""
    thread_id: int | None = None
    route: str = ""
    """A command's name, or the first part of a button's data."""
    text: str = ""
    """What follows the route, or the whole of a reply."""
    is_addressed: bool = True
    """False for a bare command in a group, which may be another bot's."""
    replied_to: str = ""
    """The text of the bot's message that this answers."""
    document: Document | None = None
    """Attached, or in the message replied to."""
    tap_id: str | None = None
    other_id: int = 0
    """The member who left, or the chat id after an upgrade."""

    @property
    def is_private(self) -> bool:
        return self.chat_id > 0


def read(update: Json, bot_id: int, bot_username: str) -> Incoming | None:
    """None for whatever is not meant for the bot, edited messages among it."""
    if (tap := update.get("callback_query")) and "message" in tap:
        incoming = _about(Event.TAP, update, tap["message"], tap["from"])
        incoming.tap_id = tap["id"]
        incoming.route, _, incoming.text = tap.get("data", "").partition(":")
        return incoming
    if change := update.get("my_chat_member"):
        event = _change_of_standing(change["old_chat_member"], change["new_chat_member"])
        return _about(event, update, change, change["from"]) if event and change["chat"]["type"] != "channel" else None
    if (message := update.get("message")) and "from" in message:
        return _service(update, message) or _words(update, message, bot_id, bot_username)
    return None


def _about(event: Event, update: Json, message: Json, user: Json) -> Incoming:
    chat = message["chat"]
    name = tidy(f"{user['first_name']} {user.get('last_name', '')}")
    return Incoming(
        event,
        update["update_id"],
        chat["id"],
        tidy(chat.get("title", "")),
        user["id"],
        name or user.get("username") or "?",
        user.get("username"),
        user.get("language_code"),
        is_person=not user.get("is_bot") and user["id"] != _LINKED_CHANNEL,
        message_id=message.get("message_id"),
        thread_id=message.get("message_thread_id") if message.get("is_topic_message") else None,
    )


def _change_of_standing(old: Json, new: Json) -> Event | None:
    if _is_in(old) != _is_in(new):
        return Event.BOT_ADDED if _is_in(new) else Event.BOT_REMOVED
    return Event.BOT_UNMUTED if _is_in(new) and new.get("can_send_messages", True) else None


def _is_in(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and member.get("is_member", True)


def _service(update: Json, message: Json) -> Incoming | None:
    if left := message.get("left_chat_member"):
        incoming = _about(Event.MEMBER_LEFT, update, message, message["from"])
        incoming.other_id = left["id"]
    elif "migrate_to_chat_id" in message or "migrate_from_chat_id" in message:
        incoming = _about(Event.UPGRADED, update, message, message["from"])
        incoming.other_id = message.get("migrate_to_chat_id", incoming.chat_id)
        incoming.chat_id = message.get("migrate_from_chat_id", incoming.chat_id)
    else:
        return None
    return incoming


def _words(update: Json, message: Json, bot_id: int, bot_username: str) -> Incoming | None:
    incoming = _about(Event.REPLY, update, message, message["from"])
    incoming.text = _DIRECTION_MARKS.sub("", message.get("text") or message.get("caption") or "").strip()
    replied = message.get("reply_to_message", {})
    if replied.get("from", {}).get("id") == bot_id:
        incoming.replied_to = replied.get("text") or replied.get("caption") or ""
    if document := message.get("document") or replied.get("document"):
        incoming.document = Document(document["file_id"], document.get("file_size", 0))
    if "forward_origin" in message:
        incoming.text = ""  # someone else's words, perhaps a command; a file is welcome
    if command := _COMMAND.fullmatch(incoming.text):
        if (command[2] or bot_username).lower() != bot_username.lower():
            return None
        incoming.event, incoming.route, incoming.text = Event.COMMAND, command[1].lower(), command[3].strip()
        incoming.is_addressed = incoming.is_private or bool(command[2])
        return incoming
    is_for_us = incoming.replied_to or incoming.is_private
    return incoming if is_for_us and (incoming.text or incoming.document) else None
