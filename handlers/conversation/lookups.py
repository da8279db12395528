"""What a handler cannot wait for: a fact that only Telegram has, a slow query, or heavy work.

A handler runs inside a transaction. So it raises what it needs: the transaction is rolled back, the answer is got,
and the handler runs again from the start with the answer at hand.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden

from db.store import Tx
from domain.heavy import Heavy

T = TypeVar("T")


@dataclass(eq=False)
class Needed(Exception, Generic[T]):
    key: Hashable


@dataclass(eq=False)
class Lookup(Needed[T]):
    """A quick question to Telegram. Other updates share its answer for a moment, so that a flood costs one call."""

    fetch: Callable[[Bot], Awaitable[T]]


class Download(Needed[bytes]):
    """A file that a member has sent. The key is its id."""


@dataclass(eq=False)
class HeavyWork(Needed[T]):
    """Work for the worker process."""

    work: Heavy[T]


@dataclass(eq=False)
class SlowRead(Needed[T]):
    """A query for a reader thread, since the writer would keep every other group waiting."""

    query: Callable[[Tx], T]


def admins(chat_id: int) -> Lookup[frozenset[int]]:
    async def fetch(bot: Bot) -> frozenset[int]:
        return frozenset(admin.user.id for admin in await bot.get_chat_administrators(chat_id))

    return Lookup(("admins", chat_id), fetch)


def pause(update_id: int, seconds: float) -> Lookup[None]:
    """For when Telegram's answer to another call is about to be stored."""
    return Lookup(("pause", update_id, seconds), lambda _bot: asyncio.sleep(seconds))


def membership(chat_id: int, user_id: int, *, only_for: int | None) -> Lookup[bool | None]:
    """None where Telegram will not say: it promises an answer only to a bot that is an admin.

    With `only_for`, an update's id, no earlier answer will do.
    """

    async def fetch(bot: Bot) -> bool | None:
        try:
            member = await bot.get_chat_member(chat_id, user_id)
        except Forbidden:  # the bot itself is out
            return False
        except BadRequest:
            return None
        return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)

    return Lookup(("membership", chat_id, user_id, only_for), fetch)
