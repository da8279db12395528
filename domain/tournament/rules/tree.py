"""A knockout's tree: its rounds, each tie's place in its round, and which tie each slot waits for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from statistics import mode

from domain.sources.records import Fixture
from domain.sources.rounds import round_name
from domain.sources.slots import BYE, UNKNOWN, as_slot, outcome_named, tie_of, ties_named

Legs = list[Fixture]
"""The matches of one tie."""

_CALL = re.compile(r"[WL](\d+)")


def feeder(side: str) -> int | None:
    """The index, in the round before, of the tie whose winner or loser this side is."""
    return int(found[1]) - 1 if (found := _CALL.fullmatch(side)) else None


def is_open(side: str) -> bool:
    return side == UNKNOWN or feeder(side) is not None


def sides_of(ties: list[Legs]) -> list[str]:
    return [side for legs in ties for side in (legs[0].home, legs[0].away)]


def legs_of(ties: list[Legs]) -> int:
    return 2 if round_name(ties[0][0].round).has_legs else min(mode(map(len, ties)), 2)


def first_day(fixtures: Sequence[Fixture]) -> date:
    return min((fixture.day for fixture in fixtures if fixture.day), default=date.max)


def grow(fixtures: list[Fixture], played_before: int) -> tuple[list[list[Legs]], list[Legs], dict[int, list[str]]]:
    """The rounds, the match for third place, and the byes. Sides must be in short form, or name a tie.

    In what it returns, `W2` is the winner of the second tie of the round before, however the list numbered it.
    """
    for_third = [f for f in fixtures if round_name(f.round).is_for_third or (not f.round and _is_of_losers(f))]
    third_place, set_apart = _ties(for_third), set(map(id, for_third))
    rounds = _rounds([fixture for fixture in fixtures if id(fixture) not in set_apart])
    if not third_place and [(len(ties), round_name(ties[0][0].round).teams) for ties in rounds[-1:]] == [(2, 2)]:
        final, third = sorted(rounds[-1], key=lambda legs: (not _is_of_losers(legs[0]), _start(legs)), reverse=True)
        rounds[-1], third_place = [final], [third]

    grown: list[list[Legs]] = []
    byes: dict[int, list[str]] = {}
    before: list[Legs] = []
    ties_before = 0
    for ties in rounds:
        if len(before) == 2:
            third_place = _wired(third_place, before, (played_before + ties_before, ties_before))
        wired = _wired(ties, before, (played_before + ties_before, ties_before))
        if played := [legs for legs in wired if not _has_bye(legs)]:
            grown.append(played)
        resting = sides_of([legs for legs in wired if _has_bye(legs)])
        byes.setdefault(len(grown), []).extend(side for side in resting if not as_slot(side))
        before, ties_before = wired, ties_before + len(before)
    return grown, third_place, byes


def _wired(ties: list[Legs], before: list[Legs], offsets: tuple[int, int]) -> list[Legs]:
    """A round counts all its slots one way: by match number, by place in the whole list, or by place in the round."""
    listed = [as_slot(side) for legs in ties for side in legs[0].slots or (legs[0].home, legs[0].away)]
    called = {tie + 1 for side in listed if (tie := feeder(side)) is not None}
    numberings = [
        {leg.number or 0: index for index, legs in enumerate(before) for leg in legs},
        *({offset + index + 1: index for index in range(len(before))} for offset in (*offsets, 0)),
    ]
    numbering = max(numberings, key=lambda numbers: len(called & numbers.keys()))
    if ties and 0 < round_name(ties[0][0].round).teams < len(before):  # the round that it calls on is yet to be listed
        numbering = {}
    by_teams = {tie_of(legs[0]): index for index, legs in enumerate(before)}

    def wire(written: str) -> str:
        side = as_slot(written) or written
        if side == UNKNOWN:
            index = next((by_teams[teams] for teams in ties_named(written) & by_teams.keys()), None)
            side = outcome_named(written)
        elif (tie := feeder(side)) is not None:
            index = numbering.get(tie + 1)
        else:
            return side
        if index is None:
            return UNKNOWN
        if _has_bye(before[index]):
            return next((team for team in sides_of([before[index]]) if not as_slot(team)), UNKNOWN)
        return f"{side[0]}{sum(not _has_bye(legs) for legs in before[: index + 1])}"

    def wire_leg(leg: Fixture) -> Fixture:
        first_listed = leg.slots and (wire(leg.slots[0]), wire(leg.slots[1]))
        return replace(leg, home=wire(leg.home), away=wire(leg.away), slots=first_listed)

    return [list(map(wire_leg, legs)) for legs in ties]


def _has_bye(legs: Legs) -> bool:
    return BYE in (legs[0].home, legs[0].away)


def _is_of_losers(fixture: Fixture) -> bool:
    return all(outcome_named(side) == "L" for side in fixture.slots or (fixture.home, fixture.away))


def _start(legs: Legs) -> tuple[date, time]:
    return legs[0].day or date.max, legs[0].time or time()


def _ties(fixtures: list[Fixture]) -> list[Legs]:
    """In the order of their numbers, or else of the list. Of ties with no teams, the second legs follow the first."""
    ties: dict[object, Legs] = defaultdict(list)
    unknown: dict[str, int] = defaultdict(int)
    for fixture in fixtures:
        sides = frozenset((fixture.home, fixture.away))
        unknown[fixture.round] += UNKNOWN in sides
        name, place = round_name(fixture.round), unknown[fixture.round]
        key = (name.tie, place) if name.has_legs else id(fixture)
        ties[key if UNKNOWN in sides else sides].append(fixture)
    found = [sorted(legs, key=lambda leg: leg.day or date.max) for legs in ties.values()]
    numbers = {id(legs): round_name(legs[0].round).tie or legs[0].number or 0 for legs in found}
    return sorted(found, key=lambda legs: numbers[id(legs)]) if all(numbers.values()) else found


def _rounds(fixtures: list[Fixture]) -> list[list[Legs]]:
    named: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        named[round_name(fixture.round).key].append(fixture)
    rounds = _unnamed_rounds(named.pop("")) if "" in named else []
    rounds += map(_ties, named.values())
    if all(round_name(ties[0][0].round).teams for ties in rounds):
        return sorted(rounds, key=lambda ties: -round_name(ties[0][0].round).teams)
    return sorted(rounds, key=lambda ties: min(map(_start, ties)))


def _unnamed_rounds(fixtures: list[Fixture]) -> list[list[Legs]]:
    """A round ends when one of its teams plays again, or when it is full and a winner is called for."""
    rounds: list[list[Fixture]] = [[]]
    seen: dict[str, frozenset[str]] = {}
    for fixture in sorted(fixtures, key=lambda fixture: _start([fixture])):
        sides = frozenset((fixture.home, fixture.away))
        calls = any(is_open(as_slot(side)) for side in fixture.slots or sides)
        is_full = len(rounds) == 1 or 2 * len(_ties(rounds[-1])) >= len(_ties(rounds[-2]))
        is_return = all(seen.get(side) == sides for side in sides)
        if rounds[-1] and not is_return and (seen.keys() & sides or (calls and is_full)):
            rounds.append([])
            seen = {}
        rounds[-1].append(fixture)
        seen |= dict.fromkeys(sides - {UNKNOWN, BYE}, sides)
    places = {id(fixture): place for place, fixture in enumerate(fixtures)}
    return [_ties(sorted(matches, key=lambda match: places[id(match)])) for matches in rounds]
