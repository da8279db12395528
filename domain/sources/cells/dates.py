"""Dates as files spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
from functools import cache

from domain.fold import fold
from domain.sources.cells.times import english_cell, from_serial, is_open, read_time
from domain.sources.content import shown
from domain.text import Refusal

When = tuple[date | None, time | None]
"""The time is aware where the file gives an offset."""

_LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "nl", "tr")
_LONGEST = 60
_CLOCK_START = re.compile(
    r"(?:(?<=\d)t|,? (?:at |um |[@-] )?)(?=\d\d?(?::\d\d|h\d\d|(?:\.\d\d)? ?[ap]\.?m\b|\.\d\d(?![.\d])))"
)
_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d_]+)")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")


def readable(when: When | Refusal) -> When:
    if isinstance(when, Refusal):
        raise when.with_traceback(None)  # many rows may share it
    return when


@cache
def _names(language: str) -> tuple[dict[str, int], dict[str, int]]:
    """A language's months and weekdays, long and short."""
    from babel.dates import get_day_names, get_month_names

    months, weekdays = (
        {
            fold(name)[:length]: number
            for number, name in names("wide", locale=language).items()
            for length in (3, 4, 5, None)
        }
        | {fold(name): number for number, name in names("abbreviated", locale=language).items()}
        for names in (get_month_names, get_day_names)
    )
    return months, weekdays


def _words(words: list[str], needs_month: bool) -> tuple[int | None, int | None]:
    """The month and the weekday that these words name."""
    words = [word for word in map(fold, words) if word not in ("of", "de", "the")]
    if not words:
        return None, None
    for language in _LANGUAGES:
        months, weekdays = _names(language)
        rest = words.copy()
        month = next((word for word in reversed(rest) if word in months), None) if needs_month else None
        if month:
            rest.remove(month)
        if not rest or (len(rest) == 1 and rest[0] in weekdays):
            return months[month] if month else None, weekdays[rest[0]] if rest else None
    raise ValueError


def _candidates(text: str, near: date | None) -> dict[bool | None, date]:
    """The days that the text can mean: under True if the day is first, False if the month is, else None."""
    if ":" in text or len(text) > _LONGEST:
        raise ValueError
    parts = _PARTS.findall(text)
    numbers = [number for number, _ in parts if number]
    if len(numbers) == 1 and len(compact := numbers[0]) == 8:
        numbers = [compact[:4], compact[4:6], compact[6:]]
    month, weekday = _words([word for _, word in parts if word], needs_month=len(numbers) < 3)
    orders: dict[bool | None, tuple[int, int]]
    if numbers and len(numbers[0]) == 4:
        year, *rest = numbers
        month, day = (month, *map(int, rest)) if month else map(int, rest)
        orders = {None: (month, day)}
    elif month:
        first, year = numbers if len(numbers) > 1 else (*numbers, "")
        orders = {None: (month, int(first))}
    else:
        first, second, year = numbers if len(numbers) > 2 else (*numbers, "")
        one, two = int(first), int(second)
        orders = {None: (one, two)} if one == two else {True: (two, one), False: (one, two)}
    days = {order: _day(year, month, day, weekday, near) for order, (month, day) in orders.items()}
    return {order: day for order, day in days.items() if day}


def _day(year: str, month: int, day: int, weekday: int | None, near: date | None) -> date | None:
    if len(year) == 2:
        years = [int(year) + (1900 if int(year) >= 70 else 2000)]
    elif year:
        years = [int(year)]
    else:
        years = [near.year - 1, near.year, near.year + 1] if near else []
    days = []
    for each in years:
        try:
            days.append(date(each, month, day))
        except (ValueError, OverflowError):
            continue
    days = [each for each in days if 1850 <= each.year < 2200 and weekday in (None, each.weekday())]
    return min(days, key=lambda each: abs(each - (near or each)), default=None)


def _split(cell: str, near: date | None) -> tuple[dict[bool | None, date], time | None]:
    if len(cell) == 10 and cell[4] == cell[7] == "-" and (iso := _iso(cell)):
        return {None: iso}, None
    if is_open(cell):
        return {}, None
    text = english_cell(cell)
    if _SERIAL.fullmatch(text):
        moment = from_serial(text)
        return {None: moment.date()}, moment.time() if len(text) > 5 else None
    text, *clock = _CLOCK_START.split(text, maxsplit=1)
    try:
        days = _candidates(text, near)
    except ValueError:
        days = {}
    if not days:
        raise Refusal("“{value}” is not a date that I can read. Write it like 2027-04-12.", value=shown(cell))
    return days, read_time(clock[0]) if clock else None


def read_dates(
    cells: Iterable[tuple[int, str]], *, day_first: bool | None = None, today: date | None = None
) -> dict[str, When | Refusal]:
    """What each cell of a column means, or why it cannot be read. `cells` are lines and their text.

    Whether 03/04 is in March or April is decided by the rest of the column, then by `day_first`
    or dots between the numbers. A missing year is the one nearest to the row above, starting from `today`.
    """
    lines: dict[str, int] = {}
    for line, cell in cells:
        lines.setdefault(cell, line)
    read: dict[str, When | Refusal] = {}
    order, near = None, today
    for cell, line in lines.items():
        try:
            days, clock = _split(cell, near)
        except Refusal as refusal:
            read[cell] = refusal
            continue
        if len(days) > 1:
            order = _order(line, cell, _proofs(lines, today), day_first) if order is None else order
            days = {order: days[order]}
        day = next(iter(days.values()), None)
        read[cell] = day, clock
        near = near and (day or near)
    return read


def _proofs(lines: dict[str, int], today: date | None) -> dict[bool | None, tuple[int, str]]:
    """For each order of day and month, the first cell that can be read only that way."""
    proofs: dict[bool | None, tuple[int, str]] = {}
    for cell, line in lines.items():
        with suppress(Refusal):
            if len(days := _split(cell, today)[0]) == 1:
                proofs.setdefault(next(iter(days)), (line, cell))
    return proofs


def _iso(cell: str) -> date | None:
    try:
        return date.fromisoformat(cell) if "1850" <= cell < "2200" else None
    except ValueError:
        return None


def _order(line: int, cell: str, proofs: dict[bool | None, tuple[int, str]], day_first: bool | None) -> bool:
    if True in proofs and False in proofs:
        raise Refusal(
            "Row {row} has the day first ({value}), but row {other_row} the month ({other_value}). "
            "Write all dates one way, like 2027-04-12.",
            row=proofs[True][0],
            value=shown(proofs[True][1]),
            other_row=proofs[False][0],
            other_value=shown(proofs[False][1]),
        )
    if True in proofs or False in proofs:
        return True in proofs
    if day_first is not None:
        return day_first
    if re.search(r"\d\. ?\d\d?\.", cell):
        return True
    raise Refusal(
        "In row {row}, “{value}” could have the day or the month first, and no other date settles it. "
        "Write the dates like 2027-04-12 or 12 Apr 2027.",
        row=line,
        value=shown(cell),
    )
