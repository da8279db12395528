"""Matches in an iCalendar file."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from domain.sources.content import label
from domain.sources.dates import read_dates, readable
from domain.sources.doubts import Answers
from domain.sources.records import Fixture, Reading, Status
from domain.sources.remarks import read_remark
from domain.sources.rows import read_each
from domain.sources.summaries import Summaries, says_no_time
from domain.sources.times import is_time, with_kickoff, zone_named
from domain.text import Refusal

if TYPE_CHECKING:
    from icalendar import Component

_PADDING = re.compile(r"(?<![ \t])[ \t]++(?=\n\S)")  # before a folded line, a space is part of the text
# icalendar would keep each zone that a file defines for good, and apply it to other groups' files.
_OWN_ZONE = re.compile(r"^BEGIN:VTIMEZONE\b.*?(?:^END:VTIMEZONE\b\s*|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def is_calendar(text: str) -> bool:
    return "BEGIN:VCALENDAR" in text[:200].upper()


def parse_calendar(text: str, answers: Answers) -> Reading[Fixture]:
    """The events as matches. A time with no zone, in a calendar with none, gives no kick-off yet."""
    calendars = _parsed(text)
    events = [event for calendar in calendars for event in calendar.walk("VEVENT")]
    lines = (n for n, line in enumerate(text.splitlines(), 1) if line[:12].upper() == "BEGIN:VEVENT")
    summaries, used = Summaries([_text(event, "SUMMARY") for event in events], answers), set()

    def read(line: int, event: Component) -> Fixture:
        if "RRULE" in event:
            raise Refusal("This event repeats. Give each match its own event.")
        summary = _text(event, "SUMMARY")
        home, away, kind, status, _ = summaries.read(summary)
        fixture = Fixture(home, away, round=label(summaries.round(summary)), kind=kind, line=line)
        used.add(_set_start(fixture, event, _text(calendars[0], "X-WR-TIMEZONE")))
        if says_no_time(summary):
            fixture.time = fixture.kickoff = None
        # A calendar has no word for postponed, so the summary and the description's first words know better.
        status = status or read_remark(re.split("[,.:;]", _text(event, "DESCRIPTION"))[0]).status
        if moved_to := read_remark(summary).moved_to:
            _check_moved(fixture, moved_to)
        fixture.status = status or Status.named(_text(event, "STATUS")) or Status.SCHEDULED
        fixture.source_id = label(_text(event, "UID"))
        return fixture

    rows, problems = read_each(((next(lines, 0), event) for event in events), read)
    used.discard(None)
    return Reading(rows, problems, label(_text(calendars[0], "X-WR-CALNAME")), used.pop() if len(used) == 1 else None)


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
