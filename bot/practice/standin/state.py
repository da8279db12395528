"""What Telegram holds for one bot: people, chats, files, and the updates and taps that wait."""

import asyncio
import itertools
import math
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from bot.practice.standin.chat import SUPERGROUP_IDS, Chat
from bot.practice.standin.objects import BOT, File, Message, Person, Popup
from bot.practice.standin.rates import RateLimits
from bot.practice.standin.updates import Updates
from bot.practice.standin.wire import ApiError, Json

T = TypeVar("T")

TAP_SECONDS = 150
PERSON_IDS = 5_000_000_000  # past 32 bits, as real ones are


class Telegram:
    def __init__(self, now: Callable[[], datetime], enforce_rates: bool, history: bool) -> None:
        self.now = now
        self.changes = 0
        self.down = False  # while set, every call loses its connection and no webhook is called
        self.webhook_targets: list[str] = []  # called in turn instead of the webhook's URL
        self.webhook_set_at = -math.inf
        self.webhook_error = ""  # what getWebhookInfo reports
        self.commands: dict[tuple[str, str], dict[str, str]] = {}  # by scope and language
        self.people = {BOT.id: BOT}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.queries: dict[str, tuple[float, asyncio.Future[Popup]]] = {}  # unanswered taps, with deadlines
        self.updates = Updates(self.changed, self._webhook_addresses, history)
        self.next_id: Callable[[], int] = itertools.count(1).__next__
        self._rates = RateLimits() if enforce_rates else None
        self.change = asyncio.Event()  # set for an instant

    # What a test or the practice page does

    def person(
        self,
        first_name: str,
        last_name: str | None = None,
        username: str | None = None,
        language_code: str = "en",
    ) -> Person:
        person = Person(PERSON_IDS + self.next_id(), first_name, last_name, username, language_code)
        self.people[person.id] = person
        self.chats[person.id] = Chat(self, person.id, first_name, [person])
        return person

    def group(
        self,
        title: str,
        members: Sequence[Person] = (),
        admins: Sequence[Person] = (),
        forum: bool = False,
        supergroup: bool = True,
    ) -> Chat:
        chat_id = (SUPERGROUP_IDS if supergroup else 0) - self.next_id()
        self.chats[chat_id] = Chat(self, chat_id, title, members, admins, forum)
        return self.chats[chat_id]

    def private(self, person: Person) -> Chat:
        return self.chats[person.id]

    @property
    def unconfirmed(self) -> int:
        return self.updates.unconfirmed

    def repeat(self, update_id: int | None = None) -> None:
        """Deliver the last update again, or an earlier one (see `updates.last_id`)."""
        self.updates.repeat(update_id)

    def expire_taps(self) -> None:
        """Make every unanswered tap too old to answer."""
        self.queries.clear()

    async def until(self, predicate: Callable[[], T], timeout: float | None = 5) -> T:
        """Wait for `predicate` to give a true value, and return it. It is asked after every change."""
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await self.change.wait()
        return value

    # What chats and methods use

    def changed(self) -> None:
        self.changes += 1
        self.change.set()
        self.change.clear()

    def chat_of(self, params: Json) -> Chat:
        chat = self.chats.get(params.get("chat_id", 0))
        if not chat:
            raise ApiError(400, "chat not found")
        if chat.id != params["chat_id"]:
            raise ApiError(400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        chat.admit_bot()
        return chat

    def open_query(self) -> tuple[str, asyncio.Future[Popup]]:
        query_id = str(self.next_id())
        popup: asyncio.Future[Popup] = asyncio.get_running_loop().create_future()
        self.queries[query_id] = (time.monotonic() + TAP_SECONDS, popup)
        return query_id, popup

    def keep_file(self, message: Message) -> None:
        if file := message.document or (message.photo and ("photo.png", message.photo)):
            message.file_id = f"file{self.next_id()}"
            self.files[message.file_id] = file

    def spend(self, chat_id: int) -> None:
        if self._rates:
            self._rates.spend(chat_id, time.monotonic())

    def _webhook_addresses(self) -> list[str]:
        return [] if self.down else self.webhook_targets or [self.updates.webhook_url]
