"""Fixtures from a file or from pasted lines, as /import takes them."""

import re
from dataclasses import replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

from domain import limits
from domain.game.question import Kind
from domain.sources.cells.dates import When, read_dates, readable
from domain.sources.cells.rounds import group_letter
from domain.sources.cells.slots import BYE, UNKNOWN, as_slot
from domain.sources.cells.summaries import Summaries
from domain.sources.cells.times import Zones, in_doubt, read_time, to_utc
from domain.sources.competitions import DIVISION_CODES, competition_named
from domain.sources.content import FENCE, decode, is_json, label, shown, teams
from domain.sources.football_txt import is_football_txt
from domain.sources.ical import is_calendar, parse_calendar
from domain.sources.lines import read_typed_lines
from domain.sources.openfootball import parse_openfootball
from domain.sources.records import Fixture, Problem, Reading, Status
from domain.sources.sheet import NoTable, Sheet, read_csv
from domain.sources.workbook import is_workbook, read_workbook
from domain.text import Refusal, Text
from domain.typed.kickoff import ZoneNeeded

_OPENING = 2_000
"""A text file with no typed match in this many characters is not a list of them."""
_ZONE_IN_HEADING = re.compile(r"\(([^()]*?)(?: time)?\)|[\s_-](utc|gmt)\s*$", re.IGNORECASE)


def read_fixtures(data: bytes, now: datetime, zone: ZoneInfo | None) -> Reading[Fixture]:
    """The matches in a CSV, Excel, iCalendar, openfootball or plain text file, past ones included.

    `zone` is the group's. It applies where the file implies none; ZoneNeeded is raised if it is missing then.
    """
    check_size(len(data))
    if is_workbook(data):
        return _settle(_from_sheet(read_workbook(data, limits.SCHEDULED_MATCHES), now), zone)
    text = decode(data)
    if is_calendar(text):
        _check_count(text.upper().count("BEGIN:VEVENT"))
        return _settle(parse_calendar(text), zone)
    if is_json(text):
        return _settle(parse_openfootball(text, most_rows=limits.SCHEDULED_MATCHES), zone)
    if is_football_txt(text):
        raise Refusal("I read openfootball's text files only for ratings. Use its JSON file, or a sheet.")
    try:
        return _settle(_from_sheet(read_csv(text, limits.SCHEDULED_MATCHES), now), zone)
    except NoTable:
        if not _from_lines(text[:_OPENING], now, zone).rows:
            raise
    return _settle(_from_lines(text, now, zone), zone)


def read_lines(text: str, now: datetime, zone: ZoneInfo | None) -> Reading[Fixture]:
    """Pasted lines, each as /forecast takes it, or cells pasted from a sheet with their headings."""
    try:
        return _settle(_from_sheet(read_csv(text, limits.SCHEDULED_MATCHES), now), zone)
    except NoTable:
        return _settle(_from_lines(text, now, zone), zone)


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal("A file can be at most {limit} MB. Split it up.", limit=limits.UPLOAD_BYTES // 2**20)


def _check_count(count: int) -> None:
    if count > limits.SCHEDULED_MATCHES:
        raise Refusal("I can import at most {limit} matches. Send a shorter list.", limit=limits.SCHEDULED_MATCHES)


def _settle(reading: Reading[Fixture], zone: ZoneInfo | None) -> Reading[Fixture]:
    """Give the group's zone to times that have none, write groups one way, and leave out repeats."""
    _check_count(len(reading.rows) + len(reading.problems))
    if not reading.rows and not reading.problems:
        raise Refusal("I found no matches. List one a line, like Arsenal v Chelsea, 12 Apr 15:00.")
    firsts: dict[tuple[object, ...], Fixture] = {}
    problems, used = list(reading.problems), reading.zone
    for row in reading.rows:
        if letter := group_letter(row.group or row.round):
            row.group = f"Group {letter}"  # as the slots name it
        if row.day and row.time and not row.kickoff and not row.placeholder_time:
            if not zone:
                raise ZoneNeeded("Which time zone is this group in? Send a city, like London, or Europe/London.")
            used = used or zone
            try:
                row.kickoff = to_utc(row.day, row.time, zone)
            except Refusal as refusal:
                problems.append(Problem(row.line, refusal))
                continue
        key: tuple[object, ...] = row.home.lower(), row.away.lower(), row.kickoff or row.day or row.round, row.status
        if UNKNOWN in (as_slot(row.home), as_slot(row.away)):
            key += (row.line,)
        if (first := firsts.setdefault(key, row)) is not row:
            problems.append(Problem(row.line, Text("This repeats row {row}.", row=first.line)))
    problems.sort(key=lambda problem: problem.line)
    return replace(reading, rows=list(firsts.values()), problems=problems, zone=used)


def _from_lines(text: str, now: datetime, zone: ZoneInfo | None) -> Reading[Fixture]:
    numbered = enumerate(text.splitlines(), 1)
    lines = [(line, content) for line, content in numbered if content.strip() and not content.startswith(FENCE)]
    _check_count(len(lines))
    return read_typed_lines(lines, now, zone)


def _from_sheet(sheet: Sheet, now: datetime) -> Reading[Fixture]:
    _check_count(len(sheet.rows))
    reader = _RowReader(sheet, now)
    rows, problems = [], sheet.problems
    for line, cells in sheet.rows:
        try:
            rows.append(reader.read(line, cells))
        except Refusal as refusal:
            problems.append(Problem(line, refusal))
    if rows and "time" not in sheet.columns and not any(row.time or row.score for row in rows):
        raise Refusal("I found no kick-off times. Add a column with the heading Time.")
    return Reading(rows, problems, _division(sheet) or sheet.title, reader.zone)


def _division(sheet: Sheet) -> str | None:
    """The competition of a football-data.co.uk file that holds just one."""
    code, *others = {sheet.cell(cells, "competition") for _, cells in sheet.rows} or {""}
    known = competition_named(DIVISION_CODES[code]) if sheet.is_football_data and code in DIVISION_CODES else None
    return known.name if known and not others else None


class _RowReader:
    """Works out once what a sheet's headings and whole columns imply."""

    def __init__(self, sheet: Sheet, now: datetime) -> None:
        self.sheet = sheet
        self.dates = sheet.dates(now.date())
        self.zones = Zones()
        self.zone = ZoneInfo("Europe/London") if sheet.is_football_data else self._zone_in_headings()
        self.time_apart = sheet.columns.get("time", sheet.columns["date"]) != sheet.columns["date"]
        clocks = {when[1] for when in self.dates.values() if not isinstance(when, Refusal)}
        # Programs write a date without a time as midnight.
        self.midnight_is_a_time = not self.time_apart and bool(clocks - {None, time()})
        self.clock_column = "time" if self.time_apart else "date"
        self.doubtful_times = in_doubt(sheet.cell(cells, self.clock_column) for _, cells in sheet.rows)
        self.summaries = None
        if not sheet.columns.keys() >= {"home", "away"}:
            self.summaries = Summaries([sheet.cell(cells, "match") for _, cells in sheet.rows])

    def _zone_in_headings(self) -> ZoneInfo | None:
        sheet = self.sheet
        for column in ("time", "date"):
            if found := _ZONE_IN_HEADING.search(sheet.cell(sheet.headings, column)[:80]):
                name = found[1] or found[2] or ""
                try:
                    return self.zones[name]
                except Refusal:
                    if re.fullmatch("[A-Z]{2,3}T", name):  # else it may be anything, such as "local" or "24h"
                        raise
        return None

    def read(self, line: int, cells: list[str]) -> Fixture:
        sheet = self.sheet
        status = sheet.status(cells)
        if self.summaries:
            home, away, noted = self.summaries.read(sheet.cell(cells, "match"))
            status = status or noted
        else:
            home, away = teams(sheet.cell(cells, "home"), sheet.cell(cells, "away"))
        if not status and not sheet.cell(cells, "date") and BYE not in (as_slot(home), as_slot(away)):
            raise Refusal("{home} v {away} has no date. Add one, or write TBC.", home=home, away=away)
        day, clock = self._when(cells)
        if clock and (written := sheet.cell(cells, self.clock_column)) in self.doubtful_times:
            raise Refusal("Is “{value}” before or after noon? Write it like 14:30 or 2:30 am.", value=shown(written))
        score = sheet.score(cells) if status in (None, Status.AWARDED) else None
        number = sheet.cell(cells, "number")
        return Fixture(
            home,
            away,
            day,
            clock,
            to_utc(day, clock, self._zone(cells)) if day and clock else None,
            round=label(sheet.cell(cells, "round")),
            group=label(sheet.cell(cells, "group")),
            number=int(number) if re.fullmatch("[0-9]{1,4}", number) else None,
            ground=label(sheet.cell(cells, "ground")),
            status=status or (Status.FINISHED if score else Status.SCHEDULED),
            score=score,
            kind=Kind.NEUTRAL if sheet.neutral(cells) else Kind.MATCH,
            line=line,
        )

    def _when(self, cells: list[str]) -> When:
        written = cells[self.sheet.columns["date"]]
        day, clock = (None, None) if Status.named(written.strip()) else readable(self.dates[written])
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

    def _zone(self, cells: list[str]) -> ZoneInfo | None:
        name = self.sheet.cell(cells, "zone")
        return self.zones[name] if name else self.zone
