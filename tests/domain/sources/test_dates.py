import random
from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from domain.sources.dates import read_dates
from domain.sources.records import Fixture
from domain.sources.times import read_time, with_kickoff, zone_named
from domain.text import Refusal


def to_utc(day, clock, zone):
    return with_kickoff(Fixture("Ash", "Elm", day, clock), zone).kickoff


def column(*cells, **options):
    read = read_dates(enumerate(cells, 2), **options)
    return [read[cell] for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        *("2027-04-17", "2027/4/17", "20270417", "17/04/27", "4/17/2027", "17.4.2027", "17-Apr-27", "46494"),
        *("Sat 17th April 2027", "Saturday, April 17, 2027", "17. April 2027", "17 de abril de 2027"),
        *("Sa, 17.04.2027", "2027年4月17日", "١٧/٠٤/٢٠٢٧", " 17 Apr ", "2027-Apr-17", "Apr-17-2027", "17. 4. 27"),
    ],
)
def test_a_date_may_be_spelled_many_ways(cell):
    assert column(cell, today=date(2027, 1, 2)) == [(date(2027, 4, 17), None)]


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2027-04-17T20:30",
            "17/04/2027 20:30:00",
            "Apr 17, 2027, 8:30 PM",
            "17.04.2027 20.30",
            "46494.854167",
        ),
        *("17 Apr 2027 at 20h30", "17.04.2027 - 20:30 Uhr"),
    ],
)
def test_a_date_may_carry_its_time(cell):
    assert column(cell) == [(date(2027, 4, 17), time(20, 30))]


@pytest.mark.parametrize("cell", ["2027-02-30", "13/13/2027", "Fri 17 Apr 2027", "soon", "10:05", "17", "0001-01-01"])
def test_what_is_no_date_is_refused_by_its_value(cell):
    [refusal] = column(cell, today=date(2027, 1, 2))
    assert cell in str(refusal)


def test_one_date_settles_the_order_for_its_whole_column():
    assert column("03/04/2027", "17/04/2027")[0][0] == date(2027, 4, 3)
    assert column("03/04/2027", "04/17/2027")[0][0] == date(2027, 3, 4)
    assert column("03/04/2027", "04/17/2027", day_first=True)[0][0] == date(2027, 3, 4)


def test_a_weekday_or_dots_settle_the_order():
    assert column("Thu 03/04/2027")[0][0] == date(2027, 3, 4)
    assert column("03.04.2027")[0][0] == date(2027, 4, 3)


def test_an_open_or_mixed_order_is_refused_by_row():
    with pytest.raises(Refusal, match=r"row 3, “03/04/2027”.*2027-04-12"):
        column("05/05/2027", "03/04/2027")
    with pytest.raises(Refusal, match=r"Row 3 has the day first .* row 4 the month"):
        column("03/04/2027", "17/04/2027", "04/24/2027")


def test_dates_without_a_year_run_on_through_the_season():
    read = column("14 Aug", "20 Nov", "5 Feb", "20 May", today=date(2027, 8, 1))
    assert [day.year for day, _ in read] == [2027, 2027, 2028, 2028]


def test_numeric_dates_without_a_year_run_on_too():
    read = column("14/08", "02/10", "04/12", "05/02", "06/05", today=date(2027, 8, 1))
    assert [day.isoformat()[:7] for day, _ in read] == ["2027-08", "2027-10", "2027-12", "2028-02", "2028-05"]


def test_any_column_comes_back_as_it_was_written_or_is_refused():
    rng = random.Random(1)
    for _ in range(150):
        days = [date(2000, 1, 1) + timedelta(rng.randrange(11_000)) for _ in range(rng.randint(1, 4))]
        spelling = rng.choice(["%d/%m/%Y", "%m/%d/%Y", "%m-%d-%y", "%d.%m.%y", "%d %b %Y", "%a %m/%d/%y"])
        try:
            assert [day for day, _ in column(*(day.strftime(spelling) for day in days))] == days
        except Refusal:
            assert all(day.day <= 12 for day in days)


@pytest.mark.parametrize("cell", ["20:30", "20.30", "20.3", "2030", "8:30 p.m.", "20h30", "20:30 Uhr", "0.8541667"])
def test_a_time_may_be_spelled_many_ways(cell):
    assert read_time(cell) == time(20, 30)


@pytest.mark.parametrize(
    ("cell", "hours"), [("13:00 UTC-6", -6), ("13:00 CEST", 2), ("13:00+05:30", 5.5), ("13:00Z", 0)]
)
def test_a_time_may_name_its_offset(cell, hours):
    assert to_utc(date(2027, 7, 1), read_time(cell), None) == datetime(
        2027, 7, 1, 13, tzinfo=timezone(timedelta(hours=hours))
    )


@pytest.mark.parametrize("cell", ["8", "25:00", "13am", "15:00 XYZ", "15:00+99"])
def test_a_time_is_never_guessed(cell):
    with pytest.raises(Refusal, match="15:00"):
        read_time(cell)


def test_clock_changes():
    berlin = ZoneInfo("Europe/Berlin")
    assert to_utc(date(2027, 3, 16), time(21), berlin) == datetime(2027, 3, 16, 20, tzinfo=UTC)
    assert to_utc(date(2027, 4, 6), time(21), berlin) == datetime(2027, 4, 6, 19, tzinfo=UTC)
    assert to_utc(date(2027, 10, 31), time(2, 30), berlin) == datetime(2027, 10, 31, 0, 30, tzinfo=UTC)
    with pytest.raises(Refusal, match="clocks go forward"):
        to_utc(date(2027, 3, 28), time(2, 30), berlin)


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("W. Europe Standard Time", 2),
        ("/mozilla.org/20050126_1/Europe/Berlin", 2),
        ("(UTC+01:00) Amsterdam, Berlin, Bern", 2),
        ("Etc/UTC", 0),
        ("GMT", 0),
        ("US/Eastern", -4),
        ("India Standard Time", 5.5),
    ],
)
def test_zones_go_by_many_names(name, hours):
    assert datetime(2027, 7, 1, tzinfo=zone_named(name)).utcoffset() == timedelta(hours=hours)


def test_the_quick_way_with_plain_dates_agrees_with_the_grammar():
    rng = random.Random(1)
    for _ in range(300):
        day = date(1990, 1, 1) + timedelta(rng.randrange(20_000))
        form = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%m-%y", "%a %d %b %Y", "%a %d/%m/%Y"])
        cell = day.strftime(form) + rng.choice(["", " 00:00", " 09:05", " 19:45:10", "T15:00:00Z"])
        assert column(cell, day_first=True) == column(f"({cell})", day_first=True), cell
