"""Which competition a list belongs to, and which of its rows have been imported before."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from domain.fold import fold
from domain.following.identity import Identity, pair_up
from domain.game.sameness import same_question
from domain.importing.entries import Entry
from domain.sources.records import Fixture
from domain.teams.names import team_key

_SAME_WEEKEND = 3


@dataclass(frozen=True, slots=True)
class Competition:
    id: int | None
    name: str
    entries: Sequence[Entry]


def sides(row: Fixture) -> tuple[str, str]:
    return team_key(row.home), team_key(row.away)


def competition_of(name: str, rows: Sequence[Fixture], known: Sequence[Competition], *, is_pasted: bool) -> Competition:
    """The one with this name, or else with most of these teams. Pasted lines may bring new teams to the latest.

    A list with another name and none of the same meetings is the same teams' cup, or their next season.
    """
    teams = {key for row in rows for key in sides(row)}
    meetings = {(sides(row), row.day) for row in rows}

    def is_another(competition: Competition) -> bool:
        is_renamed = bool(name and competition.name) and fold(name) != fold(competition.name)
        return is_renamed and meetings.isdisjoint((sides(e.fixture), e.fixture.day) for e in competition.entries)

    def likeness(competition: Competition) -> tuple[bool, float]:
        theirs = {key for entry in competition.entries for key in sides(entry.fixture)}
        is_namesake = bool(name) and fold(name) == fold(competition.name)
        return is_namesake, len(teams & theirs) / max(min(len(teams), len(theirs)), 1)

    if known := [competition for competition in known if not is_another(competition)]:
        (is_namesake, shared), place = max((likeness(each), place) for place, each in enumerate(known))
        if is_namesake or shared > 0.5 or (is_pasted and (shared or not known[place].name)):
            return known[place]
    return Competition(None, name, [])


def pair_rows(
    rows: Sequence[Fixture], earlier: Sequence[Entry], is_over: Callable[[Entry], bool], today: date, *, may_jump: bool
) -> dict[int, Entry]:
    """The earlier entry of each row that has one. `may_jump` lets a match have moved by more than a weekend.

    Rows that have not changed are paired first, so the one meeting of two teams that is left is the one that moved.
    """
    pairs: dict[int, Entry] = {}
    _pair_equal(rows, earlier, pairs, lambda row: (sides(row), row.kind, row.kickoff or row.day or row.round))
    _pair_equal(rows, earlier, pairs, lambda row: (sides(row), row.kind, row.day or row.round))
    is_new_edition = 2 * len(pairs) >= min(len(rows), len(earlier)) and bool(pairs)
    taken = set(map(id, pairs.values()))
    fresh = [index for index in range(len(rows)) if index not in pairs]
    left = [entry for entry in earlier if id(entry) not in taken]
    likely = pair_up(
        [_identity(rows[index], today, is_played=False) for index in fresh],
        [_identity(entry.fixture, today, is_played=is_over(entry)) for entry in left],
    )
    for index, place in likely.items():
        row, entry = rows[fresh[index]], left[place]
        old = entry.fixture
        if sides(row) != sides(old):
            fits = is_new_edition and entry.number is None  # a slot has been filled
        elif not (row.day and has_jumped(row, old)):
            fits = True
        else:
            is_other_round = bool(row.round and old.round) and row.round != old.round
            fits = may_jump and (is_new_edition or not (is_other_round or is_over(entry) or row.day < today))
        if fits and same_question(row.kind, old.kind):
            pairs[fresh[index]] = entry
    return pairs


def has_jumped(row: Fixture, old: Fixture) -> bool:
    return bool(row.day and old.day and abs((row.day - old.day).days) > _SAME_WEEKEND)


def _pair_equal(
    rows: Sequence[Fixture], earlier: Sequence[Entry], pairs: dict[int, Entry], key: Callable[[Fixture], Hashable]
) -> None:
    taken = set(map(id, pairs.values()))
    free: dict[Hashable, deque[Entry]] = defaultdict(deque)
    for entry in earlier:
        if id(entry) not in taken:
            free[key(entry.fixture)].append(entry)
    for index, row in enumerate(rows):
        if index not in pairs and (equal := free.get(key(row))):
            pairs[index] = equal.popleft()


def _identity(row: Fixture, today: date, *, is_played: bool) -> Identity:
    """A calendar's ids are left out: many are numbered afresh in each export."""
    return Identity("", *sides(row), row.round, row.day or today, is_played)
