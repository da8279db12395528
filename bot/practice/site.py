"""Serves the practice page on loopback, takes its members' actions and streams the chat back to it."""

import contextlib
import json
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from bot.practice.room import Room
from bot.practice.standin import Message
from domain.text import Refusal

PAGE = Path(__file__).parent / "page"
# Stated here because Windows takes these from its registry, where .js is often text/plain.
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
REQUEST_BYTES = 30 * 1024 * 1024  # a 20 MB file, in Base64
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Said(BaseModel):
    member: str
    private: bool = False
    text: str
    reply_to: int | None = None
    document: tuple[str, Base64Bytes] | None = None


class Tapped(BaseModel):
    member: str
    private: bool = False
    message: int
    data: str


class Moved(BaseModel):
    hours: int | None = Field(default=None, gt=0, le=24)
    next: bool = False


@contextlib.asynccontextmanager
async def serve(room: Room, port: int) -> AsyncIterator[str]:
    """Serve the page on `port`, or on a free one if that is busy, and give its address."""
    site = Site(room)
    app = web.Application(middlewares=[_only_this_page, _refusals], client_max_size=REQUEST_BYTES)
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/events", site.events)
    app.router.add_get("/files/{file_id}", site.file)
    app.router.add_post("/say", site.say)
    app.router.add_post("/tap", site.tap)
    app.router.add_post("/clock", site.clock)
    app.router.add_get("/{name:[a-z.]*}", _asset)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


class Site:
    def __init__(self, room: Room) -> None:
        self._room = room

    async def events(self, request: web.Request) -> web.StreamResponse:
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        telegram = self._room.telegram
        shown: dict[Message, int] = {}
        seen = -1

        def is_stale() -> bool:
            return telegram.changes != seen

        with contextlib.suppress(ConnectionError):  # the page was closed
            while await telegram.until(is_stale, timeout=None):
                seen = telegram.changes
                await stream.write(f"data: {json.dumps(await self._room.view(shown))}\n\n".encode())
        return stream

    async def file(self, request: web.Request) -> web.Response:
        file = self._room.telegram.files.get(request.match_info["file_id"])
        if not file:
            raise web.HTTPNotFound
        # Never a type that a browser would run, whatever a member attached.
        kind = "image/png" if file[0].endswith(".png") else "application/octet-stream"
        return web.Response(body=file[1], content_type=kind)

    async def say(self, request: web.Request) -> web.Response:
        said = Said.model_validate_json(await request.read())
        hint = self._room.say(said.member, said.private, said.text, said.reply_to, said.document)
        return web.json_response({"hint": hint})

    async def tap(self, request: web.Request) -> web.Response:
        tapped = Tapped.model_validate_json(await request.read())
        popup = await self._room.tap(tapped.member, tapped.private, tapped.message, tapped.data)
        return web.json_response(popup._asdict())

    async def clock(self, request: web.Request) -> web.Response:
        moved = Moved.model_validate_json(await request.read())
        await self._room.move_clock(moved.hours, to_next=moved.next)
        return web.json_response({})


async def _asset(request: web.Request) -> web.Response:
    path = PAGE / (request.match_info["name"] or "index.html")
    if not path.is_file():
        raise web.HTTPNotFound
    return web.Response(body=path.read_bytes(), content_type=CONTENT_TYPES[path.suffix], charset="utf-8")


@web.middleware
async def _only_this_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site can neither post here (Origin) nor point its own name at this port (Host)."""
    own = f"http://{request.host}"
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The practice chat answers only its own page, on 127.0.0.1.")
    return await handler(request)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (Refusal, ValidationError) as refusal:
        raise web.HTTPBadRequest(text=str(refusal)) from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
