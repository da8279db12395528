"""The delivery loop. A post leaves the outbox only once Telegram has it: a crash may repeat one, never lose one."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, RetryAfter, TelegramError

from bot.api.connection import pause_after
from bot.delivery import sending
from bot.delivery.pacing import Rates, SendSpacer
from bot.delivery.packer import Packer, Parcel
from bot.delivery.queue import ChatQueue
from bot.delivery.sending import Part, Posted
from bot.monitoring.metrics import Metrics
from bot.tasks import Tasks
from db import outbox
from db.group import groups
from db.notices import Priority
from db.records import supergroup
from db.store import Store, StoreUnavailable, Tx
from db.tables import Post

log = logging.getLogger(__name__)

_PREPARED_AT_ONCE = 4  # few, so that an urgent post never waits behind many that are ready to go
_LAST_SENDS_SECONDS = 3
FAILURES_BEFORE_STEPPING_BACK = 8  # about half a minute

Ending = Callable[[Tx], None]
"""What is written once a post has been dealt with."""


class Courier:
    def __init__(self, bot: Bot, store: Store, packer: Packer, rates: Rates, metrics: Metrics) -> None:
        self._bot = bot
        self._store = store
        self._packer = packer
        self._metrics = metrics
        self._queue = ChatQueue(rates)
        self._spacer = SendSpacer(rates)
        self._seats = asyncio.Semaphore(_PREPARED_AT_ONCE)
        self._aside: set[tuple[int, str]] = set()
        """The chats and kinds of the heavy posts in hand."""
        store.listeners.append(self._queue.add_committed)

    async def run(self) -> None:
        sends = Tasks()
        try:
            while True:
                await self._seats.acquire()
                try:
                    sends.start(self._serve(await self._queue.take()))
                except asyncio.CancelledError:
                    self._seats.release()
                    raise
        finally:
            await sends.stop(grace=_LAST_SENDS_SECONDS)

    async def sweep(self) -> None:
        """Find the posts that no signal told of: left by a crash, written by another process, or now due."""
        with suppress(StoreUnavailable):
            self._queue.add(await self._store.read(outbox.waiting_chats))
        self._queue.forget_quiet_chats()

    async def _serve(self, chat_id: int) -> None:
        """Send the chat's next post. The caller has taken a seat for it."""
        seat, turn = ExitStack(), ExitStack()  # closing one a second time does nothing
        seat.callback(self._seats.release)
        turn.callback(self._queue.release, chat_id)
        in_hand = [kind for chat, kind in self._aside if chat == chat_id]
        try:
            if (post := await self._store.read(lambda tx: outbox.next_post(tx, chat_id, in_hand))) is None:
                return
            is_allowed = self._queue.budget(chat_id).wait(Priority(post.priority)) <= 0
            if is_allowed and (parcel := await self._packer.pack(post, partial(self._step_aside, post, seat, turn))):
                await self._deliver(parcel, seat)
            else:
                self._queue.add({chat_id: post.priority})
        except StoreUnavailable:
            self._queue.budget(chat_id).pause(1)
        finally:
            seat.close()
            turn.close()

    def _step_aside(self, post: Post, seat: ExitStack, turn: ExitStack) -> None:
        """Let the chat's other posts pass a heavy one, until it has been worked out and uploaded."""
        seat.close()
        turn.close()
        self._aside.add((post.chat_id, post.kind))
        self._queue.add({post.chat_id: post.priority})
        turn.callback(self._queue.add, {post.chat_id: post.priority})
        turn.callback(self._aside.remove, (post.chat_id, post.kind))

    async def _deliver(self, parcel: Parcel, seat: ExitStack) -> None:
        chat_id = parcel.address.chat_id
        try:
            if ending := await self._send_parts(parcel, seat):
                await self._finish(chat_id, ending)
            else:
                self._queue.add({chat_id: parcel.priority})
        except Exception:  # left in the outbox, it would be sent again every second
            log.exception("A %s for chat %d failed, and was dropped", parcel.kind, chat_id)
            await self._finish(chat_id, parcel.remove)

    async def _send_parts(self, parcel: Parcel, seat: ExitStack) -> Ending | None:
        """None if nothing has gone, and the post should take its turn again."""
        budget = self._queue.budget(parcel.address.chat_id)
        sent: list[tuple[Part, Posted | None]] = []
        while len(sent) < len(parcel.parts):
            part = parcel.parts[len(sent)]
            await budget.take_turn(parcel.priority)
            try:
                async with self._spacer.turn():
                    seat.close()
                    posted = await sending.send(self._bot, parcel.address, part, parcel.posts[0].asker_id)
            except TelegramError as error:
                self._metrics.sends.labels(type(error).__name__).inc()
                if (ending := await self._after_failure(parcel, error, has_begun=bool(sent))) or not sent:
                    return ending
            else:
                self._metrics.sends.labels("sent").inc()
                budget.failures = 0
                sent.append((part, posted))
            finally:
                budget.spend()
        return partial(parcel.record_sent, sent=sent)

    async def _after_failure(self, parcel: Parcel, error: TelegramError, *, has_begun: bool) -> Ending | None:
        """None if the same send should be tried again."""
        chat_id, budget = parcel.address.chat_id, self._queue.budget(parcel.address.chat_id)
        if isinstance(error, ChatMigrated):
            return partial(supergroup.upgrade, old_chat_id=chat_id, new_chat_id=error.new_chat_id)
        if sending.is_shut_out(error):
            log.info("Chat %d is closed to the bot (%s); posts stop until it is heard from again", chat_id, error)
            return partial(groups.bot_removed, chat_id=chat_id)
        if sending.is_general_closed(error):
            return partial(outbox.wait_for_topic, post=parcel.posts[0])
        if isinstance(error, BadRequest):
            log.error("Telegram refused a %s for chat %d (%s); it was dropped", parcel.kind, chat_id, error)
            return parcel.remove
        if not budget.failures or isinstance(error, RetryAfter):
            log.warning("A %s for chat %d will be tried again: %s", parcel.kind, chat_id, error)
        budget.pause(pause_after(error, budget.failures))
        is_stuck = budget.failures >= FAILURES_BEFORE_STEPPING_BACK and not isinstance(error, RetryAfter)
        if is_stuck and not has_begun and await sending.is_telegram_up(self._bot):
            return partial(outbox.step_back, posts=parcel.posts)  # the fault may be this one post's
        return None

    async def _finish(self, chat_id: int, ending: Ending) -> None:
        """Waits out a full disk: a post that was sent but not removed would be sent again and again."""

        def and_look_ahead(tx: Tx) -> None:
            ending(tx)
            tx.signals.posts.update(outbox.waiting_chats(tx, only=chat_id))

        while True:
            with suppress(StoreUnavailable):
                return await self._store.write(and_look_ahead)
            await asyncio.sleep(1)
