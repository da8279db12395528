import json
from datetime import UTC, date, datetime

import pytest

from domain.game.question import Kind, Score
from domain.sources.openfootball import read_openfootball, read_squads
from domain.sources.records import Status
from domain.text import Refusal


def read(*matches, name="English Premier League 2026/27"):
    usual = {"round": "Matchday 1", "date": "2026-09-05", "time": "15:00", "team1": "Leeds", "team2": "Hull"}
    return read_openfootball(json.dumps({"name": name, "matches": [usual | m for m in matches]}, indent=1).encode())


def one(name="English Premier League 2026/27", **match):
    [row] = read(match, name=name).rows
    return row


def whole_round(number, **match):
    return [{"round": f"Matchday {number}", "team1": f"H{n}", "team2": f"A{n}"} | match for n in range(4)]


@pytest.mark.parametrize(
    ("name", "written", "hour"),
    [
        ("English Premier League 2026/27", "15:00", 14),
        ("Deutsche Bundesliga 2026/27", "15:00", 13),
        ("World Cup 2026", "13:00 UTC-6", 19),
    ],
)
def test_times_are_in_the_competitions_zone_unless_they_name_one(name, written, hour):
    assert one(name, time=written).kickoff == datetime(2026, 9, 5, hour, tzinfo=UTC)


@pytest.mark.parametrize(("status", "is_taken"), [("scheduled", False), ("under review", False), ("finished", True)])
def test_a_score_beside_a_status_is_taken_only_if_that_says_it_is_final(status, is_taken):
    assert one(status=status, score={"ft": [1, 0]}).score == (Score((1, 0)) if is_taken else None)


def test_there_is_no_kickoff_without_a_time_or_a_zone():
    assert one(time=None).kickoff is None
    assert one("Park League").kickoff is None


@pytest.mark.parametrize(
    ("written", "score"),
    [
        ({}, None),
        ({"ht": [1, 0]}, None),
        ([2, 1], Score((2, 1))),
        ({"ft": [2.0, "1"]}, Score((2, 1))),
        ({"ft": [1, 1], "et": [2, 2], "p": [4, 3]}, Score((1, 1), (2, 2), (4, 3))),
    ],
)
def test_scores(written, score):
    row = one(score=written)
    assert (row.score, row.status) == (score, Status.FINISHED if score else Status.SCHEDULED)


def test_only_a_bare_goalless_score_is_flagged():
    assert one(score=[0, 0]).bare_score
    assert not one(score={"ft": [0, 0]}).bare_score


def test_the_90_minute_score_comes_from_the_goals_where_only_the_final_one_is_given():
    scorers = [{"minute": "90+3"}, {"minute": "104"}]
    assert one(score={"et": [2, 1]}, goals1=scorers, goals2=[{"minute": 5}]).score == Score((1, 1), (2, 1))
    assert "90 minutes" in str(read({"score": {"et": [2, 1]}}).problems[0].text)


def test_a_postponed_match_has_no_score():
    row = one(status="postponed", score=[0, 0])
    assert (row.status, row.score) == (Status.POSTPONED, None)


def test_a_whole_round_at_one_time_is_a_placeholder_except_the_last():
    rows = read(*whole_round(13), *whole_round(14, date="2027-05-23")).rows
    assert [(row.placeholder_time, bool(row.kickoff)) for row in rows[::4]] == [(True, False), (False, True)]


def test_an_excerpts_last_round_is_not_the_seasons():
    for name in ("Matchday 3", "3. Round"):
        assert [row.placeholder_time for row in read(*whole_round(3, round=name)).rows] == [True] * 4


def test_a_round_is_real_once_it_is_spread_out_or_played_or_in_a_park():
    spread = [*whole_round(2)[1:], whole_round(2, time="12:30")[0]]
    for reading in (read(*spread), read(*whole_round(2, score=[1, 0])), read(*whole_round(2), name="Park")):
        assert [row.placeholder_time for row in reading.rows] == [False] * 4


def test_slots_are_kept_as_written_and_world_cups_are_neutral_but_for_hosts():
    row = one("World Cup 2026", team1="1A", team2="3A/B/C/D/F", num=79)
    assert (row.home, row.away, row.number, row.kind) == ("1A", "3A/B/C/D/F", 79, Kind.NEUTRAL)
    assert one("World Cup 2026", team1="Mexico", group="Group A").kind is Kind.MATCH
    assert one(team1="N.N.", team2="N.N.").home == "N.N."


def test_spring_belongs_to_a_seasons_second_year():
    assert one(date="2026-03-14").day == date(2027, 3, 14)


def test_a_bad_match_is_reported_by_line_and_the_rest_are_read():
    reading = read({}, {"score": {"ft": [-1, 0]}}, {"date": "soon"})
    assert [row.line for row in reading.rows] == [8]
    assert [problem.line for problem in reading.problems] == [15, 28]


@pytest.mark.parametrize("data", [b"", b"[]", b'{"matches": [', b'{"matches": [{"homeTeam": {}}]}', b"<html>"])
def test_what_is_no_competition_is_refused(data):
    with pytest.raises(Refusal):
        read_openfootball(data)


def test_older_files_nest_matches_in_rounds():
    match = {
        "date": "2015-08-08",
        "team1": {"name": "Leeds"},
        "team2": {"name": "Hull"},
        "score1": 2,
        "score2": 0,
    }
    [row] = read_openfootball(json.dumps({"rounds": [{"name": "Matchday 1", "matches": [match]}]}).encode()).rows
    assert (row.round, row.home, row.score) == ("Matchday 1", "Leeds", Score((2, 0)))


def test_squads():
    keeper = {"pos": "GK", "name": "Keeper", "club": {"name": "PSV", "country": "NED"}}
    reading = read_squads(json.dumps([{"name": "Ghana", "players": [keeper]}, {"name": "Peru"}]).encode())
    assert [(row.team, row.clubs) for row in reading.rows] == [("Ghana", ("PSV",))]
    assert [problem.line for problem in reading.problems] == [2]
