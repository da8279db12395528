"""Lists of matches in one shape, wherever they came from."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum, StrEnum
from operator import attrgetter
from typing import NamedTuple

from domain.game.question import Goals, Kind, Score
from domain.sources.competitions import Competition
from domain.sources.records import Fixture, Status
from domain.teams.names import team_key

_LEAGUE_ROUND = re.compile(r"(?:regular, )?(?:[^\d,]*?(\d{1,3})[^\d,]*)?", re.IGNORECASE)
_KNOCKOUT = re.compile(r"final|play-?offs?|\bof\b|\blast\b|\bleg\b|\b[qs]f|\br(?:16|32|64)\b|group", re.IGNORECASE)
_NOT_PLAYED = (Status.POSTPONED, Status.CANCELLED)
_LONGEST_SEASON = timedelta(days=400)
_GAMES_IN_HAND = 3


class Source(IntEnum):
    """Where two disagree, the earlier is believed: a group may have corrected its feed."""

    GROUP = 0
    IMPORT = 1
    FEED = 2
    BUNDLED = 3


class Origin(NamedTuple):
    source: Source
    name: str = ""
    """The publisher's, or the import's."""


class Sort(StrEnum):
    LEAGUE = "league"
    """Every match of its teams from the first round on, so it has a table."""
    PART = "part"
    """Some matches, of which no table can be made."""
    CUP = "cup"
    """A published cup for clubs, which play their leagues between its rounds."""
    NATIONS = "nations"


class Row(NamedTuple):
    day: date
    home: str
    away: str
    goals: Goals | None
    """After any extra time, so a shoot-out is a draw. None while the result is not known."""
    neutral: bool = False
    in_table: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Season:
    name: str
    origin: Origin
    sort: Sort
    rows: Sequence[Row]
    """In order of play, with teams as their keys."""

    def between(self, first: date, last: date) -> Sequence[Row]:
        day = attrgetter("day")
        return self.rows[bisect_left(self.rows, first, key=day) : bisect_right(self.rows, last, key=day)]


def rows_of(fixtures: Iterable[Fixture]) -> list[Row]:
    """The matches that were played or are to be, under the names that the list gives."""
    dated = sorted(((f.day, f) for f in fixtures if f.day and f.status not in _NOT_PLAYED), key=lambda pair: pair[0])
    # Some files show a match that is yet to be played as a bare 0-0.
    last_sure = max((day for day, fixture in dated if fixture.score and not fixture.bare_score), default=date.min)
    rounds = {name: _round_number(name) for name in {fixture.round for _, fixture in dated}}
    rows = []
    for day, fixture in dated:
        is_over = fixture.status in (Status.FINISHED, Status.AWARDED) and not (fixture.bare_score and day > last_sure)
        score = fixture.score if is_over and fixture.kind is not Kind.TWO_LEGS else None
        goals = final_goals(score)
        in_table = not fixture.group and rounds[fixture.round] is not None
        rows.append(Row(day, fixture.home, fixture.away, goals, fixture.kind is not Kind.MATCH, in_table))
    return rows


def final_goals(score: Score | None) -> Goals | None:
    return (score.extra_time or score.goals) if score else None


def season_of(name: str, origin: Origin, fixtures: Sequence[Fixture], sort: Sort | None = None) -> Season:
    """Without `sort`, the fixtures show whether they are a league."""
    rows = keyed(rows_of(fixtures), national=sort is Sort.NATIONS)
    return Season(name, origin, sort or league_or_part(fixtures), rows)


def keyed(rows: Sequence[Row], *, national: bool = False) -> list[Row]:
    keys = {name: team_key(name, national=national) for name in {name for row in rows for name in row[1:3]}}
    return [Row(row.day, keys[row.home], keys[row.away], *row[3:]) for row in rows]


def sort_of(competition: Competition | None) -> Sort | None:
    """None where only the fixtures can tell."""
    if competition and competition.is_national:
        return Sort.NATIONS
    return Sort.CUP if competition and competition.cup else None


def league_or_part(fixtures: Sequence[Fixture]) -> Sort:
    """A league is one season from its first round, in which teams linked by their matches play about as many."""
    rounds = {name: _round_number(name) for name in {fixture.round for fixture in fixtures}}
    regular = [fixture for fixture in fixtures if not fixture.group and rounds[fixture.round] is not None]
    days = [fixture.day for fixture in regular if fixture.day]
    if not days or max(days) - min(days) > _LONGEST_SEASON or min(rounds[f.round] or 0 for f in regular) > 1:
        return Sort.PART
    opponents = defaultdict(list)
    for fixture in regular:
        home, away = team_key(fixture.home), team_key(fixture.away)
        opponents[home].append(away)
        opponents[away].append(home)
    fewest, most = min(map(len, opponents.values())), max(map(len, opponents.values()))
    is_league = len(opponents) > 2 and most - fewest <= min(_GAMES_IN_HAND, fewest - 1) and _are_linked(opponents)
    return Sort.LEAGUE if is_league else Sort.PART


def _are_linked(opponents: Mapping[str, list[str]]) -> bool:
    reached, newest = set[str](), {next(iter(opponents))}
    while newest:
        reached |= newest
        newest = {opponent for team in newest for opponent in opponents[team]} - reached
    return len(reached) == len(opponents)


def _round_number(name: str) -> int | None:
    """0 for a round with no name; None for one that is not a league's, such as a play-off."""
    found = _LEAGUE_ROUND.fullmatch(name)
    return int(found[1] or 0) if found and not _KNOCKOUT.search(name) else None
