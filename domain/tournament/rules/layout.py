"""A list of fixtures sorted into groups and knockout rounds. No score is looked at here."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from domain.fold import fold
from domain.sources.records import Fixture
from domain.sources.rounds import group_letter, in_english, round_name
from domain.sources.slots import BYE, UNKNOWN, as_slot, slots, ties_named
from domain.teams.names import team_key
from domain.text import Refusal
from domain.tournament.rules.tree import Legs, first_day, grow, is_open

MOST_TEAMS = 256

_LEAGUE_DAY = re.compile(r"match ?day|week|spieltag|jornada")


@dataclass(frozen=True, slots=True)
class Layout:
    groups: list[list[str]]
    """Empty for a plain cup."""
    table: list[Fixture]
    rounds: list[list[Legs]]
    """As `tree.grow` gives them."""
    third_place: list[Legs]
    byes: dict[int, list[str]] = field(default_factory=dict)
    """By a round's index, the teams that reach it without playing."""


def all_sides(ties: list[Legs]) -> list[str]:
    """The sides of a round as first listed, with an empty name for each that its title implies and the list lacks."""
    listed = [side for legs in ties for side in legs[0].slots or (legs[0].home, legs[0].away)]
    return listed + [""] * (round_name(ties[0][0].round).teams - len(listed))


def lay_out(listed: Sequence[Fixture]) -> Layout:
    if any((name := round_name(f.round)).is_knockout and not name.may_be_for_losers for f in listed):
        listed = [f for f in listed if not round_name(f.round).may_be_for_losers]  # a plate is no part of its cup
    fixtures, teams = _spelled_once(listed)
    if len(teams) < 3:
        raise Refusal("A competition needs the matches of at least three teams, and I found {count}.", count=len(teams))
    if len(teams) > MOST_TEAMS:
        raise Refusal(
            "I can play out at most {limit} teams, and these are {count}.", limit=MOST_TEAMS, count=len(teams)
        )
    named = [f for f in fixtures if _sides(f) <= teams and not f.slots and not round_name(f.round).is_for_third]
    # A knockout loses a team with every pairing, so it has fewer pairings than teams.
    is_cup = len(set(map(_sides, named))) < len(teams)
    is_cup = is_cup and not any(_group(f) or _LEAGUE_DAY.search(in_english(f.round)) for f in fixtures)
    table = [] if is_cup else [f for f in fixtures if _group(f) and BYE not in _sides(f)] or _first_phase(named)
    if not table:
        return Layout([], [], *grow([_without_places(f, teams) for f in fixtures], 0))
    in_table, start = set(map(id, table)), first_day(table)
    later = [f for f in fixtures if id(f) not in in_table and BYE not in _sides(f)]
    later = [f for f in later if not f.day or f.day >= start or not any(each.day for each in table)]
    return Layout(_groups(table), table, *grow(later, len(table)))


def strangers(layout: Layout) -> tuple[str, str] | None:
    """Two teams of one group that never meet."""
    met = set(map(_sides, layout.table))
    pairs = (pair for group in layout.groups for pair in combinations(group, 2))
    return next((pair for pair in pairs if frozenset(pair) not in met), None)


def _sides(fixture: Fixture) -> frozenset[str]:
    return frozenset((fixture.home, fixture.away))


def _group(fixture: Fixture) -> str:
    return group_letter(fixture.group or fixture.round) or fold(fixture.group).upper()


def _spelled_once(fixtures: Sequence[Fixture]) -> tuple[list[Fixture], set[str]]:
    """Slots in their short form, and each team under its first spelling, unless that makes one of two that meet."""
    in_groups = {side for f in fixtures if _group(f) for side in _sides(f)}
    short = {side: slot for side, slot in slots(fixtures).items() if side not in in_groups or slot == BYE}
    short |= {side: side for side, slot in short.items() if slot == UNKNOWN and ties_named(side)}  # for `grow` to read
    key: Callable[[str], str] = team_key
    if any(team_key(f.home) == team_key(f.away) and f.home not in short for f in fixtures):
        key = str
    teams: dict[str, str] = {}

    def spelled(side: str) -> str:
        return short.get(side) or teams.setdefault(key(side), side)

    return [replace(f, home=spelled(f.home), away=spelled(f.away)) for f in fixtures], set(teams.values())


def _without_places(fixture: Fixture, teams: set[str]) -> Fixture:
    """Where no group is listed, a place in one is anybody's."""
    sides = fixture.home, fixture.away
    home, away = (side if side in teams or side == BYE or is_open(as_slot(side)) else UNKNOWN for side in sides)
    return replace(fixture, home=home, away=away)


def _first_phase(fixtures: list[Fixture]) -> list[Fixture]:
    """The league's own matches: `Matchday 3`, but not a later `Relegation, Matchday 3`."""
    phases: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        if not round_name(fixture.round).is_knockout:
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
