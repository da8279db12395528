"""Keeps one member's stream of commands from holding up everyone behind it."""

from dataclasses import replace
from time import monotonic

from handlers.conversation.incoming import Event, Incoming

BURST = 120
SECONDS_EACH = 2
_MEMBERS_TRACKED = 10_000


class FloodGuard:
    """Counts only messages that arrive before the sender's last was handled. Taps are never refused."""

    def __init__(self) -> None:
        self._spent_until: dict[int, float] = {}
        self._warned: set[int] = set()

    def admit(self, incoming: Incoming) -> Incoming | None:
        """The first message too many turns into a warning, and the rest of that flood into nothing."""
        if len(self._spent_until) > _MEMBERS_TRACKED:
            self._spent_until, self._warned = {}, set()
        now, user_id = monotonic(), incoming.user_id
        spent = max(self._spent_until.get(user_id, now) - now, 0) / SECONDS_EACH + 1
        if spent < BURST / 2:
            self._warned.discard(user_id)
        if spent <= BURST:
            self._spent_until[user_id] = now + spent * SECONDS_EACH
            return incoming
        if user_id in self._warned:
            return None
        self._warned.add(user_id)
        return replace(incoming, event=Event.FLOOD)
