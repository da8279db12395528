import json
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from domain.text import Refusal
from domain.typed.calendar_words import WORDS
from domain.typed.kickoff import UnclearKickoff, ZoneNeeded, parse_kickoff
from tools.calendar_words import cldr_words

LONDON, BERLIN = ZoneInfo("Europe/London"), ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2027, 3, 10, 15, tzinfo=UTC)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


SPELLINGS = {
    "2027-03-10 20:45": "20:45|٢٠:٤٥|２０：４５|20h45|20.45|8:45pm|8.45 p.m.|tonight 8:45|today at 20:45|20:45 UTC",
    "2027-03-10 20:00": "8pm|Wed 20:00|tonight 8|tonight 8pm|20h|20|今晚八點|ئەمشەو ٨|today 8|this evening at 8",
    "2027-03-11 20:00": "tomorrow 20.00|明天 20:00|明天20:00|سبەی ٢٠:٠٠|8pm tomorrow|سبەی کاتژمێر ٨ی ئێوارە",
    "2027-03-11 12:00": "noon|tomorrow 12pm|tomorrow 12 noon|明天中午12點",
    "2027-03-11 00:00": "midnight|tonight 12|24:00|12am",
    "2027-03-13 15:00": "SAT 3 PM|next Saturday at 15:00|this Saturday 15:00|Sat. 15:00|شەممە ١٥:٠٠|星期六下午三點|"
    "Sat 13 Mar, 15:00|3月13日（六）15:00",
    "2027-03-13 18:30": "Sa 18:30|Samstag um 18:30 Uhr|samedi 18h30|sábado a las 6 y media de la tarde|19:30 CET Sat",
    "2027-03-11 01:00": "8pm ET|5pm PT",
    "2027-03-11 03:00": "今晚凌晨3點|tonight 3am",
    "2027-03-11 21:00": "mañana a las 21:00|پێنج شەمە ٩ی شەو|بەیانی سەعات ٩ی شەو|Do 21 Uhr",
    "2027-03-14 20:00": "14號晚上8點|Sun 14 20:00|the 14th at 8pm",
    "2027-03-26 20:45": "26 de marzo 20:45|26/03 às 20:45|26. März 20.45 Uhr",
    "2027-03-27 20:00": "下下週六晚8點",
    "2027-03-13 20:30": "週六 晚上8點半|周六晚上八點三十分",
    "2027-03-14 09:30": "Sunday 09:30|یەک شەممە ٩:٣٠ی بەیانی|Sun 9:30am",
    "2027-03-17 20:00": "next Wed 20:00|下週三 20:00",
    "2027-03-20 20:00": "下週六 20:00|Saturday next week 8pm|a week on Saturday 8pm",
    "2027-04-12 20:00": "12 Apr 21:00|April 12 9pm|12th April 9pm|Mon 12 Apr 21:00|4月12日 21:00|"
    "١٢ی نیسان ٢١:٠٠|12.04.2027 21:00|12.04. 21.00|April 12th, 2027 at 9 pm|21:00 on the 12th of April|"
    "2027年4月12日 21:00|Mon 12/04 21:00|12-Apr-2027 21:00|四月十二日晚上九點|Apr 12 21.00|21.00 Apr 12",
    "2027-04-25 20:00": "25/04 21:00|25.04.2027 21:00|25/04/27 21:00|4/25 9pm|2027/04/25 21:00|25/04 21.00",
}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(typed, moment) for moment, all_ in SPELLINGS.items() for typed in all_.split("|")],
)
def test_every_spelling_gives_the_same_moment(typed, expected):
    assert parse_kickoff(typed, WEDNESDAY, LONDON) == utc(expected)


@pytest.mark.parametrize(
    ("now", "zone", "typed", "expected"),
    [
        ("2027-03-10 15:00", "Europe/Berlin", "2027-03-16 21:00", "2027-03-16 20:00"),
        ("2027-03-10 15:00", "Europe/Berlin", "2027-04-06 21:00", "2027-04-06 19:00"),
        ("2027-03-27 12:00", "Europe/London", "tomorrow 8pm", "2027-03-28 19:00"),
        ("2027-03-31 23:55", "Europe/London", "20:45", "2027-04-01 19:45"),
        ("2027-12-30 12:00", "Asia/Baghdad", "2 Jan 18:00", "2028-01-02 15:00"),
        ("2027-03-28 00:30", "Europe/London", "in 2h", "2027-03-28 02:30"),
    ],
)
def test_the_calendar_and_the_clock_changes_are_followed(now, zone, typed, expected):
    local_now = datetime.fromisoformat(now).replace(tzinfo=ZoneInfo(zone))
    assert parse_kickoff(typed, local_now, ZoneInfo(zone)) == utc(expected)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("in 2h", 7200),
        ("in 90 min", 5400),
        ("in 1h30", 5400),
        ("In 1 hour and 30 minutes", 5400),
        ("in 1.5 hours", 5400),
        ("in an hour", 3600),
        ("in 30s", 30),
        ("兩小時後", 7200),
        ("دوای ٢ کاتژمێر", 7200),
        ("2027-03-10T15:00:07Z", 7),
        ("2027-03-10T15:00:07.5Z", 7),
        ("2027-03-10T18:00:07+03:00", 7),
        ("2027-03-10T15:00:07.250000+00:00", 7),
        ("2027-03-10 10:01-0500", 60),
    ],
)
def test_a_delay_or_an_offset_needs_no_zone(typed, seconds):
    assert parse_kickoff(typed, WEDNESDAY, None) == WEDNESDAY + timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("tomorrow 8|8pm", "2027-03-11 20:00"),
        ("tomorrow 8|evening", "2027-03-11 20:00"),
        ("tomorrow night|9", "2027-03-11 21:00"),
        ("Sat|7:45|pm", "2027-03-13 19:45"),
        ("Sat 8 ET|8pm", "2027-03-14 01:00"),
        ("12/04 21:00|12 Apr", "2027-04-12 20:00"),
        ("jutro 16:00|Sunday", "2027-03-14 16:00"),
        ("tomorrow 8|in 2h", "2027-03-10 17:00"),
    ],
)
def test_an_answer_keeps_what_was_said_before(said, expected):
    *earlier, answer = said.split("|")
    assert parse_kickoff(answer, WEDNESDAY, LONDON, said=earlier) == utc(expected)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("30 min earlier", "2027-03-27 14:30"),
        ("an hour later", "2027-03-27 16:00"),
        ("+1h30", "2027-03-27 16:30"),
        ("a week later", "2027-04-03 14:00"),
        ("提前半小時", "2027-03-27 14:30"),
        ("in 2h", "2027-03-10 17:00"),
        ("17:30", "2027-03-27 17:30"),
        ("Fri 20:00", "2027-03-26 20:00"),
    ],
)
def test_a_move_counts_from_the_present_kickoff(typed, expected):
    assert parse_kickoff(typed, WEDNESDAY, LONDON, moved_from=utc("2027-03-27 15:00")) == utc(expected)


def test_the_copied_names_of_days_and_months_are_babels():
    assert json.loads((WORDS / "cldr.json").read_text(encoding="utf-8")) == cldr_words()


def test_a_local_time_needs_a_zone():
    with pytest.raises(ZoneNeeded):
        parse_kickoff("20:45", WEDNESDAY, None)


@pytest.mark.parametrize(
    ("typed", "zone", "cause", "choices"),
    [
        ("12/04 21:00", LONDON, "day or the month", ["2027-04-12 20:00", "2027-12-04 21:00"]),
        ("09/03 21:00", LONDON, "day or the month", ["2027-09-03 20:00"]),
        ("tomorrow 8", LONDON, "Morning or evening", ["2027-03-11 08:00", "2027-03-11 20:00"]),
        ("Sat 7:45", LONDON, "Morning or evening", ["2027-03-13 07:45", "2027-03-13 19:45"]),
        ("14:55", LONDON, "under way", ["2027-03-11 14:55"]),
        ("Wed 14:55", LONDON, "under way", ["2027-03-17 14:55"]),
        ("Wed", LONDON, "what time", [f"2027-03-10 {hour}" for hour in ("17:30", "19:00", "20:00", "21:00")]),
        ("Do 20:30", LONDON, "more than one way", ["2027-03-11 20:30", "2027-03-14 20:30"]),
        ("Sat 8pm CST", LONDON, "more than one way", ["2027-03-13 12:00", "2027-03-14 02:00"]),
        ("jutro 16:00", LONDON, "“jutro”", [f"2027-03-{day} 16:00" for day in range(10, 17)]),
        ("Sat 3pm on Sky", LONDON, "“sky”", ["2027-03-13 15:00"]),
        ("sábado 12:30 de la mañana", LONDON, "Morning or", ["2027-03-13 00:30", "2027-03-13 12:30"]),
        ("周六上午12点", LONDON, "Morning or", ["2027-03-13 00:00", "2027-03-13 12:00"]),
        ("2027-03-28 02:30", BERLIN, "skip", []),
        ("2027-10-31 02:30", BERLIN, "twice", ["2027-10-31 00:30", "2027-10-31 01:30"]),
    ],
)
def test_what_is_unclear_is_asked_about(typed, zone, cause, choices):
    with pytest.raises(UnclearKickoff, match=cause) as asked:
        parse_kickoff(typed, WEDNESDAY, zone)
    assert asked.value.choices == tuple(map(utc, choices))


@pytest.mark.parametrize(("now", "typed"), [("2027-03-10 20:50", "20:45"), ("2027-03-11 00:10", "23:30")])
def test_a_match_that_may_be_under_way_is_not_put_off_for_a_day(now, typed):
    with pytest.raises(UnclearKickoff, match="under way"):
        parse_kickoff(typed, utc(now), LONDON)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2027-03-09 20:00", "past"),
        ("9 Mar 20:00", "past"),
        ("in 0s", "past"),
        ("31 Apr 20:00", "no such day"),
        ("Sat 12 Apr 21:00", "weekday"),
        ("25:00", "no such time"),
        ("15am", "no such time"),
        ("9999-12-31 23:59", "year"),
        ("0000-01-01 10:00", "year"),
        ("in 99999 days", "year"),
        ("20:00+99", "can't read"),
        ("10:00-12:00", "can't read"),
        ("soon", "can't read"),
        ("20:45 21:45", "can't read"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_kickoff(typed, WEDNESDAY, LONDON)


def test_any_moment_written_out_reads_back():
    random, zone = Random(1), ZoneInfo("Asia/Baghdad")
    for _ in range(100):
        moment = (WEDNESDAY + timedelta(minutes=random.randrange(1, 400_000))).astimezone(zone)
        for form in "%a %d %b %H:%M", "%B %d %I:%M %p", "%d.%m.%Y %H.%M", "%Y-%m-%dT%H:%M:%S%z":
            assert parse_kickoff(moment.strftime(form), WEDNESDAY, zone) == moment


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("el próximo sábado 18:00", [13, 20]),
        ("next Saturday 3pm", [13, 20]),
        ("next Sunday 16:00", [14, 21]),
        ("nächsten Samstag 18:30", [13, 20]),
        ("next Thursday 8pm", [11, 18]),
        ("Wed 8pm", [10, 17]),
        ("Thu 8pm", [11, 18]),
        ("00:30", [13, 14]),
        ("1am", [13, 14]),
    ],
)
def test_a_move_that_may_mean_two_days_is_asked_about(typed, days):
    with pytest.raises(UnclearKickoff) as asked:
        parse_kickoff(typed, WEDNESDAY, LONDON, moved_from=utc("2027-03-13 15:00"))
    assert [choice.day for choice in asked.value.choices] == days
