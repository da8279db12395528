"""Adjusted goals, after FiveThirtyEight: goals that say less of a team count for less."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from domain.sources.content import decode
from domain.sources.records import Pair, Played, Problem, Reading
from domain.sources.sheet import read_csv
from domain.text import Refusal, Text

SCALE = 1.05
"""Brings the total back up to that of real goals."""


class Goal(NamedTuple):
    match: tuple[str, str, str]
    """The ISO date, and the home and away teams."""
    minute: int
    for_home: bool


def goal_worth(minute: int, leading: bool, extra_player: bool = False) -> float:
    """Before scaling. A leader's goal falls from 1 at the 70th minute to 0.5 at the 90th.

    >>> goal_worth(80, leading=True)
    0.75
    """
    late = min(20, max(0, minute - 70)) / 40 if leading else 0
    return (1 - late) * (0.8 if extra_player else 1)


def read_goals(data: bytes) -> Reading[Goal] | None:
    """The international results' goalscorers.csv, or None if the data is anything else."""
    if b"minute" not in data[:200]:
        return None
    sheet = read_csv(decode(data))
    if not sheet.columns.keys() >= {"team", "minute", "scorer"}:
        return None
    goals, problems, dates = [], list(sheet.problems), sheet.dates()
    for line, cells in sheet.rows:
        home, away, team, minute = (sheet.cell(cells, name) for name in ("home", "away", "team", "minute"))
        when = dates[cells[sheet.columns["date"]]]
        if isinstance(when, Refusal):
            problems.append(Problem(line, when))
        elif minute.isdecimal() and len(minute) <= 3 and team in (home, away):
            goals.append(Goal((str(when[0]), home, away), int(minute), team == home))
        else:
            problems.append(Problem(line, Text("This goal has no minute or no team.")))
    return Reading(goals, problems)


def with_adjusted_goals(played: Iterable[Played], goals: Iterable[Goal]) -> list[Played]:
    """The matches, with adjusted goals for those whose every goal has a minute."""
    by_match = defaultdict(list)
    for goal in goals:
        by_match[goal.match].append(goal)
    return [
        replace(match, adjusted_goals=_adjusted(own))
        if (own := by_match.get((str(match.day), match.home, match.away))) and len(own) == sum(match.goals)
        else match
        for match in played
    ]


def _adjusted(goals: list[Goal]) -> Pair:
    totals, lead = [0.0, 0.0], 0
    for goal in sorted(goals):
        sign = 1 if goal.for_home else -1
        if goal.minute <= 90:  # added time is written as 90; anything later is extra time
            totals[not goal.for_home] += SCALE * goal_worth(goal.minute, leading=sign * lead > 0)
        lead += sign
    return totals[0], totals[1]
