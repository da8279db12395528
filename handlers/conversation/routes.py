"""What a topic answers to. Each handler module ends with its ROUTES, and handlers.topics joins them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from db.notices import Notice
from db.tables import About
from domain import limits
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.rendering import Renderer
from handlers.conversation.request import Request

TextHandler = Callable[[Request, str], None]
ButtonHandler = Callable[..., None]
"""Takes the request, then the button's values as its annotations ask: see handlers.conversation.buttons."""


@dataclass(frozen=True, slots=True)
class Command:
    run: TextHandler
    summary: Text | None
    """Its line in /help and in the menu. None keeps it out of both."""
    everyday: bool = False
    """Whether a group's command menu shows it."""
    in_private: bool = False
    longest: int | None = limits.COMMAND
    """More characters than this are refused unread. None for one that takes a whole message of lines."""
    takes_edits: bool = False
    answers_edits: bool = False
    """For one that takes no edits: whether someone who has just tried is told so."""


@dataclass(frozen=True)
class Routes:
    commands: Mapping[str, Command] = field(default_factory=dict)
    taps: Mapping[str, ButtonHandler] = field(default_factory=dict)
    """By the first part of a button's data."""
    quick_taps: Mapping[str, ButtonHandler] = field(default_factory=dict)
    """The same without the chat's group, which takes as long to load as a vote does to store."""
    links: Mapping[str, ButtonHandler] = field(default_factory=dict)
    """By the first part of what a t.me link passes to /start in private."""
    replies: Mapping[About, TextHandler] = field(default_factory=dict)
    """For words with no command, by the message that they reply to, or that they are an edit of."""
    events: Mapping[Event, Callable[[Request], None]] = field(default_factory=dict)
    posts: Mapping[type[Notice], Renderer] = field(default_factory=dict)

    @classmethod
    def join(cls, *topics: Self) -> Self:
        joined: dict[str, dict[Any, Any]] = {kind.name: {} for kind in fields(cls)}
        for kind, table in joined.items():
            for topic in topics:
                if clashes := table.keys() & getattr(topic, kind).keys():
                    raise ValueError(f"Two topics claim {clashes} among the {kind}")
                table.update(getattr(topic, kind))
        return cls(**joined)

    def summaries(self, which: Callable[[Command], bool] = bool) -> dict[str, Text]:
        return {name: each.summary for name, each in self.commands.items() if each.summary and which(each)}
