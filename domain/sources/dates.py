"""Dates as files spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

from domain.sources.content import shown
from domain.sources.doubts import Doubt, Unclear
from domain.sources.times import from_serial, is_open, time_of
from domain.text import Refusal, Text
from domain.typed.grammar import read_when
from domain.typed.kickoff import real_days

When = tuple[date | None, time | None]
"""The time is aware where the file gives a zone."""
Days = dict[bool | None, date]
"""What a cell can mean: under True if the day is first, False if the month is, else None."""

_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
PUT_OFF_MARK = re.compile(r"\(P\)\s*$")
_MARK = re.compile(r"(?:\((?:P|W\d\d?)\)|\*)\s*$")
_ISO = re.compile(r"(?:19|20)\d\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?Z?)?")


def readable(when: When | Refusal) -> When:
    if isinstance(when, Refusal):
        raise when.with_traceback(None)  # many rows may share it
    return when


@lru_cache(maxsize=8192)  # the files of a season share their dates
def _split(cell: str, near: date | None) -> tuple[Days, time | None]:
    if _ISO.fullmatch(cell):  # what programs write, which the grammar reads at a tenth of the speed
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            return {None: moment.date()}, moment.timetz() if len(cell) > 10 else None
    if is_open(cell):
        return {}, None
    if _SERIAL.fullmatch(text := cell.strip()):
        moment = from_serial(text)
        return {None: moment.date()}, moment.time() if len(text) > 5 else None
    readings, is_real = [], False
    for when in read_when(_MARK.sub("", cell), in_date_cell=True):
        years = [when.year] if when.year else range(near.year - 1, near.year + 2) if near else []
        days = {}
        for order, (month, day) in zip((True, False) if len(when.dates) > 1 else [None], when.dates, strict=False):
            real = list(real_days(years, month or 0, day))
            fitting = [each for each in real if when.weekday in (None, each.weekday())]
            is_real |= bool(real) and not fitting
            if fitting and 1850 <= fitting[0].year < 2200 and when.days_ahead is None:
                days[order] = min(fitting, key=lambda each: abs(each - (near or each)))
        if days:
            readings.append((days, time_of([when], cell) if when.clock else None))
    if is_real and not readings:
        raise Refusal("In “{value}”, the weekday does not fit the date. Put one of them right.", value=shown(cell))
    if len(readings) != 1:
        raise Refusal("“{value}” is not a date that I can read. Write it like 2027-04-12.", value=shown(cell))
    return readings[0]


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
    for cell in lines:
        try:
            days, clock = _split(cell, near)
        except Refusal as refusal:
            read[cell] = refusal
            continue
        if len(days) > 1:
            order = _order(cell, lines, today, day_first) if order is None else order
            days = {order: days[order]}
        day = next(iter(days.values()), None)
        read[cell] = day, clock
        near = near and (day or near)
    return read


def _order(cell: str, lines: dict[str, int], today: date | None, day_first: bool | None) -> bool:
    """Whether the day comes first. A cell that can be read only one way is proof."""
    proofs: dict[bool | None, tuple[int, str]] = {}
    for other, line in lines.items():
        with suppress(Refusal):
            if len(days := _split(other, today)[0]) == 1:
                proofs.setdefault(next(iter(days)), (line, other))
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
    cause = Refusal(
        "In row {row}, “{value}” could have the day or the month first, and no other date settles it. "
        "Write the dates like 2027-04-12 or 12 Apr 2027.",
        row=lines[cell],
        value=shown(cell),
    )
    question = Text("In row {row}, “{value}” could have the day or the month first. Which is it?", **cause.values)
    raise Unclear(cause, Doubt("order", question, [(Text("Day first"), "day"), (Text("Month first"), "month")]))
