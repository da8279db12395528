"""Where fixtures come from: what each source covers, how it is read, and how far its scores are believed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from domain.sources.competitions import COMPETITIONS, Competition
from domain.sources.football_data import read_football_data
from domain.sources.openfootball import read_openfootball
from domain.sources.openligadb import read_openligadb
from domain.sources.own_feed import load_own_feed
from domain.sources.records import Fixture, Reading


class Source(StrEnum):
    OPERATOR = "operator"
    FOOTBALL_DATA = "football-data"
    OPENLIGADB = "openligadb"
    OPENFOOTBALL = "openfootball"


@dataclass(frozen=True, slots=True)
class Service:
    covers: Callable[[Competition], bool]
    read: Callable[[bytes, Competition], Reading[Fixture]]
    trusted_after: timedelta | None
    """How long a score must stand before it settles a match. None if it never does."""
    while_busy: timedelta
    """Between fetches of one competition, around its matches."""
    spacing: timedelta = timedelta()
    """Between any two requests."""


SERVICES: Mapping[Source, Service] = {  # the best first
    Source.OPERATOR: Service(
        covers=lambda competition: competition.is_own,
        read=lambda document, _: load_own_feed(document),
        trusted_after=timedelta(),
        while_busy=timedelta(minutes=15),
    ),
    Source.FOOTBALL_DATA: Service(
        covers=lambda competition: competition.football_data_code is not None,
        read=lambda document, _: read_football_data(document),
        trusted_after=timedelta(),
        while_busy=timedelta(minutes=3),
        spacing=timedelta(seconds=7),  # the free plan allows ten a minute
    ),
    Source.OPENLIGADB: Service(
        covers=lambda competition: competition.openligadb_shortcut is not None,
        read=read_openligadb,
        trusted_after=timedelta(minutes=10),  # a match is marked finished before its result is right
        while_busy=timedelta(minutes=5),
    ),
    Source.OPENFOOTBALL: Service(
        covers=lambda competition: not competition.is_own and competition.key != "euro",
        read=read_openfootball,
        trusted_after=None,
        while_busy=timedelta(minutes=15),
    ),
}


@dataclass(frozen=True, slots=True)
class Sources:
    """Those that the operator has left on."""

    on: frozenset[Source] = frozenset()
    own: tuple[Competition, ...] = ()

    @property
    def competitions(self) -> list[Competition]:
        return [competition for competition in (*self.own, *COMPETITIONS) if self.of(competition)]

    def of(self, competition: Competition) -> list[Source]:
        """The best first."""
        if competition.is_own and competition not in self.own:
            return []
        return [source for source, service in SERVICES.items() if source in self.on and service.covers(competition)]

    def a_key_would_add(self, competition: Competition) -> bool:
        return Source.FOOTBALL_DATA not in self.on and SERVICES[Source.FOOTBALL_DATA].covers(competition)
