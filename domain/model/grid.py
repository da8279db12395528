"""From two Poisson rates to scores and outcomes."""

from math import exp, sqrt

from domain.game.question import Goals, Kind, Probabilities

Rates = tuple[float, float]
"""The goals that the home and the away side are expected to score in 90 minutes."""

DRAW_BOOST = 1.09
"""Level scores are this much likelier than independent counts make them, before all is scaled back to 1."""

EXTRA_TIME = 30 / 90
GRID_GOALS = 5


def poisson(rate: float, most: int) -> list[float]:
    """The chances of 0, 1, … `most` goals."""
    chances = [exp(-rate)]
    for goals in range(1, most + 1):
        chances.append(chances[-1] * rate / goals)
    return chances


def enough_goals(rate: float) -> int:
    """A count that a side with this rate passes less than once in 100,000 matches."""
    return int(rate + 4.5 * sqrt(rate)) + 4


def outcomes(rates: Rates, draw_boost: float = DRAW_BOOST) -> Probabilities:
    """The chances that the home side scores more, as many, and fewer."""
    home_rate, away_rate = rates
    home, away = exp(-home_rate), exp(-away_rate)
    win = draw = loss = home_fewer = away_fewer = 0.0
    # One pass with running sums and no lists: this is the inner loop of every backtest.
    for goals in range(1, enough_goals(max(rates)) + 2):
        win += home * away_fewer
        draw += home * away
        loss += away * home_fewer
        home_fewer += home
        away_fewer += away
        home *= home_rate / goals
        away *= away_rate / goals
    draw *= draw_boost
    total = win + draw + loss
    return win / total, draw / total, loss / total


def chances(rates: Rates, kind: Kind) -> Probabilities:
    """The answer to a question, from the rates of one match: on neutral ground for all but `Kind.MATCH`.

    >>> [round(p, 2) for p in chances((1.3, 1.3), Kind.TWO_LEGS)]
    [0.41, 0.18, 0.41]
    """
    home, away = rates
    if kind is Kind.TWO_LEGS:
        return outcomes((2 * home, 2 * away), draw_boost=1)
    win, draw, loss = outcomes(rates)
    if kind is not Kind.TO_QUALIFY:
        return win, draw, loss
    late_win, shoot_out, _ = outcomes((home * EXTRA_TIME, away * EXTRA_TIME))
    through = win + draw * (late_win + shoot_out / 2)
    return through, 0.0, 1 - through


def score_grid(rates: Rates) -> list[list[float]]:
    """`grid[home goals][away goals]` for 0 to 5, where 5 stands for five or more. It adds up to 1."""
    grid = [[0.0] * (GRID_GOALS + 1) for _ in range(GRID_GOALS + 1)]
    for (home, away), chance in _scores(rates).items():
        grid[min(home, GRID_GOALS)][min(away, GRID_GOALS)] += chance
    return grid


def likely_scores(rates: Rates, count: int = 3) -> list[tuple[Goals, float]]:
    """The likeliest exact scores with their chances, likeliest first."""
    return sorted(_scores(rates).items(), key=lambda score: -score[1])[:count]


def _scores(rates: Rates) -> dict[Goals, float]:
    most = enough_goals(max(rates))
    away_chances = poisson(rates[1], most)
    weights = {
        (home, away): p * q * (DRAW_BOOST if home == away else 1)
        for home, p in enumerate(poisson(rates[0], most))
        for away, q in enumerate(away_chances)
    }
    total = sum(weights.values())
    return {score: weight / total for score, weight in weights.items()}
