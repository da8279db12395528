"""Serves the practice page, takes its members' actions and streams the chat back to it."""

import contextlib
import json
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError

from bot.practice.room import Room, Said, Tapped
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


class Moved(BaseModel):
    hours: int | None = Field(default=None, gt=0, le=24)
    next: bool = False


def site(room: Room) -> web.Application:
    async def events(request: web.Request) -> web.StreamResponse:
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        with contextlib.suppress(ConnectionError):  # the page was closed
            async for view in room.views():
                await stream.write(f"data: {json.dumps(view)}\n\n".encode())
        return stream

    async def file(request: web.Request) -> web.Response:
        if not (kept := room.telegram.files.get(request.match_info["file_id"])):
            raise web.HTTPNotFound
        # Never a type that a browser would run, whatever a member attached.
        kind = "image/png" if kept[0].endswith(".png") else "application/octet-stream"
        return web.Response(body=kept[1], content_type=kind)

    async def say(request: web.Request) -> web.Response:
        return web.json_response({"hint": room.say(Said.model_validate_json(await request.read()))})

    async def tap(request: web.Request) -> web.Response:
        return web.json_response((await room.tap(Tapped.model_validate_json(await request.read())))._asdict())

    async def clock(request: web.Request) -> web.Response:
        moved = Moved.model_validate_json(await request.read())
        await room.timeline.move(moved.hours, to_next=moved.next)
        room.telegram.changed()
        return web.json_response({})

    app = web.Application(middlewares=[_only_this_page], client_max_size=REQUEST_BYTES)
    app.on_response_prepare.append(_add_headers)
    app.add_routes([web.post("/say", say), web.post("/tap", tap), web.post("/clock", clock)])
    app.add_routes([web.get("/events", events), web.get("/files/{file_id}", file), web.get("/{name:[a-z.]*}", _asset)])
    return app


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
    try:
        return await handler(request)
    except (Refusal, ValidationError) as refusal:
        raise web.HTTPBadRequest(text=str(refusal)) from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
