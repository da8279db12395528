"""Second opinions on what the bot sends: the Bot API's specification, and Telegram's own HTML parser."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.practice.standin.markup import read_text
from bot.practice.standin.wire import ApiError, Json

_PLAIN: dict[str, type | tuple[type, ...]] = {
    "String": str,
    "Integer": int,
    "Float": (int, float),
    "Boolean": bool,
    "InputFile": tuple,
}


class Specification:
    """Reads api.json, as PaulSonOfLars/telegram-bot-api-spec makes it from Telegram's documentation."""

    def __init__(self, path: Path) -> None:
        document = json.loads(path.read_bytes())
        self._shapes: Json = document["methods"] | document["types"]

    def faults(self, kind: str, value: Any) -> Iterator[str]:
        """Where a value departs from a type, or a call's parameters from its method."""
        if kind.startswith("Array of "):
            if not isinstance(value, list):
                yield f"{value!r:.40} is no {kind}"
                return
            for item in value:
                yield from self.faults(kind.removeprefix("Array of "), item)
        elif not isinstance(value, _PLAIN.get(kind, dict)):
            yield f"{value!r:.40} is no {kind}"
        elif kind not in _PLAIN:
            shape = self._shapes[kind]
            yield from self._any_of(shape["subtypes"], value) if "subtypes" in shape else self._fields(shape, value)

    def _fields(self, shape: Json, value: Any) -> Iterator[str]:
        fields = {field["name"]: field for field in shape.get("fields", ())}
        media = str(value.get("media"))  # which may name a part of the upload
        unknown = (name for name in value.keys() - fields.keys() if f"attach://{name}" not in media)
        yield from (f"{shape['name']} has no {name}" for name in unknown)
        for name, field in fields.items():
            if name in value:
                yield from self._any_of(field["types"], value[name])
            elif field["required"]:
                yield f"{shape['name']} needs {name}"

    def _any_of(self, kinds: list[str], value: Any) -> list[str]:
        return min((list(self.faults(kind, value)) for kind in kinds), key=len)


def parser_faults(params: Json) -> Iterator[str]:
    """Where TDLib refuses a call's HTML, or reads it otherwise than the stand-in. It needs no network."""
    import tdjson  # type: ignore[import-not-found]

    if params.get("parse_mode") != "HTML":
        return
    source = params.get("text", params.get("caption", "")).strip()
    try:
        text, _, entities = read_text(source, "HTML", caption="caption" in params)
    except ApiError:
        return  # the stand-in has refused it already
    tdjson.td_execute(b'{"@type": "setLogVerbosityLevel", "new_verbosity_level": 0}')
    query = {"@type": "parseTextEntities", "text": source, "parse_mode": {"@type": "textParseModeHTML"}}
    parsed = json.loads(tdjson.td_execute(json.dumps(query).encode()))
    spans = [
        sorted((each["offset"], each["length"]) for each in side) for side in (entities, parsed.get("entities", ()))
    ]
    if parsed.get("text") != text or spans[0] != spans[1]:
        yield f"TDLib reads {source!r} as {parsed}"
