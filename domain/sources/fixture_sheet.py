"""A sheet's rows as fixtures, each with its day, its time and its zone."""

import re
from datetime import date, time
from itertools import pairwise
from zoneinfo import ZoneInfo

from domain.game.question import Kind, Score
from domain.sources.competitions import DIVISION_CODES, competition_named
from domain.sources.content import label, shown
from domain.sources.dates import When, read_dates, readable
from domain.sources.doubts import Answers, Doubt, answer
from domain.sources.records import Fixture, Reading, Status
from domain.sources.rows import RowReader, read_each
from domain.sources.sheet import Sheet
from domain.sources.slots import BYE, as_slot
from domain.sources.times import Zones, in_doubt, read_time, with_kickoff
from domain.text import Refusal, Text

_IN_BRACKETS = re.compile(r"\(([^()]*?)(?: time)?\)", re.IGNORECASE)


def read_sheet(sheet: Sheet, today: date, file_name: str, answers: Answers) -> Reading[Fixture]:
    notes = [Text("Where a row has no date, I took the one above it.")] if _fill_merged_dates(sheet) else []
    reader = _FixtureReader(sheet, today, file_name, answers)
    rows, problems = read_each(sheet.rows, reader.read)
    if rows and "time" not in sheet.columns and not any(row.time or row.score for row in rows):
        raise Refusal("I found no kick-off times. Add a column with the heading Time.")
    coming = [row for row in rows if row.score and row.day and row.day > today]
    if all(row.score == Score((0, 0)) for row in coming):  # some sheets start every match at 0-0
        for row in coming:
            row.status, row.score = Status.SCHEDULED, None
    has_neutral = any(row.kind is Kind.NEUTRAL and BYE not in (row.home, row.away) for row in rows)
    if "opponent" in sheet.roles and "away" not in sheet.roles and has_neutral:
        notes.append(Text("Where a row does not say Home or Away, I took the ground to be neutral."))
    return Reading(rows, sheet.problems + problems, _division(sheet) or sheet.title, reader.zone, tuple(notes))


def _fill_merged_dates(sheet: Sheet) -> bool:
    """Merged cells leave a date, and its round, in the first of their rows alone. Whether any was filled in.

    A blank stays if the sheet repeats its dates, or the row names its round, or one of its teams plays that day.
    """
    dates = [sheet.cell(cells, "date") for _, cells in sheet.rows]
    if all(dates) or "away" not in sheet.roles or any(day and day == below for day, below in pairwise(dates)):
        return False
    first, playing, has_filled = None, set[str](), False
    for day, (_, cells) in zip(dates, sheet.rows, strict=True):
        sides = {sheet.cell(cells, "home"), sheet.cell(cells, "away")}
        if day:
            first, playing = cells, sides
        elif first and all(sides) and not sides & playing and not sheet.cell(cells, "round"):
            for role in sheet.roles.keys() & {"date", "round"}:
                cells[sheet.roles[role]] = first[sheet.roles[role]]
            playing |= sides
            has_filled = True
        else:
            first = None
    return has_filled


def _division(sheet: Sheet) -> str | None:
    """The competition of a football-data.co.uk file that holds just one."""
    code, *others = {sheet.cell(cells, "competition") for _, cells in sheet.rows} or {""}
    known = competition_named(DIVISION_CODES[code]) if sheet.is_football_data and code in DIVISION_CODES else None
    return known.name if known and not others else None


class _FixtureReader(RowReader):
    """Works out once what a sheet's headings and whole columns imply."""

    def __init__(self, sheet: Sheet, today: date, file_name: str, answers: Answers) -> None:
        super().__init__(sheet, answers)
        self.dates = sheet.dates(today, answers["order"] == "day" if "order" in answers else None)
        self.zones = Zones()
        self.zone = ZoneInfo("Europe/London") if sheet.is_football_data else self._named_zone(file_name)
        self.time_apart = sheet.columns.get("time", sheet.columns["date"]) != sheet.columns["date"]
        clocks = {when[1] for when in self.dates.values() if not isinstance(when, Refusal)}
        # Programs write a date without a time as midnight.
        self.midnight_is_a_time = not self.time_apart and bool(clocks - {None, time()})
        self.clock_column = "time" if self.time_apart else "date"
        self.doubtful_times = in_doubt(sheet.cell(cells, self.clock_column) for _, cells in sheet.rows)

    def _named_zone(self, file_name: str) -> ZoneInfo | None:
        headings = [self.sheet.cell(self.sheet.headings, column)[:80] for column in ("time", "date")]
        for text in (*headings, self.sheet.title, file_name):
            bracket = _IN_BRACKETS.search(text) if text in headings else None
            name = bracket[1] if bracket else self.zones.in_name(text)
            try:
                if name:
                    return self.zones[name]
            except Refusal as unknown:
                if re.fullmatch("[A-Z]{2,3}T", name):  # else it may be anything, such as "local" or "24h"
                    question = Text("Which time zone is “{value}”? Send a city in it, like London.", value=name)
                    return self.zones[answer(self.answers, Doubt("zone", question), unknown)]
        return None

    def read(self, line: int, cells: list[str]) -> Fixture:
        sheet, meeting = self.sheet, self.meeting(cells)
        (home, away, kind, *_), (status, score) = meeting, self.outcome(cells, meeting)
        is_on = status in (Status.SCHEDULED, Status.FINISHED)
        if is_on and not sheet.cell(cells, "date") and BYE not in (as_slot(home), as_slot(away)):
            raise Refusal("{home} v {away} has no date. Add one, or write TBC.", home=home, away=away)
        day, clock = self._when(cells)
        has_new_date = sheet.cell(cells, "new_date") == sheet.cell(cells, "date")
        if status is Status.POSTPONED and has_new_date and day:
            status = Status.SCHEDULED
        if clock and (written := sheet.cell(cells, self.clock_column)) in self.doubtful_times:
            raise Refusal("Is “{value}” before or after noon? Write it like 14:30 or 2:30 am.", value=shown(written))
        number = sheet.cell(cells, "number")
        fixture = Fixture(
            home,
            away,
            day,
            clock,
            round=label(sheet.cell(cells, "round")),
            group=label(sheet.cell(cells, "group")),
            number=int(number) if re.fullmatch("[0-9]{1,4}", number) else None,
            status=status,
            score=score,
            kind=kind,
            line=line,
        )
        zone = sheet.cell(cells, "zone")
        return with_kickoff(fixture, self.zones[zone] if zone and clock else self.zone)

    def _when(self, cells: list[str]) -> When:
        written = cells[self.sheet.columns["date"]]
        when = self.dates[written]
        day, clock = (None, None) if isinstance(when, Refusal) and Status.named(written) else readable(when)
        if clock == time() and not self.midnight_is_a_time:
            clock = None
        written = self.sheet.cell(cells, "time") if self.time_apart else ""
        if not written or Status.named(written):
            return day, clock
        try:
            return day, read_time(written) or clock
        except Refusal:
            whole = read_dates([(0, written)], day_first=True)[written]  # the cell may repeat the date
            if isinstance(whole, Refusal) or not whole[1]:
                raise
            return day, whole[1]
