"""Lists as clubs, leagues and pools really write them."""

import io
import pickle
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from domain.game.question import Kind
from domain.sources.doubts import Unclear
from domain.sources.fixtures import read_fixtures
from domain.sources.records import Status
from domain.sources.results import read_results
from domain.text import Refusal

NOW = datetime(2027, 1, 2, tzinfo=UTC)
CLEAN = "Date,Time,Home,Away\n2027-04-17,15:30,Ash,Elm"


def read(data, name="", **answers):
    data = data.encode() if isinstance(data, str) else data
    return read_fixtures(data, NOW, ZoneInfo("America/New_York"), name, answers)


def sides(reading):
    assert not reading.problems
    return [f"{row.home} v {row.away}" for row in reading.rows]


def doubt(data, name="", **answers):
    with pytest.raises(Unclear) as raised:
        read(data, name, **answers)
    return pickle.loads(pickle.dumps(raised.value)).doubt


def calendar(*summaries):
    events = (
        f"BEGIN:VEVENT\nDTSTART:202704{n}T133000Z\nSUMMARY:{x}\nEND:VEVENT\n" for n, x in enumerate(summaries, 10)
    )
    return f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR"


@pytest.mark.parametrize(
    ("heading", "word", "status"),
    [
        ("Status", "Not Started", Status.SCHEDULED),
        ("Status", "PST", Status.POSTPONED),
        ("Estado", "Aplazado", Status.POSTPONED),
        ("Status", "Abgesagt", Status.POSTPONED),
        ("Jugado", "False", Status.SCHEDULED),
        ("Notes", "Postponed", Status.POSTPONED),
        ("Notes", "Postponed - waterlogged", Status.POSTPONED),
        ("Notes", "Abandoned 60 mins", Status.POSTPONED),
        ("Notes", "OFF", Status.POSTPONED),
        ("Status / Notes", "Abandoned", Status.POSTPONED),
        ("Pitch", "Frozen: game cancelled", Status.CANCELLED),
        ("TV", "Live on Two", Status.FINISHED),
        ("Notes", "Play-off; Smith sent off; HT 0-0", Status.FINISHED),
        ("Status", "AET", Status.FINISHED),
        ("Notes", "Wet", Status.FINISHED),
        ("Status", "FT", Status.FINISHED),
        ("Status", "", Status.FINISHED),
    ],
)
def test_a_score_counts_only_beside_a_status_that_means_finished(heading, word, status):
    text = f"Date,Time,Home,Away,Score,{heading}\n2027-01-01,15:00,Ash,Elm,0-0,{word}"
    [row] = read(text, scores="all").rows
    assert (row.status, bool(row.score)) == (status, status is Status.FINISHED)
    assert len(read_results(text.encode()).rows) == (status is Status.FINISHED)


def test_a_walkover_under_any_heading_is_no_result():
    text = "Date,Time,Home,Away,Score,Outcome\n2027-01-01,15:00,Ash,Elm,3-0,Home Walkover"
    assert (read(text).rows[0].status, read_results(text.encode()).rows) == (Status.AWARDED, [])


@pytest.mark.parametrize(
    ("heading", "words", "cause"),
    [
        ("Notes", "Ref had it abandoned", "if the match was finished"),
        ("Notes", "Postponed from May", "if the match was finished"),
        ("Notes", "Not played", "if the match was finished"),
        ("Period", "HT", "if the match was finished"),
        ("Status", "AET", "after 90 minutes"),
        ("Notes", "AET (1-1 after 90)", "after 90 minutes"),
        ("Status", "PEN", "before the shoot-out"),
    ],
)
def test_a_score_that_may_not_be_that_of_90_minutes_is_reported(heading, words, cause):
    rows = f"2027-01-01,15:00,Ash,Elm,2-1,{words}\n2027-04-17,15:00,Elm,Ash,,{words}"
    reading = read(f"Date,Time,Home,Away,Score,{heading}\n{rows}")
    assert [(row.line, row.status) for row in reading.rows] == [(3, Status.SCHEDULED)]
    assert cause in str(reading.problems[0].text)


def test_a_score_beside_an_unknown_status_is_reported():
    reading = read("Date,Time,Home,Away,Score,Status\n2027-01-01,15:00,A,B,0-0,Przełożony\n2027-04-17,15:00,B,A,,Hmm")
    assert [row.line for row in reading.rows] == [3]
    assert "status “Przełożony”" in str(reading.problems[0].text)


@pytest.mark.parametrize(("other", "timed"), [("19:00", 1), ("01:30", 3)])
def test_midnight_is_no_time_unless_the_list_plays_at_night(other, timed):
    rows = (f"2027-04-17 {clock},Team {n},Elm" for n, clock in enumerate((other, "00:00", "00:00")))
    reading = read("\n".join(("Date,Home,Away", *rows)))
    assert (sum(bool(row.kickoff) for row in reading.rows), bool(reading.notes)) == (timed, timed == 1)


@pytest.mark.parametrize(
    ("name", "hour"),
    [
        ("league-2027-UTC.csv", 15),
        ("league-utc-2027.csv", 15),
        ("cup_UTC+2.csv", 13),
        ("epl-2027-GMTStandardTime.csv", 14),
        ("epl-2027-WEuropeStandardTime.csv", 13),
        ("Dutch BEST list.csv", 19),
    ],
)
def test_a_files_name_may_give_its_zone(name, hour):
    assert read(CLEAN, name).rows[0].kickoff.hour == hour


def test_a_zone_that_could_be_several_is_asked_about():
    assert doubt(CLEAN, "cup IST.csv").topic == "zone"
    assert read(CLEAN, "cup IST.csv", zone="Dublin").rows[0].kickoff.hour == 14


@pytest.mark.parametrize(("shown_as", "hours"), [("hh:mm", []), ("h:mm AM/PM", [2])])
def test_an_excel_time_in_the_small_hours_needs_its_am(shown_as, hours):
    book = Workbook()
    book.active.append(["Date", "Time", "Home", "Away"])
    book.active.append([date(2027, 4, 17), time(2, 30), "Ash", "Elm"])
    book.active["B2"].number_format = shown_as
    book.save(file := io.BytesIO())
    reading = read(file.getvalue())
    assert ([row.time.hour for row in reading.rows], len(reading.problems)) == (hours, 1 - len(hours))


@pytest.mark.parametrize(
    "text",
    [
        "kickoff_date,kickoff_time,team_a,team_h\n2027-04-17,15:30,Elm,Ash",
        "Date,Time,Team B,Team A\n2027-04-17,15:30,Elm,Ash",
        "Country 1,Country 2,KickOffDate\nAsh,Elm,2027-04-17 15:30",
        "Date / Time,Home Team,Home Team.1,,Away Team,Away Team.1\n17/04/27 15:30,Ash,,VS,,Elm",
        "Date,Time,Home,Home Team,Away,Away Team\n2027-04-17,15:30,7,Ash,8,Elm",
        "Data,Hora,Time 1,Time 2,Local\n2027-04-17,15:30,Ash,Elm,The Rec",
        "Päivä,Home,Away\n2027-04-17 15:30,Ash,Elm",
        "Date,Time,Team,Opponent,Venue\n2027-04-17,15:30,Elm,Ash,Away",
    ],
)
def test_other_layouts_give_the_same_match(text):
    [row] = read(text).rows
    assert (row.home, row.away, row.day, row.time) == ("Ash", "Elm", date(2027, 4, 17), time(15, 30))


@pytest.mark.parametrize(
    "text",
    [
        "data,mandante,visitante,mandante_Placar,visitante_Placar\n20/04/2024,Ash,Elm,2,1",
        "Date,home,visitor,FT,result\n2024-04-20,Ash,Elm,2-1,H",
        "Date,Team 1,FT,Team 2\nSat Apr 20 2024(P),Ash,2-1,Elm",
        "Date,Match,Score\n2024-04-20,Ash v Elm,2-1",
        "Date,Team,Opponent,Venue,Result,GF,GA\n2024-04-20,Elm,Ash,Away,L,1,2",
    ],
)
def test_other_layouts_give_the_same_result(text):
    [row] = read_results(text.encode()).rows
    assert (row.day, row.home, row.away, row.goals) == (date(2024, 4, 20), "Ash", "Elm", (2, 1))


def test_tables_side_by_side_are_all_read():
    text = "Date,Home,Away,,Date,Home,Away\n2027-04-17 15:30,A,B,,2027-04-17 15:30,C,D\n,,,,2027-04-18 15:30,D,C"
    assert sides(read(text)) == ["A v B", "C v D", "D v C"]


@pytest.mark.parametrize("headings", ["Päivä;Klo;Koti;Vieras\n", ""])
def test_unknown_columns_are_asked_about(headings):
    text, answers = f"{headings}17.4.2027;15:30;Ash;Elm\n18.4.2027;16:00;Oak;Yew", {}
    for topic, example in ("home", "Elm"), ("away", "Ash"), ("time", "15:30"):
        asked = doubt(text, **answers)
        assert asked.topic == topic and "17.4.2027 | 15:30 | Ash | Elm" in str(asked.question)
        answers[topic] = next(value for name, value in asked.options if example in str(name))
    assert sides(read(text, **answers)) == ["Elm v Ash", "Yew v Oak"]


def test_the_order_of_day_and_month_is_asked_about():
    text = CLEAN.replace("2027-04-17", "03/04/2027")
    assert [read(text, order=value).rows[0].day.month for _, value in doubt(text).options] == [4, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Time,Opponent,H/A\n2027-04-17,15:30,Ash,A\n2027-04-24,15:30,Elm,H",
        "Date,Time,Opponent,Home\n2027-04-17,15:30,Ash,no\n2027-04-24,15:30,Elm,yes",
        "Date,Time,Opponent\n2027-04-17,15:30,@ Ash\n2027-04-24,15:30,vs Elm",
        "Date,Time,Title\n2027-04-17,15:30,Ash (A)\n2027-04-24,15:30,Elm (H)",
        calendar("[UIT] Ash", "[THUIS] Elm"),
        calendar("Away at Ash", "Home v Elm"),
        calendar("Ash - Away", "League: Elm [H]"),
    ],
)
def test_a_list_of_opponents_needs_its_club(text):
    assert doubt(text).topic == "club"
    assert sides(read(text, club="Us")) == ["Ash v Us", "Us v Elm"]


def test_opponents_with_no_side_meet_on_neutral_ground_and_the_reading_says_so():
    reading = read("Date,Time,Opponent\n2027-04-17,15:30,Ash", club="Us")
    assert reading.rows[0].kind is Kind.NEUTRAL and "neutral" in str(reading.notes[0])


def test_a_clubs_own_score_is_never_turned_by_guesswork():
    text = "Date,Time,Opponent,H/A,Result\n2026-04-17,15:30,Ash,A,{}"
    for score, answers in ("W 2-1", {}), ("W 1-2", {}), ("2-1", {"goals": "own"}), ("1-2", {"goals": "home"}):
        assert read(text.format(score), club="Us", **answers).rows[0].score.goals == (1, 2)
    assert doubt(text.format("2-1"), club="Us").options == [("Ash", "home"), ("Us", "own")]


@pytest.mark.parametrize(
    "summaries",
    [
        ("Us vs Ash (Away)", "Us vs Elm (Home)"),
        ("Ash vs Us (Away)", "Us vs Elm (Home)"),
        ("Us at Ash (A)", "Us v Elm (H)"),
        ("Us (A) - Ash", "Us (H) - Elm"),
        ("Away: Us v Ash", "Us - Elm - Home"),
        ("Premier League - Ash - Us", "Amistoso - Us - Elm"),
        ("Ash - Us (Us) : 5 - 1", "Us vs. Elm\\, Kreisliga Süd"),
    ],
)
def test_what_a_calendar_adds_to_its_teams_is_no_part_of_their_names(summaries):
    assert sides(read(calendar(*summaries))) == ["Ash v Us", "Us v Elm"]


def test_away_may_be_said_of_either_team_of_a_single_match():
    assert [name for name, _ in doubt(calendar("Us v Ash (Away)")).options] == ["Ash", "Us"]
    assert sides(read(calendar("Us (A) v Us (B)"))) == ["Us (A) v Us (B)"]


def test_a_calendars_time_may_be_marked_as_not_set():
    [row] = read(calendar("Ash v Elm (time TBC)")).rows
    assert (row.away, row.day, row.kickoff) == ("Elm", date(2027, 4, 10), None)


def test_utf_8_is_never_a_guess_and_another_encoding_is_named():
    reading = read(CLEAN.replace("Ash", "皑辉胆康皑辉胆康"))
    assert (reading.rows[0].home, reading.notes) == ("皑辉胆康皑辉胆康", ())
    reading = read(CLEAN.replace("Ash,Elm", "Beşiktaş,Kasımpaşa").encode("cp1254"))
    assert sides(reading) == ["Beşiktaş v Kasımpaşa"] and "Windows-1254" in str(reading.notes[0])


@pytest.mark.parametrize(("zone", "is_timed"), [("Europe/Madrid", False), ("America/New_York", True)])
def test_a_calendars_midnights_in_utc_are_times_only_where_that_is_daytime(zone, is_timed):
    text = calendar("Ash v Elm", "Elm v Ash").replace("T1330", "T0000")
    assert [bool(row.kickoff) for row in read_fixtures(text.encode(), NOW, ZoneInfo(zone)).rows] == [is_timed] * 2


def test_a_column_of_match_numbers_is_not_taken_for_the_teams():
    assert doubt("Match,Date,Koti,Vieras\n1,2027-04-17 15:30,Ash,Elm").topic == "home"


def test_coming_matches_that_all_stand_at_nil_nil_have_no_score():
    text = "Date,Home,Away,Score\n2026-12-19 15:00,Ash,Elm,0-0\n2027-04-17 15:00,Elm,Ash,0-0"
    assert "2 “0-0”" in str(doubt(text).question)
    rows = read(text, scores="all").rows
    assert [row.status for row in rows] == [Status.FINISHED, Status.SCHEDULED]


def test_a_kick_off_column_comes_before_a_plain_time():
    assert read("Date,Time,Kick Off,Home,Away\n2027-04-17,09:45,10:30,Ash,Elm").rows[0].time == time(10, 30)


def test_a_new_date_replaces_the_old_one():
    rows = "2027-04-17,10:30,A,B,2027-04-24,Postponed\n2027-04-17,10:30,C,D,-,\n2027-04-17,10:30,E,F,TBC,Postponed"
    assert [(row.day, row.status) for row in read(f"Date,Time,Home,Away,New date,Notes\n{rows}").rows] == [
        (date(2027, 4, 24), Status.SCHEDULED),
        (date(2027, 4, 17), Status.SCHEDULED),
        (None, Status.POSTPONED),
    ]


@pytest.mark.parametrize("words", ["vrij", "Free week", "No game", "Training"])
def test_a_week_without_a_match_is_a_bye(words):
    assert sides(read(f"Date,Time,Opponent\n2027-04-17,10:30,{words}", club="Us")) == ["Us v BYE"]
    assert sides(read(CLEAN.replace("Elm", words))) == ["Ash v BYE"]


def test_a_merged_date_holds_for_the_other_teams_under_it_and_the_reading_says_so():
    reading = read("Week,Date,Time,Home,Away\n1,2027-04-17,10:30,A,B\n,,12:00,C,D\n,,14:00,A,C")
    assert [(row.round, row.day) for row in reading.rows] == [("1", date(2027, 4, 17))] * 2
    assert "above" in str(reading.notes[0]) and [problem.line for problem in reading.problems] == [4]


@pytest.mark.parametrize(
    ("note", "start", "warning"),
    [
        ("moved to 4 April", "04-04 15:00", "new day or time"),
        ("Postponed - rearranged for Sun 4 April 2pm; pitch 2", "04-04 14:00", "new day or time"),
        ("Moved from 27 March to 4 April", "04-04 15:00", "new day or time"),
        ("KO moved to 14:00", "03-27 14:00", "new day or time"),
        ("改期至4月4日", "04-04 15:00", "new day or time"),
        ("Moved from 20 March", "03-27 15:00", ""),
        ("Meet time changed to 9:30", "03-27 15:00", "2 “Meet time changed to 9:30”"),
        ("Suspended: Smith", "03-27 15:00", "2 “Suspended: Smith”"),
    ],
)
def test_a_note_that_may_move_a_match_is_followed_or_quoted(note, start, warning):
    reading = read(f"Date,Time,Home,Away,Notes\n2027-03-27,15:00,Ash,Elm,{note}")
    [row] = reading.rows
    assert (row.status, f"{row.day:%m-%d} {row.time:%H:%M}") == (Status.SCHEDULED, start)
    assert [warning in str(each) for each in reading.notes] == [True] * bool(warning)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Date,Time,Home,Away,Notes\n2027-03-27,15:00,Ash,Elm,{x}" for x in ("Postponed 20 March", "Suspended")),
        CLEAN + " (postponed)",
        calendar("Ash v Elm - OFF"),
        calendar("Ash v Elm KO 3pm\nDESCRIPTION:Postponed: waterlogged"),
    ],
)
def test_a_postponement_is_found_wherever_it_is_written(text):
    assert [(row.away, row.status) for row in read(text).rows] == [("Elm", Status.POSTPONED)]


def test_a_sheet_with_two_clocks_is_asked_about_and_a_row_that_spans_two_days_is_reported():
    text = "Date,Local time,UK time,Home,Away\n2027-04-17,10:00,15:00,Ash,Elm\n2027-04-17,20:00,01:00,Oak,Yew"
    asked = doubt(text)
    assert [name for name, _ in asked.options] == ["Local time: 20:00", "UK time: 01:00"]
    reading = read(text, time=asked.options[1][1])
    assert [row.kickoff.hour for row in reading.rows] == [14] and "two days" in str(reading.problems[0].text)
    [row] = read("kickoff_local,kickoff_utc,home,away\n2027-04-17 20:00,2027-04-18 03:00,Ash,Elm").rows
    assert row.kickoff == datetime(2027, 4, 18, 3, tzinfo=UTC)


def test_a_team_that_is_always_named_first_is_away_where_its_list_says_so():
    text = "Date,Time,Team 1,Team 2,Venue\n2027-04-17,15:30,Us,Ash,Away\n2027-04-24,15:30,Us,Elm,Home"
    assert sides(read(text)) == ["Ash v Us", "Us v Elm"]


def test_a_stage_beside_a_numbered_round_names_the_group_or_the_knockout_round():
    rows = read("Stage,Round,Date,Home,Away\nGroup A,1,2027-04-17 15:00,A,B\nFinal,4,2027-04-27 15:00,1A,2A").rows
    assert [(row.group, row.round) for row in rows] == [("Group A", "1"), ("", "Final")]


def test_one_midnight_among_afternoons_is_no_time():
    assert [bool(row.kickoff) for row in read(CLEAN + "\n2027-04-18,00:00,Oak,Yew").rows] == [True, False]


@pytest.mark.parametrize(("teams", "encoding"), [("南華,傑志", "big5"), ("Górnik,Wisła", "cp1250")])
def test_an_encoding_that_would_garble_the_names_is_refused(teams, encoding):
    with pytest.raises(Refusal, match="encoding is not UTF-8"):
        read(CLEAN.replace("Ash,Elm", teams).encode(encoding))
