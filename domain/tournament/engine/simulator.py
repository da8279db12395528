"""A tournament played out many times, and what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from domain.model.ratings import Strengths
from domain.tournament.engine.goals import Floats, Form, Ints
from domain.tournament.engine.knockout import play_round
from domain.tournament.engine.table import TablePlayer
from domain.tournament.structure import Tournament

RUNS = 20_000
_MATCHES_AT_ONCE = 200_000
"""Runs are played in batches of about this many matches, which stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class Points:
    """A team's final points: the mean, and the whole-number range that comes nearest to the middle 80% of runs."""

    expected: float
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Chances:
    teams: dict[str, dict[str, float]]
    """By team, best first, then by stage key."""
    points: dict[str, Points]
    """Empty unless the tournament is a league."""


def batches(tournament: Tournament, strengths: Strengths, runs: int, seed: int) -> Iterator[tuple[Ints, Ints | None]]:
    """The team in each seat in each run, with each team's points if there is a table."""
    rng = np.random.default_rng(seed)
    teams = np.arange(len(tournament.teams), dtype=np.int16)
    table = tournament.table and TablePlayer(tournament.table)
    batch = max(_MATCHES_AT_ONCE // max(len(table.table.matches) if table else 0, len(teams)), 64)
    for done in range(0, runs, batch):
        form = Form(strengths, min(batch, runs - done), rng)
        seats, points = table.play(form, rng) if table else (np.repeat(teams[:, None], form.runs, 1), None)
        for round_ in tournament.rounds:
            seats = np.concatenate((seats, play_round(round_, seats, form, rng)))
        yield seats, points


def simulate(tournament: Tournament, strengths: Strengths, runs: int = RUNS, seed: int = 0) -> Chances:
    """Each team's chance of each stage. The same arguments give the same answer."""
    count = len(tournament.teams)
    reached = np.zeros((count, len(tournament.stages)))
    league = tournament.table if tournament.is_league else None
    possible = np.arange(-max(league.deductions), 3 * len(league.matches) + 1) if league else np.arange(0)
    tally = np.zeros((count, len(possible)))
    for seats, points in batches(tournament, strengths, runs, seed):
        for column, stage in enumerate(tournament.stages):
            reached[:, column] += np.bincount(seats[list(stage.seats)].ravel(), minlength=count)
        if league and points is not None:
            cells = points - possible[0] + len(possible) * np.arange(count)[:, None]
            tally += np.bincount(cells.ravel(), minlength=tally.size).reshape(tally.shape)

    names, keys = tournament.teams, [stage.key for stage in tournament.stages]
    totals = {name: _summary(possible, row) for name, row in zip(names, tally, strict=True) if league}
    depth = tally @ possible if league else reached.sum(axis=1)
    order = np.lexsort((-depth, -reached[:, keys.index(tournament.title.key)]))
    teams = {names[team]: dict(zip(keys, (reached[team] / runs).tolist(), strict=True)) for team in order}
    return Chances(teams, totals)


def _summary(possible: Ints, tally: Floats) -> Points:
    # Taking every total that the two percentiles touch would hold about 83%. One counts if half of its runs do.
    middles = (tally.cumsum() - tally / 2) / tally.sum()
    inside = possible[(tally > 0) & (middles >= 0.1) & (middles <= 0.9)]
    return Points(float(np.average(possible, weights=tally)), int(inside[0]), int(inside[-1]))
