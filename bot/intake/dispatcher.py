"""Handles updates side by side, each member's in order. One that waits for a file or the worker steps aside."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count, takewhile
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from telegram import Bot
from telegram.error import TelegramError

from bot.api.connection import retried
from bot.clock import Clock
from bot.crashes import CrashGuard, SetAside, apologise
from bot.intake.fetcher import Fetcher
from bot.intake.flood import FloodGuard
from bot.intake.turns import Turn, Turns
from bot.monitoring.metrics import Metrics
from bot.tasks import Tasks
from bot.worker.sharing import Worker
from db.conversation import subjects, updates
from db.group import groups
from db.outbox import Address
from db.store import Store, StoreUnavailable, Tx
from domain.text import Text
from handlers.conversation.incoming import Event, Incoming, Json, read
from handlers.conversation.lookups import Lookup, Needed
from handlers.conversation.request import Popup
from handlers.conversation.router import Router
from handlers.views.translator import Translator, spoken

log = logging.getLogger(__name__)

_POPUP_TRIES = 4
_RECORD_PAUSES = (0.005, 0.02, 0.1, 0.4, 1.0)
"""For a reply that has overtaken the record of the message that it answers."""
_TRIES_BEFORE_APOLOGY = 2
_BACKLOG_AFTER = timedelta(seconds=10)
"""A game's messages that are this old go in order: a vote must not overtake the /move that it was typed after."""
_FOLLOWS_FOR_SECONDS = 2


class Dispatcher:
    def __init__(
        self, bot: Bot, store: Store, router: Router, worker: Worker, guard: CrashGuard, clock: Clock, metrics: Metrics
    ) -> None:
        self._bot = bot
        self._store = store
        self._router = router
        self._clock = clock
        self._metrics = metrics
        self._fetcher = Fetcher(bot, store, worker, clock)
        self._guard = guard
        self._floods = FloodGuard()
        self._turns: dict[int, Turns] = {}
        self._slow_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._old_messages: dict[asyncio.Future[None], int] = {}
        """The commit and the chat of each that waits, oldest first."""
        self._setting_off = asyncio.Lock()
        self.tasks = Tasks()
        self.submitted = 0

    def submit(self, update: Json) -> asyncio.Future[None]:
        """The future is done once the update's effect is committed: only then may Telegram forget it."""
        self.submitted += 1
        incoming = self._admit(update)
        if incoming is None:
            skipped: asyncio.Future[None] = asyncio.Future()
            skipped.set_result(None)
            return skipped
        if incoming.user_id not in self._turns:
            self._turns[incoming.user_id] = Turns()
            self.tasks.start(self._serve(incoming.user_id))
        turn = self._turns[incoming.user_id].add(incoming)
        if incoming.stamp.arrived_at - incoming.stamp.at > _BACKLOG_AFTER:
            self._old_messages[turn.committed] = incoming.chat_id
            turn.committed.add_done_callback(self._old_messages.pop)
        return turn.committed

    def in_hand(self) -> dict[asyncio.Future[None], int]:
        """The commit and the chat of each update that waits, and has not stepped aside."""
        return {turn.committed: turn.incoming.chat_id for turns in self._turns.values() for turn in turns}

    def _admit(self, update: Json) -> Incoming | None:
        try:
            incoming = read(update, self._bot.id, self._bot.username, self._clock.now())
        except (KeyError, TypeError, AttributeError, ValueError, OverflowError) as error:
            log.warning("Update %s has an unknown shape (%r), and was skipped", update.get("update_id"), error)
            return None
        if incoming is None or incoming.event not in (Event.COMMAND, Event.REPLY):
            return incoming
        is_waiting = incoming.user_id in self._turns or incoming.user_id in self._slow_turns
        return self._floods.admit(incoming) if is_waiting else incoming

    async def _serve(self, user_id: int) -> None:
        while turn := self._turns[user_id].take():
            if turn.committed in self._old_messages:
                await self._follow(turn, [turn.incoming.chat_id])
                with suppress(StoreUnavailable):
                    linked = await self._store.read(partial(groups.linked_chats, chat_id=turn.incoming.chat_id))
                    await self._follow(turn, linked)
            try:
                await self._handle(turn, may_be_slow=False)
            except Needed as needed:
                self.tasks.start(self._handle_slowly(turn, needed.with_traceback(None)))
        del self._turns[user_id]

    async def _follow(self, turn: Turn, chat_ids: Collection[int]) -> None:
        """Wait for the old message that came before it in each of these chats."""
        earlier = takewhile(lambda each: each[0] is not turn.committed, self._old_messages.items())
        if last := {chat_id: committed for committed, chat_id in earlier if chat_id in chat_ids}:
            await asyncio.wait(last.values(), timeout=_FOLLOWS_FOR_SECONDS)

    async def _handle_slowly(self, turn: Turn, needed: Needed[Any]) -> None:
        """One at a time for each member, whose votes meanwhile do not wait."""
        async with self._slow_turns.setdefault(turn.incoming.user_id, asyncio.Lock()):
            turn.found[needed.key] = await self._fetcher.fetch(needed, turn.incoming.chat_id)
            await self._handle(turn, may_be_slow=True)

    async def _handle(self, turn: Turn, *, may_be_slow: bool) -> None:
        while True:
            try:
                popup = await self._commit(turn)
            except Needed as needed:
                if not (may_be_slow or isinstance(needed, Lookup)):
                    raise
                turn.found[needed.key] = await self._fetcher.fetch(needed, turn.incoming.chat_id)
                continue
            except Exception:
                log.exception("Update %s could not be handled, and was skipped", turn.incoming.update_id)
                popup = Popup()
            turn.found.clear()
            turn.committed.set_result(None)
            self.tasks.start(self._respond(turn, popup))
            return

    async def _respond(self, turn: Turn, popup: Popup) -> None:
        is_seen = False
        if turn.incoming.tap_id:
            is_seen = await self._answer(turn.incoming.tap_id, popup)
            self._metrics.tap_latency.observe(monotonic() - turn.received)
        if popup.if_unseen and not is_seen:
            await self._store.write(popup.if_unseen)
        for earlier in turn.overtaken:  # one by one, so that they crowd out nobody's pop-up
            await self._answer(earlier.tap_id or "", popup)

    async def _commit(self, turn: Turn) -> Popup:
        def handle(tx: Tx) -> Popup | None:
            replied_to = incoming.replied_to
            if replied_to and pauses and subjects.may_be_on_its_way(tx, incoming.chat_id, replied_to):
                return None
            for earlier in turn.overtaken:  # or, if Telegram repeated one, it would undo what came after it
                updates.claim(tx, earlier.update_id)
            return self._router.handle(tx, incoming, turn.found)

        incoming = turn.incoming
        outages, pauses = count(1), list(_RECORD_PAUSES)
        while True:
            try:
                if popup := await self._write(incoming, handle):
                    return popup
                await asyncio.sleep(pauses.pop(0))
            except StoreUnavailable as error:
                failures = next(outages)
                if failures == _TRIES_BEFORE_APOLOGY:
                    log.error("The database is unavailable (%s); update %d waits for it", error, incoming.update_id)
                    await self._apologise(turn)
                await asyncio.sleep(min(0.05 * failures**2, 2))

    async def _write(self, incoming: Incoming, handle: Callable[[Tx], Popup | None]) -> Popup | None:
        if incoming.event is Event.TAP and incoming.route in self._router.routes.quick_taps:
            return await self._store.write(handle)  # a vote's work is small and fixed, so it is never a suspect
        try:
            return await self._guard.run(f"update {incoming.update_id}", partial(self._store.write, handle))
        except SetAside:
            log.error("Update %d has brought the process down twice, and was set aside", incoming.update_id)
            await self._store.write(partial(_set_aside, incoming=incoming))
            return Popup()

    async def _apologise(self, turn: Turn) -> None:
        if (incoming := turn.incoming).tap_id:
            tr = Translator(spoken(incoming.language_code), None, self._clock.now())
            words = tr.plain(
                "I cannot store anything just now, and will keep trying. Check My forecast in a few minutes."
            )
            turn.incoming = replace(incoming, tap_id=None)  # a tap can be answered only once
            await self._answer(incoming.tap_id, Popup(words, alert=True))

    async def _answer(self, tap_id: str, popup: Popup) -> bool:
        """False if Telegram did not take the pop-up."""
        async with self._setting_off:  # one to a turn of the loop, or the next poll would wait behind a hundred
            await asyncio.sleep(0)
        call = partial(self._bot.answer_callback_query, tap_id, popup.text or None, popup.alert or None, popup.url)
        try:
            return await retried(call, _POPUP_TRIES)
        except TelegramError:  # too old, as after an outage
            return False


def _set_aside(tx: Tx, incoming: Incoming) -> None:
    if updates.claim(tx, incoming.update_id):
        address = Address(incoming.chat_id, thread_id=incoming.thread_id, reply_to=incoming.message_id or None)
        words = Text("I stopped twice while working on this, so I have set it aside. Nothing was changed.")
        apologise(tx, address, words, spoken(incoming.language_code))
