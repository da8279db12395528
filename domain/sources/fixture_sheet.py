"""A sheet's rows as fixtures, each with its day, its time and its zone."""

import re
from datetime import date, time
from itertools import pairwise

from domain.game.question import Kind, Score
from domain.sources.clocks import choose_clock, zone_of
from domain.sources.competitions import DIVISION_CODES, competition_named
from domain.sources.content import label, shown
from domain.sources.dates import When, read_dates, readable
from domain.sources.doubts import Answers
from domain.sources.records import Fixture, Reading, Status
from domain.sources.rounds import group_letter, round_name
from domain.sources.rows import RowReader, read_each
from domain.sources.sheet import Sheet
from domain.sources.slots import BYE, as_slot
from domain.sources.times import has_time, in_doubt, is_open, is_time, read_time, with_kickoff, zone_named
from domain.text import Refusal, Text

_UNHEEDED_SHOWN = 5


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
    if reader.has_moved:
        notes.append(Text("Where a note gives a new day or time, I took that."))
    if unheeded := [f"{line} “{shown(cell)}”" for cell, line in reader.unheeded.items()]:
        listed = ", ".join(unheeded[:_UNHEEDED_SHOWN] + ["…"] * (len(unheeded) > _UNHEEDED_SHOWN))
        notes.append(Text("I took these rows to be on as listed. If not, write Postponed: {rows}", rows=listed))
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
        self.other_clocks = choose_clock(sheet, answers)
        self.dates = sheet.dates(today, answers["order"] == "day" if "order" in answers else None, self._new_days)
        self.zone = zone_of(sheet, file_name, answers)
        self.has_moved = False
        self.unheeded: dict[str, int] = {}
        """Words that may mean that a coming match is off or has moved, each with its first line."""
        self.time_apart = sheet.columns.get("time", sheet.columns["date"]) != sheet.columns["date"]
        clocks = {when[1] for when in self.dates.values() if not isinstance(when, Refusal)}
        # Programs write a date without a time as midnight.
        self.midnight_is_a_time = not self.time_apart and bool(clocks - {None, time()})
        written = (cell for _, cells in sheet.rows for cell in self._clock_cells(cells))
        self.doubtful_times = in_doubt(written)

    def read(self, line: int, cells: list[str]) -> Fixture:
        sheet, meeting = self.sheet, self.meeting(cells)
        (home, away, kind, *_), (status, score) = meeting, self.outcome(cells, meeting)
        is_on = status in (Status.SCHEDULED, Status.FINISHED)
        has_date = sheet.cell(cells, "date") or self._new_days(cells)
        if is_on and not has_date and BYE not in (as_slot(home), as_slot(away)):
            raise Refusal("{home} v {away} has no date. Add one, or write TBC.", home=home, away=away)
        listed_day, listed_clock = self._when(cells)
        day, clock = self._moved(cells, listed_day, listed_clock)
        if status is Status.POSTPONED and day and day != listed_day:
            status = Status.SCHEDULED
        if clock and (written := self._clock_cells(cells)[-1]) in self.doubtful_times:
            raise Refusal("Is “{value}” before or after noon? Write it like 14:30 or 2:30 am.", value=shown(written))
        if status is Status.SCHEDULED:
            self._note_unheeded(line, cells)
        round_, stage = label(sheet.cell(cells, "round")), label(sheet.cell(cells, "stage"))
        number = sheet.cell(cells, "number")
        fixture = Fixture(
            home,
            away,
            day,
            clock,
            round=stage if round_name(stage).is_knockout and not round_name(round_).is_knockout else round_,
            group=label(sheet.cell(cells, "group")) or (stage if group_letter(stage) else ""),
            number=int(number) if re.fullmatch("[0-9]{1,4}", number) else None,
            status=status,
            score=score,
            kind=kind,
            line=line,
        )
        zone = sheet.cell(cells, "zone")
        return with_kickoff(fixture, zone_named(zone) if zone and clock else self.zone)

    def _when(self, cells: list[str]) -> When:
        written = cells[self.sheet.columns["date"]]
        when = self.dates[written]
        day, clock = (None, None) if isinstance(when, Refusal) and Status.named(written) else readable(when)
        if clock == time() and not self.midnight_is_a_time:
            clock = None
        written = self.sheet.cell(cells, "time") if self.time_apart else ""
        if not written or Status.named(written):
            return day, clock
        clock = _time_in(written) or clock
        for other in (_time_in(cells[at]) for at in self.other_clocks if has_time(cells[at])):
            if clock and other and abs(clock.hour - other.hour) > 12:
                raise Refusal("This row's times fall on two days, and it has one date. Keep one column of times.")
        return day, clock

    def _moves(self, cells: list[str]) -> list[str]:
        return [remark.moved_to for remark in self.remarks(cells).values() if remark.moved_to]

    def _new_days(self, cells: list[str]) -> list[str]:
        return [words for words in self._moves(cells) if not is_time(words)] + self.rearranged(cells)

    def _new_times(self, cells: list[str]) -> list[str]:
        return [*filter(is_time, self._moves(cells)), *self.rearranged(cells, "new_time")]

    def _clock_cells(self, cells: list[str]) -> list[str]:
        """The last is the one that holds."""
        listed = self.sheet.cell(cells, "time" if self.time_apart else "date")
        return [listed, *filter(has_time, self._new_days(cells)), *self._new_times(cells)]

    def _moved(self, cells: list[str], day: date | None, clock: time | None) -> When:
        for words in self._new_days(cells):
            day, new_clock = readable(self.dates[words])
            clock = clock if new_clock in (None, time()) else new_clock
        for words in self._new_times(cells):
            clock = read_time(words)
        self.has_moved |= bool(self._moves(cells))
        return day, clock

    def _note_unheeded(self, line: int, cells: list[str]) -> None:
        unclear = [cell for cell, remark in self.remarks(cells).items() if remark.casts_doubt or remark.may_have_moved]
        status = self.sheet.cell(cells, "status")
        if not (is_open(status) or self._moves(cells)):
            unclear.append(status)
        for cell in unclear if not self._new_days(cells) else ():
            if not Status.stated(cell):
                self.unheeded.setdefault(cell, line)


def _time_in(cell: str) -> time | None:
    try:
        return read_time(cell)
    except Refusal:
        whole = read_dates([(0, cell)], day_first=True)[cell]  # the cell may repeat the date
        if isinstance(whole, Refusal) or not whole[1]:
            raise
        return whole[1]
