"""Simulations, run by the worker once for all who share their inputs."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from domain.forecasting import steps
from domain.forecasting.listing import Listing
from domain.heavy import InWorker, Stopped
from domain.importing.seating import Seating
from domain.text import Refusal
from domain.tournament.bracket import Bracket
from domain.tournament.engine.simulator import RUNS
from domain.tournament.forecast import Setup
from domain.tournament.outlook import Outlook, Progress
from domain.tournament.pool import Standing

T = TypeVar("T")

SKETCH_RUNS = 2_000
"""For a point on a line: its standard error is at most 1.1 percentage points."""
_KEPT = 1_000


class Forecasts:
    """The latest answers, whichever group asked."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._working: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def once(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        async with self._working.setdefault(key, asyncio.Lock()):
            if key not in self._kept:
                try:
                    self._kept[key] = await work()
                except Stopped:
                    raise  # another try may end otherwise
                except Refusal as refusal:
                    self._kept[key] = Refusal(refusal.template, **refusal.values)  # without the frames that it holds
            self._kept.move_to_end(key)
            answer = self._kept[key]
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
        if isinstance(answer, Refusal):
            raise Refusal(answer.template, **answer.values)
        return cast(T, answer)


@dataclass(frozen=True)
class Forecaster:
    """Of one competition, for one asker."""

    listing: Listing
    kept: Forecasts
    in_worker: InWorker

    async def seating(self) -> Seating:
        return cast(Seating, await self._once("seating", attrgetter("seating")))

    async def progress(self) -> Progress:
        return await self._once("progress", steps.progress)

    async def standings(self, brackets: Sequence[Bracket]) -> list[Standing]:
        return await self._once(steps.digest(brackets), partial(steps.pool_standings, brackets=brackets))

    async def outlook(self, as_of: date | None = None) -> Outlook:
        return (await self.outlooks((as_of,), RUNS))[0]

    async def outlooks(self, days: tuple[date | None, ...], runs: int) -> list[Outlook]:
        async def simulate(setup: Setup, is_blind: bool, known: bytes) -> Outlook:
            # A new result changes the listing, but not what was known on an earlier day.
            chances = await self.kept.once((known, runs), partial(self.in_worker, partial(steps.chances, setup, runs)))
            tournament = setup.tournament
            return Outlook(tournament.stages, tournament.title, chances, setup.notes, tournament.is_over, is_blind)

        async def work() -> list[Outlook]:
            return [await simulate(*each) for each in await self.in_worker(partial(steps.set_ups, self.listing, days))]

        return await self.kept.once((self.listing.key, days, runs), work)

    async def _once(self, question: Hashable, work: Callable[[Listing], T]) -> T:
        return await self.kept.once((self.listing.key, question), lambda: self.in_worker(partial(work, self.listing)))
