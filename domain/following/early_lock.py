"""When to lock a match that has a day and no time."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from domain.game.timetable import at
from domain.sources.records import Fixture, Status

_MORNING, _BEFORE_EVENING_MATCHES = time(8), time(17)
_SMALLEST_ROUND = 4
_TUESDAY, _WEDNESDAY, _THURSDAY, _FRIDAY, _SATURDAY, _SUNDAY = range(1, 7)
_ROUNDS_OPEN_ON = {_WEDNESDAY: _TUESDAY, _THURSDAY: _TUESDAY, _SATURDAY: _FRIDAY, _SUNDAY: _FRIDAY}
_A_ROUND_LASTS = timedelta(days=4)


class Start(NamedTuple):
    moment: datetime
    """The kick-off, or else a lock that comes before any likely one."""
    over_by: datetime | None = None
    """Only where the kick-off is not known."""


def early_lock(day: date, zone: tzinfo | None, *, is_rough: bool) -> Start:
    """A rough day stands for a whole weekend or midweek, whose first match may be on the Friday or the Tuesday."""
    if is_rough and day.weekday() in _ROUNDS_OPEN_ON:
        first = day - timedelta(days=day.weekday() - _ROUNDS_OPEN_ON[day.weekday()])
        return Start(at(first, _BEFORE_EVENING_MATCHES, zone), at(first + _A_ROUND_LASTS, _MORNING, zone))
    return Start(at(day, _MORNING, zone), at(day + timedelta(days=1), _MORNING, zone))


def rough_rounds(rows: Sequence[Fixture]) -> set[str]:
    """Those whose matches with no time are all on one day: the broadcasters have yet to spread them out."""
    days = defaultdict(list)
    for row in rows:
        if row.day and not row.kickoff and row.status is not Status.POSTPONED:
            days[row.round].append(row.day)
    return {name for name, theirs in days.items() if len(theirs) >= _SMALLEST_ROUND and len(set(theirs)) == 1}
