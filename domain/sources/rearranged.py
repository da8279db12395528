"""A list that keeps a postponed match's row, and adds another for its new day."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from domain.sources.records import Fixture, Status
from domain.sources.rounds import round_name
from domain.sources.slots import as_slot

_OFF = (Status.POSTPONED, Status.CANCELLED)
_MOST_MEETINGS = 50


def each_match_once(rows: Sequence[Fixture]) -> tuple[list[Fixture], list[Fixture]]:
    """The rows that stand, and those that another has replaced.

    The two are of one round, or else their teams would meet on that ground more often than any others do.
    Only in one round may they have changed grounds.
    """
    meetings: dict[tuple[str, ...], list[Fixture]] = defaultdict(list)
    for row in rows:
        if not (as_slot(row.home) or as_slot(row.away)):
            meetings[row.home.lower(), row.away.lower(), row.group, row.competition].append(row)
    usual = max([1, *(sum(row.status not in _OFF for row in each) for each in meetings.values())])
    on = Counter((key, row.round) for key, each in meetings.items() for row in each if row.status not in _OFF)
    no_matchdays = {"", *(name for (_, name), times in on.items() if times > 1)}
    replaced: dict[int, Fixture] = {}
    for listed in (each for each in meetings.values() if 1 < len(each) <= _MOST_MEETINGS):
        listed.sort(key=_in_order)
        for old in [row for row in listed if row.status in _OFF]:
            later = listed[listed.index(old) + 1 :]
            heirs = [row for row in (*later, *listed) if row.round == old.round not in no_matchdays and row is not old]
            if len(listed) > usual and old.status is Status.POSTPONED:
                heirs += [row for row in later if not any(round_name(each.round).is_knockout for each in (old, row))]
            if heirs:
                heirs[0].moved_from, heirs[0].round = old.moved_from or old.day, old.round or heirs[0].round
                listed.remove(replaced.setdefault(id(old), old))
    standing = [row for listed in meetings.values() for row in listed]
    for old, heir in _at_the_other_ground(standing):
        heir.moved_from, replaced[id(old)] = old.moved_from or old.day, old
    return [row for row in rows if id(row) not in replaced], list(replaced.values())


def _at_the_other_ground(rows: Sequence[Fixture]) -> Iterator[tuple[Fixture, Fixture]]:
    """Not where a round has room for a return match: a team plays twice in it, or its ties may have two legs."""
    rounds: dict[tuple[str, ...], dict[frozenset[str], list[Fixture]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.round:
            rounds[row.round, row.group, row.competition][frozenset((row.home.lower(), row.away.lower()))].append(row)
    for (name, *_), ties in rounds.items():
        playing = [team for teams, tie in ties.items() for row in tie if row.status not in _OFF for team in teams]
        may_have_legs = round_name(name).is_knockout and all(len(tie) > 1 for tie in ties.values())
        if len(playing) == len(set(playing)) and not may_have_legs:
            for tie in ties.values():
                tie.sort(key=_in_order)
                yield from ((old, heir) for old, heir in pairwise(tie) if old.status in _OFF and old.home != heir.home)


def _in_order(row: Fixture) -> date:
    return row.day or (date.min if row.status in _OFF else date.max)
