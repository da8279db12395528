"""Looks at each competition that a group watches, for complete rounds and for brackets to open or lock."""

import logging
from contextlib import suppress
from datetime import datetime

from bot.worker.sharing import Worker
from db.group import groups
from db.store import Store, StoreUnavailable, Tx
from db.tables import Group
from db.tables.tournament import Watch
from db.tournament import listing as listings
from db.tournament import pools, ties, watches
from db.tournament.forecaster import Forecaster, Forecasts
from domain.forecasting.listing import Listing
from domain.importing.seating import Seating, is_knockout
from domain.text import Refusal

log = logging.getLogger(__name__)


class Watcher:
    """Not one of the scheduler's duties, because reading a whole competition is too slow for the writer thread."""

    def __init__(self, store: Store, forecasts: Forecasts, worker: Worker) -> None:
        self._store = store
        self._forecasts = forecasts
        self._worker = worker

    async def check_due(self) -> None:
        while due := await self._store.write(watches.claim_due):
            for watch_id in due:
                try:
                    await self._check(watch_id)
                except Refusal:
                    pass  # the worker was stopped; the next check tries again
                except StoreUnavailable:
                    raise
                except Exception:
                    log.exception("Watch %d could not be checked", watch_id)

    async def _check(self, watch_id: int) -> None:
        def read(tx: Tx) -> tuple[int, datetime, bool, Listing | None]:
            watched, listing = tx.session.get_one(Watch, watch_id), None
            with suppress(Refusal):  # it has no fixtures yet, or is no longer followed; whoever asks is told so
                listing = listings.listing(tx, tx.session.get_one(Group, watched.group_id), watched.competition)
            return watched.group_id, watched.check_at, watches.is_asked_about(tx, watched), listing

        group_id, check_at, is_asked_about, listing = await self._store.read(read)
        seating, progress = Seating([]), None
        if listing:
            forecaster = Forecaster(listing, self._forecasts, self._worker.on_behalf_of(group_id))
            seating = await forecaster.seating()
            with suppress(Refusal):  # a cup that does not add up yet still gets its cards
                progress = await forecaster.progress() if is_asked_about else None

        def write(tx: Tx) -> None:
            groups.hold(tx, group_id)
            watched = tx.session.get_one(Watch, watch_id)
            if watched.check_at != check_at:  # news has come meanwhile, and brought the next check forward
                return
            if listing and progress:
                watches.tell_of_round(tx, watched, progress)
                if news := pools.keep_up(tx, watched, listing, progress):
                    watches.announce(tx, watched, news)
            if not (progress and progress.is_league):
                ties.keep_up(tx, watched, seating)
            if not is_asked_about and watched.is_imported and not is_knockout(seating.rows) and not watched.through:
                tx.session.delete(watched)
            elif not (is_asked_about or watched.is_imported):
                watches.rest(tx, watched)

        await self._store.write(write)
