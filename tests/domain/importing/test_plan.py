import random
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from domain.game.life import State
from domain.game.question import Score
from domain.importing import entries
from domain.importing.effects import Effect
from domain.importing.plan import Choice, Situation, Stored, plan
from domain.importing.seating import Cup, seat
from domain.sources.fixtures import read_fixtures
from domain.sources.records import Fixture, Status
from domain.tournament.rules.recognise import recognise

NOW = datetime(2027, 3, 10, 15, tzinfo=UTC)


def planned(rows, earlier=None, name=""):
    stored = (Stored(1, earlier.name, "", earlier.entries),) if earlier else ()
    listed = entries.dump([entries.Entry(row) for row in rows])
    return plan(Situation(name, listed, False, stored, (), 0, UTC), NOW, Choice.AS_READ)


def result(teams, days_ago, round=""):
    kickoff = NOW - timedelta(days=days_ago)
    played = {"round": round, "status": Status.FINISHED, "score": Score((1, 0))}
    return Fixture(*teams.split(), kickoff.date(), kickoff.time(), kickoff, **played)


@pytest.mark.parametrize(
    ("first", "second", "name", "joins"),
    [
        ("1", "2", "", True),
        ("1", "1", "", False),
        ("1", "Semi-finals", "", False),
        ("1", "Semi-finals", "League", True),
        ("1", "1", "League", False),
        ("1", "2", "Shield", False),
    ],
)
def test_the_same_teams_are_the_same_competition_only_where_it_goes_on(first, second, name, joins):
    earlier = planned([result("Ash Birch", 20, first), result("Cedar Dale", 20, first)], name="League")
    made = planned([result("Ash Dale", 10, second), result("Birch Cedar", 10, second)], earlier, name)
    assert bool(made.joins) == joins
    assert made.other_choices == [Choice.APART if joins else Choice.JOINED]


@pytest.mark.parametrize("days_later", [0, 60])
def test_ten_times_the_results_of_two_teams_take_ten_times_the_steps(days_later):
    def calls(count):
        def results(days_ago):
            return [result("Ash Birch", days_ago + 50 * n / count) for n in range(count)]

        earlier, rows, made = planned(results(70)), results(70 - days_later), []
        sys.setprofile(lambda *_: made.append(None))
        try:
            planned(rows, earlier)
        finally:
            sys.setprofile(None)
        return len(made)

    assert calls(1000) < 12 * calls(100)


@pytest.mark.parametrize("seed", range(20))
def test_a_cup_is_whole_whichever_of_its_lists_name_their_round(seed):
    chance, teams, made = random.Random(seed), [f"Team{letter * 4}" for letter in "abcdefghijklmnop"], None
    for days_ago, name in ((40, "Round of 16"), (30, "Quarter-finals"), (20, "Semi-finals"), (10, "Final")):
        chance.shuffle(teams)
        round_ = chance.choice(("", name))
        rows = [result(f"{home} {away}", days_ago, round_) for home, away in zip(teams[::2], teams[1::2], strict=True)]
        made, teams = planned(rows, made), teams[::2]
    tournament = recognise(seat(Cup("", entries.load(made.entries), {}, UTC)).rows)
    assert [len(round_.victors) for round_ in tournament.rounds] == [8, 4, 2, 1]
    assert tournament.teams[tournament.rounds[-1].ties[0].winner] == teams[0]


def cup_of(*sheets):
    made = None
    for rows in sheets:
        text = "\n".join(("Tie,Round,Date,Home,Away,Score", *rows))
        made = planned(read_fixtures(text, NOW, ZoneInfo("UTC")).rows, made)
    return [f"{row.home} v {row.away}" for row in seat(Cup("", entries.load(made.entries), {}, UTC)).rows]


@pytest.mark.parametrize(
    ("label", "slot", "labels"),
    [("M{}", "Winner M{}", "1234"), ("QF{}", "QF{} winners", "1234"), ("{}", "Winner {}", "ABCD")],
)
def test_slots_call_for_ties_by_the_labels_that_the_sheet_gives_them(label, slot, labels):
    teams = {3: "Ash,Birch", 1: "Cedar,Dale", 2: "Elm,Fir", 0: "Gum,Holly"}
    ties = [f"{label.format(labels[n])},QF,2027-03-01 10:00,{tie},1-0" for n, tie in teams.items()]
    semis = [f",SF,2027-03-20 10:00,{slot.format(labels[n])},{slot.format(labels[n + 1])}," for n in (0, 2)]
    assert cup_of(ties + semis)[4:] == ["Gum v Cedar", "Elm v Ash"]


@pytest.mark.parametrize("sides", ["TBD,TBD", "W1,W2"])
def test_a_final_is_not_taken_for_the_semi_final_with_the_same_slots_on_the_day_before(sides):
    ties = [f",QF,2027-03-19 10:00,Home {n},Away {n}," for n in range(4)]
    semis = [f",SF,2027-03-20 10:00,{sides},", ",SF,2027-03-20 12:00,W3,W4,"]
    assert len(cup_of(ties + semis, [f",Final,2027-03-21 10:00,{sides},"])) == 7


def test_the_one_open_side_after_a_single_tie_is_its_winner():
    rows = "Preliminary,2027-03-01 10:00,Ash,Birch,1-0", "SF,2027-03-20 10:00,Cedar,Winner Preliminary,"
    assert cup_of([f",{row}" for row in (*rows, "SF,2027-03-20 10:00,Elm,Fir,")])[1] == "Cedar v Ash"


def test_a_plate_on_the_same_sheet_is_no_part_of_the_cup():
    first = [f",QF,2027-03-01 10:00,{tie},1-0" for tie in ("Ash,Birch", "Cedar,Dale", "Elm,Fir", "Gum,Holly")]
    cup = [f",Cup SF,2027-03-02 10:00,{tie},1-0" for tie in ("Ash,Cedar", "Elm,Gum")]
    plate = [f",Plate SF,2027-03-02 12:00,{tie},1-0" for tie in ("Birch,Dale", "Fir,Holly")]
    assert cup_of([*first, *cup, *plate, ",Cup Final,2027-03-20 10:00,Winner SF1,Winner SF2,"])[-1] == "Ash v Elm"


def _effects(first, second, state, now):
    """What a second list does to the one match of the first, whose card is up."""
    rows = [read_fixtures(f"Date,Home,Away,Score\n{each}", NOW, ZoneInfo("UTC")).rows for each in (first, second)]
    stored = (Stored(1, "", "", planned(rows[0]).entries),)
    match = entries.Known(1, "Ash", "Elm", rows[0][0].kind, rows[0][0].kickoff, state, has_card=True)
    listed = entries.dump([entries.Entry(row) for row in rows[1]])
    made = plan(Situation("", listed, False, stored, (match,), 1, UTC), now, Choice.AS_READ)
    return [(effect, step.number) for effect, steps in made.steps.items() for step in steps]


@pytest.mark.parametrize(("state", "effect"), [(State.WAITING, Effect.MOVED), (State.LOCKED, Effect.REOPENED)])
def test_a_match_moves_to_the_row_that_rearranges_it(state, effect):
    first = "2027-03-13 10:30,Ash,Elm,"
    second = f"{first}P-P\n2027-03-24 19:00,Ash,Elm,"
    assert _effects(first, second, state, NOW + timedelta(days=4)) == [(effect, 1)]


@pytest.mark.parametrize(("minutes", "effect"), [(10, Effect.ALREADY_THERE), (110, Effect.RESULT)])
def test_a_score_is_no_result_before_the_match_can_have_ended(minutes, effect):
    first = "2027-03-10 16:00,Ash,Elm,"
    assert _effects(first, f"{first}1-0", State.LOCKED, NOW + timedelta(minutes=60 + minutes)) == [(effect, 1)]


def test_where_lists_begin_is_read_without_loading_them():
    rows = result("Ash Elm", 3), replace(result("Oak Yew", 9), number=2)
    dated = entries.dump([entries.Entry(row, number) for row, number in zip(rows, (7, 12), strict=True)])
    assert entries.earliest([dated]) == (rows[1].day, 7)
    assert entries.earliest([dated, entries.dump([entries.Entry(Fixture("Ash", "Oak"))])]) == (None, 7)


def test_a_tie_whose_time_passed_without_a_card_stays_in_its_cup_when_a_later_file_lacks_it():
    rows = [result(teams, 1, "Quarter-finals") for teams in ("Ash Birch", "Cedar Dale", "Elm Fir", "Glen Holly")]
    last = replace(rows[3], status=Status.SCHEDULED, score=None)
    earlier = [entries.Entry(row, place, place=place) for place, row in enumerate((*rows[:3], last), 1)]
    match = entries.Known(4, last.home, last.away, last.kind, last.kickoff, State.WAITING)
    stored, listed = Stored(1, "", "", entries.dump(earlier)), entries.dump([entries.Entry(row) for row in rows[:3]])
    made = plan(Situation("", listed, False, (stored,), (match,), 4, UTC), NOW, Choice.AS_READ)
    assert [entry.is_listed for entry in entries.load(made.entries)] == [True] * 4
