"""Sets aside an update or a post that has brought the process down twice."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from time import monotonic
from typing import TypeVar

from markupsafe import escape

from db import outbox
from db.conversation import attempts
from db.group import groups
from db.store import Store, Tx
from domain.text import Text
from handlers.conversation.rendering import Say
from handlers.views.message import Message
from handlers.views.translator import Translator

T = TypeVar("T")

MOST_CRASHES = 3
"""One that it was merely present at, and two in a turn of its own."""
CALM_AFTER_SECONDS = 5
"""A process that dies younger may be dying of something else, and all its work is slow while it warms up."""


class SetAside(Exception):
    pass


class CrashGuard:
    """Whatever was in hand at a crash becomes a suspect, though most of it is innocent.

    So suspects take turns, and each answers only for a crash during its own few milliseconds of work.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._process = secrets.token_hex(8)
        self._suspects_turn = asyncio.Lock()
        self._calm_at = monotonic() + CALM_AFTER_SECONDS

    async def run(
        self, subject: str, work: Callable[[], Awaitable[T]], step_aside: Callable[[], None] | None = None
    ) -> T:
        """`work` must not wait for Telegram or for the worker process."""
        crashes = await self._store.write(lambda tx: attempts.begin(tx, subject, self._process))
        if crashes >= MOST_CRASHES:
            raise SetAside
        if not crashes:
            return await work()
        if crashes == MOST_CRASHES - 1 and monotonic() < self._calm_at:
            if step_aside:
                step_aside()
            await asyncio.sleep(self._calm_at - monotonic())
        async with self._suspects_turn:
            try:
                await self._store.write(lambda tx: attempts.assign(tx, subject, self._process))
                return await work()
            finally:
                await self._store.write(lambda tx: attempts.assign(tx, subject, None))


def apologise(tx: Tx, address: outbox.Address, words: Text, language: str = "en") -> None:
    """`language` is for a chat that is no group's."""
    group = groups.find(tx, address.chat_id)
    tr = Translator(group.language if group else language, None, tx.now)
    outbox.post_all(tx, [(replace(address, replaces=None), Say.of(Message(escape(tr.show(words)))))])
