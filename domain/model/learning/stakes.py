"""Late in a season, a side with something to play for does better than one without."""

from math import exp, sqrt

from domain.game.question import Outcome
from domain.model.history.evidence import Evidence
from domain.model.learning.state import League

NEW_SEASON_DAYS = 45
"""A league that pauses for longer starts a new table."""

FRESH_DAYS = 21
"""A table any older than this is missing rounds, or is last season's."""

LAST_ROUNDS = 12
"""Stakes count once every team is this near the end, which a table with results missing never is."""

FEWEST_TEAMS = 14
"""Smaller leagues meet more than twice, so the table does not show when they end."""

# What it is worth to reach each place. Last place is -1. The lower divisions' are assumed.
_TOP_PRIZES = {1: 1.0, 3: 0.25, 4: 0.6, 6: 0.25, -4: 0.8, -3: 0.35}
_LOWER_PRIZES = {2: 1.0, 3: 0.25, 6: 0.6, -4: 0.8, -3: 0.35}

_POINTS_VAR = 1.4
"""Of the points from one match."""

_KEENNESS = 4.0
"""How soon a chance of a prize brings out a side's full effort."""

_EASING = 0.8
"""The effect is divided by the matches left to this power."""


def enter_result(league: League, match: Evidence) -> None:
    outcome = Outcome.of(match.goals)
    for side, won in ((match.home, Outcome.HOME), (match.away, Outcome.AWAY)):
        points, played = league.table.get(side.key, (0, 0))
        league.table[side.key] = points + (3 if outcome is won else outcome is Outcome.DRAW), played + 1


def stakes(league: League, home: str, away: str, day: int) -> float:
    """How much more the home side has to play for than the away side, from -1 to 1."""
    table = league.table
    if len(table) < FEWEST_TEAMS or home not in table or away not in table or day - league.league_day > FRESH_DAYS:
        return 0.0
    rounds = 2 * (len(table) - 1)
    left = rounds - max(table[home][1], table[away][1])
    if left < 1 or rounds - min(played for _, played in table.values()) > LAST_ROUNDS:
        return 0.0
    heading_for = {key: _heading_for(points, played, rounds) for key, (points, played) in table.items()}
    prizes = _LOWER_PRIZES if league.tier > 1 else _TOP_PRIZES
    return (_need(home, heading_for, prizes) - _need(away, heading_for, prizes)) / float(left**_EASING)


def _heading_for(points: int, played: int, rounds: int) -> tuple[float, float]:
    """A team's final points and their variance, if it keeps its pace, steadied by ten average matches."""
    left = max(0, rounds - played)
    return points + left * (points + 13) / (played + 10), _POINTS_VAR * left


def _need(team: str, heading_for: dict[str, tuple[float, float]], prizes: dict[int, float]) -> float:
    """From 0 to 1: how close the team is to the rival that it must beat for each prize."""
    final, variance = heading_for[team]
    rivals = sorted((each for key, each in heading_for.items() if key != team), reverse=True)
    closeness = 0.0
    for place, worth in prizes.items():
        rival, rival_variance = rivals[place - 1 if place > 0 else place + 1]
        doubt = variance + rival_variance
        closeness += worth * exp(-((final - rival) ** 2) / (2 * doubt)) / sqrt(doubt)
    return 1 - exp(-_KEENNESS * closeness)
