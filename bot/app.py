"""The wiring: one running Touchline."""

import asyncio
import logging
from contextlib import AsyncExitStack
from functools import partial
from typing import Self

from telegram import Bot
from telegram.error import TelegramError

from bot.api.connection import check_token, connect, until_answered
from bot.api.menu import publish_menu
from bot.clock import Clock
from bot.crashes import CrashGuard
from bot.delivery.courier import Courier
from bot.delivery.pacing import TELEGRAM, Rates
from bot.delivery.packer import Packer
from bot.feeds.refresher import Refresher
from bot.feeds.services import sources
from bot.intake.backlog import Backlog
from bot.intake.dispatcher import Dispatcher
from bot.intake.polling import Poller
from bot.jobs import backups
from bot.jobs.leadership import Leadership
from bot.jobs.scheduler import Scheduler
from bot.jobs.timers import Timers
from bot.jobs.tournaments import Watcher
from bot.monitoring.metrics import Metrics
from bot.settings import Settings
from bot.tasks import Tasks
from bot.worker.sharing import Worker
from db.conversation import updates
from db.current_model import CurrentModel
from db.store import Store
from db.store.engine import open_engine, sqlite_path
from db.store.lead import Lead
from db.store.schema import migrate
from domain.text import Refusal
from handlers.conversation.incoming import UPDATE_KINDS
from handlers.conversation.router import Router
from handlers.topics import new_router

log = logging.getLogger(__name__)

_LAST_UPDATES_SECONDS = 3
_NO_GROUP = 0
_WATCH_SECONDS = 3
_PEER_SECONDS = 0.2
"""How soon it is noticed that another process has given up the lead, or has written a post."""


class Touchline:
    """Runs inside `async with`. On leaving, it stops taking updates, finishes those in hand, then stops posting."""

    store: Store
    router: Router

    def __init__(self, settings: Settings, clock: Clock, rates: Rates = TELEGRAM, worker: Worker | None = None) -> None:
        self._settings = settings
        self._clock = clock
        self._rates = rates
        self._worker = worker or Worker()
        self._metrics = Metrics()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            await self._start(stack)
            self._running = stack.pop_all()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self._running.aclose()

    async def catch_up(self) -> None:
        """Do what is due now, after the clock has been moved."""
        await self._timers.run_all()

    async def _start(self, stack: AsyncExitStack) -> None:
        settings, clock, metrics = self._settings, self._clock, self._metrics
        check_token(settings.telegram_bot_token)
        engine = open_engine(settings.database_url)
        bot = await stack.enter_async_context(connect(settings))
        await asyncio.to_thread(migrate, engine)
        model = await asyncio.to_thread(CurrentModel, settings.ratings_file)
        self.store = store = Store(engine, clock.now, model)
        stack.callback(store.close)

        self.router = router = new_router(bot.username, sources(settings), settings.allowed_chat_ids)
        stack.callback(self._worker.rest)
        guard = CrashGuard(store)
        courier = Courier(bot, store, Packer(store, router, self._worker, guard), self._rates, metrics)
        dispatcher = Dispatcher(bot, store, router, self._worker, guard, clock, metrics)
        self._start_jobs(stack, courier, Backlog(bot, dispatcher))
        background = Tasks()
        stack.push_async_callback(background.stop)
        background.start(publish_menu(bot, router.routes, clock.now()))

        stack.push_async_callback(dispatcher.tasks.stop, _LAST_UPDATES_SECONDS)
        for update in await store.read(updates.parked):
            dispatcher.submit(update)
        await self._receive_updates(stack, bot, dispatcher)
        log.info("@%s is running, by %s", bot.username, "webhook" if settings.webhook_url else "polling")

    def _start_jobs(self, stack: AsyncExitStack, courier: Courier, backlog: Backlog) -> None:
        store, clock = self.store, self._clock
        self._timers = timers = Timers()
        leadership = Leadership(Lead(store.engine), timers, courier.run)
        Refresher(timers, self._settings, store, clock, self._worker.on_behalf_of(_NO_GROUP))
        Scheduler(timers, store, backlog, clock, self._metrics)
        watcher = Watcher(store, self.router.services.forecasts, self._worker)
        timers.every(_WATCH_SECONDS, watcher.check_due, leader_only=True)
        timers.every(_PEER_SECONDS, leadership.check)
        timers.every(_PEER_SECONDS, courier.sweep, leader_only=True)
        if database := sqlite_path(store.engine):
            timers.every(backups.CHECK_SECONDS, partial(backups.back_up_if_due, database, clock), leader_only=True)
        timers.start()
        stack.push_async_callback(leadership.give_up)
        stack.push_async_callback(timers.stop)

    async def _receive_updates(self, stack: AsyncExitStack, bot: Bot, dispatcher: Dispatcher) -> None:
        settings = self._settings
        url, secret = settings.webhook_url, settings.webhook_secret
        if url or settings.port is not None:
            from bot.intake.webhook import Webhook
            from bot.server import DEFAULT_PORT, serve  # 2 MB that polling does without

            hook = Webhook(dispatcher, secret) if url else None
            await stack.enter_async_context(serve(settings.port or DEFAULT_PORT, self.store, self._metrics, hook))
        register = partial(bot.set_webhook, url, allowed_updates=UPDATE_KINDS, secret_token=secret, max_connections=100)
        try:
            await until_answered(register if url else bot.delete_webhook, settings)
        except TelegramError as error:
            raise Refusal(
                "Telegram did not accept how updates should come ({cause}). Check WEBHOOK_URL.", cause=error
            ) from None
        if not url:
            polling = Tasks()
            stack.push_async_callback(polling.stop)
            polling.keep_running(Poller(bot, self.store, dispatcher).run)
