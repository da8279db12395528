from dataclasses import replace
from datetime import date
from math import log
from random import Random

import pytest

from domain.model.backtest import replay, scores
from domain.model.history.adjusted import goal_worth, read_goals, with_adjusted_goals
from domain.model.history.evidence import evidence_from
from domain.model.history.learn_from import LearnFrom
from domain.sources.records import Played


def forecasts(played, learn_from=LearnFrom.ALL):
    trials = replay(evidence_from(played, learn_from), 0)
    return {(each.played.day, each.played.home, each.played.away): (each.model, each.elo) for each in trials}


@pytest.fixture(scope="module")
def history(season, strengths):
    promoted = {name.replace("Juniper", "Larch"): strength for name, strength in strengths.items()}
    return season(strengths, 2020, rich=True) + season(promoted, 2021, rich=True)


@pytest.mark.parametrize("index", [0, 40, 90, 150])
def test_nothing_from_its_own_day_or_later_can_change_a_forecast(history, index):
    day = history[index].day
    changed = {"goals": (0, 7), "shots": (1, 30), "xg": (0.1, 5.0), "odds": (0.05, 0.15, 0.8)}
    tampered = [replace(match, **changed) if match.day >= day else match for match in history]
    honest = forecasts(history)
    for other in forecasts(tampered), forecasts([match for match in history if match.day <= day]):
        assert all(other[key] == honest[key] for key in honest if key[0] <= day)
    assert forecasts(tampered) != honest


def test_the_order_of_rows_and_repeated_files_change_nothing(history):
    bare = [replace(match, odds=None, shots=None) for match in history]
    assert forecasts(Random(1).sample(history + bare, 2 * len(history))) == forecasts(history)


def test_learning_from_goals_is_the_same_as_having_nothing_else(history):
    bare = [replace(match, odds=None, shots=None) for match in history]
    assert forecasts(history, LearnFrom.GOALS) == forecasts(bare)


def test_shots_and_then_odds_bring_forecasts_nearer_the_truth(history):
    def error(learn_from):
        trials = replay(evidence_from(history, learn_from), 0)
        return sum((each.model[0] - each.played.odds[0]) ** 2 for each in trials[30:])

    assert error(LearnFrom.ALL) < error(LearnFrom.SHOTS) < error(LearnFrom.GOALS)


def test_absurd_figures_still_give_probabilities(history):
    random = Random(3)
    wild = [
        replace(
            match,
            goals=random.choice([(99, 0), (0, 0), (99, 99)]),
            shots=random.choice([(0, 0), (0, 1e6), None]),
            odds=random.choice([(0.998, 0.001, 0.001), (0.001, 0.998, 0.001), None]),
        )
        for match in history
    ]
    for model, _ in forecasts(wild).values():
        assert min(model) > 0
        assert sum(model) == pytest.approx(1)


def test_scores_of_a_worked_example():
    got = scores([(0.5, 0.3, 0.2)], [Played(date(2020, 1, 1), "A", "B", (0, 1))])
    assert (got.brier, got.log_loss, got.ranked) == pytest.approx((0.98, -log(0.2), (0.25 + 0.64) / 2))


@pytest.mark.parametrize(
    ("minute", "leading", "extra_player", "worth"),
    [
        (70, True, False, 1),
        (80, True, False, 0.75),
        (90, True, False, 0.5),
        (90, False, False, 1),
        (10, False, True, 0.8),
    ],
)
def test_an_adjusted_goal_is_worth_less_late_in_a_lead_or_with_an_extra_player(minute, leading, extra_player, worth):
    assert goal_worth(minute, leading, extra_player) == pytest.approx(worth)


def test_goal_minutes_adjust_only_matches_that_they_cover_in_full():
    reading = read_goals(
        b"date,home_team,away_team,team,scorer,minute\n"
        b"2020-01-01,A,B,A,x,80\n2020-01-01,A,B,A,x,10\n2020-01-01,A,B,B,y,85\n2020-01-01,A,B,B,y,100\n"
        b"2020-01-02,C,D,C,z,5\n2020-01-02,C,D,C,z,NA\n"
    )
    played = [Played(date(2020, 1, 1), "A", "B", (2, 2)), Played(date(2020, 1, 2), "C", "D", (2, 0))]
    covered, partial = with_adjusted_goals(played, reading.rows)
    assert covered.adjusted_goals == pytest.approx((1.75 * 1.05, 1.05))
    assert partial.adjusted_goals is None
    assert [problem.line for problem in reading.problems] == [7]
