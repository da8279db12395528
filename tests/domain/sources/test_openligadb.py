import json
from datetime import date

import pytest

from domain.game.question import Score
from domain.sources.competitions import competition_of
from domain.sources.openligadb import read_openligadb
from domain.sources.results import read_results


def match(home="Deutschland", away="Elfenbeinküste", stage="Achtelfinale", results=None, goals=(), id_=1):
    return {
        "matchID": id_,
        "matchDateTimeUTC": "2026-07-04T19:00:00Z",
        "group": {"groupName": stage},
        "team1": {"teamName": home},
        "team2": {"teamName": away},
        "matchIsFinished": results is not None,
        "matchResults": [
            {"resultTypeID": kind, "pointsTeam1": score[0], "pointsTeam2": score[1]}
            for kind, score in (results or {}).items()
        ],
        "goals": [{"scoreTeam1": h, "scoreTeam2": a, "matchMinute": at, "isPenalty": not at} for h, a, at in goals],
    }


def read(*matches, key="worldcup"):
    return read_openligadb(json.dumps(matches).encode(), competition_of(key))


@pytest.mark.parametrize(
    ("results", "goals", "score"),
    [
        ({1: (1, 0)}, [(1, 0, 5)], None),
        ({2: (1, 0)}, [(2, 0, 70), (1, 0, 5)], None),
        ({2: (2, 0), 3: (0, 0)}, [(2, 0, 70), (1, 0, 5)], Score((2, 0))),
        ({2: (2, 1)}, [(1, 0, 5), (1, 1, 60), (2, 1, 118)], Score((1, 1), (2, 1))),
        ({2: (1, 0)}, [(1, 0, 93)], None),
        ({2: (1, 1)}, [(1, 0, 5), (1, 1, 60), (2, 1, None), (3, 1, None)], Score((1, 1), None, (2, 0))),
        ({2: (2, 1), 3: (2, 1)}, [], None),
        ({2: (5, 4)}, [], None),
    ],
    ids=["no final", "behind its goals", "spurious", "extra time", "stoppage or not", "shoot-out", "no goals", "bare"],
)
def test_a_knockout_score_is_given_only_where_the_90_minutes_can_be_told(results, goals, score):
    [row] = read(match(results=results, goals=goals)).rows
    assert (row.home, row.away, row.round, row.score) == ("Germany", "Ivory Coast", "Round of 16", score)


def test_a_match_made_again_is_one_match_and_a_bad_row_spoils_no_other():
    teams = "Juventus Turin", "Roter Stern Belgrad", "3.Spieltag"
    reading = read(match(*teams, results={2: (1, 0)}, id_=10), match(*teams, id_=9), {"team1": 3}, None, key="uefa.cl")
    assert [(r.home, r.away, r.round, r.score) for r in reading.rows] == [
        ("Juventus", "Crvena Zvezda", "Matchday 3", Score((1, 0)))
    ]
    assert len(reading.problems) == 2


def test_openfootballs_false_scores_are_not_learned():
    days = date(2025, 10, 25), date(2025, 11, 22)
    matches = [{"date": str(day), "team1": "Coventry", "team2": "West Brom", "score": {"ft": [1, 1]}} for day in days]
    document = json.dumps({"name": "English Championship 2025/26", "matches": matches})
    assert [played.day for played in read_results(document.encode()).rows] == [days[0]]
