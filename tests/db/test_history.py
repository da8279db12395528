"""The bundled history, and the command that builds it."""

import json
from datetime import date, timedelta
from pathlib import Path

from bot.cli.history import history as command
from db.bundled import history
from domain.facts.findings import facts
from domain.game.question import Kind
from domain.teams.names import team_key


def on_the_morning(day, home, away):
    keys = team_key(home), team_key(away)
    return facts(history.bundled_history().about(*keys, day), *keys, Kind.MATCH, day, day)


def test_a_past_match_has_the_facts_of_its_morning():
    found = on_the_morning(date(2023, 1, 22), "Arsenal", "Man Utd")
    assert [(each.rank, each.points, each.played) for each in found.standings] == [(1, 47, 18), (4, 39, 19)]
    assert [run.letters for run in found.form] == ["WWWDW", "WWWWD"]
    assert found.meetings.results[-1][:2] == (date(2022, 9, 4), (1, 3))


def test_the_rounds_of_july_2020_are_not_dated_a_year_early():
    assert on_the_morning(date(2019, 8, 17), "Southampton", "Liverpool").standings[1].points == 3


def test_it_is_small():
    assert Path(history.__file__).with_name("history.npz").stat().st_size < 2**20


def test_the_command_builds_the_same_bytes_each_match_once_and_without_the_false_scores(tmp_path):
    days = date(2025, 10, 25), date(2025, 11, 22)
    matches = [
        {"date": str(day), "team1": "Coventry City FC", "team2": "West Brom", "score": {"ft": [1, 1]}} for day in days
    ]
    (folder := tmp_path / "results").mkdir()
    for name in "en.2.json", "copy.json":
        (folder / name).write_text(json.dumps({"name": "English Championship 2025/26", "matches": matches}))
    for name in "first", "second":
        command([folder], tmp_path / name)
    packed = (tmp_path / "first").read_bytes()
    assert packed == (tmp_path / "second").read_bytes()
    for each in history.History(packed), history.bundled_history():
        seasons = each.about(team_key("Coventry"), team_key("West Brom"), days[1] + timedelta(200))
        assert not any(row.goals for season in seasons for row in season.rows if row.day >= date(2025, 11, 1))
    [season] = history.History(packed).competitions({"Championship"})
    assert [row.goals for row in season.rows] == [(1, 1), None]


def test_a_draw_passes_over_what_has_been_used_and_carries_the_models_forecast():
    class AllBut:
        def __contains__(self, match):
            return match != (date(2023, 1, 22), "Arsenal FC", "Manchester United FC")

    past = history.bundled_history().draw(AllBut())
    assert (past.competition, past.goals) == ("Premier League", (3, 2))
    assert abs(sum(past.model) - 1) < 1e-9 and past.model[0] > past.model[2]
