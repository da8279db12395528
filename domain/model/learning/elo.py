"""Elo, the rating that people know, with the goal-margin rule of the World Football Elo Ratings."""

from domain.game.question import Goals, Probabilities

NEW_TEAM = 1500.0
HOME_ADVANTAGE = 100.0
EVEN_DRAW = 0.3
"""The chance of a draw between sides with equal expected results."""


def expected(home: float, away: float, home_advantage: float = HOME_ADVANTAGE) -> float:
    """The home side's expected result, a draw counting as a half. It is not the chance of winning.

    >>> round(expected(1700, 1650), 4)
    0.7034
    """
    return float(1 / (10 ** (-(home + home_advantage - away) / 400) + 1))


def chances(expected_result: float) -> Probabilities:
    """Three chances with this expected result, so that Elo can be scored like a forecast."""
    draw = EVEN_DRAW * 4 * expected_result * (1 - expected_result)
    return expected_result - draw / 2, draw, 1 - expected_result - draw / 2


def surprise(expected_result: float, goals: Goals) -> float:
    """What the home side gains and the away side loses, for each point of K."""
    margin = abs(goals[0] - goals[1])
    result = 0.5 if margin == 0 else float(goals[0] > goals[1])
    weight = 1 if margin < 2 else 1.5 if margin == 2 else (11 + margin) / 8
    return weight * (result - expected_result)
