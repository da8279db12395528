"""Fetches each competition when it is due, and keeps the ratings up with its results."""

import asyncio
import logging
from datetime import date, timedelta

from bot.clock import Clock
from bot.feeds import services
from bot.feeds.services import FeedFailure, NotThere
from bot.jobs.timers import Timers
from bot.settings import Settings
from db.following import feeds, learning
from db.following.feeds import Reply
from db.store import Store, StoreUnavailable
from db.store.transaction import Signals
from db.tournament import squads
from domain.following.sources import Source
from domain.heavy import InWorker
from domain.sources.competitions import Competition, SeasonShape
from domain.sources.openfootball import read_squads
from domain.text import Refusal
from domain.tournament.rules.tree import first_day

log = logging.getLogger(__name__)

_FETCH_SECONDS = 5
_LEARN_SECONDS = 60
_BETWEEN_UNFOLLOWED = timedelta(seconds=4)
"""They come one at a time, and not at start-up, so that nothing that a group needs waits for them."""


class Refresher:
    def __init__(self, timers: Timers, settings: Settings, store: Store, clock: Clock, in_worker: InWorker) -> None:
        self._timers = timers
        self._settings = settings
        self._store = store
        self._clock = clock
        self._in_worker = in_worker
        self._sources = services.sources(settings)
        self._edition = 0
        self._is_first_fetch = True
        self._last_unfollowed = clock.now()
        self._learning = asyncio.Lock()
        timers.every(_FETCH_SECONDS, self._fetch_due, leader_only=True)
        timers.every(_LEARN_SECONDS, self._learn)  # each process holds its own copy of the ratings
        store.listeners.append(self._wake_if_timetable_changed)

    async def _fetch_due(self) -> None:
        if self._is_first_fetch:
            await self._store.write(feeds.make_all_due)
            self._is_first_fetch = False
        for competition in await self._store.read(feeds.wanted):
            await self._fetch(competition)
        if self._sources.on and self._clock.now() - self._last_unfollowed >= _BETWEEN_UNFOLLOWED:
            self._last_unfollowed = self._clock.now()
            for competition in (await self._store.read(lambda tx: feeds.stale(tx, self._sources)))[:1]:
                await self._fetch(competition)

    async def _fetch(self, competition: Competition) -> None:
        failures: list[FeedFailure] = []
        for source in await self._store.read(lambda tx: feeds.to_ask(tx, competition, self._sources)):
            try:
                reply = await services.fetch(self._settings, source, competition, self._clock.now(), self._in_worker)
                await self._keep(competition, reply)
                return
            except StoreUnavailable:
                raise
            except FeedFailure as failure:
                level = logging.INFO if isinstance(failure, NotThere) else logging.WARNING
                log.log(level, "%s from %s: %s; what is stored stays", competition.name, source, failure)
                failures.append(failure)
            except Exception as error:
                log.warning("%s from %s could not be taken in", competition.name, source, exc_info=True)
                failures.append(FeedFailure(type(error).__name__))
        if failures:
            is_absent = all(isinstance(failure, NotThere) for failure in failures)
            absent_from = self._sources.of(competition) if is_absent else []
            wait = max(failure.retry_after for failure in failures)
            await self._store.write(lambda tx: feeds.failed(tx, competition, absent_from, wait))

    async def _keep(self, competition: Competition, reply: Reply) -> None:
        if await self._store.write(lambda tx: feeds.arrived(tx, competition, reply)):
            unreadable = len(reply.reading.problems)
            log.info("%s from %s has changed; %d rows were unreadable", competition.name, reply.source, unreadable)
            await self._learn()
            await self._store.write(lambda tx: feeds.learned(tx, competition))
        if competition.shape is SeasonShape.WORLD_CUP and Source.OPENFOOTBALL in self._sources.on:
            await self._fetch_squads(competition, first_day(reply.reading.rows))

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
            edition = await self._store.read(learning.edition)
            if edition != self._edition:
                await asyncio.to_thread(self._store.model.learn, await self._store.read(learning.results))
                self._edition = edition

    def _wake_if_timetable_changed(self, signals: Signals) -> None:
        if signals.timetable_changed:
            self._timers.bring_forward(self._fetch_due)
