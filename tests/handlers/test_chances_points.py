"""How many forecasts "How the chances ran" works out."""

import pytest

from handlers.tournament.chances import _points


@pytest.mark.parametrize(("teams", "rounds", "points"), [(20, 38, 38), (24, 46, 46), (64, 126, 8), (4, 1_200, 12)])
def test_an_ordinary_season_has_every_round_and_a_huge_one_a_few(teams, rounds, points):
    chosen = _points(list(range(rounds)), teams)
    assert len(chosen) == points and chosen[0] == 0
