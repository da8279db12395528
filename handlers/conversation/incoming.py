"""The little that Touchline needs from an update, read once, straight from its JSON.

python-telegram-bot's own objects rebuild every button of the tapped card, which costs more than saving the vote.
"""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import Any

from db.stamp import Stamp
from domain.fold import tidy

UPDATE_KINDS = ("message", "edited_message", "callback_query", "my_chat_member")

_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@(\w+))?(.*)", re.DOTALL)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u2066-\u2069]")  # as in an example copied from a Sorani message
_LINKED_CHANNEL = 777000
_ARRIVAL = "touchline_arrival"
_REST_OF_SECOND = timedelta(seconds=1) - timedelta.resolution
_CLOCKS_AGREE_WITHIN = timedelta(minutes=15)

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
    MEMBERS_JOINED = auto()
    MEMBER_LEFT = auto()
    UPGRADED = auto()
    FLOOD = auto()
    """Stands in for the first of the messages that are being ignored."""


@dataclass(frozen=True, slots=True)
class Document:
    file_id: str
    size: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Incoming:
    event: Event
    update_id: int
    stamp: Stamp
    chat_id: int
    chat_title: str
    user_id: int
    name: str
    username: str | None
    language_code: str | None
    is_person: bool
    message_id: int
    """The message that was sent, or the one whose button was tapped."""
    thread_id: int | None
    route: str = ""
    """A command's name, or the first part of a button's data."""
    text: str = ""
    """What follows the route, or the whole of a reply."""
    is_addressed: bool = True
    """False for a bare command in a group, which may be another bot's."""
    replied_to: int | None = None
    """The id of the bot's message that this answers."""
    edited_after: int | None = None
    """For an edit, the seconds since the message was first sent."""
    document: Document | None = None
    """Attached, or in the message replied to."""
    tap_id: str | None = None
    others: tuple[int, ...] = ()
    """The members who joined or left, or the chat id after an upgrade."""

    @property
    def is_private(self) -> bool:
        return self.chat_id > 0


def read(update: Json, bot_id: int, bot_username: str, now: datetime) -> Incoming | None:
    """None for whatever is not meant for the bot. Its arrival is written into it, so that a stored copy keeps it."""
    update.setdefault(_ARRIVAL, now.timestamp())
    if incoming := _read(update, bot_id, bot_username):
        _check_types(incoming)
    return incoming


def _check_types(incoming: Incoming) -> None:
    """What would otherwise fail only in the database."""
    ids = (incoming.update_id, incoming.chat_id, incoming.user_id, incoming.message_id, *incoming.others)
    ids += (incoming.thread_id or 0, incoming.replied_to or 0)
    if not all(type(each) is int and abs(each) < 2**63 for each in ids):
        raise ValueError("an id is no 64-bit integer")
    if not all(isinstance(each, str | None) for each in (incoming.username, incoming.language_code, incoming.tap_id)):
        raise TypeError("a name is no text")


def _read(update: Json, bot_id: int, bot_username: str) -> Incoming | None:
    if (tap := update.get("callback_query")) and "message" in tap:
        route, _, values = tap.get("data", "").partition(":")
        return _about(Event.TAP, update, tap["message"], tap["from"], route=route, text=values, tap_id=tap["id"])
    if change := update.get("my_chat_member"):
        event = _change_of_standing(change["old_chat_member"], change["new_chat_member"])
        return _about(event, update, change, change["from"]) if event and change["chat"]["type"] != "channel" else None
    if (message := update.get("message") or update.get("edited_message")) and "from" in message:
        return _service(update, message) or _words(update, message, bot_id, bot_username)
    return None


def _about(event: Event, update: Json, message: Json, user: Json, **details: Any) -> Incoming:
    chat = message["chat"]
    name = tidy(f"{user['first_name']} {user.get('last_name', '')}")
    return Incoming(
        event,
        update["update_id"],
        _stamp(update, None if event is Event.TAP else message.get("edit_date") or message["date"]),
        chat["id"],
        tidy(chat.get("title", "")),
        user["id"],
        name or user.get("username") or "?",
        user.get("username"),
        user.get("language_code"),
        is_person=not user.get("is_bot") and user["id"] != _LINKED_CHANNEL,
        message_id=message.get("message_id", 0),
        thread_id=message.get("message_thread_id") if message.get("is_topic_message") else None,
        **details,
    )


def _stamp(update: Json, date: int | None) -> Stamp:
    """A tap has no date, so its arrival stands in. A date is a whole second, taken as late as it can have been."""
    at = arrived_at = datetime.fromtimestamp(update[_ARRIVAL], UTC)
    if date is not None and (sent := datetime.fromtimestamp(date, UTC)) < arrived_at + _CLOCKS_AGREE_WITHIN:
        at = max(sent, min(sent + _REST_OF_SECOND, arrived_at))
    return Stamp(at, arrived_at, update["update_id"])


def _change_of_standing(old: Json, new: Json) -> Event | None:
    if _is_in(old) != _is_in(new):
        return Event.BOT_ADDED if _is_in(new) else Event.BOT_REMOVED
    return Event.BOT_UNMUTED if _is_in(new) and new.get("can_send_messages", True) else None


def _is_in(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and member.get("is_member", True)


def _service(update: Json, message: Json) -> Incoming | None:
    if left := message.get("left_chat_member"):
        return _about(Event.MEMBER_LEFT, update, message, message["from"], others=(left["id"],))
    if joined := message.get("new_chat_members"):
        return _about(Event.MEMBERS_JOINED, update, message, message["from"], others=tuple(m["id"] for m in joined))
    if "migrate_to_chat_id" in message or "migrate_from_chat_id" in message:
        here = message["chat"]["id"]
        old, new = message.get("migrate_from_chat_id", here), message.get("migrate_to_chat_id", here)
        return replace(_about(Event.UPGRADED, update, message, message["from"], others=(new,)), chat_id=old)
    return None


def _words(update: Json, message: Json, bot_id: int, bot_username: str) -> Incoming | None:
    is_forwarded = "forward_origin" in message  # someone else's words, perhaps a command; a file is welcome
    text = "" if is_forwarded else _DIRECTION_MARKS.sub("", message.get("text") or message.get("caption") or "").strip()
    replied = message.get("reply_to_message", {})
    file = message.get("document") or replied.get("document")
    said = _about(
        Event.REPLY,
        update,
        message,
        message["from"],
        text=text,
        replied_to=replied["message_id"] if replied.get("from", {}).get("id") == bot_id else None,
        edited_after=message["edit_date"] - message["date"] if "edited_message" in update else None,
        document=Document(file["file_id"], file.get("file_size", 0), file.get("file_name", "")) if file else None,
    )
    if command := _COMMAND.fullmatch(text):
        name, addressee, arguments = command.groups()
        if (addressee or bot_username).lower() != bot_username.lower():
            return None
        is_addressed = said.is_private or bool(addressee)
        return replace(said, event=Event.COMMAND, route=name.lower(), text=arguments.strip(), is_addressed=is_addressed)
    return said if (said.replied_to or said.is_private) and (text or file) else None
