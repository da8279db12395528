"""Which chat is served next."""

import asyncio
from time import monotonic

from bot.delivery.pacing import ChatBudget, Rates
from bot.tasks import wait_for_event
from db.notices import Priority
from db.store.transaction import Signals

_RUSH_SECONDS = 0.25
"""In a rush of taps only one card is redrawn in this time, since each costs as much as a dozen votes."""


class ChatQueue:
    """Chats with posts waiting: the most urgent first, skipping any that is being served or has no budget."""

    def __init__(self, rates: Rates) -> None:
        self._rates = rates
        self._waiting: dict[Priority, dict[int, None]] = {priority: {} for priority in Priority}
        self._serving: set[int] = set()
        self._budgets: dict[int, ChatBudget] = {}
        self._changed = asyncio.Event()
        self._rush_at = self._refreshed_at = 0.0

    def add_committed(self, signals: Signals) -> None:
        self.add(signals.posts)
        if signals.is_rush:
            self._rush_at = monotonic()

    def add(self, urgencies: dict[int, int]) -> None:
        for chat_id, priority in urgencies.items():
            self._waiting[Priority(priority)][chat_id] = None
            self._changed.set()

    async def take(self) -> int:
        """The chat is not handed out again until it is released."""
        while True:
            soonest = None
            for priority, chats in self._waiting.items():
                rest = min(self._rush_at, self._refreshed_at) + _RUSH_SECONDS - monotonic()
                if priority is Priority.REFRESH and rest > 0:
                    soonest = min(rest, soonest or rest)
                    continue
                for chat_id in chats:
                    if chat_id in self._serving:
                        continue
                    wait = self.budget(chat_id).wait(priority)
                    if wait <= 0:
                        if priority is Priority.REFRESH:
                            self._refreshed_at = monotonic()
                        return self._hand_out(chat_id)
                    soonest = min(wait, soonest or wait)
            await wait_for_event(self._changed, soonest)

    def release(self, chat_id: int) -> None:
        self._serving.discard(chat_id)
        self._changed.set()

    def budget(self, chat_id: int) -> ChatBudget:
        if chat_id not in self._budgets:
            self._budgets[chat_id] = ChatBudget(self._rates, is_group=chat_id < 0)
        return self._budgets[chat_id]

    def forget_quiet_chats(self) -> None:
        self._budgets = {c: b for c, b in self._budgets.items() if c in self._serving or not b.is_forgettable()}

    def _hand_out(self, chat_id: int) -> int:
        for chats in self._waiting.values():
            chats.pop(chat_id, None)
        self._serving.add(chat_id)
        return chat_id
