import json
from datetime import UTC, datetime

import pytest

from domain.game.question import Kind, Score
from domain.sources.football_data import read_football_data
from domain.sources.records import Status
from domain.text import Refusal

MATCH = {
    "id": 7,
    "utcDate": "2027-02-23T20:00:00Z",
    "status": "TIMED",
    "matchday": 2,
    "stage": "REGULAR_SEASON",
    "homeTeam": {"name": "Everton FC", "shortName": "Everton"},
    "awayTeam": {"name": "Fulham FC", "shortName": None},
}


def read(*matches, code="PL"):
    document = {"competition": {"code": code}, "matches": [MATCH | match for match in matches]}
    return read_football_data(json.dumps(document).encode())


def score(duration="REGULAR", **phases):
    return {"duration": duration} | {name: {"home": h, "away": a} for name, (h, a) in phases.items()}


def test_a_match_has_its_id_round_kickoff_and_short_names():
    [row] = read({}).rows
    assert (row.source_id, row.round) == ("7", "Matchday 2")
    assert row.kickoff == datetime(2027, 2, 23, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (score(fullTime=(2, 1)), Score((2, 1))),
        (score(fullTime=(None, None)), None),
        (score("EXTRA_TIME", fullTime=(2, 1), regularTime=(1, 1), extraTime=(1, 0)), Score((1, 1), (2, 1))),
        (score("EXTRA_TIME", fullTime=(2, 1), extraTime=(1, 0)), Score((1, 1), (2, 1))),
        (score("EXTRA_TIME", fullTime=(2, 1)), None),
        (score("EXTRA_TIME", fullTime=(2, 1), extraTime=(0, 0)), None),
        (
            score("PENALTY_SHOOTOUT", fullTime=(7, 6), regularTime=(1, 1), extraTime=(0, 0), penalties=(6, 5)),
            Score((1, 1), (1, 1), (6, 5)),
        ),
    ],
)
def test_the_score_is_the_one_after_90_minutes(written, expected):
    assert read({"status": "FINISHED", "score": written}).rows[0].score == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (score(fullTime=(3, 2), regularTime=(None, None), extraTime=(1, 0)), Score((2, 2), (3, 2))),
        (score(fullTime=(3, 2), regularTime=(2, 2), extraTime=(1, 0)), Score((2, 2), (3, 2))),
        (score(fullTime=(4, 5), extraTime=(0, 0), penalties=(3, 4)), Score((1, 1), (1, 1), (3, 4))),
        (score(fullTime=(2, 0), extraTime=(0, 0), penalties=(0, 0)), Score((2, 0))),
        (score(fullTime=(2, 1), regularTime=(1, 1)), None),
    ],
)
def test_extra_time_is_not_counted_even_where_the_duration_says_regular(written, expected):
    assert read({"status": "FINISHED", "score": written}).rows[0].score == expected


@pytest.mark.parametrize(
    ("total", "kicks", "expected"),
    [
        ((3, 5), (4, 4), (2, 4)),
        ((3, 5), (None, None), (2, 4)),
        ((3, 5), (4, 3), (2, 4)),
        ((1, 1), (2, 4), (2, 4)),
        ((5, 5), (4, 4), None),
    ],
)
def test_a_shoot_out_has_a_winner_and_agrees_with_the_total(total, kicks, expected):
    written = score("PENALTY_SHOOTOUT", fullTime=total, regularTime=(1, 1), extraTime=(0, 0), penalties=kicks)
    assert read({"status": "FINISHED", "score": written}).rows[0].score == Score((1, 1), (1, 1), expected)


@pytest.mark.parametrize("kicks", [(4, 4), (3, 3), (4, 2), (None, None)])
def test_phases_that_do_not_add_up_keep_the_match_and_give_no_score(kicks):
    written = score("PENALTY_SHOOTOUT", fullTime=(3, 5), extraTime=(0, 0), penalties=kicks)
    [row] = read({"status": "FINISHED", "score": written}).rows
    assert row.score is None


def test_a_time_in_place_of_the_status_is_a_match_still_to_come():
    [row] = read({"status": "2027-02-23 20:00:00Z", "score": score(fullTime=(1, 0))}).rows
    assert (row.status, row.score, row.kickoff) == (Status.SCHEDULED, None, datetime(2027, 2, 23, 20, tzinfo=UTC))
    rough = ({"status": "2027-02-23 20:00:00Z", "homeTeam": {"name": f"Team {n}"}} for n in range(4))
    assert all(row.placeholder_time for row in read(*rough).rows)


def test_an_awarded_match_has_its_score_for_the_table():
    [row] = read({"status": "AWARDED", "score": score(fullTime=(0, 2))}).rows
    assert (row.status, row.score) == (Status.AWARDED, Score((0, 2)))


@pytest.mark.parametrize("word", ["IN_PLAY", "PAUSED", "EXTRA_TIME", "PENALTY_SHOOTOUT", "SUSPENDED", "CANCELLED"])
def test_an_unfinished_match_gives_no_score(word):
    [row] = read({"status": word, "score": score(fullTime=(1, 0))}).rows
    assert row.score is None
    assert row.status in (Status.IN_PLAY, Status.POSTPONED, Status.CANCELLED)


def test_rough_dates_give_no_kickoff_but_timed_ones_always_do():
    assert read({"status": "SCHEDULED", "utcDate": "2027-02-23T00:00:00Z"}).rows[0].kickoff is None
    for word, flagged in (("SCHEDULED", True), ("TIMED", False)):
        rows = read(*({"status": word, "homeTeam": {"name": f"Team {n}"}} for n in range(4))).rows
        assert [row.placeholder_time for row in rows] == [flagged] * 4


def test_a_cup_final_is_on_neutral_ground():
    rows = read({"stage": "LAST_16"}, {"stage": "FINAL"}, code="CL").rows
    assert [(row.round, row.kind) for row in rows] == [("Round of 16", Kind.MATCH), ("Final", Kind.NEUTRAL)]


def test_bad_matches_are_reported_and_an_error_reply_is_refused():
    reading = read({"homeTeam": {"name": None}}, {"status": "ODD"}, {"utcDate": "soon"}, {})
    assert [problem.line for problem in reading.problems] == [1, 2, 3]
    with pytest.raises(Refusal, match="no list of matches"):
        read_football_data(b'{"message": "Your API token is invalid.", "errorCode": 400}')
