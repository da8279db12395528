"""A table of matches, found by its headings."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice

from domain.sources.columns import (
    Columns,
    NoTable,
    by_heading,
    by_name,
    completed,
    is_date,
    lacking,
    with_score_between,
)
from domain.sources.content import FENCE, shown
from domain.sources.dates import When, read_dates
from domain.sources.doubts import Answers
from domain.sources.records import Problem
from domain.text import Refusal

Row = tuple[int, list[str]]
Rows = Iterable[Row]
MoreCells = Callable[[list[str]], list[str]]

_SEPARATORS = ",;\t|"
_HEADER_WITHIN, _SAMPLE = 30, 30
WIDEST = 256


class Struck(str):
    """A workbook's cell whose text is struck through."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    headings: list[str]
    """As written."""
    roles: Columns
    columns: Columns
    """By folded heading, and by role."""
    rows: list[Row]
    """Lines and their cells, at least one cell a heading."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def is_football_data(self) -> bool:
        """Whether this is one of football-data.co.uk's layouts."""
        names = self.columns.keys()
        is_extra_league = names >= {"country", "league"} and (names >= {"hg", "res"} or names >= {"maxh", "avgh"})
        return names >= {"div", "hometeam"} or is_extra_league

    def cell(self, cells: list[str], column: str) -> str:
        return cells[self.columns[column]].strip() if column in self.columns else ""

    def dates(
        self, today: date | None = None, day_first: bool | None = None, more: MoreCells = lambda _: []
    ) -> dict[str, When | Refusal]:
        """Of the column of dates, and of any `more` that a row has."""
        column = self.columns["date"]
        cells = ((line, cell) for line, row in self.rows for cell in (row[column], *more(row)))
        stated = re.search(r"(dd\W?mm)|mm\W?dd", self.headings[column].lower())
        day_first = bool(stated[1]) if stated else self.is_football_data or day_first
        return read_dates(cells, day_first=day_first, today=today)


def read_csv(text: str, most_rows: int | None = None, answers: Answers | None = None) -> Sheet:
    """The table, whichever separator it has."""
    return first_table((_csv_rows(text, separator) for separator in _SEPARATORS), most_rows, answers)


def has_headings(text: str) -> bool:
    with suppress(NoTable):
        return read_csv(text, most_rows=1) is not None
    return False


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    # The empty line at the end comes out as an empty row, unless an open quotation swallows it.
    lines = chain(io.StringIO(text, newline=""), ["\n"])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = following = 1
    cells: list[str] = []
    try:
        for cells in reader:
            line, following = following, reader.line_num + 1
            if any(cells) and (cells[0].strip() or "".join(cells).strip()) and not cells[0].startswith(FENCE):
                yield line, cells
        if not cells:
            return
    except csv.Error:
        line = following
    raise Refusal("Row {row} has a quotation mark that never closes, or is too long.", row=line)


def first_table(candidates: Iterable[Rows], most_rows: int | None = None, answers: Answers | None = None) -> Sheet:
    """Reading stops one row past `most_rows`. With `answers`, even none yet, headings need not be known."""
    missing: list[str] = []
    unknown = []
    for candidate in candidates:
        rows, above = iter(candidate), list[Row]()
        for row in islice(rows, _HEADER_WITHIN):
            if not (roles := lacking(by_heading(row[1][:WIDEST], []))):
                return _table(above, row[1], rows, most_rows, answers)
            missing = min(missing or roles, roles, key=len)
            above.append(row)
        unknown.append((above, rows))
    if answers is not None and unknown:
        above, rows = max(unknown, key=lambda each: sum(min(len(cells), WIDEST) - 1 for _, cells in each[0]))
        for place, (_, cells) in enumerate(above):
            if sum(map(bool, cells)) > 1 and any(map(is_date, cells[:WIDEST])):
                is_headed = place > 0 and sum(map(bool, above[place - 1][1])) > 1
                headings = above[place - 1][1] if is_headed else []
                headings = headings + [""] * (len(cells) - len(headings))
                return _table(above[: place - is_headed], headings, chain(above[place:], rows), most_rows, answers)
    raise NoTable.lacking(missing)


def _table(above: list[Row], headings: list[str], rows: Rows, most_rows: int | None, answers: Answers | None) -> Sheet:
    rows = list(islice((row for row in rows if row[1] != headings), most_rows and most_rows + 1))  # files get joined
    width = min(max([len(headings), *(len(cells) for _, cells in rows)]), WIDEST)  # a note may have no heading
    body = [(line, cells if len(cells) >= width else cells + [""] * (width - len(cells))) for line, cells in rows]
    headings, sample = (headings + [""] * width)[:width], [cells for _, cells in body[:_SAMPLE]]
    roles = by_heading(headings, sample)
    if answers is not None and (lacking(roles) or "time" not in roles) and sample:
        roles = completed(roles, headings, sample, answers)
    if lacking(roles):
        raise NoTable.lacking(lacking(roles))
    roles = with_score_between(roles, headings, (cells for _, cells in body))
    title = shown(" ".join(above[0][1])) if above else ""
    body = list(islice(_side_by_side(headings, roles, body), most_rows and most_rows + 1))
    return Sheet(title, headings, roles, by_name(headings) | roles, body)


def _side_by_side(names: list[str], roles: Columns, rows: Rows) -> Rows:
    """A sheet may repeat its headings to the right, for another division. Each table's rows count."""
    needed = [roles[role] for role in ("date", "home", "away") if role in roles and names[roles[role]]]
    if len(needed) < 3:
        return rows
    shifts = [by for by in range(len(names) - max(needed)) if all(names[at + by] == names[at] for at in needed)]
    if len(shifts) == 1:
        return rows
    # Where a later table lacks a heading of the first, that column is empty for it.
    kept = {by: [at + by < len(names) and names[at + by] == name for at, name in enumerate(names)] for by in shifts}
    return (
        (line, [cells[at + by] if is_kept else "" for at, is_kept in enumerate(kept[by])])
        for line, cells in rows
        for by in shifts
        if any(cells[at + by].strip() for at in needed)
    )
