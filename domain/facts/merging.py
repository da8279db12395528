"""Several lists' matches as one record, in which each match appears once."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from domain.facts.seasons import Origin, Row, Season, Sort, Source

_ANOTHER_ZONE = timedelta(days=1)
SAME_WEEKEND = timedelta(days=4)
_LONGEST_PAUSE = timedelta(days=35)
CLOSE_SEASON = timedelta(days=130)


class Listed(NamedTuple):
    row: Row
    """As the most trusted list that has its result gives it."""
    season: Season
    """The fullest list that has it."""
    origin: Origin
    """Of the result."""


def is_same_match(row: Row, other: Row) -> bool:
    """For rows of different lists. A list may put a whole round on its Saturday."""
    if (row.home, row.away) == (other.away, other.home):
        return abs(row.day - other.day) <= _ANOTHER_ZONE
    return (row.home, row.away) == (other.home, other.away) and abs(row.day - other.day) <= SAME_WEEKEND


def merged(seasons: Iterable[Season], teams: Collection[str], since: date) -> list[Listed]:
    """These teams' matches since that day, and all their meetings, earliest first."""
    record: list[Listed] = []
    places: dict[tuple[frozenset[str], int], list[int]] = defaultdict(list)
    for season in sorted(seasons, key=lambda season: season.origin):
        earlier_lists, taken = len(record), set()
        for row in season.rows:
            if (row.home in teams) + (row.away in teams) < (1 if row.day >= since else 2):
                continue
            pair, week = frozenset((row.home, row.away)), row.day.toordinal() // 7
            near = (place for each in (week - 1, week, week + 1) for place in places.get((pair, each), ()))
            twins = (p for p in near if p < earlier_lists and p not in taken and is_same_match(row, record[p].row))
            if (twin := next(twins, None)) is None:
                places[pair, week].append(len(record))
                record.append(Listed(row, season, season.origin))
            else:
                taken.add(twin)
                record[twin] = _joined(record[twin], row, season)
    return sorted(record, key=lambda listed: listed.row.day)


def follows_on(earlier: Listed, later: Listed) -> bool:
    """Whether a team's two matches can be taken to have had none between them that no list shows."""
    pause = later.row.day - earlier.row.day
    if pause <= _LONGEST_PAUSE:
        return True
    if earlier.season is later.season:
        return earlier.season.origin.source is not Source.GROUP or pause <= CLOSE_SEASON
    return earlier.season.sort is later.season.sort is Sort.LEAGUE and pause <= CLOSE_SEASON


def _joined(known: Listed, row: Row, season: Season) -> Listed:
    fullest = season if known.season.sort is Sort.PART else known.season
    if known.row.goals or not row.goals:
        return known._replace(season=fullest)
    return Listed(row, fullest, season.origin)
