"""Telegram's rules for a message's text, HTML and keyboard."""

import html
import re

from bot.practice.standin.objects import BOT, Button
from bot.practice.standin.wire import ApiError, Json, units

TEXT_UNITS = 4096
CAPTION_UNITS = 1024
ENTITIES = 100
BUTTONS = 100
BUTTONS_IN_A_ROW = 8
CALLBACK_BYTES = 64

ENTITY_TYPES = {"b": "bold", "i": "italic", "a": "text_link", "blockquote": "blockquote", "tg-time": "date_time"}
"""Those that the practice page draws. Telegram knows a few more."""
ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
TAG = re.compile(rf"<(?P<end>/?)(?P<name>[^\s<>]*)(?P<attributes>(?:{ATTRIBUTE.pattern})*)\s*(?P<closed>>?)")
ESCAPE = re.compile(r"&(?:lt|gt|amp|quot|#\d+|#x[\da-fA-F]+);")  # Telegram knows no other names
TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
COMMAND = re.compile(r"(?<!\S)/[A-Za-z0-9_]{1,64}(?:@\w+)?")
START_LINK = re.compile(rf"(?:https://)?t\.me/{BOT.username}\?start=[A-Za-z0-9_-]{{1,64}}")


def read_text(source: str, parse_mode: str | None, *, caption: bool) -> tuple[str, str, list[Json]]:
    """The plain text, the HTML and the entities of what a bot sent."""
    source = source.strip()
    if not parse_mode:
        source = html.escape(source, quote=False)
    elif parse_mode.upper() != "HTML":
        raise ApiError(400, "unsupported parse_mode")
    text, entities = _parse_html(source)
    if not caption and not text.strip():
        raise ApiError(400, "message text is empty")
    if units(text) > (CAPTION_UNITS if caption else TEXT_UNITS):
        raise ApiError(400, "message caption is too long" if caption else "message is too long")
    if len(entities) > ENTITIES:
        raise ApiError(400, "ENTITIES_TOO_LONG")
    return text, source, entities


def command_entities(text: str) -> list[Json]:
    return [
        {"type": "bot_command", "offset": units(text[: found.start()]), "length": units(found[0])}
        for found in COMMAND.finditer(text)
    ]


def _parse_html(source: str) -> tuple[str, list[Json]]:
    text, position, length = "", 0, 0
    entities: list[Json] = []
    unclosed: list[tuple[str, Json]] = []
    for tag in TAG.finditer(source):
        piece = _unescape(source[position : tag.start()])
        text, position, length = text + piece, tag.end(), length + units(piece)
        name = tag["name"].lower()
        if tag["end"] and tag["closed"]:
            if not unclosed:
                raise _unparsable("Unexpected end tag", tag)
            opened, entity = unclosed.pop()
            if name not in ("", opened):
                raise _unparsable("Unmatched end tag", tag, f', expected "</{opened}>", found "</{name}>"')
            entity["length"] = length - entity["offset"]
        elif name not in ENTITY_TYPES:
            raise _unparsable(f'Unsupported start tag "{name}"', tag)
        elif not tag["closed"]:
            raise _unparsable("Unclosed start tag", tag)
        else:
            entities.append(_entity(name, tag) | {"offset": length})
            unclosed.append((name, entities[-1]))
    if unclosed:
        reason = f'Can\'t find end tag corresponding to start tag "{unclosed[-1][0]}"'
        raise ApiError(400, f"can't parse entities: {reason}")
    return text + _unescape(source[position:]), [entity for entity in entities if entity["length"]]


def _entity(name: str, tag: re.Match[str]) -> Json:
    attributes = {key: _unescape("".join(value)) for key, *value in ATTRIBUTE.findall(tag["attributes"])}
    entity: Json = {"type": ENTITY_TYPES[name]}
    if name == "a":
        entity["url"] = attributes.get("href", "")
    elif name == "blockquote" and "expandable" in attributes:
        entity["type"] = "expandable_blockquote"
    elif name == "tg-time":
        unix, layout = attributes.get("unix", ""), attributes.get("format", "")
        if not unix.isdecimal() or not TIME_FORMAT.fullmatch(layout):
            raise _unparsable("Invalid date or date format", tag)
        entity |= {"unix_time": int(unix), "date_time_format": layout}
    return entity


def _unescape(source: str) -> str:
    return ESCAPE.sub(lambda found: html.unescape(found[0]), source)


def _unparsable(reason: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return ApiError(400, f"can't parse entities: {reason} at byte offset {offset}{detail}")


def read_buttons(markup: Json) -> list[list[Button]]:
    rows = [[_button(fields) for fields in row] for row in markup.get("inline_keyboard", ()) if row]
    if sum(map(len, rows)) > BUTTONS or any(len(row) > BUTTONS_IN_A_ROW for row in rows):
        raise ApiError(400, "reply markup is too long")
    return rows


def _button(fields: Json) -> Button:
    """The bot's buttons all carry data, so no other kind is known here."""
    button = Button(fields.get("text", ""), fields.get("callback_data", ""))
    if not button.text:
        raise ApiError(400, 'can\'t parse inline keyboard button: Field "text" must be non-empty')
    if not button.data:
        raise ApiError(400, "text buttons are unallowed in the inline keyboard")
    if len(button.data.encode()) > CALLBACK_BYTES:
        raise ApiError(400, "BUTTON_DATA_INVALID")
    return button
