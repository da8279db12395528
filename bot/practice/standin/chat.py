"""A group or a private chat: what its members can do, and which of that reaches the bot."""

import asyncio
import html
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Protocol

from bot.practice.standin.markup import COMMAND, command_entities
from bot.practice.standin.objects import ANONYMOUS_ADMIN, BOT, File, Message, Person, Popup
from bot.practice.standin.updates import Updates
from bot.practice.standin.wire import ApiError, Json

SUPERGROUP_IDS = -1_000_000_000_000


class Surroundings(Protocol):
    """What a chat needs from the rest of Telegram."""

    now: Callable[[], datetime]
    next_id: Callable[[], int]
    updates: Updates
    chats: dict[int, "Chat"]

    def changed(self) -> None: ...
    def open_query(self) -> tuple[str, asyncio.Future[Popup]]: ...
    def keep_file(self, message: Message) -> None: ...


class Chat:
    def __init__(
        self,
        telegram: Surroundings,
        chat_id: int,
        title: str,
        members: Sequence[Person],
        admins: Sequence[Person] = (),
        forum: bool = False,
    ) -> None:
        self.id = chat_id
        self.title = title
        self.members = list(members)
        self.admins = list(admins)
        self.forum = forum
        self.topics: set[int] = set()  # saying something in a thread opens it
        self.closed_topics: set[int | None] = set()  # None is General
        self.messages: list[Message] = []
        self.bot_status = "left"  # or "member" or "kicked"
        self.barred: set[str] = set()  # "text messages", "photos" and "documents" are rights of their own
        self._telegram = telegram
        self._by_id: dict[int, Message] = {}
        self._last_id = 0
        self._last_bot = BOT

    @property
    def type(self) -> str:
        return "private" if self.id > 0 else "supergroup" if self.id < SUPERGROUP_IDS else "group"

    def as_json(self) -> Json:
        body = {"id": self.id, "type": self.type, "first_name" if self.id > 0 else "title": self.title}
        return body | {"is_forum": True} if self.forum else body

    def say(
        self,
        person: Person,
        text: str,
        reply_to: Message | None = None,
        thread: int | None = None,
        anonymous: bool = False,
        document: File | None = None,
    ) -> Message:
        if self.type == "private":
            self.bot_status = "member"
        if thread:
            self.topics.add(thread)
        sender = ANONYMOUS_ADMIN if anonymous else person
        message = Message(sender, document=document, thread=thread, reply_to=reply_to)
        self._write(message, text)
        self.post(message)
        if self.reaches_bot(message):
            self._telegram.updates.add("message", message.as_json())
        return message

    def edit(self, message: Message, text: str) -> None:
        self._write(message, text)
        message.edits += 1
        if self.reaches_bot(message):
            self._telegram.updates.add("edited_message", message.as_json() | {"edit_date": self._date()})
        self._telegram.changed()

    def delete(self, message: Message) -> None:
        self.messages.remove(message)
        if self.find(message.id) is message:
            del self._by_id[message.id]
        self._telegram.changed()

    def tap(self, person: Person, message: Message, data: str) -> asyncio.Future[Popup]:
        """Tap a button. As in Telegram, `data` need not belong to one."""
        query_id, popup = self._telegram.open_query()
        query = {"id": query_id, "from": person.as_json(), "chat_instance": str(self.id), "data": data}
        self._telegram.updates.add("callback_query", query | {"message": message.as_json()})
        return popup

    def add_bot(self, by: Person, link: str | None = None) -> None:
        """`link` is what follows `?startgroup=`."""
        self.set_bot_status("member", by)
        self._announce(by, new_chat_members=[BOT.as_json()])
        if link is not None:
            self.say(by, f"/start@{BOT.username} {link}")

    def remove_bot(self, by: Person) -> None:
        """In private this is blocking it, until the person next writes."""
        self.set_bot_status("kicked", by)

    def join(self, person: Person) -> None:
        self.members.append(person)
        self._announce(person, new_chat_members=[person.as_json()])

    def leave(self, person: Person) -> None:
        self.members.remove(person)
        self.admins = [admin for admin in self.admins if admin is not person]
        self._announce(person, left_chat_member=person.as_json())

    def upgrade(self, reverse: bool = False, joins_first: bool = True) -> None:
        """Become a supergroup, which has a new id, numbers its messages afresh, and reports the bot as joining."""
        by, old = (self.admins or self.members)[0], self.as_json()
        self.id = SUPERGROUP_IDS - self._telegram.next_id()
        self._telegram.chats[self.id] = self
        self._by_id, self._last_id = {}, 0
        notices = [{"chat": old, "migrate_to_chat_id": self.id}, {"migrate_from_chat_id": old["id"]}]
        self.bot_status = "left"
        if joins_first:
            self.set_bot_status("member", by)
        for notice in reversed(notices) if reverse else notices:
            self._announce(by, **notice)
        if not joins_first:
            self.set_bot_status("member", by)

    def set_bot_status(self, status: str, by: Person) -> None:
        old, new = ({"user": BOT.as_json(), "status": s, "until_date": 0} for s in (self.bot_status, status))
        self.bot_status = status
        change = {"chat": self.as_json(), "from": by.as_json(), "date": self._date()}
        self._telegram.updates.add("my_chat_member", change | {"old_chat_member": old, "new_chat_member": new})

    def find(self, message_id: int | None) -> Message | None:
        return self._by_id.get(message_id or 0)

    def post(self, message: Message) -> None:
        if message.reply_to and self.find(message.reply_to.id) is not message.reply_to:
            message.reply_to = None  # deleted, or left behind by an upgrade
        if message.reply_to:
            message.thread = message.thread or message.reply_to.thread
        message.id, message.date, message.origin = self._next_id(), self._date(), self.as_json()
        if message.from_bot or _is_another_bot(message.sender):
            self._last_bot = message.sender
        self._telegram.keep_file(message)
        self._by_id[message.id] = message
        self.messages.append(message)
        self._telegram.changed()

    def admit_bot(self) -> None:
        """Refuse a bot that is not, or no longer, in this chat."""
        if self.bot_status == "member":
            return
        kicked = self.bot_status == "kicked"
        if self.type == "private":
            reason = "was blocked by the user" if kicked else "can't initiate conversation with a user"
        else:
            reason = f"{'was kicked from' if kicked else 'is not a member of'} the {self.type} chat"
        raise ApiError(403, f"bot {reason}")

    def reaches_bot(self, message: Message) -> bool:
        """Privacy mode: replies to the bot, its own commands, and bare ones unless another bot posted last.

        A caption is no command.
        """
        if self.bot_status != "member" or _is_another_bot(message.sender):
            return False
        if self.type == "private" or (message.reply_to and message.reply_to.from_bot):
            return True
        command = None if message.document else COMMAND.match(message.text)
        if command is None or (message.reply_to and _is_another_bot(message.reply_to.sender)):
            return False
        return (command[0].partition("@")[2].lower() or self._last_bot.username) == BOT.username

    def _announce(self, by: Person, **event: object) -> None:
        notice = {"message_id": self._next_id(), "date": self._date(), "chat": self.as_json()}
        self._telegram.updates.add("message", notice | {"from": by.as_json()} | event)

    @staticmethod
    def _write(message: Message, text: str) -> None:
        message.text = text.strip()
        message.html = html.escape(message.text, quote=False)
        message.entities = command_entities(message.text)

    def _next_id(self) -> int:
        self._last_id += 1
        while self._last_id in self.topics:  # a topic's id is that of the message that opened it
            self._last_id += 1
        return self._last_id

    def _date(self) -> int:
        return int(self._telegram.now().timestamp())


def _is_another_bot(sender: Person) -> bool:
    return sender.is_bot and sender not in (BOT, ANONYMOUS_ADMIN)
