"""The wiring: one running Touchline."""

import asyncio
import logging
from contextlib import AsyncExitStack
from datetime import datetime
from functools import partial
from typing import Self

from telegram import Bot
from telegram.error import TelegramError

from bot.api.connection import check_token, connect
from bot.api.menu import publish_menu
from bot.clock import Clock
from bot.delivery.courier import Courier
from bot.delivery.pacing import TELEGRAM, Rates
from bot.feeds.refresher import Refresher
from bot.feeds.services import sources
from bot.intake import webhook
from bot.intake.dispatcher import Dispatcher
from bot.intake.polling import Poller
from bot.jobs.leadership import lead_when_free
from bot.jobs.scheduler import Scheduler
from bot.jobs.tournaments import Watcher
from bot.monitoring.metrics import Metrics
from bot.server import DEFAULT_PORT, serve
from bot.settings import Settings
from bot.tasks import Tasks
from db.current_model import CurrentModel
from db.game import lock
from db.store import Store
from db.store.engine import open_engine
from db.store.lead import Lead
from db.store.schema import migrate
from domain.text import Refusal
from handlers.conversation.router import Router
from handlers.topics import new_router

log = logging.getLogger(__name__)

_LAST_UPDATES_SECONDS = 3


class Touchline:
    """Runs inside `async with`. On leaving, it stops taking updates, finishes those in hand, then stops posting."""

    store: Store
    router: Router

    def __init__(self, settings: Settings, clock: Clock, rates: Rates = TELEGRAM) -> None:
        self._settings = settings
        self._clock = clock
        self._rates = rates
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
        await self._feeds.fetch_due()
        await self._scheduler.catch_up()
        await self._watcher.check_due()
        await self._courier.sweep()

    async def next_kickoff(self) -> datetime | None:
        return await self.store.read(lock.next_kickoff)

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
        self._courier = Courier(bot, store, router, self._rates, metrics)
        self._scheduler = Scheduler(store, clock, metrics)
        self._feeds = feeds = Refresher(settings, store, clock, model)
        self._watcher = Watcher(store, router.services.forecaster)
        background = Tasks()
        stack.push_async_callback(background.stop)
        leaders_jobs = [self._courier.run, feeds.keep_fetching, self._watcher.keep_checking]
        leading = partial(lead_when_free, Lead(engine), leaders_jobs, self._courier.sweep)
        background.keep_running(self._scheduler.run, leading, feeds.keep_learning)
        background.start(publish_menu(bot, router.routes, clock.now()))

        dispatcher = Dispatcher(bot, store, router, clock, metrics)
        stack.push_async_callback(dispatcher.tasks.stop, _LAST_UPDATES_SECONDS)
        await self._receive_updates(stack, bot, dispatcher)
        log.info("@%s is running, by %s", bot.username, "webhook" if settings.webhook_url else "polling")

    async def _receive_updates(self, stack: AsyncExitStack, bot: Bot, dispatcher: Dispatcher) -> None:
        settings = self._settings
        hook = webhook.Webhook(dispatcher, settings.webhook_secret) if settings.webhook_url else None
        if hook or settings.port is not None:
            await stack.enter_async_context(serve(settings.port or DEFAULT_PORT, self.store, self._metrics, hook))
        try:
            await (webhook.register(bot, settings) if hook else bot.delete_webhook())
        except TelegramError as error:
            raise Refusal(
                "Telegram did not accept how updates should come ({cause}). Check WEBHOOK_URL.", cause=error
            ) from None
        if not hook:
            polling = Tasks()
            stack.push_async_callback(polling.stop)
            polling.keep_running(Poller(bot, dispatcher).run)
