from random import Random

import numpy as np
import pytest

from domain.game.question import Kind
from domain.model.grid import chances, likely_scores, outcomes, score_grid
from domain.model.learning import elo

_RANDOM = Random(5)
RATES = [(_RANDOM.uniform(0.02, 12), _RANDOM.uniform(0.02, 3)) for _ in range(20)]


@pytest.mark.parametrize("kind", Kind)
def test_chances_add_up_and_swap_with_the_sides(kind):
    for home, away in RATES:
        forecast = chances((home, away), kind)
        assert sum(forecast) == pytest.approx(1)
        assert min(forecast) >= 0
        assert chances((away, home), kind) == pytest.approx(forecast[::-1])


def test_exact_scores_add_up_to_the_outcomes():
    for rates in RATES:
        totals = [0, 0, 0]
        for (home, away), chance in likely_scores(rates, 10_000):
            totals[1 - np.sign(home - away)] += chance
        assert totals == pytest.approx(outcomes(rates))


def test_the_grid_keeps_five_or_more_in_its_last_row():
    grid = np.array(score_grid((7.0, 0.5)))
    assert grid.shape == (6, 6)
    assert grid.sum() == pytest.approx(1)
    assert grid[5].sum() == pytest.approx(0.827, abs=0.002)


def test_without_the_boost_a_draw_is_skellam():
    assert outcomes((1, 1), draw_boost=1)[1] == pytest.approx(0.308508, abs=1e-5)  # e⁻² I₀(2)


def test_extra_time_favours_the_stronger_side_less_than_certainly():
    win, draw, _ = chances((2, 1), Kind.NEUTRAL)
    through, level, _ = chances((2, 1), Kind.TO_QUALIFY)
    assert level == 0
    assert win + draw / 2 < through < win + draw


def test_elo_expects_what_the_published_formula_does():
    assert elo.expected(1700, 1650) == pytest.approx(0.7034, abs=5e-5)
    win, draw, loss = elo.chances(0.7)
    assert (win + draw / 2, win + draw + loss) == pytest.approx((0.7, 1))


@pytest.mark.parametrize(("goals", "gain"), [((1, 1), 0), ((1, 0), 0.5), ((0, 2), -0.75), ((3, 0), 0.875)])
def test_elo_moves_further_for_a_wider_margin(goals, gain):
    assert elo.surprise(0.5, goals) == gain
