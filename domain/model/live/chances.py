"""The answer to a match's question at any moment of it."""

from collections.abc import Callable
from itertools import accumulate

from domain.game.question import Kind, Probabilities
from domain.model.grid import DRAW_BOOST, EXTRA_TIME, Rates, chances, enough_goals, poisson
from domain.model.live.moment import FULL_TIME, Moment
from domain.model.live.pace import share_left
from domain.model.live.shoot_out import home_wins

PLAYER_DOWN, PLAYER_UP = 0.62, 1.62
"""What a sending-off does to each side's scoring rate."""

USUAL_GOALS = 2.6
_FEWEST_GOALS, _MOST_GOALS = 0.3, 8.0


def live_chances(rates: Rates, kind: Kind, moment: Moment) -> Probabilities:
    """The chances now, from the pre-match rates. At kick-off they are `grid.chances(rates, kind)`.

    >>> from domain.live.moment import MatchClock
    >>> [round(p, 2) for p in live_chances((1.5, 1.1), Kind.MATCH, Moment((1, 0), MatchClock(63)))]
    [0.77, 0.19, 0.04]
    """
    in_extra_time = moment.clock.minute > FULL_TIME
    if in_extra_time and kind is not Kind.TO_QUALIFY:
        return 0.0, 1.0, 0.0  # extra time is played only after a draw
    if moment.shoot_out:
        return _through(home_wins(moment.shoot_out))

    home, away = _after_red_cards(rates, moment.reds[1] - moment.reds[0])
    left = share_left(moment.clock, close=abs(moment.lead) == 1)
    to_come = home * left, away * left
    if moment.leg == 1 or (kind is Kind.TWO_LEGS and moment.leg is None):
        to_come = to_come[0] + rates[0], to_come[1] + rates[1]
        home, away = rates  # the second leg starts with eleven a side
    win, draw, loss = _finish(moment.lead, to_come, 1 if kind is Kind.TWO_LEGS else DRAW_BOOST)
    if kind is not Kind.TO_QUALIFY:
        return win, draw, loss
    if in_extra_time:
        return _through(win + draw / 2)
    late_win, still_level, _ = _finish(0, (home * EXTRA_TIME, away * EXTRA_TIME), DRAW_BOOST)
    return _through(win + draw * (late_win + still_level / 2))


def rates_for(forecast: Probabilities, kind: Kind) -> Rates:
    """The rates that give these pre-match chances, or the nearest that a football match can have.

    The draw sets how many goals there are. `to qualify` has no draw, so it gets the usual number.
    """

    def split(total: float) -> Rates:
        def edge(share: float) -> float:
            win, _, loss = chances((total * share, total * (1 - share)), kind)
            return win - loss

        share = _solve(edge, forecast[0] - forecast[2], 0.01, 0.99)
        return total * share, total * (1 - share)

    if kind is Kind.TO_QUALIFY:
        return split(USUAL_GOALS)
    return split(_solve(lambda total: -chances(split(total), kind)[1], -forecast[1], _FEWEST_GOALS, _MOST_GOALS))


def _after_red_cards(rates: Rates, extra_home_players: int) -> Rates:
    home, away = (PLAYER_UP, PLAYER_DOWN) if extra_home_players > 0 else (PLAYER_DOWN, PLAYER_UP)
    return rates[0] * home ** abs(extra_home_players), rates[1] * away ** abs(extra_home_players)


def _finish(lead: int, to_come: Rates, draw_boost: float) -> Probabilities:
    """The chances of ending ahead, level and behind, from a lead and the goals that each side expects."""
    most = enough_goals(max(to_come))
    home, away = poisson(to_come[0], most), poisson(to_come[1], most)
    away_fewer = [0.0, *accumulate(away)]
    win = draw = loss = 0.0
    for to_draw, chance in enumerate(home, start=lead):
        win += chance * away_fewer[min(max(to_draw, 0), most + 1)]
        draw += chance * away[to_draw] * draw_boost if 0 <= to_draw <= most else 0
        loss += chance * (away_fewer[-1] - away_fewer[min(max(to_draw + 1, 0), most + 1)])
    total = win + draw + loss
    return win / total, draw / total, loss / total


def _through(home: float) -> Probabilities:
    home = min(home, 1.0)  # sums of floats can pass 1 by a hair
    return home, 0.0, 1 - home


def _solve(rising: Callable[[float], float], target: float, low: float, high: float) -> float:
    """Where a rising function meets the target, by bisection; the nearer end if it never does."""
    for _ in range(18):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return (low + high) / 2
