"""The facts of one match, from the lists in which its teams appear.

Every figure is over matches that follow one another without a gap, and says how far it reaches if that is not today.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from domain.facts.merging import CLOSE_SEASON, SAME_WEEKEND, Listed, follows_on, is_same_match, merged
from domain.facts.seasons import Origin, Row, Season, Sort, Source
from domain.facts.table import FRESH_FOR, Standing, league_of, standings
from domain.game.question import Goals, Kind, Outcome

STILL_FORM = timedelta(days=730)
"""Older results count only as meetings."""
FORM = MEETINGS = 5
_AT_ONE_GROUND = 10
_A_YEAR = timedelta(days=365)
_LEAGUE_LAPSED = timedelta(days=120)


class Result(NamedTuple):
    day: date
    goals: Goals
    """The team's own first."""
    origin: Origin


@dataclass(frozen=True, slots=True)
class Run:
    """A team's latest results, the latest last. There is at least one."""

    results: Sequence[Result]
    reach: date | None
    """The last day up to which it is whole, if there may have been more matches since."""
    is_cups_only: bool = False

    @property
    def letters(self) -> str:
        return "".join("WDL"[Outcome.of(result.goals)] for result in self.results)

    @property
    def last_day(self) -> date:
        return self.results[-1].day

    @property
    def origins(self) -> frozenset[Origin]:
        return frozenset(result.origin for result in self.results)


@dataclass(frozen=True, slots=True)
class Facts:
    """Pairs are home, away."""

    form: tuple[Run | None, Run | None] = (None, None)
    standings: tuple[Standing | None, Standing | None] = (None, None)
    past_year: tuple[Run | None, Run | None] = (None, None)
    """Stands in for a table where the teams have none."""
    ground: tuple[Run | None, Run | None] = (None, None)
    """The home side at home and the away side away, if that is where they will be."""
    meetings: Run | None = None
    """As the home side's results."""
    may_lack_meetings: bool = False
    is_dated: bool = True
    """False where the results' days have been blanked."""


NO_FACTS = Facts()


def facts(seasons: Iterable[Season], home: str, away: str, kind: Kind, today: date, match_day: date) -> Facts:
    """`home` and `away` are keys. No result after `today` is used, nor one that a list gives for this very match."""
    if home == away:
        return NO_FACTS
    known = [_as_known(season, Row(match_day, home, away, None), today) for season in seasons if season.rows]
    listed = merged(known, (home, away), today - STILL_FORM)
    record = [each for each in listed if each.row.goals or each.row.day < today]
    matches = {team: _for_form(team, record, today) for team in (home, away)}
    runs = {team: _unbroken(theirs) for team, theirs in matches.items()}
    reach = {team: _reach(run, matches[team], today) for team, run in runs.items()}

    def run_of(team: str, among: Iterable[Listed], most: int | None = None) -> Run | None:
        chosen = list(among)[-most:] if most else list(among)
        is_cups_only = all(each.season.sort is Sort.CUP for each in chosen)
        return Run([_result(team, each) for each in chosen], reach[team], is_cups_only) if chosen else None

    def past_year(team: str) -> Run | None:
        return run_of(team, (each for each in runs[team] if today - each.row.day <= _A_YEAR))

    at_home = (each for each in runs[home] if each.row.home == home and not each.row.neutral)
    on_the_road = (each for each in runs[away] if each.row.away == away and not each.row.neutral)
    ground = run_of(home, at_home, _AT_ONE_GROUND), run_of(away, on_the_road, _AT_ONE_GROUND)
    meetings, may_lack_meetings = _meetings(home, away, record, today)
    return Facts(
        (run_of(home, runs[home], FORM), run_of(away, runs[away], FORM)),
        _standings(home, away, known, today),
        (past_year(home), past_year(away)),
        ground if kind is Kind.MATCH else (None, None),
        meetings,
        may_lack_meetings,
    )


def _as_known(season: Season, match: Row, today: date) -> Season:
    """The group's own list is exact to the minute, and so may hold an earlier meeting of the same day."""
    in_doubt = season.between(min(today, match.day) - SAME_WEEKEND, date.max)
    if season.origin.source is Source.GROUP or not in_doubt:
        return season
    known = [
        row._replace(goals=None, day=max(row.day, today))
        if (row.goals and row.day > today) or (row.home in (match.home, match.away) and _is_the_match(row, match))
        else row
        for row in in_doubt
    ]
    return replace(season, rows=[*season.rows[: -len(known)], *sorted(known, key=lambda row: row.day)])


def _is_the_match(row: Row, match: Row) -> bool:
    return is_same_match(row, match) and (not row.goals or abs(row.day - match.day) <= timedelta(days=1))


def _for_form(team: str, record: Sequence[Listed], today: date) -> list[Listed]:
    """League form, as usual, for as long as a club's league is known: no list has all of its cups."""
    theirs = []
    in_league = date.min
    for each in record:
        if team in (each.row.home, each.row.away) and today - each.row.day <= STILL_FORM:
            if each.season.sort is Sort.LEAGUE:
                in_league = each.row.day if each.row.goals else in_league
            elif each.season.sort is Sort.CUP and each.row.day - in_league <= _LEAGUE_LAPSED:
                continue
            theirs.append(each)
    return theirs


def _unbroken(matches: Sequence[Listed]) -> list[Listed]:
    """Back from the latest result as far as the first gap."""
    run: list[Listed] = []
    for each in reversed(matches):
        if run and not (each.row.goals and follows_on(each, run[-1])):
            break
        if each.row.goals:
            run.append(each)
    return run[::-1]


def _reach(run: Sequence[Listed], matches: Sequence[Listed], today: date) -> date | None:
    is_behind = run and (run[-1] is not matches[-1] or today - run[-1].row.day > FRESH_FOR)
    return run[-1].row.day if is_behind else None


def _meetings(home: str, away: str, record: Sequence[Listed], today: date) -> tuple[Run | None, bool]:
    """A gap does not end them, since they are years apart. It is owned up to."""
    listed = [each for each in record if {each.row.home, each.row.away} == {home, away}]
    last = [each for each in listed if each.row.goals][-MEETINGS:]
    if not last:
        return None, False
    # A meeting would be among the matches of either, so the side that is better known decides.
    known_until = max(_known_until(team, last[-1].row.day, record, today - STILL_FORM) for team in (home, away))
    since = max(last[0].row.day, today - STILL_FORM)
    recent = [each for each in record if since <= each.row.day <= known_until and each.season.sort is not Sort.CUP]
    has_gap = not all(follows_on(*pair) for pair in pairwise(recent))
    is_missing = any(not each.row.goals and last[0].row.day < each.row.day <= known_until for each in listed)
    is_behind = today - known_until > FRESH_FOR or not listed[-1].row.goals
    run = Run([_result(home, each) for each in last], known_until if is_behind else None)
    return run, has_gap or is_missing


def _known_until(team: str, met: date, record: Sequence[Listed], horizon: date) -> date:
    """How far a team's results run on from a meeting without a gap. Before `horizon` the record has only meetings."""
    theirs = [each for each in record if team in (each.row.home, each.row.away) and each.row.day >= horizon]
    until, earlier = met, None
    for each in filter(_is_outside_cups, theirs):
        if each.row.day > met:
            if not (follows_on(earlier, each) if earlier else each.row.day - max(met, horizon) <= CLOSE_SEASON):
                break
            until = each.row.day
        earlier = each
    return until


def _is_outside_cups(listed: Listed) -> bool:
    return listed.row.goals is not None and listed.season.sort is not Sort.CUP


def _standings(home: str, away: str, seasons: Sequence[Season], today: date) -> tuple[Standing | None, Standing | None]:
    leagues = {team: league_of(team, seasons, today) for team in (home, away)}
    tables = {league: standings(league, seasons, today) for league in set(leagues.values()) if league}
    found = {team: standing for team, league in leagues.items() if league and (standing := tables[league].get(team))}
    if any(standing.is_current for standing in found.values()):
        found = {team: standing for team, standing in found.items() if standing.is_current}
    return found.get(home), found.get(away)


def _result(team: str, listed: Listed) -> Result:
    assert listed.row.goals
    scored, conceded = listed.row.goals
    return Result(listed.row.day, (scored, conceded) if listed.row.home == team else (conceded, scored), listed.origin)
