"""How the members' brackets stand, and how they may end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import comb, exp

import numpy as np

from domain.game.question import Kind
from domain.model.grid import chances
from domain.model.ratings import Strengths
from domain.tournament.bracket import Bracket
from domain.tournament.certainty import doubted
from domain.tournament.engine.simulator import RUNS, batches
from domain.tournament.forecast import Setup
from domain.tournament.structure import FIRST_NAMED, Round

_RUNS_AT_ONCE = 2_000


@dataclass(frozen=True, slots=True)
class Standing:
    points: list[int]
    """So far, round by round."""
    expected: float
    """The mean of the final total."""
    wins_pool: float
    """Members who finish level at the top share that run."""
    perfect: float
    earned: int = 0
    """As `Bracket.earned`."""

    @property
    def total(self) -> int:
        return self.earned + sum(self.points)


def standings(setup: Setup, brackets: Sequence[Bracket], runs: int = RUNS, seed: int = 0) -> list[Standing]:
    """One for each bracket on one tree, in their order. A tie without a pick scores nothing."""
    if not brackets:
        return []
    tournament = setup.tournament
    rounds = brackets[0].played_in(tournament)
    numbers = {team: number for number, team in enumerate(tournament.teams)}
    picks = [[[numbers.get(team or "") for team in picked] for picked in each.rounds()] for each in brackets]

    # A cell is one team's winning in one round. A member's total is then one row of a matrix product.
    worth = np.zeros((len(brackets), len(rounds) * len(numbers)), np.float32)
    for member, by_round in enumerate(picks):
        for index, picked in enumerate(by_round):
            worth[member, [index * len(numbers) + team for team in picked if team is not None]] = 1 << index
    winners = [seat for round_ in rounds for seat in round_.winners]
    offsets = np.array([[index * len(numbers)] for index, round_ in enumerate(rounds) for _ in round_.winners])
    wins, happened = np.zeros(len(brackets)), np.zeros(worth.shape[1])
    earned = np.array([bracket.earned for bracket in brackets], np.float32)
    for seats, _ in batches(tournament, setup.strengths, runs, seed):
        for start in range(0, seats.shape[1], _RUNS_AT_ONCE):
            cells = seats[winners, start : start + _RUNS_AT_ONCE] + offsets
            won = np.zeros((worth.shape[1], cells.shape[1]), np.float32)
            np.put_along_axis(won, cells, 1, axis=0)
            totals = worth @ won + earned[:, None]
            best = totals == totals.max(axis=0)
            wins += best @ (1 / best.sum(axis=0))
            happened += won.sum(axis=1)

    shares = (happened / runs).reshape(len(rounds), -1).tolist()
    judge = _Perfection(rounds, setup.strengths, shares)
    entrants = [[numbers.get(team) for team in bracket.teams] for bracket in brackets]
    expected = worth @ happened / runs + earned
    return [
        Standing(
            bracket.points(tournament),
            float(expected[member]),
            float(wins[member] / runs),
            judge.chance([entrants[member], *picks[member]]),
            bracket.earned,
        )
        for member, bracket in enumerate(brackets)
    ]


def with_open_race(found: Sequence[Standing], rounds: Sequence[Round]) -> list[Standing]:
    """The same standings, where the chance of the pool is exactly 0 or 1 only once the points prove it."""
    left = sum(len(round_.hosts) - len(round_.victors) << index for index, round_ in enumerate(rounds))
    best = max((each.total for each in found), default=0)
    in_reach = [each.total + left >= best for each in found]
    is_open = left > 0 and sum(in_reach) > 1
    return [
        replace(each, wins_pool=doubted(each.wins_pool)) if is_open and can_win else each
        for each, can_win in zip(found, in_reach, strict=True)
    ]


class _Perfection:
    """The chance of a perfect bracket: the product of its picks' chances, which is too small to simulate."""

    def __init__(self, rounds: list[Round], strengths: Strengths, shares: list[list[float]]) -> None:
        self.rounds, self.strengths, self.shares = rounds, strengths, shares
        self.first_wins = cache(self._first_wins)

    def chance(self, fields: list[list[int | None]]) -> float:
        """`fields` is the teams of the first round, and then the picks of each round."""
        total = 1.0
        for index, round_ in enumerate(self.rounds):
            field, picked = ([team for team in each if team is not None] for each in fields[index : index + 2])
            if (len(field), len(picked)) != (len(round_.sources), len(round_.hosts)):
                return 0.0
            pairs = list(zip(field[::2], field[1::2], strict=True))
            if len(round_.ties) == len(pairs):
                pairs = [(tie.first, tie.second) for tie in round_.ties]
            elif len(round_.pots) == 1:  # the draw must first keep the picked teams apart
                total *= 2 ** len(pairs) / comb(len(field), len(pairs))
            for row, (first, second) in enumerate(pairs):
                if (first in picked) == (second in picked):
                    return 0.0
                place = field.index(first) // 2 if first in field else row
                chance = self.first_wins(index, place, first, second)
                total *= chance if first in picked else 1 - chance
        return total

    def _first_wins(self, index: int, place: int, first: int, second: int) -> float:
        round_, strengths = self.rounds[index], self.strengths
        for tie in round_.ties:
            if {tie.first, tie.second} == {first, second} and (tie.legs_played or tie.winner is not None):
                return self.shares[index][first]
        host = round_.hosts[place]
        ground = (host in (first, FIRST_NAMED)) - (host == second) if round_.legs == 1 else 0
        lift = ground * strengths.home_advantage
        # Two legs are taken as one match that is twice as long.
        rates = (
            round_.legs * exp(strengths.level + lift + strengths.attack[first] - strengths.defence[second]),
            round_.legs * exp(strengths.level - lift + strengths.attack[second] - strengths.defence[first]),
        )
        return chances(rates, Kind.TO_QUALIFY)[0]
