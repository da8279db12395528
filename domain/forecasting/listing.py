"""A competition as one group knows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo
from functools import cached_property
from hashlib import sha256

from domain.following.sources import SERVICES, Source
from domain.game.question import Score
from domain.game.timetable import at
from domain.importing import entries
from domain.importing.entries import Entry, Known, Matches
from domain.importing.offers import Pair
from domain.importing.seating import Cup, Seating, seat
from domain.model.ratings import Ratings
from domain.sources.competitions import Competition
from domain.sources.openfootball import read_squads
from domain.sources.records import Fixture, Squad, Status
from domain.sources.slots import slots
from domain.teams.names import display_name, team_key
from domain.tournament.rules.tree import first_day

Meeting = tuple[str, str, date]


@dataclass(frozen=True)
class FeedCopy:
    competition: Competition
    source: Source
    document: bytes
    scores: dict[Meeting, Score]
    """The feed's that can be trusted, and else the group's. Those in the document may be stale or unfinished."""
    claims: dict[Meeting, Score]
    """The feed's others. They fill in a table, for its chances, but never decide who goes through."""
    kickoffs: dict[Meeting, datetime]
    """Where the group has moved a match."""
    links: dict[int, int]
    """As `Watch.slot_matches`."""

    def entries(self, matches: Matches, zone: tzinfo | None) -> list[Entry]:
        rows = SERVICES[self.source].read(self.document, self.competition).rows
        open_sides, found = slots(rows), []
        in_order = sorted((row for row in rows if "third" not in row.round), key=lambda row: row.day or date.min)
        last_days = {team_key(side): row.day or date.min for row in in_order for side in (row.home, row.away)}
        is_numbered = len({row.number for row in rows} - {None}) == sum(bool(row.number) for row in rows)
        for index, row in enumerate(rows, 1):
            home, away = (side if side in open_sides else display_name(side) for side in (row.home, row.away))
            row = replace(row, home=home, away=away)
            if self.competition.is_own and row.day and row.time and not (row.kickoff or row.placeholder_time):
                row.kickoff = at(row.day, row.time, zone)
            is_own_slot = self.competition.is_own and (home in open_sides or away in open_sides)
            if not (is_own_slot and row.status is Status.FINISHED):  # only the document has a slot's score
                row = self._amended(row, last_days)
            place = row.number if row.number and is_numbered else index
            match = matches.get(self.links.get(place, 0))
            named = {team_key(side) for side in (home, away) if side not in open_sides}
            is_its = (
                match and named <= {team_key(match.home), team_key(match.away)} and not (len(named) == 2 and row.score)
            )
            found.append(Entry(row, match.number if match and is_its else None, place=place))
        return found

    def _amended(self, row: Fixture, last_days: dict[str, date]) -> Fixture:
        if row.day is None or row.status is Status.AWARDED:
            return row
        meeting = row.home, row.away, row.day
        claim = self.claims.get(meeting)
        score = self.scores.get(meeting) or (claim if claim and self._decides_nothing(row, claim, last_days) else None)
        status = Status.FINISHED if score else Status.SCHEDULED if row.status is Status.FINISHED else row.status
        return replace(row, score=score, status=status, kickoff=self.kickoffs.get(meeting, row.kickoff))

    def _decides_nothing(self, row: Fixture, claim: Score, last_days: dict[str, date]) -> bool:
        """It is a table's match, or the later fixtures already have its winner and not its loser."""
        if row.group or "Matchday" in row.round or not (self.competition.cup or "Playoffs" in row.round):
            return True
        go_on = [last_days.get(team_key(side), date.min) > (row.day or date.max) for side in (row.home, row.away)]
        home, away = claim.penalties or claim.extra_time or claim.goals
        return home != away and go_on == [home > away, away > home]


@dataclass(frozen=True)
class Listing:
    """All that a forecast depends on. Its methods are slow, and need no database."""

    name: str
    source: FeedCopy | bytes
    """A feed's rows, or imported entries."""
    zone: tzinfo | None = field(repr=False)
    ratings: Ratings = field(repr=False)
    """The same for as long as the process runs."""
    squad_list: tuple[int, bytes] | None = None
    matches: tuple[Known, ...] = ()
    """Those of the group's that are, or may be, its ties."""
    verdicts: tuple[tuple[Pair, str], ...] = ()
    guests: tuple[int, ...] = ()
    """As `Cup.guests`."""

    @cached_property
    def key(self) -> bytes:
        """Equal for groups that know the same."""
        return sha256(repr(self).encode()).digest()

    @cached_property
    def seating(self) -> Seating:
        matches = {match.number: match for match in self.matches}
        source = self.source
        listed = source.entries(matches, self.zone) if isinstance(source, FeedCopy) else entries.load(source)
        return seat(Cup(self.name, listed, matches, self.zone, dict(self.verdicts), self.guests))

    @property
    def fixtures(self) -> Sequence[Fixture]:
        return self.seating.rows

    @cached_property
    def squads(self) -> Sequence[Squad]:
        year, document = self.squad_list or (None, b"")
        return read_squads(document).rows if year == first_day(self.fixtures).year else ()
