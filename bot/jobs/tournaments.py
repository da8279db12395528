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
                    pass  # it is no longer followed; whoever asks is told so
                except StoreUnavailable:
                    raise
                except Exception:
                    log.exception("Watch %d could not be checked", watch_id)

    async def _check(self, watch_id: int) -> None:
        def read(tx: Tx) -> tuple[int, datetime, Listing]:
            watched = tx.session.get_one(Watch, watch_id)
            group = tx.session.get_one(Group, watched.group_id)
            return group.id, watched.check_at, listings.listing(tx, group, watched.competition)

        group_id, check_at, listing = await self._store.read(read)
        forecaster = Forecaster(listing, self._forecasts, self._worker.on_behalf_of(group_id))
        seating, progress = await forecaster.seating(), None
        with suppress(Refusal):  # a cup that does not add up yet still gets its cards
            progress = await forecaster.progress()

        def write(tx: Tx) -> None:
            groups.hold(tx, group_id)
            watched = tx.session.get_one(Watch, watch_id)
            if watched.check_at != check_at:  # news has come meanwhile, and brought the next check forward
                return
            if progress:
                watches.tell_of_round(tx, watched, progress)
                pools.tell_of_pool(tx, watched, listing, progress)
            if not (progress and progress.is_league):
                ties.keep_up(tx, watched, seating)

        await self._store.write(write)
