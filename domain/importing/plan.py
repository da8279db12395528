"""What importing a list would do. The preview shows the same plan that the tap carries out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from domain import limits
from domain.game.question import Kind
from domain.game.sameness import is_same_fixture
from domain.game.timetable import RESULT_DUE_AFTER, stand_in_time
from domain.importing import entries
from domain.importing.entries import Entry
from domain.importing.pairing import Competition, competition_of, has_jumped, pair_rows, sides
from domain.importing.rounds import SharedRound, shared_rounds
from domain.importing.slots import awaits_ties, slots
from domain.sources.records import Fixture, Status
from domain.teams.names import team_key
from domain.text import Refusal

_OFF = (Status.CANCELLED, Status.AWARDED)


class Known(NamedTuple):
    """One of the group's matches. `state` is its stored state's word."""

    number: int
    home: str
    away: str
    kind: Kind
    kickoff: datetime
    state: str
    has_card: bool
    is_followed: bool


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a plan depends on, so that an equal situation has an equal plan."""

    name: str
    rows: bytes
    is_pasted: bool
    competitions: tuple[tuple[int, str, bytes], ...]
    matches: tuple[Known, ...]
    last_number: int


class Effect(Enum):
    NEW = auto()
    NO_TIME = auto()
    MOVED = auto()
    REOPENED = auto()
    POSTPONED = auto()
    CANCELLED = auto()
    RESULT = auto()
    LOCKED = auto()
    ALREADY_THERE = auto()
    PAST = auto()
    NOT_ON = auto()
    NO_TEAMS = auto()


_MOVES = (Effect.MOVED, Effect.REOPENED, Effect.LOCKED)


class Step(NamedTuple):
    row: Fixture
    number: int | None
    match: Known | None


@dataclass(slots=True)
class Plan:
    competition_id: int | None
    name: str
    steps: dict[Effect, list[Step]] = field(default_factory=lambda: {effect: [] for effect in Effect})
    jumps: int = 0
    """Moves by more than a weekend, which could also be further meetings of the same teams."""
    left_out: int = 0
    """Coming matches from earlier lists that this file lacks."""
    rounds: list[SharedRound] = field(default_factory=list)
    entries: bytes = b""
    changes_entries: bool = True

    @property
    def added(self) -> list[Step]:
        return self.steps[Effect.NEW] + self.steps[Effect.NO_TIME]


def plan(situation: Situation, now: datetime, *, may_jump: bool = True) -> Plan:
    rows = [entry.fixture for entry in entries.load(situation.rows)]
    rows.sort(key=lambda row: sorting_time(row, now))
    known = [Competition(key, name, entries.load(document)) for key, name, document in situation.competitions]
    competition = competition_of(situation.name, rows, known, is_pasted=situation.is_pasted)
    matches = _Matches(situation.matches, now)
    pairs = pair_rows(rows, competition.entries, matches.is_over, now.date(), may_jump=may_jump)
    found = matches.find_all(rows, pairs)

    made, listed = Plan(competition.id, situation.name or competition.name), []
    undecided, last_number = slots(rows), situation.last_number
    for index, row in enumerate(rows):
        match, old = found.get(index), pairs[index].fixture if index in pairs else None
        effect = _for_match(row, old, match, now) if match else _for_new(row, undecided, now)
        number = match.number if match else None
        if effect in (Effect.NEW, Effect.NO_TIME):
            number = last_number = last_number + 1
        made.jumps += effect in _MOVES and old is not None and has_jumped(row, old)
        made.steps[effect].append(Step(row, number, match))
        row.line = 0  # so that an unchanged list stores an unchanged document
        listed.append(Entry(row, number))
    _check_room(made, situation.matches)

    rest = _not_in(competition.entries, listed, pairs)
    if not situation.is_pasted:
        if awaits_ties(rows):
            listed += [entry for entry in rest if not (entry.fixture.round or entry.fixture.group)]
            rest = [entry for entry in rest if entry.fixture.round or entry.fixture.group]
        rest = [Entry(entry.fixture, entry.number, is_listed=False) for entry in rest if not matches.is_over(entry)]
        made.left_out = sum(entry.number is not None for entry in rest)
    kept = sorted(rest + listed, key=lambda entry: (sorting_time(entry.fixture, now), sides(entry.fixture)))
    made.rounds = shared_rounds(kept, situation.last_number + 1)
    made.entries = entries.dump(kept[-2 * limits.SCHEDULED_MATCHES :])
    made.changes_entries = all(made.entries != document for _, _, document in situation.competitions)
    return made


def sorting_time(row: Fixture, now: datetime) -> datetime:
    return row.kickoff or stand_in_time(row.day or now.date())


def is_timed(row: Fixture) -> bool:
    return row.kickoff is not None and row.status is not Status.POSTPONED


class _Matches:
    def __init__(self, matches: Sequence[Known], now: datetime) -> None:
        self._now = now
        self._by_number = {match.number: match for match in matches}

    def is_over(self, entry: Entry) -> bool:
        match = self._by_number.get(entry.number or 0)
        if match is None:
            return _is_past(entry.fixture, self._now)
        return match.state in ("locked", "scored") or (match.state == "void" and match.kickoff <= self._now)

    def find_all(self, rows: Sequence[Fixture], pairs: dict[int, Entry]) -> dict[int, Known]:
        """Each row's match: the one that it had before, or else one that was typed or followed."""
        found = {}
        for index, entry in pairs.items():
            if match := self._by_number.get(entry.number or 0):
                is_back_on = match.state == "void" and entry.fixture.status in _OFF and rows[index].status not in _OFF
                if not is_back_on:
                    found[index] = match
        taken = {match.number for match in found.values()}
        free = defaultdict(list)
        for match in self._by_number.values():
            if match.number not in taken and match.state != "void":
                free[frozenset((team_key(match.home), team_key(match.away)))].append(match)
        for index, row in enumerate(rows):
            if index not in found and (theirs := free.get(frozenset(sides(row)))):
                when, is_coming = sorting_time(row, self._now), not _is_past(row, self._now)
                nearest = min(theirs, key=lambda match: abs(match.kickoff - when))
                waits = nearest.state == "waiting" and is_coming and nearest.kickoff <= when
                if is_same_fixture(nearest, (row.home, row.away), row.kind, when, waits=waits):
                    found[index] = nearest
                    theirs.remove(nearest)
        return found


def _is_past(row: Fixture, now: datetime) -> bool:
    if row.status is Status.POSTPONED:
        return False
    if row.kickoff:
        return row.kickoff <= now or (row.score is not None and not row.bare_score)
    return row.score is not None or (row.day is not None and row.day < now.date())


def _for_new(row: Fixture, undecided: set[str], now: datetime) -> Effect:
    if row.status in _OFF:
        return Effect.NOT_ON
    if _is_past(row, now):
        return Effect.PAST
    if row.home in undecided or row.away in undecided:
        return Effect.NO_TEAMS
    return Effect.NEW if is_timed(row) else Effect.NO_TIME


def _for_match(row: Fixture, old: Fixture | None, match: Known, now: datetime) -> Effect:
    """A followed match goes by its feed, and a result that is in stands."""
    if match.state == "scored":
        return Effect.PAST
    if match.is_followed or match.state == "void":
        return Effect.ALREADY_THERE
    if row.status in _OFF:
        return Effect.CANCELLED
    if match.state == "locked" and _has_result_for(row, match, now):
        return Effect.RESULT
    if _is_past(row, now) and not match.has_card:
        return Effect.CANCELLED if row.score else Effect.PAST if match.state == "waiting" else Effect.POSTPONED
    is_unchanged = old is not None and (old.kickoff, is_timed(old)) == (row.kickoff, is_timed(row))
    if is_timed(row):
        is_unchanged |= row.kickoff == match.kickoff and match.state != "waiting"
    else:  # a list that never had a time takes none away
        had_time = old is not None and is_timed(old)
        is_unchanged = match.state == "waiting" or is_unchanged or not (had_time or row.status is Status.POSTPONED)
    if is_unchanged:
        return Effect.ALREADY_THERE
    if match.state == "locked" and row.status is not Status.POSTPONED:
        return Effect.REOPENED if is_timed(row) and sorting_time(row, now) > now else Effect.LOCKED
    return Effect.MOVED if is_timed(row) else Effect.POSTPONED


def _has_result_for(row: Fixture, match: Known, now: datetime) -> bool:
    is_final = row.score is not None and not (row.bare_score and now < match.kickoff + RESULT_DUE_AFTER)
    return is_final and match.kickoff <= now


def _not_in(earlier: Sequence[Entry], listed: Sequence[Entry], pairs: dict[int, Entry]) -> list[Entry]:
    paired, numbers = set(map(id, pairs.values())), {entry.number for entry in listed if entry.number}
    return [entry for entry in earlier if id(entry) not in paired and entry.number not in numbers]


def _check_room(made: Plan, matches: Sequence[Known]) -> None:
    scheduled = sum(match.state in ("scheduled", "waiting") for match in matches)
    if made.added and scheduled + len(made.added) > limits.SCHEDULED_MATCHES:
        raise Refusal(
            "A group can have {limit} scheduled matches. It has {has}, and this list adds {adds}. Send a shorter one.",
            limit=limits.SCHEDULED_MATCHES,
            has=scheduled,
            adds=len(made.added),
        )
