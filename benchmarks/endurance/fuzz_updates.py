"""Seeded nonsense through the running bot: commands, replies, edits, taps, uploads and misshapen updates.

A fault is a logged error, a call that Telegram refuses, a command with no answer, or an update past a limit.
"""

import asyncio
import io
import logging
import zipfile
from collections.abc import Callable
from datetime import timedelta
from logging.handlers import BufferingHandler
from math import inf
from os import getpid
from random import Random
from time import perf_counter

from openpyxl import Workbook

from benchmarks.rig.nonsense import DOCUMENTS, FILES, SEEDS, VALUES, repetitions, spliced, variants
from benchmarks.speed.memory import megabytes
from bot.app import Touchline
from bot.clock import Clock
from bot.practice.standin import Chat, Message, Person, StandIn
from tests.rig.bot import in_process, new_group, scratch_database, settle

UPDATES = 2_000
MOST_SECONDS = 5
"""From an update to the last post that it causes, which may include starting the worker process."""
MOST_MEGABYTES = 600
"""The bot, its worker and the stand-in together."""
_SENSIBLE = (
    "/forecast Schalke 04 v Chelsea, in 2h",
    "/forecast Ajax v PSV (two legs), in 5h",
    "/vote 50 30 20",
    "/result 2-1",
    "/factor Form 2",
    "/move in 3h",
    "/matches",
    "/table",
)
_NEEDS_NO_ANSWER = ("factor", "start")  # the card shows the one, and the other comes with a join that is greeted


def faults(seed: int, updates: int = UPDATES) -> int:
    with scratch_database() as database_url:
        return asyncio.run(_run(database_url, Random(seed), updates))


async def _run(database_url: str, random: Random, updates: int) -> int:
    clock, errors = Clock(), BufferingHandler(capacity=10**6)
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    found, slowest, largest = 0, 0.0, 0.0
    async with StandIn(now=clock.now) as telegram, in_process(telegram, database_url, clock) as app:
        crowd = _Crowd(telegram, app, random)
        for number in range(updates):
            if number % 25 == 0:
                clock.move(timedelta(hours=random.choice((0.1, 1, 3, 30))))
                await app.catch_up()
                await settle(telegram, app)
            start, (what, is_answered) = perf_counter(), crowd.act()
            await settle(telegram, app)
            seconds, memory = perf_counter() - start, megabytes(getpid())
            slowest, largest = max(slowest, seconds), max(largest, memory)
            wrong = [errors.format(record) for record in errors.buffer]
            wrong += [str(each) for each in telegram.refusals if not ("not modified" in each[2] or "query" in each[2])]
            wrong += [] if is_answered() else ["no answer"]
            wrong += [f"{seconds:.1f} s, {memory:.0f} MB"] if seconds > MOST_SECONDS or memory > MOST_MEGABYTES else []
            if wrong:
                found += 1
                print(f"update {number}, {what[:200]!a}: {wrong[0]}", flush=True)
            for seen in errors.buffer, telegram.refusals, telegram.calls:
                seen.clear()
    logging.getLogger().removeHandler(errors)
    print(f"{updates:,} updates: {found} faults; slowest {slowest:.2f} s, at most {largest:.0f} MB")
    return found


Act = tuple[str, Callable[[], bool]]
"""What was done, and whether it has had the answer that it is owed."""


class _Crowd:
    def __init__(self, telegram: StandIn, app: Touchline, random: Random) -> None:
        self._telegram = telegram
        self._random = random
        self._routes = app.router.routes
        self._groups = [new_group(telegram, 3) for _ in range(2)]
        self._long = list(repetitions())
        for chat in self._groups:
            chat.members[-1].first_name = self._words()[:64] or "?"
            chat.say(chat.members[0], "/settings timezone Europe/Berlin")

    def act(self) -> Act:
        random = self._random
        group = random.choice(self._groups)
        person = random.choice(group.members)
        chat = self._telegram.private(person) if random.random() < 0.2 else group
        weights = {self._command: 8, self._reply: 3, self._edit: 1, self._tap: 8, self._upload: 1, self._misshape: 1}
        [act] = random.choices(list(weights), list(weights.values()))
        return (act if self._recent(chat) else self._command)(chat, person)

    def _command(self, chat: Chat, person: Person) -> Act:
        random, name = self._random, self._random.choice(list(self._routes.commands))
        link = "_".join([random.choice(list(self._routes.links)), *self._numbers()])
        arguments = link if name == "start" else random.choice(("", self._words(), self._words()))
        text = random.choice(_SENSIBLE) if random.random() < 0.4 else f"/{name} {arguments}"[:4096]
        said = chat.say(person, text, random.choice([None, None, *self._recent(chat)[-1:]]))
        return text, lambda: chat.messages[-1] is not said or text[1:].startswith(_NEEDS_NO_ANSWER)

    def _reply(self, chat: Chat, person: Person) -> Act:
        to, text = self._random.choice(self._recent(chat)), self._words()
        chat.say(person, text, to, anonymous=chat.id < 0 and self._random.random() < 0.1)
        return f"{text[:100]} in reply to {to.text}", lambda: True

    def _edit(self, chat: Chat, person: Person) -> Act:
        message = self._random.choice([message for message in chat.messages if not message.from_bot][-10:])
        chat.edit(message, next(spliced(self._random, (message.text,), 1))[:4096])
        return f"edit to {message.text}", lambda: True

    def _tap(self, chat: Chat, person: Person) -> Act:
        random, recent = self._random, self._recent(chat)
        message = random.choice([message for message in recent if message.buttons][-3:] or recent)
        shown = [key.data for row in message.buttons for key in row if key.data]
        route = random.choice([*self._routes.taps, *self._routes.quick_taps])
        data = random.choice(shown) if shown and random.random() < 0.7 else ":".join([route, *self._numbers()])[:64]
        chat.tap(person, message, data)
        return f"tap on {data}", lambda: True

    def _upload(self, chat: Chat, person: Person) -> Act:
        random = self._random
        text = next(spliced(random, FILES + DOCUMENTS, 1))
        encoded = text.encode(random.choice(("utf-8", "utf-16", "cp1252")), errors="replace")
        content = random.choice((encoded, encoded * 300, encoded[::-1], _workbook(random)))
        file = chat.say(person, "", document=(random.choice(("a.csv", "a.xlsx", "a.ics", "a")), content))
        said = chat.say(chat.members[0], "/import", file)
        return f"upload of {content[:150]!r}", lambda: chat.messages[-1] is not said

    def _misshape(self, chat: Chat, person: Person) -> Act:
        message = Message(person, "/vote 50 30 20", id=10**6, origin=chat.as_json(), reply_to=self._recent(chat)[-1])
        message.date = int(self._telegram.now().timestamp())
        tap = {"id": "0", "from": person.as_json(), "data": "v:1:1", "message": message.as_json(with_reply=False)}
        edited = message.as_json() | {"edit_date": message.date}
        shapes = {"message": message.as_json(), "edited_message": edited, "callback_query": tap}
        kind = self._random.choice(list(shapes))
        content = self._random.choice([each for each in variants(shapes[kind]) if isinstance(each, dict)])
        self._telegram.updates.add(kind, content)
        return (
            f"{kind} with { ({key: value for key, value in content.items() if value != shapes[kind][key]}) }",
            lambda: True,
        )

    def _words(self) -> str:
        random = self._random
        text = random.choice(self._long) if random.random() < 0.1 else next(spliced(random, SEEDS, 1))
        return text.encode(errors="ignore").decode().replace("\0", "")  # Telegram passes on neither kind

    def _numbers(self) -> list[str]:
        choices = (*range(-3, 12), 2**31, 2**63, -(2**63), inf, *VALUES[:6])
        return [str(self._random.choice(choices)) for _ in range(self._random.randint(0, 4))]

    @staticmethod
    def _recent(chat: Chat) -> list[Message]:
        return [message for message in chat.messages[-20:] if message.from_bot]


def _workbook(random: Random) -> bytes:
    """A sound archive, with one of its parts damaged."""
    book, sound, damaged = Workbook(), io.BytesIO(), io.BytesIO()
    for line in FILES[0].splitlines():
        book.worksheets[0].append(line.split(","))
    book.save(sound)
    with zipfile.ZipFile(sound) as source, zipfile.ZipFile(damaged, "w", zipfile.ZIP_DEFLATED) as target:
        chosen = random.choice(source.namelist())
        for name in source.namelist():
            part = source.read(name).decode()
            target.writestr(
                name, (next(spliced(random, (part,), 1)) if name == chosen else part).encode(errors="replace")
            )
    return damaged.getvalue()
