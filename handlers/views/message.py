"""A message as views hand it over, and the layout that keeps it inside Telegram's limits."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from markupsafe import Markup, escape

from db.conversation.subjects import Subject
from db.tables import About, Match
from handlers.views import direction

T = TypeVar("T")

TEXT_LIMIT = 4096
CAPTION_LIMIT = 1024
POPUP_LIMIT = 200
_ENTITY_LIMIT = 90  # of 100: Telegram adds its own for commands and mentions
MENTION_LIMIT = 5
"""Telegram notifies only the first five in a message."""
_UNFOLDED_ROWS = 12
_TAG = re.compile(r"<[^>]+>")


class Button(NamedTuple):
    text: str
    data: str
    """`route:value:value`, at most 64 bytes."""


Keyboard = Sequence[Sequence[Button]]


@dataclass(frozen=True, slots=True)
class Message:
    text: Markup
    keyboard: Keyboard = ()
    wants_reply: bool = False
    """Opens the asker's reply box: in privacy mode the bot hears only replies to itself."""
    chart: Callable[[], bytes] | None = None
    """Drawn when it is sent, on the chart thread. The text is its caption."""
    file: tuple[str, bytes] | None = None
    if_file_barred: "Message | None" = None
    """Said instead in a group that bars files; the file then goes to the asker in private."""
    is_silent: bool = False
    menu: Sequence[tuple[str, str]] | None = None
    """Commands and their summaries. They become the chat's own menu, and nothing is posted."""
    subject: Subject | None = None
    """What a reply to it is about."""


def about(kind: About, matches: Iterable[Match], messages: Iterable[Message], ref: int = 0) -> list[Message]:
    subject = Subject(kind, [match.id for match in matches], ref)
    return [replace(message, subject=subject) for message in messages]


def button(text: str, route: str, *values: object) -> Button:
    return Button(direction.without_needless_mark(text), ":".join(map(str, (route, *values))))


def rows_of(width: int, items: Sequence[T]) -> list[Sequence[T]]:
    return [items[start : start + width] for start in range(0, len(items), width)]


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def lines(*parts: str | None) -> Markup:
    """Plain strings are escaped, and None is left out."""
    return Markup("\n").join(direction.one_way([escape(part) for part in parts if part is not None]))


def width(text: str) -> int:
    """The length that Telegram counts: UTF-16 units, without markup."""
    plain = html.unescape(_TAG.sub("", text)) if isinstance(text, Markup) else text
    return len(plain.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def folded(rows: Sequence[str]) -> list[str]:
    """A long list with all but its top tucked into quotes that open on a tap."""
    if len(rows) <= _UNFOLDED_ROWS + 3:
        return list(rows)
    return [*rows[:_UNFOLDED_ROWS], *quoted(rows[_UNFOLDED_ROWS:])]


def quoted(rows: Sequence[str]) -> list[str]:
    return list(map(Markup("<blockquote expandable>{}</blockquote>").format, _packed(rows, TEXT_LIMIT // 2)))


def pack(blocks: Iterable[str | None], keyboard: Keyboard = ()) -> list[Message]:
    """As few messages as hold every block, each on its own line. The keyboard goes under the last."""
    *first, last = _packed((block for block in blocks if block is not None), TEXT_LIMIT)
    return [*map(Message, first), Message(last, keyboard)]


def _packed(blocks: Iterable[str], limit: int) -> list[Markup]:
    pages: list[list[Markup]] = [[]]
    used = entities = mentions = 0
    for block in direction.one_way(list(map(escape, blocks))):
        size, tags, named = width(block) + 1, block.count("</"), block.count('<a href="tg://user')
        if pages[-1] and (used + size > limit or entities + tags > _ENTITY_LIMIT or mentions + named > MENTION_LIMIT):
            pages.append([])
            used = entities = mentions = 0
        pages[-1].append(block)
        used, entities, mentions = used + size, entities + tags, mentions + named
    return [lines(*page) for page in pages if any(page)]
