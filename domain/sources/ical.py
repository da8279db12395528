"""Matches in an iCalendar file."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from domain.sources.content import label
from domain.sources.dates import read_dates, readable
from domain.sources.doubts import Answers
from domain.sources.records import Fixture, Reading, Status
from domain.sources.remarks import read_remark
from domain.sources.rows import read_each
from domain.sources.summaries import Summaries, kickoff_named, says_no_time
from domain.sources.times import in_doubt, is_time, read_time, with_kickoff, zone_named
from domain.sources.unread import on_as_listed, quoted
from domain.text import Refusal, Text

if TYPE_CHECKING:
    from icalendar import Component

_MEETING_BEFORE = timedelta(hours=3)
_PADDING = re.compile(r"(?<![ \t])[ \t]++(?=\n\S)")  # before a folded line, a space is part of the text
# icalendar would keep each zone that a file defines for good, and apply it to other groups' files.
_OWN_ZONE = re.compile(r"^BEGIN:VTIMEZONE\b.*?(?:^END:VTIMEZONE\b\s*|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def is_calendar(text: str) -> bool:
    return "BEGIN:VCALENDAR" in text[:200].upper()


def parse_calendar(text: str, answers: Answers, zone: ZoneInfo | None = None) -> Reading[Fixture]:
    """The events as matches. A time with no zone, in a calendar with none, gives no kick-off yet.

    `zone` is the group's, in which words like `KO 15:00` are read if the calendar has none.
    """
    calendars = _parsed(text)
    events = [event for calendar in calendars for event in calendar.walk("VEVENT")]
    lines = (n for n, line in enumerate(text.splitlines(), 1) if line[:12].upper() == "BEGIN:VEVENT")
    summaries, used = Summaries([_text(event, "SUMMARY") for event in events], answers), set()
    odd, unheeded = dict[str, int](), dict[str, int]()

    def read(line: int, event: Component) -> Fixture:
        if "RRULE" in event:
            raise Refusal("This event repeats. Give each match its own event.")
        summary = _text(event, "SUMMARY")
        home, away, kind, status, _ = summaries.read(summary)
        fixture = Fixture(home, away, round=label(summaries.round(summary)), kind=kind, line=line)
        description, calendars_zone = _text(event, "DESCRIPTION"), _text(calendars[0], "X-WR-TIMEZONE")
        used.add(own_zone := _set_start(fixture, event, calendars_zone))
        for words in summary, description:
            if named := kickoff_named(words):
                if not _start_at(fixture, named, own_zone or (zone_named(calendars_zone) if calendars_zone else zone)):
                    unheeded.setdefault(words, line)
                break
        if says_no_time(summary):
            fixture.time = fixture.kickoff = None
        # A calendar has no word for postponed, so the summary and the description's first words know better.
        status = status or read_remark(re.split("[,.:;]", description)[0]).status
        if moved_to := read_remark(summary).moved_to:
            _check_moved(fixture, moved_to)
        fixture.status = status or Status.named(_text(event, "STATUS")) or Status.SCHEDULED
        fixture.source_id = label(_text(event, "UID"))
        if summary in summaries.strangers:
            odd.setdefault(summary, line)
        if fixture.status is Status.SCHEDULED and summaries.unheeded(summary):
            unheeded.setdefault(summary, line)
        if fixture.status is Status.SCHEDULED and ((said := read_remark(description)).casts_doubt or said.moved_to):
            unheeded.setdefault(description, line)
        return fixture

    rows, problems = read_each(((next(lines, 0), event) for event in events), read)
    used.discard(None)
    notes = [Text("Check that these are matches, since their teams play no other: {rows}", rows=quoted(odd))]
    name, only_zone = label(_text(calendars[0], "X-WR-CALNAME")), used.pop() if len(used) == 1 else None
    return Reading(rows, problems, name, only_zone, (*notes * bool(odd), *on_as_listed(unheeded)))


def _start_at(fixture: Fixture, named: str, zone: ZoneInfo | None) -> bool:
    """An event may start when the team meets, a little before the kick-off that it names. Whether that fits."""
    try:
        clock = read_time(f"{named} pm" if named.isdecimal() and len(named) == 1 else named)
    except Refusal:
        return False
    if not (clock and fixture.day):
        return False
    if not fixture.time:
        fixture.time = None if in_doubt([named]) else clock
        return bool(with_kickoff(fixture, zone).time)
    start = datetime.combine(fixture.day, fixture.time)
    local = start.astimezone(zone) if start.tzinfo and zone else start
    wait = datetime.combine(local.date(), clock, local.tzinfo) - local
    wait %= timedelta(hours=12 if in_doubt([named]) else 24)
    if wait <= _MEETING_BEFORE:
        fixture.day, fixture.time = (start + wait).date(), (start + wait).timetz()
        fixture.kickoff = fixture.kickoff and fixture.kickoff + wait
    return wait <= _MEETING_BEFORE


def _check_moved(fixture: Fixture, moved_to: str) -> None:
    if not is_time(moved_to) and readable(read_dates([(0, moved_to)], today=fixture.day)[moved_to])[0] != fixture.day:
        raise Refusal("This event says that it has moved to “{value}”. Give it that date.", value=moved_to)


def _parsed(text: str) -> list[Component]:
    from icalendar import Component

    tidied = _PADDING.sub("", _OWN_ZONE.sub("", "\n".join(text.strip().splitlines())))
    try:
        calendars = Component.from_ical(tidied.encode(), multiple=True)  # a str could be taken for a path
    except Exception:  # a damaged file raises many kinds
        calendars = []
    if not calendars:
        raise Refusal("This calendar is damaged, or breaks off in the middle. Export it again.")
    return calendars


def _text(component: Component, name: str) -> str:
    value = component.get(name, "")
    return " ".join(value.split()) if isinstance(value, str) else ""


def _set_start(fixture: Fixture, event: Component, calendars_zone: str) -> ZoneInfo | None:
    """Returns its zone, which goes by name."""
    written = event.get("DTSTART")
    start = None if isinstance(written, str) else getattr(written, "dt", None)
    if not isinstance(start, date) or not 1850 <= start.year < 2200:
        raise Refusal("I can't read this event's start. It should look like DTSTART:20270417T133000Z.")
    if not isinstance(start, datetime):
        fixture.day = start
        return None
    name = str(written.params.get("TZID", ""))
    is_utc = start.tzinfo and not name
    fixture.day, fixture.time = start.date(), start.time().replace(tzinfo=UTC if is_utc else None)
    zone = zone_named(name or calendars_zone) if (name or calendars_zone) and not is_utc else None
    with_kickoff(fixture, zone)
    return zone
