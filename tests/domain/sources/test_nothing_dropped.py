"""Whatever a row says is followed, quoted or asked about."""

import io
from datetime import UTC, date, time

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from domain.game.question import Score
from domain.sources.own_feed import read_own_feed
from domain.sources.records import Status
from domain.sources.slots import as_slot
from tests.domain.sources.test_clubs_files import CLEAN, NOW, calendar, doubt, read, sides

PLAYED = "Date,Time,Home,Away,Score,{}\n2027-01-01,15:00,Ash,Elm,2-1,{}\n2027-04-17,15:00,Elm,Ash,,"


@pytest.mark.parametrize("rounds", [("1", "1"), ("", ""), ("1", "4")])
def test_a_postponed_row_and_its_rearranged_one_are_one_match(rounds):
    text = "Round,Date,Time,Home,Away,Notes\n{},2027-03-13,10:30,Ash,Elm,Postponed\n{},2027-03-24,19:00,Ash,Elm,"
    text = text.format(*rounds)
    for reading in read(text), read_own_feed(text.encode(), NOW, "").reading:
        [row] = reading.rows
        assert (row.round, row.moved_from, row.day) == (rounds[0], date(2027, 3, 13), date(2027, 3, 24))
        assert "one match" in str(reading.notes[0])


def test_where_teams_meet_twice_the_second_meeting_is_no_rearrangement():
    rows = "2027-03-13 10:30,A,B,Postponed\n2027-03-13 10:30,C,D,\n2027-04-24 10:30,A,B,\n2027-04-24 10:30,C,D,"
    assert len(read(f"Date,Home,Away,Notes\n{rows}").rows) == 4


def test_a_yes_says_what_its_heading_says():
    rows = "2027-03-13 15:00,A,B,No,No\n2027-03-13 15:00,C,D,Yes,No\n2027-03-13 15:00,E,F,,✓"
    reading = read(f"Date,Home,Away,Postponed?,Cancelled\n{rows}")
    assert [row.status for row in reading.rows] == [Status.SCHEDULED, Status.POSTPONED, Status.CANCELLED]
    assert not reading.notes
    assert "after 90 minutes" in str(read(PLAYED.format("AET", "Yes")).problems[0].text)


def test_columns_that_were_not_read_are_named():
    [note] = read(PLAYED.format("Referee", "Smith")).notes
    assert str(note) == "I did not read these columns: Referee"


@pytest.mark.parametrize(("heading", "words"), [("Notes", "a.p."), ("Megjegyzés", "elmaradt"), ("", "Elm stayed away")])
def test_an_unknown_note_is_quoted_and_a_score_beside_it_is_asked_about(heading, words):
    text = PLAYED.format(heading, words)
    assert f"2 “{words}”" in str(doubt(text).question)
    assert [bool(read(text, scores=value).rows[0].score) for _, value in doubt(text).options] == [True, False]
    assert read_own_feed(text.encode(), NOW, "").reading.rows[0].score is None
    assert f"2 “{words}”" in str(read(text.replace("2-1", "")).notes[0])


@pytest.mark.parametrize("words", ["Ref: A. Smith", "Scorers: Smith 2, Jones; Att 120", "Pitch 2", "FT"])
def test_a_note_that_says_what_it_is_needs_no_question(words):
    assert read(PLAYED.format("Notes", f'"{words}"')).rows[0].score == Score((2, 1))


def test_a_note_beyond_the_last_heading_counts():
    assert read(CLEAN + ",Postponed").rows[0].status is Status.POSTPONED


def test_a_calendars_other_events_are_left_out_or_pointed_out():
    reading = read(calendar("Ash v Elm", "Ash - Oak", "Training - Astro", "Club meeting @ Bar", "Quiz - Bar 2"))
    assert ([row.away for row in reading.rows], len(reading.problems)) == (["Elm", "Oak", "Bar 2"], 2)
    assert str(reading.notes[0]).endswith(": 18 “Quiz - Bar 2”")


@pytest.mark.parametrize(
    ("words", "start"),
    [(" (KO 10:30)", "14:30"), ("\nDESCRIPTION:Meet 9:30\\, kick-off 10am", "14:00"), (" KO 19:00", "13:30")],
)
def test_a_kick_off_soon_after_an_events_start_is_taken_and_any_other_is_quoted(words, start):
    reading = read(calendar(f"Ash v Elm{words}"))
    assert (f"{reading.rows[0].kickoff.astimezone(UTC):%H:%M}", bool(reading.notes)) == (start, start == "13:30")


@pytest.mark.parametrize(
    ("cell", "clock", "is_quoted"),
    [
        ("23:59", None, False),
        ("Por definir", None, False),
        ("ei tiedossa", None, True),
        ("15:00 (prov.)", time(15), True),
    ],
)
def test_a_time_that_is_not_settled(cell, clock, is_quoted):
    reading = read(CLEAN.replace("15:30", cell))
    assert (reading.rows[0].time, bool(reading.notes)) == (clock, is_quoted)


def test_a_wrong_weekday_is_named_as_the_cause():
    assert "weekday" in str(read(CLEAN.replace("2027-04-17", "Sun 20/03/2027")).problems[0].text)


@pytest.mark.parametrize(
    ("cells", "status", "score"),
    [
        ("H-W,", Status.AWARDED, None),
        ("HWO,", Status.AWARDED, None),
        ("V-V,", Status.CANCELLED, None),
        ("P,P", Status.POSTPONED, None),
        ("(4) 1-1 (5),", Status.FINISHED, Score((1, 1), None, (4, 5))),
    ],
)
def test_what_leagues_write_for_a_score(cells, status, score):
    [row] = read(f"Date,Home,Away,Home goals,Away goals\n2027-01-01 15:00,Ash,Elm,{cells}").rows
    assert (row.status, row.score) == (status, score)


def test_a_typed_line_may_end_in_a_note():
    reading = read("Saturday 13 March\n2pm Cats vs Dogs (Pitch 2)\nGulls v Hens 11am - POSTPONED")
    assert sides(reading) == ["Cats v Dogs", "Gulls v Hens"]
    assert [(row.time.hour, row.status) for row in reading.rows] == [(14, Status.SCHEDULED), (11, Status.POSTPONED)]


@pytest.mark.parametrize("heading", ["Original date", "First planned"])
def test_a_rearranged_date_stands_beside_the_first_under_any_heading(heading):
    rows = "13/03/2027,27/03/2027,15:00,A,B\n13/03/2027,,15:00,C,D"
    assert [row.day.day for row in read(f"{heading},Rearranged date,Time,Home,Away\n{rows}").rows] == [27, 13]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Date,Home,Away,Game on\n{0},A,B,Yes\n{0},C,D,No\n{0},E,F,Yes", "3 “No (Game on)”"),
        ("Date,Home,Away,Notes\n{0},A,B,Rearranged", "2 “Rearranged”"),
        ("Date,Match\n{0},A v B - ground flooded", "2 “A v B - ground flooded”"),
        ("Date,Home,Away\n{0},A (withdrawn),B", "2 “A (withdrawn)”"),
        (calendar("A v B (elmaradt)"), "2 “A v B (elmaradt)”"),
    ],
)
def test_words_that_were_not_followed_are_quoted_wherever_they_stand(text, quote):
    assert str(read(text.format("2027-03-13 15:00")).notes[0]).endswith(f": {quote}")


def test_a_cup_tie_does_not_replace_a_postponed_league_match():
    rows = "2027-03-13 10:30,A,B,League,Postponed\n2027-03-27 10:30,A,B,Cup,"
    assert len(read(f"Date,Home,Away,Competition,Notes\n{rows}").rows) == 2


def test_a_typed_weekday_under_a_dated_heading_is_not_this_weeks():
    reading = read("Saturday 13 March\nAces v Bees - postponed\nCats v Dogs 3pm\nImps v Jays Sun 3pm")
    assert ([row.day for row in reading.rows], len(reading.problems)) == ([None, date(2027, 3, 13)], 1)


@pytest.mark.parametrize(
    ("first", "second", "others", "is_one"),
    [
        ("1", "1", "", True),
        ("1", "4", "", False),
        ("", "", "", False),
        ("League", "League", "League,2027-03-20 14:00,Oak,Elm,", False),
        ("Semi-finals", "Semi-finals", "Semi-finals,2027-03-13 14:00,Ash,Elm,", True),
        ("Final", "Final", "", False),
    ],
)
def test_a_match_listed_again_at_the_other_ground_is_one_unless_it_may_be_the_return(first, second, others, is_one):
    rows = f"{first},2027-03-13 14:00,Fir,Oak,P-P\n{second},2027-03-17 19:30,Oak,Fir,\n{others}"
    theirs = [row for row in read(f"Round,Date,Home,Away,Score\n{rows}").rows if "Fir" in (row.home, row.away)]
    expected = [("Oak", date(2027, 3, 13))] if is_one else [("Fir", None), ("Oak", None)]
    assert [(row.home, row.moved_from) for row in theirs] == expected


def test_the_column_between_the_teams_may_hold_a_score_or_a_status():
    rows = "2027-04-03,10:30,Ash,v,Elm\n2027-04-03,10:30,Fir,P - P,Oak\n2027-01-01,10:30,Ivy,2-1,Yew"
    on, off, played = read(f"Date,Time,Home,,Away\n{rows}").rows
    assert (on.status, off.status, played.score.goals) == (Status.SCHEDULED, Status.POSTPONED, (2, 1))
    for headings in "Home,,Away,Score", "Away,,Home":
        _, off, played = read(f"Date,Time,{headings}\n{rows}").rows
        assert (off.status, played.score) == (Status.POSTPONED, None)


@pytest.mark.parametrize(
    ("heading", "side", "is_bye"),
    [
        ("Date", "No game - Easter", True),
        ("Date", "No match due to half term", True),
        ("Date", "Bye (cup weekend)", True),
        ("Tarih", "BAY", True),
        ("Date", "BAY", False),
        ("Date", "Free Foresters", False),
    ],
)
def test_a_bye_may_give_its_reason_or_be_turkish(heading, side, is_bye):
    assert sides(read(f"{heading},Home,Away\n2027-04-03 10:30,Ash,{side}")) == [f"Ash v {'BYE' if is_bye else side}"]


def test_a_row_that_is_struck_through_is_quoted_and_its_score_is_asked_about():
    def workbook(*score):
        book, saved = Workbook(), io.BytesIO()
        book.active.append(["Date", "Home", "Away", "Score"])
        book.active.append(["2027-01-01 15:00", "Ash", "Elm"])
        book.active.append(["2027-01-01 15:00", "Fir", "Oak", *score])
        for cell in book.active[3]:
            cell.font = Font(strike=True)
        book.save(saved)
        return saved.getvalue()

    assert str(read(workbook()).notes[0]).endswith("write Postponed: 3 “F̶i̶r̶ ̶–̶ ̶O̶a̶k̶”")
    assert "3 “F̶i̶r̶" in str(doubt(workbook("2-1")).question)


def test_the_rows_under_a_section_that_may_be_off_are_quoted():
    rows = "{0},A,B\nPOSTPONED GAMES,,\n{0},C,D\n{0},E,F\nDivision 2,,\n{0},G,H".format("2027-03-13 15:00")
    [note] = read(f"Date,Home,Away\n{rows}").notes
    assert str(note).endswith("write Postponed: 4 “POSTPONED GAMES: C – D”, 5 “POSTPONED GAMES: E – F”")


def test_an_opponent_to_be_confirmed_is_no_team():
    assert [as_slot(side) for side in ("Opponent TBC", "Opposition (TBA)", "Team Bath")] == ["TBD", "TBD", ""]


def test_a_score_may_name_the_winner_of_its_shoot_out():
    rows = (f"2027-01-01 15:00,{teams},2-2 (Elm won 5-4 on pens)" for teams in ("Ash,Elm", "Elm,Oak"))
    assert [row.score.penalties for row in read("\n".join(("Date,Home,Away,Score", *rows))).rows] == [(4, 5), (5, 4)]
