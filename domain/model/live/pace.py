"""How a match's goals are spread over its minutes."""

from domain.model.grid import EXTRA_TIME
from domain.model.live.moment import EXTRA_HALF_TIME, FULL_TIME, HALF_TIME, LAST_MINUTE, MatchClock

# Fitted to the internationals of 1998 to 2017; benchmarks/accuracy/live.py repeats the fit.
SPEED_UP = 0.61
"""The scoring rate in the 90th minute is this much above the rate at kick-off."""
ADDED_MINUTES = {HALF_TIME: 1.5, FULL_TIME: 3.3, EXTRA_HALF_TIME: 1.0, LAST_MINUTE: 2.0}
"""The usual added time. Extra time has too few goals to fit, so its two are round guesses."""

CLOSE_MATCH_MINUTES = 40 / 60


def share_left(clock: MatchClock, *, close: bool = False) -> float:
    """The goals still to come before the 90 minutes or extra time end, as a share of a whole match's.

    Referees add a little more when the match is `close`, with one goal between the sides.
    """
    if clock.minute > FULL_TIME:
        added = _added_left(clock, EXTRA_HALF_TIME) + _added_left(clock, LAST_MINUTE)
        length = LAST_MINUTE - FULL_TIME + ADDED_MINUTES[EXTRA_HALF_TIME] + ADDED_MINUTES[LAST_MINUTE]
        return EXTRA_TIME * (LAST_MINUTE - clock.minute + added) / length
    return _weight_left(clock, CLOSE_MATCH_MINUTES if close else 0) / _weight_left(MatchClock(), 0)


def _weight_left(clock: MatchClock, longer: float) -> float:
    """The minutes to the 90-minute whistle, each weighted by its scoring rate."""
    return (
        (FULL_TIME - clock.minute) * _rate((clock.minute + FULL_TIME) / 2)
        + _added_left(clock, HALF_TIME) * _rate(HALF_TIME)
        + _added_left(clock, FULL_TIME, longer) * _rate(FULL_TIME)
    )


def _rate(minute: float) -> float:
    return 1 + SPEED_UP * minute / FULL_TIME


def _added_left(clock: MatchClock, period_end: int, longer: float = 0) -> float:
    """The added minutes to expect from now in one period. There is always a little until the whistle."""
    usual = ADDED_MINUTES[period_end] + longer
    if clock.minute < period_end:
        return usual
    if clock.minute > period_end or clock.whistle:
        return 0
    if clock.announced is not None:
        return max(clock.announced - clock.added, 0) + 0.5
    return usual * usual / (usual + clock.added)
