"""Gathering the results behind a match's facts: the group's own, its imports, the feeds and the bundled history.

Finding facts is too slow for the writer thread.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

import sqlalchemy
from sqlalchemy import bindparam
from sqlmodel import col, select

from db import outbox
from db.bundled.history import bundled_history
from db.game import queries
from db.model.queries import answers
from db.store import Tx
from db.tables import IS_REAL, Factor, Feed, FeedFixture, Group, Match, Replay, State
from db.tables.columns import NOW
from db.tables.following import SCORE_COLUMNS, likely_score
from db.tables.game import score_of
from db.tables.importing import ImportedCompetition
from domain.facts.findings import NO_FACTS, Facts, facts
from domain.facts.replay import disguised
from domain.facts.seasons import (
    Origin,
    Row,
    Season,
    Sort,
    Source,
    final_goals,
    keyed,
    league_or_part,
    rows_of,
    season_of,
    sort_of,
)
from domain.game.factors import WITH_FACTS
from domain.game.question import Kind
from domain.game.timetable import local_day
from domain.importing import entries
from domain.model.rated_teams import NEITHER, Side
from domain.sources.competitions import Competition, competition_named, competition_of, season_year
from domain.sources.records import Fixture, Status
from domain.teams.names import spelling, team_key

_OWN_RESULTS = 500
_IMPORTS = 8
"""The latest of each, so that a long past costs no more."""
_FEED_SEASONS = timedelta(days=3 * 365)
_LAST_WHISTLE = timedelta(hours=8)
"""By this long after midnight UTC, a day's matches are over everywhere. The bundled history has no times."""

_OWN = (
    sqlalchemy.select(*map(col, (Match.kickoff, Match.home, Match.away, Match.kind, Match.state)))
    .add_columns(*map(col, (Match.goals_home, Match.goals_away, Match.extra_time_home, Match.extra_time_away)))
    .where(col(Match.group_id) == bindparam("group_id"), col(Match.state).in_((State.LOCKED, State.SCORED)))
    .where(col(Match.kind) != Kind.TWO_LEGS, col(Match.kickoff) < NOW, IS_REAL)  # an aggregate is no match's result
    .order_by(col(Match.kickoff).desc(), col(Match.id).desc())
    .limit(_OWN_RESULTS)
)
_IMPORTED = select(ImportedCompetition.name, ImportedCompetition.entries).order_by(col(ImportedCompetition.id).desc())
_IMPORTED = _IMPORTED.where(ImportedCompetition.group_id == bindparam("group_id")).limit(_IMPORTS)
_IS_RECENT = col(FeedFixture.day) > bindparam("since")
_TEAMS = sqlalchemy.union(
    *(select(FeedFixture.competition, side).where(_IS_RECENT) for side in (FeedFixture.home, FeedFixture.away))
)
_FIXTURES = (
    sqlalchemy.select(*map(col, (FeedFixture.home, FeedFixture.away, FeedFixture.day, FeedFixture.kickoff)))
    .add_columns(col(FeedFixture.round), col(FeedFixture.status), col(FeedFixture.kind), *SCORE_COLUMNS)
    .where(col(FeedFixture.competition) == bindparam("competition"), _IS_RECENT)
    .order_by(col(FeedFixture.day))
)


@dataclass(frozen=True, slots=True, eq=False)
class _Listing:
    """One of a group's own lists, whose names mean what the group says."""

    season: Season
    places: Mapping[tuple[str, str], list[int]]
    """Where each pair of names, as written, stands among the rows."""
    teams: frozenset[str]


@lru_cache(maxsize=32)
def _facts_from(
    lists: tuple[tuple[str, Origin, Sort, tuple[Row, ...]], ...],
    bundled_before: date | None,
    keys: tuple[str, str],
    kind: Kind,
    today: date,
    match_day: date,
) -> Facts:
    """Kept by all that they depend on, since a card is drawn again for each new voter."""
    bundled = bundled_history().about(*keys, before=bundled_before) if bundled_before else []
    return facts([*(Season(*each) for each in lists), *bundled], *keys, kind, today, match_day)


class FactFinder:
    """What one group could know at one moment. It reads each list once, however many matches it is asked about."""

    def __init__(self, tx: Tx, group_id: int, moment: datetime) -> None:
        self._tx, self._moment = tx, moment
        self._group = tx.session.get_one(Group, group_id)
        self._teams, self._answers = tx.model.teams, answers(tx, group_id)
        self._since: dict[str, object] = {"since": (moment - _FEED_SEASONS).date()}
        self._feeds: dict[str, list[Season]] = {}

    def about(self, home: str, away: str, kind: Kind, kickoff: datetime) -> Facts:
        sides = self._teams.sides(home, away, self._answers)
        keys = sides[0].key, sides[1].key
        seasons = [self._as_meant(listing, sides) for listing in (self._own, *self._imports)]
        bundled_before, zone = None, self._group.zone
        if self._are_famous(sides):
            seasons += [season for key in self._feeds_with(keys) for season in self._feed(key)]
            bundled_before = (self._moment - _LAST_WHISTLE).date()
        lists = tuple((season.name, season.origin, season.sort, tuple(season.rows)) for season in seasons)
        return _facts_from(lists, bundled_before, keys, kind, local_day(self._moment, zone), local_day(kickoff, zone))

    def _as_meant(self, listing: _Listing, sides: Sequence[Side]) -> Season:
        """With each name that may be one of these sides read as the model reads it.

        A famous club and a pub side of its name share no results.
        """
        keys, is_famous = {side.key for side in sides}, self._is_among_famous(sides)
        likely = keys | {team_key(side.name) for side in sides}
        likely |= {team_key(name) for name, meant in self._answers.items() if meant in keys}
        rows = list(listing.season.rows)
        for (home, away), places in listing.places.items():
            plain = rows[places[0]]
            if plain.home in likely or plain.away in likely:
                pair = self._teams.sides(home, away, self._answers)
                is_alike = is_famous == (self._is_among_famous(pair) if listing is self._own else self._fame[listing])
                first, second = (side.key if is_alike or not side.rated else f"{side.key} namesake" for side in pair)
                meant = first if plain.home in likely else plain.home, second if plain.away in likely else plain.away
                for place in places if meant != (plain.home, plain.away) else ():
                    rows[place] = rows[place]._replace(home=meant[0], away=meant[1])
        return replace(listing.season, rows=rows)

    def _are_famous(self, sides: Sequence[Side]) -> bool:
        in_question = [self._answers.get(spelling(side.name), NEITHER) is None for side in sides]
        return not all(in_question) and all(side.rated for side in sides) and self._is_among_famous(sides)

    def _is_among_famous(self, sides: Sequence[Side]) -> bool:
        """Many pub sides bear a famous name. Their opponents, their league or the group's word give them away."""
        leagues = (each for each in self._imports if all(team_key(side.name) in each.teams for side in sides))
        return next((self._fame[league] for league in leagues), all(side.rated for side in sides))

    @cached_property
    def _fame(self) -> dict[_Listing, bool]:
        """Whether each import is mostly of rated teams."""
        rated = self._teams.ratings.states
        return {each: 2 * sum(team in rated for team in each.teams) >= len(each.teams) for each in self._imports}

    @cached_property
    def _own(self) -> _Listing:
        latest = self._tx.execute(_OWN, {"group_id": self._group.id, "now": self._moment})
        return _played(tuple(map(tuple, latest)), self._group.zone)

    @cached_property
    def _imports(self) -> list[_Listing]:
        return [_imported(*row) for row in self._tx.execute(_IMPORTED, {"group_id": self._group.id})]

    def _feeds_with(self, teams: Collection[str]) -> list[str]:
        return sorted({competition for team in teams for competition in self._competitions_of.get(team, ())})

    @cached_property
    def _competitions_of(self) -> dict[str, set[str]]:
        competitions = defaultdict(set)
        for competition, name in self._tx.execute(_TEAMS, self._since):
            competitions[team_key(name)].add(competition)
        return competitions

    def _feed(self, key: str) -> list[Season]:
        if key not in self._feeds:
            feed = competition_of(key)
            known = competition_named(feed.name)
            name, sort = (known or feed).name, sort_of(known)
            service = self._tx.session.exec(select(Feed.source).where(Feed.competition == key)).first()
            origin = Origin(Source.FEED, service if service and not feed.is_own else feed.name)
            by_season = groupby(self._fixtures(feed), lambda row: row.day and season_year(known or feed, row.day))
            self._feeds[key] = [season_of(name, origin, list(rows), sort) for _, rows in by_season]
        return self._feeds[key]

    def _fixtures(self, competition: Competition) -> Iterator[Fixture]:
        theirs = self._tx.execute(_FIXTURES, self._since | {"competition": competition.key})
        for home, away, day, kickoff, round_, status, kind, *scores in theirs:
            score = None if kickoff and kickoff >= self._moment else likely_score(competition, day, *scores)
            yield Fixture(
                home, away, day, round=round_, status=Status.FINISHED if score else status, score=score, kind=kind
            )


def of_match(tx: Tx, match: Match, factors: Iterable[Factor]) -> Facts:
    """For those of these factors that bring facts. Only an open match shows any."""
    if match.state is not State.OPEN or WITH_FACTS.isdisjoint(factor.key for factor in factors):
        return NO_FACTS
    if match.run_id:
        return _that_morning(tx.session.get_one(Replay, match.id))
    finder = FactFinder(tx, match.group_id, min(tx.now, match.kickoff))
    return finder.about(match.home, match.away, match.kind, match.kickoff)


def _that_morning(replay: Replay) -> Facts:
    keys, day = (team_key(replay.home), team_key(replay.away)), replay.day
    return disguised(facts(bundled_history().about(*keys, before=day), *keys, Kind.MATCH, day, day))


def of_stored_match(tx: Tx, match_id: int) -> Facts:
    match = tx.session.get_one(Match, match_id)
    return of_match(tx, match, queries.factors(tx, match))


def redraw_cards(tx: Tx, rescored: Sequence[Match]) -> None:
    """A result that came, changed or went is a fact on its teams' open cards."""
    if not rescored:
        return
    teams = {(match.group_id, team_key(name)) for match in rescored for name in (match.home, match.away)}
    up = queries.matching(tx, col(Match.group_id).in_({id_ for id_, _ in teams}), Match.state == State.OPEN)
    outbox.refresh(tx, *(m for m in up if any((m.group_id, team_key(name)) in teams for name in (m.home, m.away))))


@lru_cache(maxsize=8)
def _played(latest: Sequence[tuple[Any, ...]], zone: tzinfo | None) -> _Listing:
    """Two questions on one match are one match."""
    rows: dict[tuple[datetime, frozenset[str]], Row] = {}
    for kickoff, home, away, kind, state, *goals in latest:
        result = final_goals(score_of(*goals, None, None)) if state is State.SCORED else None
        match = kickoff, frozenset((team_key(home), team_key(away)))
        if match not in rows or (result and (kind is not Kind.TO_QUALIFY or not rows[match].goals)):
            rows[match] = Row(local_day(kickoff, zone), home, away, result, kind is not Kind.MATCH)
    return _listing(Season("", Origin(Source.GROUP), Sort.PART, list(rows.values())[::-1]))


@lru_cache(maxsize=2 * _IMPORTS)
def _imported(name: str, document: bytes) -> _Listing:
    fixtures = [entry.fixture for entry in entries.load(document) if entry.is_listed]
    sort = sort_of(competition_named(name)) or league_or_part(fixtures)
    return _listing(Season(name, Origin(Source.IMPORT, name), sort, rows_of(fixtures)))


def _listing(named: Season) -> _Listing:
    places = defaultdict(list)
    for place, row in enumerate(named.rows):
        places[row.home, row.away].append(place)
    teams = frozenset(team_key(name) for pair in places for name in pair)
    return _Listing(replace(named, rows=keyed(named.rows)), places, teams)
