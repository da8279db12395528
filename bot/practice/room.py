"""The practice group: its made-up members, what they can do, and what the page shows of it."""

import asyncio
from collections.abc import AsyncIterator

from pydantic import Base64Bytes, BaseModel

from bot.app import Touchline
from bot.clock import Clock
from bot.practice.coach import Coach
from bot.practice.standin import Chat, Message, Person, Popup, StandIn
from bot.practice.standin.markup import COMMAND, TEXT_UNITS
from bot.practice.standin.wire import Json, units
from bot.practice.timeline import Timeline
from domain.text import Refusal

MEMBERS = ("Ava", "Dilan", "Mei")  # the first is the admin
POPUP_SECONDS = 10
UNHEARD = "In a group the bot hears only commands, and replies to its own messages."
NO_CAPTIONS = "In a group the bot is not shown captions, so yours went as a reply to the file. Do the same in Telegram."


class Seat(BaseModel):
    member: str
    private: bool = False


class Said(Seat):
    text: str
    reply_to: int | None = None
    document: tuple[str, Base64Bytes] | None = None


class Tapped(Seat):
    message: int
    data: str


class Room:
    def __init__(self, telegram: StandIn, clock: Clock, bot: Touchline) -> None:
        self.telegram = telegram
        self._clock = clock
        self._members = {name: telegram.person(name) for name in MEMBERS}
        admin, *others = self._members.values()
        self._group = telegram.group("Matchday friends", members=[admin, *others], admins=[admin])
        self._chats = {"group": self._group} | {name: telegram.private(p) for name, p in self._members.items()}
        self._coach = Coach(self._group, bot.router.routes.commands)
        self.timeline = Timeline(clock, bot, lambda: sum(len(chat.messages) for chat in self._chats.values()))
        self._group.add_bot(by=admin)

    def say(self, said: Said) -> str:
        """A hint, where Telegram would keep the message from the bot."""
        (person, chat), text, document = self._seat(said), said.text, said.document
        if not text.strip() and not document:
            raise Refusal("Type a message first.")
        if units(text) > TEXT_UNITS:
            raise Refusal("A Telegram message holds at most {most} characters.", most=TEXT_UNITS)
        replied = chat.find(said.reply_to)
        if document and COMMAND.match(text) and not (said.private or (replied and replied.from_bot)):
            chat.say(person, text, reply_to=chat.say(person, "", reply_to=replied, document=document))
            return NO_CAPTIONS
        return "" if chat.reaches_bot(chat.say(person, text, reply_to=replied, document=document)) else UNHEARD

    async def tap(self, tapped: Tapped) -> Popup:
        person, chat = self._seat(tapped)
        message = chat.find(tapped.message)
        if not message:
            raise Refusal("That message has been deleted.")
        try:
            popup = await asyncio.wait_for(chat.tap(person, message, tapped.data), POPUP_SECONDS)
        except TimeoutError:
            raise Refusal("The bot did not answer. The terminal may say why.") from None
        self._coach.notice(person, message, popup)
        self.telegram.changed()
        return popup

    async def views(self) -> AsyncIterator[Json]:
        """One at once, and another after each change."""
        shown: dict[Message, int] = {}
        while True:
            seen = self.telegram.changes
            yield await self._view(shown)
            if self.telegram.changes == seen:
                await self.telegram.change.wait()

    async def _view(self, shown: dict[Message, int]) -> Json:
        """All that the page draws. A message that is in `shown` and not edited since goes as its id alone."""
        kickoff = await self.timeline.next_kickoff()
        chats = {}
        for name, chat in self._chats.items():
            chats[name] = [{"id": m.id} if shown.get(m) == m.edits else _bubble(m) for m in chat.messages]
            shown.update((message, message.edits) for message in chat.messages)
        return {
            "title": self._group.title,
            "members": MEMBERS,
            "ids": {name: person.id for name, person in self._members.items()},
            "now": self._clock.now().timestamp(),
            "kickoff": kickoff and kickoff.timestamp(),
            "chats": chats,
            "menus": {"group": self._menu("default"), "private": self._menu("all_private_chats")},
            "coach": self._coach.advice(match_open=kickoff is not None),
        }

    def _seat(self, seat: Seat) -> tuple[Person, Chat]:
        if seat.member not in self._members:
            raise Refusal("This group has no member called {name}.", name=seat.member)
        return self._members[seat.member], self._chats[seat.member if seat.private else "group"]

    def _menu(self, scope: str) -> dict[str, str]:
        return self.telegram.commands.get((scope, ""), {})


def _bubble(message: Message) -> Json:
    quoted = message.reply_to
    return {
        "id": message.id,
        "sender": message.sender.first_name,
        "fromBot": message.from_bot,
        "date": message.date,
        "text": message.text,
        "entities": message.entities,
        "buttons": [[button._asdict() for button in row] for row in message.buttons],
        "forceReply": message.force_reply,
        "mentions": message.notified,
        "placeholder": message.placeholder,
        "file": message.file_id and f"files/{message.file_id}",
        "document": message.document and {"name": message.document[0], "size": len(message.document[1])},
        "replyTo": quoted and {"id": quoted.id, "sender": quoted.sender.first_name, "text": quoted.text},
    }
