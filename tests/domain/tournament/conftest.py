"""Made-up competitions."""

from datetime import date, timedelta
from itertools import combinations, permutations
from types import SimpleNamespace

import pytest

from domain.game.question import Score
from domain.model.ratings import Strengths
from domain.sources.records import Fixture, Status
from domain.tournament.engine.simulator import simulate
from domain.tournament.rules.recognise import recognise

START = date(2026, 6, 1)


def match(home, away, goals=None, day=0, round="", extra_time=None, penalties=None, **more):
    score = goals and Score(goals, extra_time, penalties)
    more.setdefault("status", Status.FINISHED if score else Status.SCHEDULED)
    return Fixture(home, away, START + timedelta(day), round=round, score=score, **more)


def strengths(levels, sd=0.0, home=0.0):
    return Strengths(list(levels), list(levels), [sd] * len(levels), [sd / 2] * len(levels), 0.25, home)


def chances(fixtures, name="", as_of=None, runs=200, home=0.0, sd=0.0, levels=None):
    tournament = recognise(fixtures, name, as_of)
    rated = strengths([(levels or {}).get(team, 0.0) for team in tournament.teams], sd, home)
    return simulate(tournament, rated, runs).teams


def league(teams, results=None, default=None):
    """Home and away, a match a day."""
    pairs = enumerate(permutations(teams, 2))
    return [match(*pair, (results or {}).get(pair, default), day, f"Matchday {day + 1}") for day, pair in pairs]


def groups(letters, results=None, played=False):
    """Groups of four, A1 to A4 and so on. Once played, the lower number has won by the group's number."""
    return [
        match(home, away, (results or {}).get((home, away), (margin, 0) if played else None), day, group=letter)
        for margin, letter in enumerate(letters, 1)
        for day, (home, away) in enumerate(combinations([f"{letter}{n}x" for n in range(1, 5)], 2))
    ]


def cup(size, fixed=True):
    """Teams T0, T1, … in the order of the tree."""
    fixtures = [match(f"T{n}", f"T{n + 1}", round=f"Round of {size}") for n in range(0, size, 2)]
    for n in range(1, size - 1, 2) if fixed else ():
        left = 1 << (size - 1 - len(fixtures)).bit_length()
        fixtures.append(match(f"W{n}", f"W{n + 1}", day=size - left, round=f"Round of {left}"))
    return fixtures


@pytest.fixture
def made():
    return SimpleNamespace(
        match=match, strengths=strengths, chances=chances, league=league, groups=groups, cup=cup,
        day=lambda days: START + timedelta(days),
    )  # fmt: skip
