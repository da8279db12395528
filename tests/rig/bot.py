"""The real bot as a process of its own, talking HTTP to the stand-in for Telegram."""

import asyncio
import os
import pickle
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar, cast

from bot.app import Touchline
from bot.clock import Clock
from bot.delivery.pacing import UNPACED, Rates
from bot.practice.standin import Chat, Message, Person, StandIn
from bot.settings import Settings
from bot.tasks import wait_for_event
from bot.worker.process import WorkerProcess
from bot.worker.sharing import Worker
from db import outbox
from db.conversation import updates
from domain.text import Refusal

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
TOUCHLINE = ("-m", "bot", "run")
NO_FEEDS = dict.fromkeys(("OPENFOOTBALL_URL", "OPENLIGADB_URL", "FOOTBALL_DATA_TOKEN", "EXTRA_FEEDS"), "")


@contextmanager
def scratch_database() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/touchline.db"


@asynccontextmanager
async def bot_process(
    telegram: StandIn, database_url: str, program: Sequence[str] = TOUCHLINE, **variables: str
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Enters once the bot is taking updates. It runs in an empty folder, so no `.env` or real feed reaches it."""
    own = {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url, "DATABASE_URL": database_url}
    quiet = NO_FEEDS | dict.fromkeys(("WEBHOOK_URL", "PORT", "ALLOWED_CHATS"), "")
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **quiet, **own, **variables}
    sign = "setWebhook" if variables.get("WEBHOOK_URL") else "deleteWebhook"
    seen = telegram.counts[sign]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w+") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable, *program, cwd=folder, env=environment, stderr=log
        )
        try:
            await telegram.until(lambda: telegram.counts[sign] > seen, timeout=60)
            yield process
        except Exception as error:
            error.add_note(f"The bot's log ends:\n{Path(log.name).read_text()[-3000:]}")
            raise
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()


class WorkerThread(WorkerProcess):
    """Spares each test the start of a process. Work and its outcome are pickled, as they are for the real one."""

    async def run(self, work: Callable[[], T]) -> T:
        def copied(value: Any) -> Any:
            return pickle.loads(pickle.dumps(value))

        try:
            return cast(T, copied(await asyncio.to_thread(copied(work))))
        except Refusal as refusal:
            raise copied(refusal) from None


def in_process(
    telegram: StandIn, database_url: str, clock: Clock, rates: Rates = UNPACED, **variables: object
) -> Touchline:
    """The same bot inside this process, for when the clock must be moved. No `.env` or real feed reaches it."""
    own = {"telegram_bot_token": telegram.token, "telegram_api_url": telegram.url, "database_url": database_url}
    quiet = {name.lower(): value for name, value in NO_FEEDS.items()}
    settings = Settings.model_construct(None, **(own | quiet | variables))
    return Touchline(settings, clock, rates, Worker(WorkerThread()))


async def settle(telegram: StandIn, app: Touchline) -> None:
    """Wait until the bot has handled every update and has nothing left to post."""
    committed = asyncio.Event()

    def listen(_signals: object) -> None:
        committed.set()

    app.store.listeners.append(listen)
    try:
        async with asyncio.timeout(60):
            await telegram.until(lambda: not telegram.unconfirmed, timeout=None)
            committed.clear()
            while await app.store.read(lambda tx: updates.parked(tx) or outbox.waiting_chats(tx)):
                await wait_for_event(committed, 0.05)  # another process's commit gives no sign
    finally:
        app.store.listeners.remove(listen)


def new_group(telegram: StandIn, members: int) -> Chat:
    """A group that the bot is already in. Its first member is the admin."""
    people = [telegram.person(f"Member {number}") for number in range(1, members + 1)]
    chat = telegram.group("Friends", members=people, admins=people[:1])
    chat.bot_status = "member"
    return chat


async def response(telegram: StandIn, chat: Chat, person: Person, text: str, containing: str = "") -> Message:
    """Say something, and wait for the bot's first new message that holds `containing`."""
    since = len(chat.messages)
    chat.say(person, text)
    return await posted(telegram, chat, containing, since)


async def posted(telegram: StandIn, chat: Chat, containing: str, since: int = 0, timeout: float = 90) -> Message:
    def found() -> list[Message]:
        return [m for m in chat.messages[since:] if m.from_bot and containing in m.text]

    try:
        return (await telegram.until(found, timeout))[0]
    except TimeoutError as error:
        error.add_note(f"No {containing!r} among {[message.text[:100] for message in chat.messages[-10:]]}")
        raise


def vote_buttons(card: Message) -> list[str]:
    """The data of every vote button, row by row: home, even, away."""
    return [key.data or "" for row in card.buttons if len(row) == 4 for key in row[1:]]


async def milliseconds(action: Callable[[], Awaitable[object]], times: int, pause: float = 0) -> float:
    """The median. A chat's posts are paced, so pause between actions that are answered with a message."""
    taken = []
    for _ in range(times):
        await asyncio.sleep(pause)
        start = perf_counter()
        await action()
        taken.append(1000 * (perf_counter() - start))
    return statistics.median(taken)
