"""Simulations, run once for all who share their inputs. Every method blocks: call it on a worker thread."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from threading import Lock, RLock
from typing import Any, TypeVar, cast

from db.tournament.listing import Listing
from domain.importing.seating import Seating
from domain.teams.names import team_key
from domain.text import Refusal
from domain.tournament.bracket import Bracket
from domain.tournament.certainty import with_doubt
from domain.tournament.engine.simulator import RUNS
from domain.tournament.forecast import Setup
from domain.tournament.outlook import Outlook, Progress, progress_of, set_up_fairly
from domain.tournament.pool import Standing, standings, with_open_race

T = TypeVar("T")

SKETCH_RUNS = 2_000
"""For a point on a line: its standard error is at most 1.1 percentage points."""
_KEPT = 1_000


class Forecaster:
    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._keeping = Lock()
        self._working = RLock()  # one job at a time leaves a core, and most of the interpreter, to the taps

    def seating(self, listing: Listing) -> Seating:
        return self._once(("seating", listing.key), lambda: listing.seating)

    def progress(self, listing: Listing) -> Progress:
        return self._once(
            ("progress", listing.key),
            lambda: progress_of(listing.fixtures, listing.name, listing.ratings, listing.squads),
        )

    def outlook(self, listing: Listing, as_of: date | None = None, runs: int = RUNS) -> Outlook:
        def work() -> Outlook:
            setup, is_blind = _set_up(listing, as_of)
            tournament = setup.tournament
            # A new result changes the listing, but not what was known on an earlier day.
            known = sha256(repr(setup).encode()).digest()
            chances = self._once((known, runs), lambda: with_doubt(tournament, setup.chances(runs)))
            return Outlook(tournament.stages, tournament.title, chances, setup.notes, tournament.is_over, is_blind)

        return self._once((listing.key, as_of, runs), work)

    def standings(self, listing: Listing, brackets: Sequence[Bracket]) -> list[Standing]:
        def work() -> list[Standing]:
            setup, _ = _set_up(listing, None)
            spelled = {team_key(team): team for team in setup.tournament.teams}
            listed = set(setup.tournament.teams)
            teams = tuple(team if team in listed else spelled.get(team_key(team), team) for team in brackets[0].teams)
            found = standings(setup, [replace(bracket, teams=teams) for bracket in brackets])
            return with_open_race(found, brackets[0].played_in(setup.tournament))

        return self._once((listing.key, sha256(repr(brackets).encode()).digest()), work)

    def _once(self, key: Hashable, work: Callable[[], T]) -> T:
        if (answer := self._recall(key)) is None:
            with self._working:
                if (answer := self._recall(key)) is None:
                    try:
                        answer = work()
                    except Refusal as refusal:
                        answer = Refusal(refusal.template, **refusal.values)  # without the frames that it holds
                    self._keep(key, answer)
        if isinstance(answer, Refusal):
            raise Refusal(answer.template, **answer.values)
        return cast(T, answer)

    def _recall(self, key: Hashable) -> Any:
        with self._keeping:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def _keep(self, key: Hashable, answer: object) -> None:
        with self._keeping:
            self._kept[key] = answer
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)


def _set_up(listing: Listing, as_of: date | None) -> tuple[Setup, bool]:
    return set_up_fairly(listing.fixtures, listing.name, listing.ratings, as_of, listing.squads)
