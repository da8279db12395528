"""A running bot, a stand-in for Telegram and a group of friends, for tests that hold whole conversations."""

import asyncio
import csv
import io
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import astuple
from datetime import UTC, datetime, timedelta

from bot.clock import Clock
from bot.delivery.pacing import TELEGRAM, UNPACED, Rates
from bot.practice.standin import StandIn
from tests.rig.bot import in_process, settle

NOW = datetime(2027, 3, 10, 15, 0, tzinfo=UTC)  # a Wednesday
COLUMNS = {"home": 1, "even": 2, "away": 3}


class World:
    """Telegram, the clock and the bot. `start` and `stop` may be called again, as a host would."""

    def __init__(self, telegram, clock, database_url):
        self.telegram = telegram
        self.clock = clock
        self.database_url = database_url
        self.app = None
        self.variables = {}
        self.times_faster = 1
        self._running = AsyncExitStack()

    def another_process(self, rates=UNPACED, **variables):
        return in_process(self.telegram, self.database_url, self.clock, rates, **(self.variables | variables))

    async def start(self, **options):
        self.app = await self._running.enter_async_context(self.another_process(**options))

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **options):
        await self.stop()
        await self.start(**options)

    async def pace(self, times_faster=20):
        """From now on the bot spaces its posts as it does for Telegram, in a time that runs so much faster."""
        self.times_faster = times_faster
        await self.restart(rates=Rates(*(seconds / times_faster for seconds in astuple(TELEGRAM))))

    async def settle(self):
        await settle(self.telegram, self.app)

    async def later(self, **time):
        self.clock.move(timedelta(**time))
        await self.app.catch_up()
        await self.settle()

    async def group(self, *names, title="Friends", zone="Europe/London", **options):
        """A group that has added the bot. Names may be people already made; the first is its admin."""
        people = [self.telegram.person(name) if isinstance(name, str) else name for name in names]
        room = Room(self, self.telegram.group(title, members=people, admins=people[:1], **options))
        room.chat.add_bot(by=people[0])
        await self.settle()
        if zone:
            await room.say(people[0], f"/settings timezone {zone}")
        return room

    def private(self, person):
        return Room(self, self.telegram.private(person))


class Room:
    """One chat. Each action waits for the bot to finish with it."""

    def __init__(self, world, chat):
        self.world = world
        self.chat = chat
        self.people = chat.members

    @property
    def posts(self):
        return [message for message in self.chat.messages if message.from_bot]

    def last(self, containing=""):
        return next(message for message in reversed(self.posts) if containing in message.text)

    def count(self, containing):
        return sum(containing in message.text for message in self.posts)

    async def say(self, person, text, **options):
        """What the bot posted in response."""
        before = len(self.posts)
        self.chat.say(person, text, **options)
        await self.world.settle()
        return self.posts[before:]

    async def talk(self, *lines, apart=0.3):
        """Each `(person, text)` in turn, with nobody waiting for the bot. The bot's replies to each."""
        said = []
        for person, text in lines:
            said.append(self.chat.say(person, text))
            await asyncio.sleep(apart / self.world.times_faster)
        await self.world.settle()
        return [[post for post in self.posts if post.reply_to is message] for message in said]

    async def ask(self, person, text, **options):
        """The text of the bot's one reply."""
        [reply] = await self.say(person, text, **options)
        return reply.text

    async def confirm(self, person, text, **options):
        """Say it, and tap the first button if that brings a question. What the bot posted."""
        before = len(self.posts)
        for question in await self.say(person, text, **options):
            if question.buttons and question.buttons[-1][-1].text == "Cancel":
                await self.tap(person, question, question.buttons[0][0].data)
        return self.posts[before:]

    async def tap(self, person, message, data):
        popup = await asyncio.wait_for(self.chat.tap(person, message, data), 20)
        await self.world.settle()
        return popup

    async def press(self, person, message, label):
        """Tap the first button whose text holds `label`, and return the pop-up."""
        return await self.tap(person, message, button(message, label).data)

    async def match(self, typed="Real Madrid v Chelsea, in 2h", by=None, factors=None, **options):
        """The card of a new match."""
        posted = await self.say(by or self.people[0], f"/forecast {typed}", **options)
        card = next(message for message in posted if message.text.startswith("⚽"))
        if factors:
            await self.say(by or self.people[0], f"/factor {factors}", reply_to=card)
        return card

    async def vote(self, person, card, side, factor="Gut feeling"):
        """The pop-up's text."""
        return (await self.tap(person, card, vote_button(card, side, factor).data)).text

    async def play(self, typed, forecasts, result):
        """A whole match from `{person: "50 30 20"}`; the scoring message."""
        card = await self.match(f"{typed}, in 2h")
        for person, numbers in forecasts.items():
            self.chat.say(person, f"/vote {numbers}", reply_to=card)
        await self.world.settle()
        await self.world.later(hours=4)
        return (await self.say(self.people[0], f"/result {result}", reply_to=card))[0]

    async def ballot(self, person, card):
        """Follow "Vote in private": the member's own chat, and the ballot in it."""
        link = (await self.press(person, card, "Vote in private")).url
        private = self.world.private(person)
        [ballot] = await private.say(person, f"/start {link.partition('=')[2]}")
        return private, ballot

    async def export(self, arguments=""):
        [message] = await self.say(self.people[0], f"/export {arguments}")
        return rows_in(message)


def button(message, label):
    return next(key for row in message.buttons for key in row if label in key.text)


def vote_button(card, side, factor="Gut feeling"):
    return next(row for row in card.buttons if row[0].text.startswith(factor))[COLUMNS[side]]


def rows_in(message):
    return list(csv.DictReader(io.StringIO(message.document[1].decode("utf-8-sig"))))


@asynccontextmanager
async def running_world(database_url, now=NOW, **standin_options):
    clock = Clock()
    clock.move(now - clock.now())
    async with StandIn(now=clock.now, **standin_options) as telegram:
        world = World(telegram, clock, database_url)
        try:
            await world.start()
            yield world
        finally:
            await world.stop()
