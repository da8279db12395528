"""Fixtures from a file or from pasted lines, as /import takes them."""

from collections.abc import Hashable
from dataclasses import replace
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from domain import limits
from domain.sources.columns import NoTable
from domain.sources.content import FENCE, decode_with_notes, is_json
from domain.sources.doubts import Answers
from domain.sources.fixture_sheet import NOBODY_TO_ASK, read_sheet
from domain.sources.football_txt import is_football_txt
from domain.sources.ical import is_calendar, parse_calendar
from domain.sources.lines import read_typed_lines
from domain.sources.openfootball import parse_openfootball
from domain.sources.rearranged import each_match_once
from domain.sources.records import Fixture, Reading
from domain.sources.rounds import group_letter
from domain.sources.rows import each_once, read_each
from domain.sources.sheet import Sheet, has_headings, read_csv
from domain.sources.slots import UNKNOWN, as_slot, with_winners_named
from domain.sources.times import with_kickoff
from domain.sources.unread import listed
from domain.sources.workbook import is_workbook, read_workbook
from domain.text import Refusal, Text
from domain.typed.kickoff import ZoneNeeded

_OPENING = 2_000
"""A text file with no typed match in this many characters is not a list of them."""


def read_fixtures(
    content: bytes | str, now: datetime, zone: ZoneInfo | None, file_name: str = "", answers: Answers | None = None
) -> Reading[Fixture]:
    """The matches in pasted text, or in a CSV, Excel, iCalendar, openfootball or plain text file, past ones included.

    `zone` is the group's. It applies where the file implies none; ZoneNeeded is raised if it is missing then.
    Unclear is raised for whatever else the file and the `answers` leave open.
    """
    answers = NOBODY_TO_ASK if answers is None else answers
    most, is_pasted = limits.SCHEDULED_MATCHES, isinstance(content, str)

    def from_sheet(sheet: Sheet) -> Reading[Fixture]:
        _check_count(len(sheet.rows))
        return _without_placeholders(read_sheet(sheet, now.date(), file_name, answers), zone)

    check_size(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return _settle(from_sheet(read_workbook(content, most, answers)), zone)
    text, notes = (content, ()) if isinstance(content, str) else decode_with_notes(content)
    if is_calendar(text):
        _check_count(text.upper().count("BEGIN:VEVENT"))
        reading = _without_placeholders(parse_calendar(text, answers, zone), zone)
    elif not is_pasted and is_json(text):
        reading = parse_openfootball(text, most_rows=most)
    elif not is_pasted and is_football_txt(text):
        raise Refusal("I read openfootball's text files only for ratings. Use its JSON file, or a sheet.")
    elif not has_headings(text) and _from_lines(text[:_OPENING], now, zone).rows:  # typed lines have commas too
        reading = _from_lines(text, now, zone)
    else:
        try:
            reading = from_sheet(read_csv(text, most, answers))
        except NoTable:
            if not is_pasted:
                raise
            reading = _from_lines(text, now, zone)
    return _settle(replace(reading, notes=notes + reading.notes), zone)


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
    zoneless = [row for row in reading.rows if row.day and row.time and not row.kickoff and not row.placeholder_time]
    if zoneless and not zone:
        raise ZoneNeeded("Which time zone is this group in? Send a city, like London, or Europe/London.")

    def settled(_: int, row: Fixture) -> Fixture:
        if letter := group_letter(row.group or row.round):
            row.group = f"Group {letter}"  # as the slots name it
        return row if row.kickoff or row.placeholder_time else with_kickoff(row, zone)

    rows, problems = read_each(((row.line, row) for row in reading.rows), settled)
    problems += reading.problems
    rows, used = each_once(rows, _identity, problems), reading.zone or (zone if zoneless else None)
    (rows, replaced), notes = each_match_once(rows), reading.notes
    if which := listed(f"{row.line} ({row.home} – {row.away})" for row in replaced):
        notes += (Text("These rows are off and listed again, so I took each as one match, moved: {rows}", rows=which),)
    return replace(reading, rows=with_winners_named(rows, rows), problems=problems, zone=used, notes=notes)


def _identity(row: Fixture) -> Hashable:
    is_unknown = UNKNOWN in (as_slot(row.home), as_slot(row.away))
    return row.home.lower(), row.away.lower(), row.kickoff or row.day or row.round, row.status, is_unknown and row.line


def _without_placeholders(reading: Reading[Fixture], zone: ZoneInfo | None) -> Reading[Fixture]:
    """Programs write a day with no time as midnight. It is believed where others start near it, or of a lone match."""
    for row in reading.rows:
        if row.time and (row.time.hour, row.time.minute) == (23, 59):  # nobody kicks off then
            row.time = row.kickoff = None
    midnights = {id(row) for row in reading.rows if _is_at_midnight(row, zone)}
    hours = {row.time.hour for row in reading.rows if row.time and id(row) not in midnights}
    is_believed = len(midnights) == 1 and max(hours, default=21) >= 21
    if not midnights or is_believed or hours & {23, 0, 1, 2, 3, 4}:
        return reading
    rows = [replace(row, time=None, kickoff=None) if id(row) in midnights else row for row in reading.rows]
    note = Text("I took 00:00 to mean that there is no time yet. If a match does start then, write 00:01.")
    return replace(reading, rows=rows, notes=(*reading.notes, note))


def _is_at_midnight(row: Fixture, zone: ZoneInfo | None) -> bool:
    """Midnight in UTC is a fine time for a match in America."""
    if row.time == time(tzinfo=UTC) and row.kickoff:
        return zone is not None and row.kickoff.astimezone(zone).hour < 9
    return row.time == time()


def _from_lines(text: str, now: datetime, zone: ZoneInfo | None) -> Reading[Fixture]:
    numbered = enumerate(text.splitlines(), 1)
    lines = [(line, content) for line, content in numbered if content.strip() and not content.startswith(FENCE)]
    _check_count(len(lines))
    return read_typed_lines(lines, now, zone)
