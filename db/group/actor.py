"""Who is asking."""

from collections.abc import Callable
from dataclasses import dataclass

from db.stamp import Stamp

ANONYMOUS_ADMIN = 1087968824


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    name: str
    username: str | None
    is_person: bool
    """False for an anonymous admin or a channel, which can give commands but never play."""
    admins: Callable[[], frozenset[int]]
    """The group's admins. Finding out takes a call to Telegram, so rules ask only when it matters."""
    stamp: Stamp

    def is_admin(self) -> bool:
        return self.counts_as_admin(self.user_id)

    def counts_as_admin(self, user_id: int) -> bool:
        return user_id == ANONYMOUS_ADMIN or user_id in self.admins()
