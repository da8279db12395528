import io
import json
import random
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from domain import limits
from domain.game.question import Kind, Score
from domain.sources.fixtures import read_fixtures
from domain.sources.football_data import read_football_data
from domain.sources.records import Status
from domain.sources.results import read_results
from domain.sources.slots import slots
from domain.text import Refusal
from domain.typed.kickoff import ZoneNeeded

NOW = datetime(2027, 1, 2, tzinfo=UTC)
BERLIN = ZoneInfo("Europe/Berlin")
KICKOFF = datetime(2027, 4, 17, 13, 30, tzinfo=UTC)
MATCH = [("Köln", "Mainz 05", KICKOFF)]
CLEAN = "Date,Time,Home,Away\n2027-04-17,15:30,Köln,Mainz 05\n"


def read(data, zone=BERLIN):
    return read_fixtures(data.encode() if isinstance(data, str) else data, NOW, zone)


def matches(reading):
    assert not reading.problems
    return [(row.home, row.away, row.kickoff) for row in reading.rows]


def workbook(*pages):
    book = Workbook(write_only=True)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def calendar(*events, header=""):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\n{header}{body}END:VCALENDAR\n".replace("\n", "\r\n")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "Spring fixtures, 2027\n\n" + CLEAN.replace("\n", "\r\n,,,\r\n"),
        "AWAY TEAM,home_team,Kick-off\nMainz 05,Köln,17/04/2027 15:30",
        "Day,Kick-off,Home,Away\nSat,17 Apr 3:30pm,Köln,Mainz 05",
        "Date,Kickoff,Home,Away\n2027-04-17,2027-04-17 15:30,Köln,Mainz 05",
        "Datum;Uhrzeit;Heim;Gast\n17.04.27;15.30;Köln;Mainz 05",
        "Date,KO,Fixture\n2027-04-17 00:00:00,15:30,Köln v Mainz 05",
        "kickoff_utc,home,away\n2027-04-17 13:30,Köln,Mainz 05",
        "Date,Time (GMT),Home,Away\n2027-04-17,13:30,Köln,Mainz 05",
        "Date,Time (UK time),Home,Away\n2027-04-17,14:30,Köln,Mainz 05",
        "Date,Time (local),Home,Away\n2027-04-17,15:30,Köln,Mainz 05",
        "Date,Time,Time zone,Home,Away\n2027-04-17,16:30,Asia/Baghdad,Köln,Mainz 05",
        "Div,Date,Time,HomeTeam,AwayTeam\nD1,17/04/2027,14:30,Köln,Mainz 05",
        "Köln v Mainz 05, 17 Apr 15:30",
        f"```csv\n{CLEAN}```\n",
        "```\nKöln v Mainz 05, 17 Apr 15:30\n```",
    ],
)
def test_files_as_people_save_them_give_the_same_match(data):
    assert matches(read(data)) == MATCH


def test_the_reading_says_which_zone_was_used():
    match = {"date": "2027-04-17", "time": "15:30", "team1": "Köln", "team2": "Mainz 05"}
    known, unknown = (json.dumps({"name": name, "matches": [match]}) for name in ("La Liga 2026/27", "Park"))
    assert read(known).zone.key == "Europe/Madrid"
    assert read(unknown).zone == read(CLEAN).zone == BERLIN
    assert matches(read(unknown)) == MATCH


def test_a_zone_is_asked_for_only_when_a_time_needs_one():
    assert matches(read(CLEAN.replace("15:30", "13:30Z"), None)) == MATCH
    with pytest.raises(ZoneNeeded):
        read(CLEAN, None)
    with pytest.raises(ZoneNeeded):
        read_fixtures("Köln v Mainz, 17 Apr 15:30", NOW, None)


def test_a_heading_can_settle_the_order_of_day_and_month():
    text = "Date,Time,Home,Away\n03/04/2027,15:30,A,B"
    assert read(text.replace("Date", "Date (mm/dd/yyyy)")).rows[0].day == date(2027, 3, 4)
    with pytest.raises(Refusal, match="row 2"):
        read(text)


def test_rows_may_be_played_open_off_or_wrong():
    reading = read(
        "Round,Date,Time,Home,Away,Result,Neutral\n"
        "1,2026-12-05,15:00,A,B,2 - 1,\n"
        "1,2026-12-06,15:00,B,A,1-1 pens 4-2,yes\n"
        "2,2027-04-17,TBC,A,C,,\n"
        "2,2027-04-18,15:00,C,A,P-P,\n"
        "3,2027-03-28,02:30,A,D,,\n"
        "3,,15:00,D,A,,\n"
        "1,2026-12-05,15:00,a,b,2-1,\n"
    )
    assert [(row.round, row.status, row.score, row.kind, bool(row.kickoff)) for row in reading.rows] == [
        ("1", Status.FINISHED, Score((2, 1)), Kind.MATCH, True),
        ("1", Status.FINISHED, Score((1, 1), None, (4, 2)), Kind.NEUTRAL, True),
        ("2", Status.SCHEDULED, None, Kind.MATCH, False),
        ("2", Status.POSTPONED, None, Kind.MATCH, True),
    ]
    assert [problem.line for problem in reading.problems] == [6, 7, 8]


def test_a_score_in_a_match_still_being_played_is_not_a_result():
    [row] = read("Date,Time,Home,Away,Score,Status\n2027-01-01,15:00,A,B,1-0,Live").rows
    assert (row.status, row.score) == (Status.IN_PLAY, None)


@pytest.mark.parametrize("text", ["Date,Home,Away\n2027-04-17,A,B", "Date,Home,Away\n2027-04-17 00:00,A,B"])
def test_a_sheet_without_times_is_refused(text):
    with pytest.raises(Refusal, match="heading Time"):
        read(text)


@pytest.mark.parametrize("when", [(date(2027, 4, 17), time(15, 30)), (46494, 15.3), ("17 Apr", 15.5 / 24)])
def test_excel_dates_and_times(when):
    rows = [["Spring"], [], ["Date", "Time", "Home", "Away"], [*when, "Köln", "Mainz 05"]]
    reading = read(workbook([["Notes"]], rows))
    assert matches(reading) == MATCH
    assert reading.rows[0].line == 4


def test_a_second_worksheet_of_matches_is_named():
    rows = [["Kick-off", "Home", "Away"], ["2027-04-17 15:30", "Köln", "Mainz 05"]]
    [problem] = read(workbook(rows, rows)).problems
    assert "Sheet1" in str(problem.text)


@pytest.mark.parametrize(
    "summary",
    [
        "Bundesliga - Köln - Mainz 05",
        "Köln - Mainz 05 - Bundesliga",
        "⚽️ Köln vs. Mainz 05 [DFB]",
        "Cup: Köln v Mainz 05 | Round 2",
        "Köln – Mainz 05 (Bundesliga)",
        "Köln - Mainz 05 (2:1)",
        "Köln 2 - 1 Mainz 05",
        "Mainz 05 @ Köln",
        "Köln v Mainz 05 at the park",
        "Köln x Mai\n nz 05",
    ],
)
def test_calendar_summaries(summary):
    event = f"SUMMARY:{summary}\nDTSTART:20270417T133000Z\nBEGIN:VALARM\nSUMMARY:Wake up\nEND:VALARM"
    assert matches(read(calendar(event), None)) == MATCH


@pytest.mark.parametrize("line_end", ["\r", "\n", "  \r\n"])
def test_a_calendars_lines_may_end_in_any_way(line_end):
    text = calendar("SUMMARY:Köln v Mainz 05\nDTSTART:20270417T133000Z")
    assert matches(read(text.replace("\r\n", line_end))) == MATCH


def test_an_unknown_competition_is_the_part_that_every_summary_shares():
    events = (f"SUMMARY:Kreis Nord - {pair}\nDTSTART:20270417T133000Z" for pair in ("A - B", "C - D"))
    assert [row.home for row in read(calendar(*events)).rows] == ["A", "C"]


def test_a_summary_keeps_what_tells_teams_apart():
    [row] = read(calendar("SUMMARY:Spain (U21) v Red Lion Sunday\nDTSTART:20270417T133000Z")).rows
    assert (row.home, row.away) == ("Spain (U21)", "Red Lion Sunday")


@pytest.mark.parametrize(
    ("start", "header"),
    [
        (";TZID=Europe/London:20270417T143000", ""),
        (';TZID="GMT Standard Time":20270417T143000', ""),
        (":20270417T143000", "X-WR-TIMEZONE:Europe/London\n"),
        (":20270417T153000", ""),
    ],
)
def test_calendar_times_are_in_the_events_zone_or_the_calendars_or_the_groups(start, header):
    assert matches(read(calendar(f"SUMMARY:Köln v Mainz 05\nDTSTART{start}", header=header))) == MATCH


def test_events_may_be_all_day_cancelled_or_no_match():
    reading = read(
        calendar(
            "SUMMARY:A v B\nDTSTART;VALUE=DATE:20270417\nLOCATION:Park\\, north",
            "SUMMARY:A v C\nDTSTART:20270418T133000Z\nSTATUS:CANCELLED",
            "SUMMARY:POSTPONED: A v D\nDTSTART:20270419T133000Z",
            "SUMMARY:Training\nDTSTART:20270420T133000Z",
            "SUMMARY:A v E\nDTSTART:20270421T133000Z\nRRULE:FREQ=WEEKLY",
            "SUMMARY:A v F\nDTSTART;TZID=Customized Time Zone:20270422T133000",
        )
    )
    assert [row.status for row in reading.rows] == [Status.SCHEDULED, Status.CANCELLED, Status.POSTPONED]
    assert reading.rows[0].kickoff is None
    assert [problem.line for problem in reading.problems] == [16, 20, 25]


def test_pasted_lines_are_read_one_by_one():
    reading = read_fixtures("- Köln v Mainz 05, 17 Apr 15:30\n\nA v B\nhello\nA v B neutral, 18 Apr 3pm", NOW, BERLIN)
    assert [(row.home, row.kind) for row in reading.rows] == [("Köln", Kind.MATCH), ("A", Kind.NEUTRAL)]
    assert reading.rows[0].kickoff == KICKOFF
    assert [problem.line for problem in reading.problems] == [3, 4]


def test_a_pasted_time_takes_its_day_from_a_heading_or_is_reported():
    text = "Samstag, 17. April:\n4. Köln v Mainz 05 15:30\nHuomenna\nA v B 15:30\nC v D, 18 Apr 15:30"
    reading = read_fixtures(text, NOW, BERLIN)
    assert reading.rows[0].kickoff == KICKOFF and [row.home for row in reading.rows] == ["Köln", "C"]
    assert [problem.line for problem in reading.problems] == [3, 4]
    assert read_fixtures("Köln v Mainz huomenna 15:30", NOW, BERLIN).rows == []


def test_cells_pasted_from_a_sheet_are_read_as_one():
    assert matches(read_fixtures(CLEAN.replace(",", "\t"), NOW, BERLIN)) == MATCH


def test_limits_are_refused_by_name():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(11 * 2**20))
    too_many = limits.SCHEDULED_MATCHES + 1
    for data, cause in (
        (b"x" * (limits.UPLOAD_BYTES + 1), "2 MB"),
        (file.getvalue(), "unpack to at most 10 MB"),
        (CLEAN * too_many, "5000 matches"),
        (calendar(*[""] * too_many), "5000 matches"),
        (b"\xd0\xcf\x11\xe0 an old workbook", r"\.xlsx"),
        (b"", "empty"),
    ):
        with pytest.raises(Refusal, match=cause):
            read(data)
    assert "60 characters" in str(read(CLEAN.replace("Köln", "K" * 61)).problems[0].text)


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    match = {"date": "2027-04-17", "time": "15:30 UTC+2", "team1": "A", "team2": "B", "score": {"ft": [1, 0]}}
    match |= {"utcDate": "2027-04-17T13:30:00Z", "status": "FINISHED", "homeTeam": {"name": "A"}}
    samples = [
        "Date,Time,Home,Away,Score\n17/04/2027,15:30,A,B,1-0\nSat 3 Apr 2027,3pm,B,A,1-1 pens 4-2\n",
        json.dumps({"name": "EPL 2026/27", "matches": [match | {"awayTeam": {"name": "B"}}]}),
        calendar("SUMMARY:Cup - A - B\nDTSTART;TZID=Europe/Berlin:20270417T153000"),
        "= Cup 2026/27\n» Final\n Sat Apr/17\n 15.30 A v B 2-1 a.e.t. (1-1)\n",
    ]
    rng, readings = random.Random(1), []
    for _ in range(300):
        text = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice([*'0139:/.,-+ "\n[{²٣é\0', "", "9999"])
        for reader in (read, read_results, read_football_data):
            with suppress(Refusal):
                readings.append(reader("".join(text).encode()))
    assert len(readings) > 100
    assert all(str(problem.text) for reading in readings for problem in reading.problems)


def test_a_football_data_file_is_named_by_its_one_division():
    sheet = b"Div,Date,Time,HomeTeam,AwayTeam\nE0,25/04/2027,15:00,Arsenal,Chelsea\n"
    assert read_fixtures(sheet, NOW, None).name == "Premier League"
    assert read_fixtures(sheet + b"E1,25/04/2027,15:00,Hull,Derby\n", NOW, None).name == ""


LISTED = json.dumps(
    {
        "matches": [
            {"date": "2027-04-17", "time": "15:30", "team1": "Köln", "team2": "Mainz 05", "score": {"ft": [1, 0]}}
        ]
    },
    indent=1,
)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("```json\n", "\n```\n"),
        ("Here are the fixtures:\r\n\r\n```\r\n", "\r\n```\r\nGood luck!"),
        ("// Sunday League\n", "\n// the end"),
        ("# Sunday League\n\n", ""),
        ("/* Sunday\n League */\n", ""),
    ],
)
def test_json_is_read_inside_a_code_fence_or_under_a_comment_and_keeps_its_lines(before, after):
    reading = read(before + LISTED + after)
    assert matches(reading) == MATCH
    assert reading.rows[0].line == read(LISTED).rows[0].line + before.count("\n")
    assert [row.goals for row in read_results((before + LISTED + after).encode()).rows] == [(1, 0)]


def test_a_second_block_of_json_is_not_silently_left_out():
    with pytest.raises(Refusal, match="JSON breaks off or has a mistake on line 18"):
        read(f"```\n{LISTED}\n```\n```\n{LISTED}\n```")


@pytest.mark.parametrize(
    "text",
    [
        "階段,分組,日期,時間,主隊,客隊\n決賽,A組,2027-04-17,15:30,第1場勝者,待定",
        "قۆناغ,کۆمەڵە,بەروار,کات,خانەخوێ,میوان\nکۆتایی,کۆمەڵەی یەکەم,2027-04-17,15:30,براوەی یاری ١,دیاری نەکراو",
    ],
)
def test_a_chinese_or_kurdish_sheet_has_rounds_groups_and_slots(text):
    [row] = read(text).rows
    assert (row.round, row.group) == (text.split("\n")[1].split(",")[0], "Group A")
    assert list(map(slots([row]).get, (row.home, row.away))) == ["W1", "TBD"]


@pytest.mark.parametrize(("group", "place"), [("Group A", "1A"), ("A組", "A組第一"), ("第一組", "第一組冠軍")])
def test_a_place_is_a_slot_where_the_round_column_names_its_group(group, place):
    rows = read(f"Round,Date,Time,Home,Away\n{group},2027-04-17,15:30,X,Y\nFinal,2027-04-18,15:30,{place},Z").rows
    assert set(slots(rows).values()) == {"1A"}


@pytest.mark.parametrize("layout", ["Date,Time,Home,Away\n{}", "Kick-off,Home,Away\n{}"])
def test_an_hour_that_may_be_the_afternoons_is_reported_unless_the_sheet_plays_at_night(layout):
    def sheet(*times):
        gap = "," if "Time" in layout else " "
        return read(layout.format("\n".join(f"2027-04-17{gap}{time},Team {n},Rovers" for n, time in enumerate(times))))

    doubtful = sheet("10:30", "2:30", "03:00", "4:00 pm")
    assert [row.time.hour for row in doubtful.rows] == [10, 3, 16]
    assert [(problem.line, "before or after noon" in str(problem.text)) for problem in doubtful.problems] == [(3, True)]
    assert [row.time.hour for row in sheet("2:30", "23:00").rows] == [2, 23]
    assert [problem.line for problem in sheet("14:00", "2:30", "7.45").problems] == [3, 4]


def test_a_known_format_in_the_wrong_reader_is_named():
    with pytest.raises(Refusal, match="only for ratings"):
        read("= Some Cup 2026/27\n\n» Final\n  Sat May/29 2027\n    21.00  Ash v Birch\n")
    with pytest.raises(Refusal, match="calendar"):
        read_results(b"BEGIN:VCALENDAR\nEND:VCALENDAR\n")
