"""Small files that would cost far more than their size."""

import pytest
from icalendar.timezone import tzp

from domain.sources.fixtures import read_fixtures
from domain.text import Refusal
from tests.harness import NOW
from tests.rig import costly


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (costly.long_shared_text, "unpack to at most"),
        (costly.wide_row, "more cells than Excel allows"),
        (costly.repeated_sheet, "in 40 sheets"),
    ],
)
def test_a_workbook_is_refused_for_what_it_would_cost(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_fixtures(make(), NOW, None)


def test_a_zone_that_a_calendar_defines_is_not_kept():
    calendar = """BEGIN:VCALENDAR
BEGIN:VTIMEZONE
TZID:Ours
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0100
TZOFFSETTO:+0100
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
SUMMARY:Red Lion v Park Rovers
DTSTART:20270417T133000Z
END:VEVENT
END:VCALENDAR"""
    [match] = read_fixtures(calendar.encode(), NOW, None).rows
    assert match.line == 10 and tzp.timezone("Ours") is None
