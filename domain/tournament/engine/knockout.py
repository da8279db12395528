"""One round of a knockout: the draw, the legs, extra time and penalties."""

from __future__ import annotations  # or NumPy loads its 2 MB of generators, which only the worker needs

import numpy as np

from domain.model.grid import EXTRA_TIME
from domain.tournament.engine.goals import Flags, Form, Ints, play
from domain.tournament.structure import FIRST_NAMED, Round, Tie


def play_round(round_: Round, seats: Ints, form: Form, rng: np.random.Generator) -> Ints:
    """The seats that the round adds: its entrants in pairs, then its winners, then its losers."""
    entrants = seats[list(round_.sources)]
    for pot in round_.pots:
        entrants[list(pot)] = rng.permuted(entrants[list(pot)], axis=0)
    real = _seat_real_ties(round_.ties, entrants)
    first, second = entrants[0::2], entrants[1::2]
    through = _first_goes_through(round_, real, first, second, form, rng)
    for row, tie in real.items():
        if tie.winner is not None:
            through[row] = tie.winner == tie.first
    winners = second + (first - second) * through
    return np.concatenate((entrants, winners, first + second - winners))


def _seat_real_ties(ties: tuple[Tie, ...], entrants: Ints) -> dict[int, Tie]:
    """Puts each real tie, in every run, in the row where its teams were most often computed to be."""
    if not ties:
        return {}
    rows = entrants[:, :32].reshape(len(entrants) // 2, -1)
    fit = np.array([((rows == tie.first) | (rows == tie.second)).sum(axis=1) for tie in ties])
    real = {}
    for _ in ties:
        index, row = divmod(int(fit.argmax()), len(rows))
        fit[index] = fit[:, row] = -1
        real[row] = tie = ties[index]
        for position, team in enumerate((tie.first, tie.second), 2 * row):
            np.copyto(entrants, entrants[position].copy(), where=entrants == team)
            entrants[position] = team
    return real


def _first_goes_through(
    round_: Round, real: dict[int, Tie], first: Ints, second: Ints, form: Form, rng: np.random.Generator
) -> Flags:
    neutral = form.rates(first, second)
    host = np.array(round_.hosts)[:, None]
    grounds = [(first == host) | (host == FIRST_NAMED), second == host]
    if round_.legs == 2:
        grounds = [np.array([[True]]), np.array([[False]])]

    margin = np.zeros(first.shape, np.int16)
    away_margin = np.zeros(first.shape, np.int16)
    for leg in range(round_.legs):
        rates = neutral * form.at_home(grounds[leg], grounds[1 - leg])
        goals = play(rates, rng)
        for row, tie in real.items():
            if leg < len(tie.legs_played):
                goals[0, row], goals[1, row] = tie.legs_played[leg]
        margin += goals[0] - goals[1]
        away_margin += goals[0] if leg else -goals[1]
    if round_.away_goals:
        margin = np.where(margin, margin, away_margin)

    through = margin > 0
    level = np.flatnonzero(margin == 0)
    late = play(rates.reshape(2, -1).take(level, axis=1) * EXTRA_TIME, rng)
    on_penalties = rng.random(level.size) < 0.5
    on_away_goals = round_.away_goals & (late[0] > 0)
    through.put(level, np.where(late[0] == late[1], on_away_goals | on_penalties, late[0] > late[1]))
    return through
