"""A table of matches in an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

from domain import limits
from domain.sources.content import shown
from domain.sources.doubts import Answers
from domain.sources.records import Problem
from domain.sources.sheet import WIDEST, Rows, Sheet, Struck, first_table
from domain.text import Refusal, Text

_UNPACKED_BYTES = 5 * limits.UPLOAD_BYTES
_MOST_WORKSHEETS = 40
_LONGEST_GAP = 10_000
"""Rows in a row with nothing in them: formatting alone can run down a whole worksheet."""
_MOST_TAGS_IN_A_ROW = 8 * 16_384  # Excel has that many columns. openpyxl builds each row whole.
_LONGEST_STRUCK = 1_000  # each is a copy, though many cells may share one text
_LISTED_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")


class _TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "A workbook can unpack to at most {limit} MB, in {sheets} sheets. Save the matches as CSV.",
            limit=_UNPACKED_BYTES // 2**20,
            sheets=_MOST_WORKSHEETS,
        )


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes, most_rows: int | None = None, answers: Answers | None = None) -> Sheet:
    """The first worksheet that lists matches; later ones are named among its problems.

    With `most_rows`, reading stops one row past it, and a workbook that unpacks to far more is refused.
    """
    from openpyxl import load_workbook

    try:
        if most_rows:
            _check_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for page in book.worksheets:
                page.reset_dimensions()  # some programs state a wrong size
            pages = ((page.title, _rows(page.iter_rows())) for page in book.worksheets)
            return _first_page(pages, most_rows, answers)
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part makes zipfile, zlib or XML raise
        raise Refusal("I can't open this as an Excel workbook. Save it as .xlsx or as CSV.") from None


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
            raise _TooLarge
        for xml in map(archive.read, archive.infolist()):
            if len(_LISTED_SHEET.findall(xml)) > _MOST_WORKSHEETS:  # one part may be listed many times
                raise _TooLarge
            if b"sheetData" in xml and any(row.count(b"<") > _MOST_TAGS_IN_A_ROW for row in xml.split(b"row>")):
                raise Refusal("A row here has more cells than Excel allows. Save the matches as CSV.")


def _within_size(rows: Rows) -> Rows:
    """Any number of cells may point at one long text, so the size of the parts does not bound theirs."""
    characters = 0
    for line, cells in rows:
        characters += sum(map(len, cells))
        if characters > _UNPACKED_BYTES:
            raise _TooLarge
        yield line, cells


def _first_page(pages: Iterator[tuple[str, Rows]], most_rows: int | None, answers: Answers | None) -> Sheet:
    sheet = first_table((_within_size(rows) if most_rows else rows for _, rows in pages), most_rows, answers)
    for title, rows in pages:
        with suppress(Refusal):
            for line, _ in first_table([rows], most_rows=1).rows[:1]:
                text = Text("I left out the sheet “{name}”. Send it as a file of its own.", name=shown(title))
                sheet.problems.append(Problem(line, text))
    return sheet


def _rows(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[int, list[str]]]:
    filled = 0
    for line, row in enumerate(rows, 1):
        if row and any(cells := ["" if cell.value is None else _as_seen(cell) for cell in row[:WIDEST]]):
            filled = line
            yield line, cells
        elif line - filled > _LONGEST_GAP:
            return


def _as_seen(cell: Any) -> str:
    text = _text(cell)
    try:
        return Struck(text[:_LONGEST_STRUCK]) if text and cell.font.strike else text
    except IndexError:  # a style that the workbook lacks
        return text


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, timedelta):
        value = datetime.min + abs(value)  # noqa: DTZ901 - only its time is used
    if not isinstance(value, datetime | time):
        return str(value).strip()
    moment = value if isinstance(value, datetime) else datetime.combine(date.min, value)
    moment += timedelta(milliseconds=500)  # Excel may keep 15:00 as a fraction a hair below it
    # Excel takes a typed 2:30 for the night, and may add a zero. Only am or pm shows that it was meant.
    clock = f"{moment:%H:%M:%S}" if "AM/PM" in cell.number_format.upper() else f"{moment.hour}:{moment:%M:%S}"
    if moment.year <= 1900:
        return clock
    return f"{moment:%Y-%m-%d} {clock}" if f"{moment:%H%M%S}" != "000000" else f"{moment:%Y-%m-%d}"
