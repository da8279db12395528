"""One member's updates, waiting to be handled in order."""

import asyncio
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from handlers.conversation.incoming import Incoming


@dataclass(slots=True)
class Turn:
    incoming: Incoming
    committed: asyncio.Future[None] = field(default_factory=asyncio.Future)
    received: float = field(default_factory=monotonic)
    overtaken: list[Incoming] = field(default_factory=list)
    """Earlier taps on the same button, which share this one's commit and pop-up."""
    found: dict[Hashable, Any] = field(default_factory=dict)
    """The answers to what its handler has needed so far."""


class Turns:
    """A tap sets a value, so of several that wait on one button only the last needs doing: drumming costs little."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, Turn] = {}
        self._taken: Turn | None = None

    def __iter__(self) -> Iterator[Turn]:
        return filter(None, (self._taken, *self._waiting.values()))

    def add(self, incoming: Incoming) -> Turn:
        second = incoming.stamp.at.replace(microsecond=0)  # a tap after kick-off must not stand in for one before it
        button = (incoming.chat_id, incoming.message_id, incoming.route, incoming.text, second)
        turn = self._waiting.get(button)
        # An older id is Telegram repeating itself, and must not overtake anything.
        if not incoming.tap_id or (turn and turn.incoming.update_id >= incoming.update_id):
            self._waiting[object()] = turn = Turn(incoming)
            return turn
        if turn:
            turn.overtaken.append(turn.incoming)
            turn.incoming = incoming
        self._waiting[button] = turn = self._waiting.pop(button, None) or Turn(incoming)
        return turn

    def take(self) -> Turn | None:
        self._taken = self._waiting.pop(next(iter(self._waiting), None), None)
        return self._taken
