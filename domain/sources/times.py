"""Times of day and time zones as files spell them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel.core import get_global

from domain.fold import plain
from domain.sources.content import shown
from domain.sources.records import Fixture
from domain.sources.words import meaning
from domain.text import Refusal
from domain.typed.grammar import read_when
from domain.typed.when import When
from domain.typed.zone import parse_zone

_OPEN = frozenset(("", "tba", "tbc", "tbd", "na", "n/a", "nan", "null", "none", "待定", "未定"))
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's clock has no zone
_TWO_DIGIT_HOUR = re.compile(r"(?:^|[ T])\d\d:\d\d|^[^ ]{8,10}$(?<!:\d\d)|^\D*\d\d? \D+ \d{4}$")
_ZONE_IN_NAME = re.compile(
    r"(?<![A-Za-z])(?:(?i:utc|gmt)(?! ?Standard)(?:\+\d\d?(?!\d)|-\d(?![\d-]))?|BST|[CEW]ES?T|[ECMP][SD]T|IST|AE[SD]T)"
    r"(?![A-Za-z])"
)
_FRACTION = re.compile(r"0[.,](?:\d|25|[6-9]\d|\d{3,})")


def is_open(cell: str) -> bool:
    """Whether a cell is empty or says that it is not known yet."""
    return cell.strip(" .?-–—").lower() in _OPEN or (cell[0].isalpha() and bool(meaning(cell, ("open",))))


def is_time(cell: str) -> bool:
    return bool(re.search(r"\d[:.h]\d\d|\d ?[ap]m", plain(cell))) and any(
        when.clock and not when.names_a_day for when in read_when(cell)
    )


def has_time(cell: str) -> bool:
    """Alone or after a date."""
    return is_time(cell) or any(when.clock and when.dates for when in read_when(cell, in_date_cell=True))


def in_doubt(cells: Iterable[str]) -> set[str]:
    """Those that end in a time like `2:30`, which is more likely 14:30, unless the list plays on past 23:00.

    >>> in_doubt(["10:30", "2:30", "02:30", "2:30 am"]), in_doubt(["2:30", "23:00"])
    ({'2:30'}, set())
    """
    cells = set(cells)
    if all(map(_TWO_DIGIT_HOUR.search, filter(None, cells))):
        return set()
    whens = {cell: when for cell in cells for when in _readings(cell) or read_when(cell, in_date_cell=True)}
    hours = {cell: when.clock[0] for cell, when in whens.items() if when.clock and not when.periods}
    if 23 in hours.values():
        return set()
    return {cell for cell, hour in hours.items() if hour < 8 and whens[cell].twelve_hour}


def read_time(cell: str) -> time | None:
    if is_open(cell):
        return None
    if _FRACTION.fullmatch(cell.strip()):
        return from_serial(cell).time()
    whens = _readings(cell)
    # A bare 8 may be morning or evening.
    return time_of([when for when in whens if not (when.twelve_hour and len(cell.strip()) < 3)], cell)


def _readings(cell: str) -> list[When]:
    # A spreadsheet shows 20.30 as the number 20.3.
    text = re.sub(r"^(\d\d?)[.,](\d\d?)\b", lambda m: f"{m[1]}:{m[2]:0<2}", cell.strip())
    return [when for when in read_when(text) if not when.names_a_day]


def time_of(whens: list[When], cell: str) -> time:
    """The time on a 24-hour clock. The small hours of a night belong to another date, and so stay unreadable."""
    if len(whens) != 1 or not (times := whens[0].times()) or times[0].days:
        raise Refusal("I can't read the time “{value}”. Write it like 15:00.", value=shown(cell))
    return (_EXCEL_EPOCH + times[0]).time().replace(tzinfo=whens[0].zone)


def from_serial(text: str) -> datetime:
    """A spreadsheet's count of days, to the minute."""
    return _EXCEL_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))


def with_kickoff(row: Fixture, zone: tzinfo | None) -> Fixture:
    """If its time or `zone` says where that time is. Of an hour that comes twice, it is the first."""
    day, clock = row.day, row.time
    if not (day and clock and (zone := clock.tzinfo or zone)):
        return row
    local = datetime.combine(day, clock, zone)
    row.kickoff = local.astimezone(UTC)
    if row.kickoff.astimezone(zone).time() != local.time():
        raise Refusal(
            "The clocks go forward on {day}, so {time} does not exist in {zone}.",
            day=day.isoformat(),
            time=f"{clock:%H:%M}",
            zone=str(zone),
        )
    return row


@lru_cache(maxsize=256)
def zone_named(name: str) -> ZoneInfo:
    """By any name that people, IANA or Outlook give it."""
    # Calendars write "/mozilla.org/20050126_1/Europe/Berlin" and "(UTC+01:00) Amsterdam, Berlin".
    bare = re.sub(r"^/(?:[^/]*/[^/]*\d[^/]*/)?|^\([^)]*\) *([^,]+).*", r"\1", name)
    try:
        return parse_zone("UTC" if name.upper() == "GMT" else get_global("windows_zone_mapping").get(name, bare))
    except Refusal:
        raise Refusal(
            "I can't tell which time zone “{value}” is. Write it like Europe/London.", value=shown(name)
        ) from None


def zone_in_name(name: str) -> str:
    """The zone that a file's name or a title gives, as in `cup-UTC.csv` or `cup-WEuropeStandardTime.csv`."""
    if found := _ZONE_IN_NAME.search(name[:200]):
        return found[0]
    letters = re.sub("[^a-z]", "", name[:200].lower())
    outlooks = get_global("windows_zone_mapping") if "standardtime" in letters else ()
    return max((each for each in outlooks if re.sub("[. ]", "", each.lower()) in letters), key=len, default="")
