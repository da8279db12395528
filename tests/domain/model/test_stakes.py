from dataclasses import replace
from datetime import date, timedelta

import pytest

from domain.game.question import Kind
from domain.model.backtest import replay
from domain.model.history.evidence import evidence_from
from domain.model.history.sort import Sort
from domain.model.learning.stakes import stakes
from domain.model.learning.state import League
from domain.model.ratings import learn
from domain.model.stored import from_bytes, to_bytes

POINTS = [95, 80, 76, 72, 66, 62, 56, 54, 52, 50, 49, 48, 47, 46, 45, 44, 35, 35, 25, 20]
SAFE, FIGHTING, CHAMPION, DOOMED = "11", "17", "1", "20"


def league(played=37, teams=20):
    table = {str(place): (points, played) for place, points in enumerate(POINTS[:teams], 1)}
    return League(Sort.CLUBS, 100, league_day=100, tier=1, table=table)


@pytest.fixture(scope="module")
def history(season):
    return season({f"Side {index}": 0.3 - 0.04 * index for index in range(16)}, 2020, rich=True)


@pytest.mark.parametrize("idle", [SAFE, CHAMPION, DOOMED])
def test_a_side_fighting_relegation_has_more_at_stake_than_one_whose_fate_is_settled(idle):
    assert stakes(league(), FIGHTING, idle, 107) == -stakes(league(), idle, FIGHTING, 107) > 0.7


def test_two_sides_with_nothing_to_play_for_are_level():
    assert stakes(league(), SAFE, CHAMPION, 107) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("played", [19, 38, 40])
def test_nothing_is_at_stake_in_mid_season_or_after_the_last_round(played):
    assert stakes(league(played), FIGHTING, SAFE, 107) == 0


def test_a_table_that_is_old_small_or_missing_results_says_nothing():
    partial = league()
    partial.table["5"] = (3, 2)
    assert stakes(partial, FIGHTING, SAFE, 107) == 0
    assert stakes(league(), FIGHTING, SAFE, 160) == 0
    assert stakes(league(21, teams=12), "4", SAFE, 107) == 0


def test_a_new_season_starts_a_new_table(history):
    opener = replace(history[0], day=date(2021, 8, 1), goals=(1, 1))
    assert list(learn([*history, opener]).leagues["Test League"].table.values()) == [(1, 1), (1, 1)]


def test_stored_ratings_weigh_the_stakes_as_the_backtest_does(history):
    last = replace(history[-1], day=history[-1].day + timedelta(1))
    ratings, home, away = from_bytes(to_bytes(learn(history[:-1]))), last.home.lower(), last.away.lower()
    tested = replay(evidence_from([*history[:-1], last]), last.day.toordinal())[0].model
    assert stakes(ratings.leagues["Test League"], home, away, last.day.toordinal()) != 0
    assert ratings.forecast(home, away, last.day, Kind.MATCH) == pytest.approx(tested, abs=0.01)


def test_results_of_the_same_day_do_not_change_what_is_at_stake(history):
    day = history[-1].day
    tampered = [replace(match, goals=(0, 7)) if match.day == day else match for match in history]
    honest, other = (replay(evidence_from(each), day.toordinal()) for each in (history, tampered))
    assert len(honest) > 1
    assert [trial.model for trial in honest] == [trial.model for trial in other]
