"""Fetches each followed competition when it is due, and keeps the ratings up with its results."""

import asyncio
import logging
from datetime import date
from functools import partial

from bot.clock import Clock
from bot.feeds import services
from bot.feeds.services import FeedFailure, NotThere
from bot.jobs.timers import Timers
from bot.settings import Settings
from db.current_model import CurrentModel
from db.following import feeds
from db.store import Store, StoreUnavailable
from db.store.transaction import Signals
from db.tables import Source
from db.tournament import squads
from domain.sources.competitions import Competition, SeasonShape
from domain.sources.openfootball import read_squads
from domain.text import Refusal
from domain.tournament.rules.tree import first_day

log = logging.getLogger(__name__)

_FETCH_SECONDS = 5
_LEARN_SECONDS = 60


class Refresher:
    def __init__(self, timers: Timers, settings: Settings, store: Store, clock: Clock, model: CurrentModel) -> None:
        self._timers = timers
        self._settings = settings
        self._store = store
        self._clock = clock
        self._model = model
        self._sources = services.sources(settings)
        self._edition = 0
        self._is_first_fetch = True
        self._learning = asyncio.Lock()
        timers.every(_FETCH_SECONDS, self._fetch_due, leader_only=True)
        timers.every(_LEARN_SECONDS, self._learn)  # each process holds its own copy of the ratings
        store.listeners.append(self._notice)

    async def _fetch_due(self) -> None:
        if self._is_first_fetch:
            await self._store.write(feeds.make_all_due)
            self._is_first_fetch = False
        for competition in map(feeds.competition_of, await self._store.read(feeds.wanted)):
            source = feeds.source_for(competition, self._sources)
            if source and await self._may_ask(source):
                await self._fetch(competition, source)

    async def _may_ask(self, source: Source) -> bool:
        last = await self._store.read(partial(feeds.last_tried, source=source))
        return last is None or self._clock.now() - last >= services.SPACING[source]

    async def _fetch(self, competition: Competition, source: Source) -> None:
        try:
            where = services.address(self._settings, source, competition, self._clock.now().date())
            document = await services.download(where)
            try:
                reading = await asyncio.to_thread(feeds.read, competition, source, document)
            except Refusal as refusal:
                raise FeedFailure(str(refusal)) from None
            if not reading.rows:
                raise FeedFailure("the reply lists no matches")
            if await self._store.write(lambda tx: feeds.arrived(tx, competition, source, document, reading.rows)):
                log.info(
                    "%s from %s has changed; %d rows were unreadable", competition.name, source, len(reading.problems)
                )
                await self._learn()
                await self._store.write(lambda tx: feeds.learned(tx, competition))
            if competition.shape is SeasonShape.WORLD_CUP and Source.OPENFOOTBALL in self._sources:
                await self._fetch_squads(competition, first_day(reading.rows))
        except StoreUnavailable:
            raise
        except Exception as error:
            failure = error if isinstance(error, FeedFailure) else FeedFailure(repr(error))
            log.warning(
                "%s from %s: %s; what is stored stays", competition.name, source, failure, exc_info=failure is not error
            )
            await self._store.write(lambda tx: feeds.failed(tx, competition, source, failure.retry_after))

    async def _fetch_squads(self, competition: Competition, start: date) -> None:
        if not await self._store.read(lambda tx: squads.are_wanted(tx, competition.key, start)):
            return
        document: bytes | None
        try:
            document = await services.download(services.squads_address(self._settings, competition, start))
            await asyncio.to_thread(read_squads, document)
        except (NotThere, Refusal):
            document = None
        except FeedFailure as failure:
            log.warning("The squads of %s: %s; they will be asked for again", competition.name, failure)
            return
        await self._store.write(lambda tx: squads.keep(tx, competition.key, start, document))

    async def _learn(self) -> None:
        async with self._learning:
            edition = await self._store.read(feeds.edition)
            if edition != self._edition:
                await asyncio.to_thread(self._model.learn, await self._store.read(feeds.results))
                self._edition = edition

    def _notice(self, signals: Signals) -> None:
        if signals.timetable_changed:
            self._timers.bring_forward(self._fetch_due)
