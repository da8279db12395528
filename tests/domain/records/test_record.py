from math import log
from random import Random

import pytest
from pytest import approx

from domain.game.question import Kind, Outcome
from domain.game.scoring import brier, points
from domain.records.record import Bin, record

BASE = Kind.MATCH.base_rate


def calls(count, beliefs, seed=1):
    """Each belief is what the member says and what is true."""
    random = Random(seed)
    return [
        (said, BASE, Kind.MATCH, random.choices(list(Outcome), true)[0])
        for said, true in random.choices(beliefs, k=count)
    ]


def both_ways(said, true):
    return [(said, true), (said[::-1], true[::-1])]


def test_no_forecasts_make_no_record():
    assert record([]) is None


def test_a_short_record_has_figures_but_no_verdict():
    rows = [
        ((0.6, 0.2, 0.2), BASE, Kind.MATCH, Outcome.HOME),
        ((1, 0, 0), (0.5, 0, 0.5), Kind.TO_QUALIFY, Outcome.AWAY),
        (BASE, BASE, Kind.MATCH, Outcome.DRAW),
    ]
    mine = record(rows)
    assert mine.points == approx(sum(points(said, start, outcome) for said, start, _, outcome in rows))
    assert mine.brier == approx((0.24 + 2 + brier(BASE, Outcome.DRAW)) / 3)
    assert mine.no_information_brier == approx((2 / 3 + 1 / 2 + 2 / 3) / 3)
    assert mine.log_loss == approx(-log(0.6 * 0.005 * 0.23) / 3)
    assert (mine.best, mine.worst, mine.interval, mine.advice) == ((0,), (1,), None, None)
    assert (mine.calibration[0], mine.calibration[-1]) == (Bin(0, 1, 1), Bin(1, 0, 1))
    assert sum(each.count for each in mine.calibration) == 8


def test_the_interval_is_students():
    mine = record([((0.6, 0.2, 0.2), BASE, Kind.MATCH, outcome) for outcome in [Outcome.HOME, Outcome.AWAY] * 5])
    margin = 2.262 * 0.4 / 3
    assert mine.interval == approx((0.64 - margin, 0.64 + margin), abs=0.001)


@pytest.mark.parametrize(
    ("beliefs", "advice"),
    [
        (both_ways((0.6, 0.1, 0.3), (0.5, 0.3, 0.2)), "draws too little"),
        (both_ways((0.9, 0.1, 0.0), (0.5, 0.2, 0.3)), "stay closer"),
        ([((0.55, 0.23, 0.22), (0.8, 0.15, 0.05)), ((0.35, 0.23, 0.42), (0.1, 0.25, 0.65))], "bolder"),
        ([(BASE, (0.25, 0.23, 0.52))], "home teams too much"),
    ],
)
def test_a_clear_habit_is_named(beliefs, advice):
    assert advice in str(record(calls(400, beliefs)).advice)


def test_luck_is_seldom_taken_for_a_habit():
    honest = both_ways((0.6, 0.25, 0.15), (0.6, 0.25, 0.15))
    assert sum(record(calls(40, honest, seed)).advice is not None for seed in range(200)) <= 10
