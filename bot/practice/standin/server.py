"""The stand-in itself: its HTTP server, and the faults that a test can script."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import formatdate
from typing import Self

from aiohttp import web

from bot.practice.standin.methods import METHODS
from bot.practice.standin.state import Telegram
from bot.practice.standin.wire import ApiError, Json, on_loopback, read_parameters

UPLOAD_BYTES = 50 * 1024 * 1024


@dataclass
class Fault:
    method: str
    chat_id: int | None
    error: ApiError
    times: int
    hang: float
    after_effect: bool


class StandIn(Telegram):
    """Telegram for one bot, at `url` while the `async with` block lasts.

    `latency` is the seconds of a round trip. Without `history`, calls, refusals and old updates are not kept.
    """

    def __init__(
        self,
        token: str = "123:abc",
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        enforce_rates: bool = False,
        latency: float = 0.0,
        history: bool = True,
    ) -> None:
        super().__init__(now, enforce_rates, history)
        self.token = token
        self.latency = latency
        self.url = ""
        self.calls: list[tuple[float, str, Json]] = []  # by the monotonic clock
        self.refusals: list[tuple[str, int, str]] = []
        self.counts: Counter[str] = Counter()  # calls by method, with or without history
        self._serving = AsyncExitStack()
        self._history = history
        self._faults: list[Fault] = []

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=UPLOAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/files/{file_id}", self._download)
        self.url = await self._serving.enter_async_context(on_loopback(app))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.updates.end_poll()
        await self.updates.route()
        await self._serving.aclose()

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
        if method == "getMe":  # the one reply whose time anything reads
            response.headers["Date"] = formatdate(self.now().timestamp(), usegmt=True)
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
