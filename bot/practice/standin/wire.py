"""HTTP on loopback: a call's parameters in, and Telegram's refusals out."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web

Json = dict[str, Any]

# A form carries these as JSON inside a string.
ENCODED = frozenset(
    {"chat_id", "user_id", "message_id", "message_thread_id"}
    | {"offset", "limit", "timeout", "max_connections", "allowed_updates", "drop_pending_updates"}
    | {"reply_markup", "reply_parameters", "link_preview_options", "commands", "scope", "media"}
    | {"show_alert", "disable_notification"}
)
OBJECTS = ("reply_parameters", "reply_markup", "link_preview_options")


class ApiError(Exception):
    def __init__(self, code: int, reason: str = "", **parameters: int) -> None:
        prefix = HTTPStatus(code).phrase
        self.code = code
        self.description = reason if reason.startswith(prefix) else f"{prefix}: {reason}".removesuffix(": ")
        self.parameters = parameters
        super().__init__(self.description)

    @classmethod
    def too_many_requests(cls, seconds: int) -> "ApiError":
        return cls(429, f"retry after {seconds}", retry_after=seconds)

    def as_json(self) -> Json:
        body = {"ok": False, "error_code": self.code, "description": self.description}
        return body | {"parameters": self.parameters} if self.parameters else body


async def read_parameters(request: web.Request) -> Json:
    """The same values from a query, a form, multipart or JSON. An upload becomes (name, bytes)."""
    params: Json = dict(request.query)
    try:
        if request.content_type == "application/json":
            params.update(json.loads(await request.read() or b"{}"))
        elif request.content_type == "multipart/form-data":
            for name, value in (await request.post()).items():
                if isinstance(value, web.FileField):
                    with value.file as upload:
                        params[name] = (value.filename, upload.read())
                else:
                    params[name] = value
        else:
            params.update(parse_qsl(await request.text(), keep_blank_values=True, errors="strict"))
        for name in ENCODED.intersection(params):
            if isinstance(params[name], str):
                params[name] = json.loads(params[name])
    except (ValueError, TypeError) as error:
        raise ApiError(400, f"can't parse the parameters: {error}") from None
    for name in OBJECTS:
        if not isinstance(params.get(name, {}), dict):
            raise ApiError(400, f"object expected as {name.replace('_', ' ')}")
    return params


def units(text: str) -> int:
    """The length of `text` as Telegram counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@asynccontextmanager
async def on_loopback(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Serve on `port`, or on a free one if that is busy, and give the address."""
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        except OSError:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
