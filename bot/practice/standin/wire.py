"""What travels over HTTP: a call's parameters in, and Telegram's refusals out."""

import json
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web

Json = dict[str, Any]

# A form carries these as JSON inside a string.
ENCODED = frozenset(
    {"chat_id", "user_id", "message_id", "message_thread_id", "reply_to_message_id", "cache_time"}
    | {"offset", "limit", "timeout", "max_connections", "allowed_updates", "drop_pending_updates"}
    | {"reply_markup", "reply_parameters", "link_preview_options", "commands", "scope", "media"}
    | {"show_alert", "allow_sending_without_reply", "disable_notification"}
)
OBJECTS = {
    "reply_parameters": "reply parameters",
    "reply_markup": "reply markup",
    "link_preview_options": "link preview options",
}
PREFIXES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    409: "Conflict",
    429: "Too Many Requests",
    500: "Internal Server Error",
    502: "Bad Gateway",
}


class ApiError(Exception):
    def __init__(self, code: int, reason: str = "", **parameters: int) -> None:
        prefix = PREFIXES.get(code, "")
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
    for name, words in OBJECTS.items():
        if not isinstance(params.get(name, {}), dict):
            raise ApiError(400, f"object expected as {words}")
    return params


def units(text: str) -> int:
    """The length of `text` as Telegram counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
