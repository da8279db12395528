"""A list of fixtures sorted into groups and knockout rounds. No score is looked at here."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations

from domain.fold import fold
from domain.sources.cells.rounds import group_letter, in_english
from domain.sources.records import Fixture
from domain.teams.names import team_key
from domain.text import Refusal

MOST_TEAMS = 256

_KNOCKOUT = re.compile(r"finale?s?\b|semi|quarter|round of|last \d|play ?(offs?|in|out)\b|qualif|knockout|place")
_ROUND_SIZE = re.compile(r"semi|quarter|(?:round of|last) (\d\d?)\b")
_THIRD_PLACE = re.compile(r"\b(third|3rd) place|bronze")
_LEAGUE_DAY = re.compile(r"match ?day|week|spieltag|jornada")
_LEG = re.compile(r"\b(1st|2nd|first|second) leg\b|\b(leg|matchday) \d+|\breplays?\b")
_OPEN_SIDE = re.compile(r"[wl] ?(qf|sf)? ?\d+$|(winner|loser|tbd|tba|tbc|to be)\b")

Legs = list[Fixture]
"""The matches of one tie."""


@dataclass(frozen=True, slots=True)
class Layout:
    groups: list[list[str]]
    """Empty for a plain cup."""
    table: list[Fixture]
    rounds: list[list[Legs]]
    third_place: list[Legs]
    goes_on: bool = False
    """There are fixtures after the table."""


def is_open(side: str) -> bool:
    """Whether a side stands for a team that is not known yet, like `W73` or `Winner of match 2`."""
    return _OPEN_SIDE.match(fold(side)) is not None


def sides_of(ties: list[Legs]) -> list[str]:
    return [side for legs in ties for side in (legs[0].home, legs[0].away)]


def all_sides(ties: list[Legs]) -> list[str]:
    """The sides of a round, with an empty name for each that its title implies and the list lacks."""
    found = _ROUND_SIZE.search(in_english(ties[0][0].round))
    size = (int(found[1]) if found[1] else 4 if found[0] == "semi" else 8) if found else 0
    return sides_of(ties) + [""] * (size - 2 * len(ties))


def first_day(fixtures: Sequence[Fixture]) -> date:
    return min((fixture.day for fixture in fixtures if fixture.day), default=date.max)


def lay_out(listed: Sequence[Fixture]) -> Layout:
    fixtures = _spelled_once(listed)
    pairs = {_sides(f) for f in fixtures if not _is_for_third(f) and not any(map(is_open, _sides(f)))}
    teams = {side for pair in pairs for side in pair}
    if len(teams) < 3:
        raise Refusal("A competition needs the matches of at least three teams, and I found {count}.", count=len(teams))
    if len(teams) > MOST_TEAMS:
        raise Refusal(
            "I can play out at most {limit} teams, and these are {count}.", limit=MOST_TEAMS, count=len(teams)
        )
    third_place = _ties([fixture for fixture in fixtures if _is_for_third(fixture)])
    fixtures = [fixture for fixture in fixtures if not _is_for_third(fixture)]

    # A knockout loses a team with every pairing, so it has fewer pairings than teams.
    if len(pairs) < len(teams) and not any(_group(f) or _LEAGUE_DAY.search(in_english(f.round)) for f in fixtures):
        return Layout([], [], _rounds(fixtures), third_place)

    table = [fixture for fixture in fixtures if _group(fixture)] or _first_phase(fixtures)
    if not table:
        return Layout([], [], _rounds(fixtures), third_place)
    in_table, start = set(map(id, table)), first_day(table)
    later = [f for f in fixtures if id(f) not in in_table and (not f.day or f.day >= start or start == date.max)]
    return Layout(_groups(table), table, _rounds(later), third_place, goes_on=bool(later))


def strangers(layout: Layout) -> tuple[str, str] | None:
    """Two teams of one group that never meet."""
    met = set(map(_sides, layout.table))
    pairs = (pair for group in layout.groups for pair in combinations(group, 2))
    return next((pair for pair in pairs if frozenset(pair) not in met), None)


def require_round_robin(layout: Layout) -> None:
    if pair := strangers(layout):
        raise Refusal(
            "This is not a whole league or cup: {home} and {away} never meet. "
            "List every match, spell each team one way, and name a cup's rounds, like Semi-finals.",
            home=pair[0],
            away=pair[1],
        )


def _sides(fixture: Fixture) -> frozenset[str]:
    return frozenset((fixture.home, fixture.away))


def _is_for_third(fixture: Fixture) -> bool:
    return _THIRD_PLACE.search(in_english(fixture.round)) is not None


def _group(fixture: Fixture) -> str:
    return group_letter(fixture.group or fixture.round) or fold(fixture.group).upper()


def _spelled_once(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """Each team under its first spelling, unless two teams that meet would then be taken for one."""
    key: Callable[[str], str] = team_key
    if any(team_key(f.home) == team_key(f.away) and not is_open(f.home) for f in fixtures):
        key = str
    names: dict[str, str] = {}
    return [
        replace(f, home=names.setdefault(key(f.home), f.home), away=names.setdefault(key(f.away), f.away))
        for f in fixtures
    ]


def _first_phase(fixtures: list[Fixture]) -> list[Fixture]:
    """The league's own matches: `Matchday 3`, but not a later `Relegation, Matchday 3`."""
    phases: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        if not _KNOCKOUT.search(in_english(fixture.round)):
            phases[fixture.round.rpartition(", ")[0]].append(fixture)
    return min(phases.values(), key=first_day, default=[])


def _groups(table: list[Fixture]) -> list[list[str]]:
    """The sets of teams that play among themselves, in the order of their labels."""
    group_of: dict[str, set[str]] = {}
    for fixture in table:
        home, away = (group_of.setdefault(side, {side}) for side in (fixture.home, fixture.away))
        if home is not away:
            home |= away
            group_of.update(dict.fromkeys(away, home))
    labelled = sorted(table, key=lambda fixture: _group(fixture).zfill(2))
    groups = {id(group_of[fixture.home]): group_of[fixture.home] for fixture in labelled}
    return [sorted(group) for group in groups.values()]


def _ties(fixtures: list[Fixture]) -> list[Legs]:
    ties: dict[object, Legs] = defaultdict(list)
    for fixture in fixtures:
        unnamed = any(is_open(side) and not re.search(r"\d", side) for side in _sides(fixture))
        ties[id(fixture) if unnamed else _sides(fixture)].append(fixture)
    return [sorted(legs, key=lambda leg: leg.day or date.max) for legs in ties.values()]


def _rounds(fixtures: list[Fixture]) -> list[list[Legs]]:
    named: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        named[_LEG.sub("", in_english(fixture.round)).strip().removesuffix("s")].append(fixture)
    if list(named) == [""]:
        return _unnamed_rounds(sorted(_ties(fixtures), key=first_day))
    return [_ties(matches) for matches in sorted(named.values(), key=first_day)]


def _unnamed_rounds(ties: list[Legs]) -> list[list[Legs]]:
    """A round ends when one of its teams plays again, or when it is full and a winner is called for."""
    rounds: list[list[Legs]] = [[]]
    seen: set[str] = set()
    for legs in ties:
        sides = _sides(legs[0])
        full = len(rounds) == 1 or 2 * len(rounds[-1]) >= len(rounds[-2])
        if seen & sides or (rounds[-1] and full and any(map(is_open, sides))):
            rounds.append([])
            seen = set()
        rounds[-1].append(legs)
        seen |= {side for side in sides if not is_open(side)}
    return rounds
