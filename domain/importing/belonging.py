"""Which competition a list belongs to. Having the same teams is not enough: they may play a league and a cup."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import IntEnum

from domain.fold import fold
from domain.game.life import State
from domain.importing.entries import Entry, is_past
from domain.importing.pairing import Pairing, has_jumped, sides
from domain.importing.respelling import respellings
from domain.importing.seating import Cup, is_knockout, seat
from domain.sources.records import Fixture
from domain.sources.rounds import round_name
from domain.sources.slots import slots, tie_of, ties_named, with_winners_named
from domain.tournament.rules.layout import MOST_TEAMS
from domain.tournament.rules.tree import first_day

_SEASONS_APART = timedelta(days=60)


class Kinship(IntEnum):
    """What speaks for a list's being part of a competition, from the least."""

    NONE = 0
    SOME_TEAMS = 1
    """Enough to offer it, and no more."""
    GOES_ON = 2
    """Its rows are that competition's next ties or matchdays, or its coming matches on other days."""
    SAME_NAME = 3
    SAME_MATCHES = 4


@dataclass(frozen=True, slots=True)
class Overlap:
    """A list laid over one competition."""

    cup: Cup
    """Under the list's spellings."""
    pairs: dict[int, Entry]
    """By a row's index, what the competition had for it, with teams in the slots that are decided."""
    seated: dict[int, Entry]
    """By a row's index, its place as a tie that is new."""
    respelt: dict[str, str]

    def is_played(self, entry: Entry, now: datetime) -> bool:
        match = self.cup.matches.get(entry.number or 0)
        if match is None:
            return is_past(entry.fixture, now) and (entry.fixture.score is not None or not entry.fixture.slots)
        return match.state is State.SCORED or (match.state is State.VOID and match.kickoff <= now)

    def has_begun(self, entry: Entry, now: datetime) -> bool:
        match = self.cup.matches.get(entry.number or 0)
        return self.is_played(entry, now) or (match is not None and match.state is State.LOCKED)


def overlap(rows: Sequence[Fixture], cup: Cup, now: datetime, *, may_jump: bool) -> Overlap:
    """`may_jump` lets a match have moved by more than a weekend."""
    if respelt := respellings(rows, [entry.fixture for entry in cup.entries]):
        cup = replace(cup, entries=[replace(e, fixture=respell(e.fixture, respelt)) for e in cup.entries])
    named = with_winners_named([entry.fixture for entry in cup.entries], rows)  # the ties may come after their slots
    cup = replace(cup, entries=[replace(entry, fixture=row) for entry, row in zip(cup.entries, named, strict=True)])
    seated = seat(cup).entries
    places = {entry.place for entry in seated}
    pairing = Pairing(rows, [*seated, *(entry for entry in cup.entries if entry.place not in places)])
    found = Overlap(cup, pairing.pairs, {}, respelt)
    if may_jump:
        pairing.pair_moved(lambda e: found.is_played(e, now), lambda e: found.has_begun(e, now), now.date())
    later = {index: row for index, row in _between_teams(rows).items() if index not in found.pairs}
    return replace(found, seated=seat(cup, later).seated) if 0 < len(later) < MOST_TEAMS else found


def respell(row: Fixture, names: dict[str, str]) -> Fixture:
    return replace(row, home=names.get(row.home, row.home), away=names.get(row.away, row.away))


def kinship(name: str, rows: Sequence[Fixture], found: Overlap, now: datetime) -> Kinship:
    theirs, real = [entry.fixture for entry in found.cup.entries], _between_teams(rows)
    playing = {(team, row.day) for row in theirs for team in sides(row)}
    same = {
        index
        for index, row in real.items()
        if (index in found.pairs and not has_jumped(row, found.pairs[index].fixture))
        or all((team, row.day) in playing for team in sides(row))  # a draw that was made again
    }
    is_renamed = bool(name and found.cup.name) and fold(name) != fold(found.cup.name)
    if same and 2 * len(same) >= min(len(real), len(_between_teams(theirs))) + is_renamed:
        return Kinship.SAME_MATCHES
    teams, their_teams = (
        {team for row in _between_teams(each).values() for team in sides(row)} for each in (rows, theirs)
    )
    known = len(teams & {team for team, _ in playing})
    if name and fold(name) == fold(found.cup.name):
        starts_again = _starts_again(rows, found, now, has_other_teams=bool(real) and not known)
        return Kinship.SOME_TEAMS if starts_again and not (same or found.seated) else Kinship.SAME_NAME
    ours, others = ({round_name(row.round) for row in each} for each in (rows, theirs))
    are_linked = _calls_on(rows, theirs) or _calls_on(theirs, rows)
    if are_linked or (_fills_a_gap(rows, theirs) and (known or not (real and their_teams))):
        goes_on = True
    elif not real:  # slots do not say whose they are, but a league needs none, nor does a cup that has its final
        is_cup = len(_between_teams(theirs)) < len(their_teams) or any(row.group for row in theirs)
        goes_on = bool(found.pairs) or (is_cup and not any(each.teams == 2 for each in others))
    elif found.seated:  # one match against an outsider is more likely a friendly than a tie
        ties = same | found.seated.keys() | {index for index, entry in found.pairs.items() if entry.fixture.slots}
        goes_on = real.keys() <= ties and known > (len(real) == 1 and not is_knockout(rows))
    else:
        goes_on = real.keys() <= found.pairs.keys()
    are_matchdays = all(each.key and not each.is_knockout for each in ours | others)
    if not is_renamed and (goes_on or (are_matchdays and ours.isdisjoint(others) and 2 * known > len(teams))):
        return Kinship.GOES_ON
    return Kinship.SOME_TEAMS if known or not real else Kinship.NONE


def _calls_on(rows: Sequence[Fixture], theirs: Sequence[Fixture]) -> bool:
    """Whether a slot names a tie that they have, and that the list itself lacks."""
    named = {tie for side in slots(rows) for tie in ties_named(side)}
    return bool(named) and not named.difference(map(tie_of, rows)).isdisjoint(map(tie_of, theirs))


def _fills_a_gap(rows: Sequence[Fixture], theirs: Sequence[Fixture]) -> bool:
    """Whether these are rounds that a cup lacks, between the ties that it has and the slots that wait for them."""
    ours, others = ({round_name(row.round).key for row in each} for each in (rows, theirs))
    ties, their_ties = _between_teams(rows), _between_teams(theirs)
    waiting = [row.day for index, row in enumerate(theirs) if index not in their_ties and row.day]
    if "" in ours or ours & others or not waiting or first_day(rows) > max(waiting):
        return False
    teams = {side for row in rows for side in sides(row)}
    if not their_ties:
        return len(ties) < len(teams)
    brings_back_a_loser = any(teams.issuperset(sides(row)) for row in their_ties.values())
    return is_knockout(rows) and first_day(rows) >= first_day(theirs) and not brings_back_a_loser


def _starts_again(rows: Sequence[Fixture], found: Overlap, now: datetime, *, has_other_teams: bool) -> bool:
    """Whether it repeats a round that was played or had other teams or, with no rounds, follows a close season."""
    if has_other_teams:
        theirs = {(entry.fixture.round, entry.fixture.group) for entry in found.cup.entries}
        return any((row.round, row.group) in theirs for row in rows)
    played = {round_name(e.fixture.round).key for e in found.cup.entries if found.is_played(e, now)} - {""}
    rest = first_day(rows) - max(entry.fixture.day or date.min for entry in found.cup.entries)
    return any(round_name(row.round).key in played for row in rows) if played else rest > _SEASONS_APART


def _between_teams(rows: Sequence[Fixture]) -> dict[int, Fixture]:
    open_sides = slots(rows)
    return {index: row for index, row in enumerate(rows) if row.home not in open_sides and row.away not in open_sides}
