"""A feed on loopback, for tests and benchmarks."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from bot.practice.standin.wire import on_loopback

Reply = object
"""A Response as it is, a status code, or else something to send as JSON."""


@dataclass
class FeedServer:
    answer: Callable[[str], Reply]
    """Given the path."""
    url: str = ""
    requests: list[tuple[str, str | None]] = field(default_factory=list)
    """Path and token."""

    async def handle(self, request: web.Request) -> web.Response:
        self.requests.append((request.path, request.headers.get("X-Auth-Token")))
        reply = self.answer(request.path)
        if isinstance(reply, web.Response):
            return reply
        return web.Response(status=reply) if isinstance(reply, int) else web.Response(text=json.dumps(reply))


@asynccontextmanager
async def feed_server(answer: Callable[[str], Reply]) -> AsyncIterator[FeedServer]:
    server, app = FeedServer(answer), web.Application()
    app.router.add_get("/{path:.*}", server.handle)
    async with on_loopback(app) as server.url:
        yield server
