"""Where a team stands in its league."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from domain.facts.merging import SAME_WEEKEND, is_same_match
from domain.facts.seasons import Origin, Row, Season, Sort

FRESH_FOR = timedelta(days=21)
"""Longer than an international break."""
_STILL_THIS_SEASON = timedelta(days=45)
_STILL_TELLING = timedelta(days=400)


@dataclass(frozen=True, slots=True)
class Standing:
    league: str
    years: tuple[int, int]
    is_current: bool
    rank: int | None
    """None where too many of the league's results are missing. Teams that nothing parts share one."""
    points: int
    played: int
    reach: date | None
    """The day of the last result counted, if there may have been more since."""
    origins: frozenset[Origin]
    last_day: date


class _Tally(NamedTuple):
    """In the order that ranks teams."""

    points: int = 0
    goal_difference: int = 0
    scored: int = 0


def league_of(team: str, seasons: Sequence[Season], today: date) -> Season | None:
    """The latest league that the team has begun; of two lists of one season, the fuller."""
    begun = [
        season
        for season in seasons
        if season.sort is Sort.LEAGUE
        and today - season.rows[-1].day <= _STILL_TELLING
        and any(row.day < today and team in (row.home, row.away) for row in season.rows)
    ]
    newest = max((season.rows[0].day for season in begun), default=today)
    running = [season for season in begun if season.rows[-1].day >= newest]
    return max(running, key=lambda season: (len(season.rows), -season.origin.source), default=None)


def standings(league: Season, seasons: Sequence[Season], today: date) -> dict[str, Standing]:
    """Of the teams that have played. Other lists supply results that the league's own lacks."""
    fixtures = [row for row in league.rows if row.in_table and row.day <= today]
    results = _results(league, fixtures, seasons)
    missing = [row for row in fixtures if row.day < today and row not in results]
    teams = {team for row in league.rows if row.in_table for team in (row.home, row.away)}
    # A table is exact up to the first missing result. One that would be weeks behind gives way to bare points.
    exact = {row: result for row, result in results.items() if not missing or row.day < missing[0].day}
    has_ranks = bool(exact) and len(results) - len(exact) <= len(teams)
    counted = exact if has_ranks else results
    if not counted:
        return {}

    tallies, played = dict.fromkeys(teams, _Tally()), defaultdict[str, int](int)
    for (_, home, away, goals, *_), _ in counted.values():
        assert goals
        for team, (scored, conceded) in (home, goals), (away, goals[::-1]):
            points, difference, total = tallies[team]
            earned = 3 if scored > conceded else int(scored == conceded)
            tallies[team] = _Tally(points + earned, difference + scored - conceded, total + scored)
            played[team] += 1

    last, ends = max(row.day for row in counted), league.rows[-1].day
    is_current = today - ends <= _STILL_THIS_SEASON
    has_split = any(not row.in_table and last < row.day < today for row in league.rows)
    is_behind = bool(missing) or has_split or (is_current and today - last > FRESH_FOR)
    order = sorted(tallies.values(), reverse=True)
    origins = frozenset(origin for _, origin in counted.values())
    return {
        team: Standing(
            league.name,
            (league.rows[0].day.year, ends.year),
            is_current,
            order.index(tallies[team]) + 1 if has_ranks else None,
            tallies[team].points,
            matches,
            last if is_behind else None,
            origins,
            last,
        )
        for team, matches in played.items()
    }


def _results(league: Season, fixtures: Sequence[Row], seasons: Sequence[Season]) -> dict[Row, tuple[Row, Origin]]:
    """For each of the league's fixtures, its most trusted result."""
    by_pair = defaultdict(list)
    for fixture in fixtures:
        by_pair[fixture.home, fixture.away].append(fixture)
        by_pair[fixture.away, fixture.home].append(fixture)
    results: dict[Row, tuple[Row, Origin]] = {}
    first, last = league.rows[0].day - SAME_WEEKEND, league.rows[-1].day + SAME_WEEKEND
    for season in sorted(seasons, key=lambda season: season.origin):
        if len(results) == len(fixtures):
            break
        for row in fixtures if season is league else season.between(first, last):
            if row.goals and (row.home, row.away) in by_pair:
                twins = [row] if season is league else [f for f in by_pair[row.home, row.away] if is_same_match(f, row)]
                if twins:
                    results.setdefault(twins[0], (row, season.origin))
    return results
