"""Which of a list's rows a competition already has. Each likeness is one pass over both, so the time is linear."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from datetime import date, timedelta
from itertools import islice

from domain.game.question import Kind
from domain.importing.entries import Entry
from domain.sources.records import Fixture
from domain.sources.rounds import in_english, round_name
from domain.sources.slots import as_slot, tie_of, ties_named
from domain.teams.names import team_key
from domain.tournament.rules.layout import MOST_TEAMS

_SAME_WEEKEND = 3

Key = Callable[[Fixture], Hashable]


def sides(row: Fixture) -> tuple[str, str]:
    return as_slot(row.home) or team_key(row.home), as_slot(row.away) or team_key(row.away)


def has_jumped(row: Fixture, old: Fixture) -> bool:
    return bool(row.day and old.day and abs((row.day - old.day).days) > _SAME_WEEKEND)


class Pairing:
    """From the surest likeness to the loosest, so the one meeting of two teams that is left is the one that moved."""

    def __init__(self, rows: Sequence[Fixture], earlier: Sequence[Entry]) -> None:
        self.pairs: dict[int, Entry] = {}
        """By the row's index."""
        self._rows, self._count = rows, len(earlier)
        teams, has_slots = set(map(_teams, rows)), any(map(_first_listed, rows))
        self._earlier = [entry for entry in earlier if has_slots or _teams(entry.fixture) in teams]
        self._pair(lambda row: (_meeting(row), row.kickoff or row.day or row.round))
        for days in sorted(range(-_SAME_WEEKEND, _SAME_WEEKEND + 1), key=abs):
            self._pair_days_apart(timedelta(days))
        self._pair(lambda row: _first_listed(row) and (_first_listed(row), in_english(row.round)))

    def pair_moved(self, is_played: Callable[[Entry], bool], has_begun: Callable[[Entry], bool], today: date) -> None:
        """A match that has begun has moved only if the list or its round says so. One that has been played has not."""
        self._pair(
            lambda row: row.moved_from and (_meeting(row), row.moved_from),
            lambda old: (_meeting(old), old.moved_from or old.day),
            lambda entry: not is_played(entry),
        )
        self._pair(lambda row: row.round and (_meeting(row), row.round), among=lambda entry: not is_played(entry))
        self._pair(
            lambda row: row.round and (_teams(row), row.kind, in_english(row.round)),
            among=lambda entry: not is_played(entry),
        )
        is_new_edition = bool(self.pairs) and 2 * len(self.pairs) >= min(len(self._rows), self._count)

        def coming(row: Fixture) -> Hashable:
            return (is_new_edition or (row.day or today) >= today) and _meeting(row)

        self._pair(coming, _meeting, lambda e: not has_begun(e) and (is_new_edition or not e.fixture.round))
        self._pair(lambda row: not row.round and coming(row), _meeting, lambda entry: not has_begun(entry))
        # Who is at home in a tie that has filled a slot may be anybody's guess.
        self._pair(_teams, among=lambda entry: bool(entry.fixture.slots) and not is_played(entry))

    def _pair_days_apart(self, apart: timedelta) -> None:
        self._pair(lambda row: row.day and (_meeting(row), row.day + apart), lambda old: (_meeting(old), old.day))

    def _pair(self, key: Key, old_key: Key | None = None, among: Callable[[Entry], bool] = lambda _: True) -> None:
        taken = set(map(id, self.pairs.values()))
        free: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in self._earlier if len(self.pairs) < len(self._rows) else ():
            if id(entry) not in taken and among(entry) and (likeness := (old_key or key)(entry.fixture)):
                free[likeness].append(entry)
        for index, row in enumerate(self._rows if free else ()):
            alike = free.get(key(row)) if index not in self.pairs else None
            if alike and (found := next((e for e in islice(alike, MOST_TEAMS) if _may_be(row, e.fixture)), None)):
                alike.remove(found)
                self.pairs[index] = found


def _may_be(row: Fixture, old: Fixture) -> bool:
    """Slots look alike in every round, so two rows of them must agree on the kick-off, the round or their words."""
    if not all(as_slot(each.home) or as_slot(each.away) for each in (row, old)):
        return True
    if all(any(map(ties_named, (each.home, each.away))) for each in (row, old)):
        return all(ties_named(one) == ties_named(other) for one, other in ((row.home, old.home), (row.away, old.away)))
    if row.round and old.round:
        return round_name(row.round).key == round_name(old.round).key or row.kickoff == old.kickoff is not None
    return tie_of(row) == tie_of(old) or row.kickoff == old.kickoff


def _meeting(row: Fixture) -> Hashable:
    return sides(row), Kind.MATCH if row.kind is Kind.NEUTRAL else row.kind


def _teams(row: Fixture) -> Hashable:
    return frozenset(sides(row))


def _first_listed(row: Fixture) -> tuple[str, ...] | None:
    """The slots of a row that has or had some."""
    listed = row.slots or (row.home, row.away)
    return tuple(as_slot(side) or team_key(side) for side in listed) if row.slots or any(map(as_slot, listed)) else None
