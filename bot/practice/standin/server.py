"""The stand-in itself: its HTTP server, its people and chats, and the faults that a test can script."""

import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self, TypeVar

from aiohttp import web

from bot.practice.standin.chat import SUPERGROUP_IDS, Chat
from bot.practice.standin.methods import METHODS
from bot.practice.standin.objects import BOT, File, Message, Person, Popup
from bot.practice.standin.rates import RateLimits
from bot.practice.standin.updates import Updates
from bot.practice.standin.wire import ApiError, Json, read_parameters

T = TypeVar("T")

UPLOAD_BYTES = 50 * 1024 * 1024
TAP_SECONDS = 150
PERSON_IDS = 5_000_000_000  # past 32 bits, as real ones are


@dataclass
class Fault:
    method: str
    chat_id: int | None
    error: ApiError
    times: int
    hang: float
    after_effect: bool


class StandIn:
    """Telegram for one bot, at `url` while the `async with` block lasts.

    `latency` is the seconds of a round trip. Without `history`, calls, refusals and old updates are not kept.
    """

    def __init__(
        self,
        token: str = "123:abc",
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        port: int = 0,
        enforce_rates: bool = False,
        latency: float = 0.0,
        history: bool = True,
    ) -> None:
        self.token = token
        self.now = now
        self.latency = latency
        self.url = ""
        self.down = False  # while set, every call loses its connection and no webhook is called
        self.changes = 0
        self.webhook_targets: list[str] = []  # called in turn instead of the webhook's URL
        self.calls: list[tuple[float, str, Json]] = []  # by the monotonic clock
        self.refusals: list[tuple[str, int, str]] = []
        self.counts: Counter[str] = Counter()  # calls by method, with or without history
        self.commands: dict[tuple[str, str], dict[str, str]] = {}  # by scope and language
        self.descriptions: dict[tuple[str, str], str] = {}  # by field and language
        self.people = {BOT.id: BOT}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.queries: dict[str, tuple[float, asyncio.Future[Popup]]] = {}  # unanswered taps, with deadlines
        self.updates = Updates(self.changed, self._webhook_addresses, history)
        self.next_id = itertools.count(1).__next__
        self._port = port
        self._history = history
        self._rates = RateLimits() if enforce_rates else None
        self._faults: list[Fault] = []
        self._change = asyncio.Event()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=UPLOAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/files/{file_id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.updates.end_poll()
        await self.updates.route()
        await self._runner.cleanup()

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

    def fail(
        self,
        method: str,
        code: int = 502,
        description: str = "",
        times: int = 1,
        chat_id: int | None = None,
        retry_after: int | None = None,
        hang: float = 0.0,
        after_effect: bool = False,
    ) -> None:
        """Fail the next calls of `method`, `hang` seconds late; with `after_effect`, having obeyed them."""
        error = ApiError.too_many_requests(retry_after or 1) if code == 429 else ApiError(code, description)
        self._faults.append(Fault(method, chat_id, error, times, hang, after_effect))

    async def until(self, predicate: Callable[[], T], timeout: float | None = 5) -> T:
        """Wait for `predicate` to give a true value, and return it. It is asked after every change."""
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await self._change.wait()
        return value

    # What chats and methods use

    def changed(self) -> None:
        self.changes += 1
        self._change.set()
        self._change.clear()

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

    # HTTP

    async def _serve(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        if self.down:
            return _hang_up(request)
        try:
            response = web.json_response({"ok": True, "result": await self._call(method, request)})
        except ApiError as error:
            if self._history:
                self.refusals.append((method, error.code, error.description))
            response = web.json_response(error.as_json(), status=error.code)
        self.changed()
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        return _hang_up(request) if self.down else response

    async def _call(self, method: str, request: web.Request) -> object:
        if request.match_info["token"] != self.token:
            raise ApiError(401)
        if method not in METHODS:
            raise ApiError(404)
        params = await read_parameters(request)
        self.counts[method] += 1
        if self._history:
            self.calls.append((time.monotonic(), method, params))
        fault = self._take_fault(method, params)
        if not fault:
            return await self._obey(method, params)
        if fault.after_effect:
            await self._obey(method, params)
        self.changed()
        await asyncio.sleep(fault.hang)
        raise fault.error.with_traceback(None)

    async def _obey(self, method: str, params: Json) -> object:
        result = METHODS[method](self, params)
        return await result if asyncio.iscoroutine(result) else result

    def _take_fault(self, method: str, params: Json) -> Fault | None:
        for fault in self._faults:
            if fault.times and fault.method == method and fault.chat_id in (None, params.get("chat_id")):
                fault.times -= 1
                return fault
        return None

    async def _download(self, request: web.Request) -> web.Response:
        file = self.files.get(request.match_info["file_id"])
        if self.down:
            return _hang_up(request)
        if not file or request.match_info["token"] != self.token:
            return web.json_response(ApiError(404).as_json(), status=404)
        return web.Response(body=file[1])


def _hang_up(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response(status=502)
