"""What importing a list would do. The preview shows the same plan that the tap carries out."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from enum import IntEnum
from typing import NamedTuple

from domain import limits
from domain.game.life import State
from domain.importing import entries
from domain.importing.belonging import Kinship, Overlap, kinship, overlap, respell
from domain.importing.effects import Effect, for_match, for_new, is_back_on
from domain.importing.entries import Entry, Known, is_past, sorting_time
from domain.importing.offers import Pair
from domain.importing.pairing import has_jumped, sides
from domain.importing.rounds import SharedRound, shared_rounds
from domain.importing.seating import Cup
from domain.sources.records import Fixture
from domain.sources.rounds import round_name
from domain.sources.slots import slots, with_winners_named
from domain.teams.names import team_key
from domain.teams.sameness import is_same_fixture
from domain.text import Refusal

_MOVES = (Effect.MOVED, Effect.REOPENED, Effect.LOCKED)


class Stored(NamedTuple):
    id: int
    name: str
    label: str
    """What the group knows it by, even if no list has named it."""
    entries: bytes
    through: tuple[tuple[Pair, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a plan depends on, so that an equal situation has an equal plan."""

    name: str
    rows: bytes
    is_pasted: bool
    competitions: tuple[Stored, ...]
    matches: tuple[Known, ...]
    last_number: int
    zone: tzinfo | None


class Choice(IntEnum):
    """The ways to take a list. Buttons hold these numbers."""

    NO_FAR_MOVES = 0
    AS_READ = 1
    APART = 2
    JOINED = 3


class Step(NamedTuple):
    row: Fixture
    number: int | None
    match: Known | None


@dataclass(slots=True)
class Plan:
    joins: Stored | None
    name: str
    steps: dict[Effect, list[Step]] = field(default_factory=lambda: {effect: [] for effect in Effect})
    left_out: int = 0
    """Coming matches from earlier lists that this file lacks."""
    rounds: list[SharedRound] = field(default_factory=list)
    entries: bytes = b""
    other_choices: list[Choice] = field(default_factory=list)

    @property
    def added(self) -> list[Step]:
        return self.steps[Effect.NEW] + self.steps[Effect.NO_TIME]


def plans(situation: Situation, now: datetime) -> dict[Choice, Plan]:
    """The list as it was read, and then each other way in which it could be meant."""
    first = plan(situation, now, Choice.AS_READ)
    found = {Choice.AS_READ: first}
    for choice in first.other_choices:
        with suppress(Refusal):
            found[choice] = plan(situation, now, choice)
    return found


def plan(situation: Situation, now: datetime, choice: Choice) -> Plan:
    rows = [replace(entry.fixture, line=0) for entry in entries.load(situation.rows)]
    cups = [(stored, entries.load(stored.entries)) for stored in situation.competitions]
    for _, theirs in cups:
        rows = with_winners_named(rows, [entry.fixture for entry in theirs])
    name = "" if round_name(situation.name).teams else situation.name  # a workbook's tab may be called Semi-finals
    kin, stored, found = _nearest(situation, cups, name, rows, now, may_jump=choice is not Choice.NO_FAR_MOVES)
    if stored and choice is not Choice.APART and (kin >= Kinship.GOES_ON or choice is not Choice.AS_READ):
        made = Plan(stored, name or stored.name, other_choices=[Choice.APART] if kin < Kinship.SAME_MATCHES else [])
    else:
        made = Plan(None, name, other_choices=[Choice.JOINED] if stored else [])
        found = Overlap(replace(found.cup, entries=[]), {}, {}, {})

    listed = _take_rows(made, situation, rows, found, now)
    _check_room(made, situation.matches)
    kept = sorted(_rest(made, listed, found, now, is_pasted=situation.is_pasted) + listed, key=lambda e: e.place)
    made.rounds = shared_rounds(kept, situation.last_number + 1)
    made.entries = entries.dump(kept[-2 * limits.SCHEDULED_MATCHES :])
    made.steps[Effect.PUT_RIGHT] = list(_put_right(kept, found))
    return made


def _nearest(
    situation: Situation,
    cups: list[tuple[Stored, list[Entry]]],
    name: str,
    rows: list[Fixture],
    now: datetime,
    *,
    may_jump: bool,
) -> tuple[Kinship, Stored | None, Overlap]:
    """The competition that most speaks for, and of equals the latest."""
    blank = Cup("", [], {match.number: match for match in situation.matches}, situation.zone)
    best: tuple[Kinship, Stored | None, Overlap] = Kinship.NONE, None, Overlap(blank, {}, {}, {})
    for stored, theirs in cups:
        cup = replace(blank, name=stored.name, entries=theirs, through=dict(stored.through))
        found = overlap(rows, cup, now, may_jump=True)
        if (kin := kinship(name, rows, found, now)) and kin >= best[0]:
            best = kin, stored, found if may_jump else overlap(rows, cup, now, may_jump=False)
    return best


def _take_rows(made: Plan, situation: Situation, rows: list[Fixture], found: Overlap, now: datetime) -> list[Entry]:
    """Notes each row's effect, and returns its entry. New matches are numbered in the order of time."""
    stored = {entry.place: entry for entry in found.cup.entries}
    matches, open_sides = _matches_of(rows, found, now), slots([*rows, *(e.fixture for e in stored.values())])
    listed, last_number, last_place = {}, situation.last_number, max(stored, default=0)
    for index, row in sorted(enumerate(rows), key=lambda each: sorting_time(each[1], now)):
        paired, match = found.pairs.get(index), matches.get(index)
        old, is_slot = paired or found.seated.get(index), row.home in open_sides or row.away in open_sides
        meant = _in_place_of(old.fixture, row, is_slot=is_slot) if old else row
        if old and is_slot and stored.get(old.place, old).fixture.slots:  # a later list has named its teams
            row = meant = meant if match and match.score else old.fixture
        elif not is_slot:
            row = meant
        before = paired.fixture if paired else None
        effect = for_match(meant, before, match, now) if match else for_new(meant, open_sides, now)
        number = match.number if match else None
        if effect in (Effect.NEW, Effect.NO_TIME):
            number = last_number = last_number + 1
        if effect in _MOVES and before and has_jumped(row, before) and not before.slots:
            made.other_choices = list(dict.fromkeys([Choice.NO_FAR_MOVES, *made.other_choices]))
        made.steps[effect].append(Step(meant, number, match))
        listed[index] = Entry(row, number, place=(old and old.place) or last_place + index + 1)
    return [listed[index] for index in range(len(rows))]


def _in_place_of(old: Fixture, row: Fixture, *, is_slot: bool) -> Fixture:
    """The row, with what it does not say of its place in the competition."""
    row = replace(row, round=row.round or old.round, group=row.group or old.group, number=row.number or old.number)
    return replace(row, home=old.home, away=old.away, slots=old.slots) if is_slot else replace(row, slots=old.slots)


def _matches_of(rows: Sequence[Fixture], found: Overlap, now: datetime) -> dict[int, Known]:
    """Each row's match: the one that it had before, or else the same teams' at about the same time."""
    matches = {}
    for index, entry in found.pairs.items():
        if match := found.cup.matches.get(entry.number or 0):
            may_have_votes = match.has_card and not match.score
            if may_have_votes or not is_back_on(rows[index], entry.fixture, match):
                matches[index] = match
    taken, free = {match.number for match in matches.values()}, defaultdict(list)
    for match in sorted(found.cup.matches.values(), key=lambda match: match.kickoff):
        if match.number not in taken and match.state is not State.VOID:
            free[frozenset((team_key(match.home), team_key(match.away)))].append(match)
    for index, row in enumerate(rows):
        if index not in matches and (theirs := free.get(frozenset(sides(row)))):
            when = sorting_time(row, now)
            after = bisect_left(theirs, when, key=lambda match: match.kickoff)
            place = min(
                range(max(after - 1, 0), min(after + 1, len(theirs))), key=lambda at: abs(theirs[at].kickoff - when)
            )
            match = theirs[place]
            waits = match.state is State.WAITING and (match.is_typed or match.is_followed) and match.kickoff <= when
            if is_same_fixture(match, (row.home, row.away), row.kind, when, waits=waits and not is_past(row, now)):
                matches[index] = theirs.pop(place)
    return matches


def _rest(made: Plan, listed: list[Entry], found: Overlap, now: datetime, *, is_pasted: bool) -> list[Entry]:
    """The earlier entries that the list lacks. A file speaks for the rounds that it names, and for no others."""
    places, numbers = {entry.place for entry in listed}, {entry.number for entry in listed if entry.number}
    rest = [entry for entry in found.cup.entries if entry.place not in places and entry.number not in numbers]
    if is_pasted:
        return rest
    theirs, ours = _sizes(found.cup.entries), _sizes(listed)
    is_new_edition = 2 * len(found.pairs) > len(listed)
    open_sides, changed = slots([entry.fixture for entry in found.cup.entries]), set()
    for index, entry in enumerate(rest):
        row, name = entry.fixture, round_name(entry.fixture.round).key
        is_slot = row.home in open_sides or row.away in open_sides
        is_dropped = is_new_edition and ours[name] and not is_slot and not is_past(row, now)  # played, card or no card
        is_replaced = (name and ours[name] >= theirs[name]) or is_dropped
        if is_replaced and not found.has_begun(entry, now):
            rest[index] = replace(entry, is_listed=False)
            made.left_out += entry.number is not None
            changed |= {name} if entry.is_listed else set()
    last_place = max(entry.place for entry in (*rest, *listed))
    for place, entry in enumerate(listed, last_place + 1):
        if (name := round_name(entry.fixture.round).key) in changed and ours[name] >= theirs[name]:
            entry.place = place  # a round that is drawn again has its new order
    return rest


def _put_right(kept: list[Entry], found: Overlap) -> Iterator[Step]:
    """Matches take a new spelling. Until its card is up, a tie whose sides were assumed also takes the list's."""
    for entry in kept:
        if (match := found.cup.matches.get(entry.number or 0)) and not match.is_followed:
            row = respell(Fixture(match.home, match.away), found.respelt)
            if entry.fixture.slots and not match.has_card and sides(entry.fixture) == sides(row)[::-1]:
                row = entry.fixture
            if (row.home, row.away) != (match.home, match.away):
                yield Step(row, match.number, match)


def _sizes(listed: Iterable[Entry]) -> Counter[str]:
    return Counter(round_name(entry.fixture.round).key for entry in listed if entry.is_listed)


def _check_room(made: Plan, matches: Sequence[Known]) -> None:
    scheduled = sum(match.state in (State.SCHEDULED, State.WAITING) for match in matches)
    if made.added and scheduled + len(made.added) > limits.SCHEDULED_MATCHES:
        raise Refusal(
            "A group can have {limit} scheduled matches. It has {has}, and this list adds {adds}. Send a shorter one.",
            limit=limits.SCHEDULED_MATCHES,
            has=scheduled,
            adds=len(made.added),
        )
