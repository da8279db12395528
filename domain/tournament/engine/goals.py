"""Matches played at random. In every array the last axis is the run."""

from __future__ import annotations  # or NumPy loads its 2 MB of generators, which only the worker needs

from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.model.grid import DRAW_BOOST
from domain.model.ratings import Strengths

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

_HIGHEST_RATE = 15
_MOST_GOALS = 40
_USUAL_GOALS = 5


class Form:
    """How good each team turns out to be in each run. It keeps that form for the whole run."""

    def __init__(self, strengths: Strengths, runs: int, rng: np.random.Generator) -> None:
        attack, defence, strength_sd, tempo_sd = np.array(
            (strengths.attack, strengths.defence, strengths.strength_sd, strengths.tempo_sd), np.float32
        )[..., None]
        better, livelier = rng.standard_normal((2, len(attack), runs), np.float32) * (strength_sd, tempo_sd)
        # Less half the variance, so that doubt about a team adds no goals on average.
        level = np.float32(strengths.level / 2) - (strength_sd**2 + tempo_sd**2) / 2 + livelier
        self.scoring: Floats = np.exp(level + attack + better)
        self.conceding: Floats = np.exp(level - defence - better)
        self.home = np.float32(np.exp(strengths.home_advantage))
        self.runs = runs

    def rates(self, first: Ints, second: Ints) -> Floats:
        """Both sides' rates on neutral ground, for teams given by match, or by match and run."""
        sides = np.stack((first, second))
        if first.ndim == 1:
            rates: Floats = self.scoring[sides] * self.conceding[sides[::-1]]
            return rates
        cells = sides.astype(np.intp) * self.runs + np.arange(self.runs)
        return self.scoring.take(cells) * self.conceding.take(cells[::-1])

    def at_home(self, first: Flags, second: Flags) -> Floats:
        """What multiplies both sides' rates, given which of them is at home."""
        lift = np.where(first, self.home, np.where(second, 1 / self.home, np.float32(1)))
        return np.stack((lift, 1 / lift))


def play(rates: Floats, rng: np.random.Generator) -> Ints:
    """Scores for `rates[0]` against `rates[1]`, distributed as the score grid is.

    Draws get their boost by replaying the right share of the matches that were not drawn.
    """
    pairs = np.minimum(rates.reshape(2, -1), _HIGHEST_RATE)
    goals = _poisson(pairs.ravel(), rng).reshape(2, -1)
    doubted = rng.random(goals.shape[1], dtype=np.float32) > 1 / DRAW_BOOST
    replayed = np.flatnonzero(doubted & (goals[0] != goals[1]))
    if replayed.size:
        goals[0, replayed], goals[1, replayed] = play(pairs.take(replayed, axis=1), rng)
    return goals.reshape(rates.shape)


def _poisson(rates: Floats, rng: np.random.Generator) -> Ints:
    """Inverts the distribution in whole-array steps, which is several times faster than `rng.poisson`."""
    if rates.size < 1000:
        return np.minimum(rng.poisson(rates), _MOST_GOALS).astype(np.int8)
    chance = np.exp(-rates)
    left: Floats = rng.random(rates.size, dtype=np.float32)
    goals = np.zeros(rates.size, np.int8)
    for count in range(1, _USUAL_GOALS + 1):
        left -= chance
        goals += (left > 0).view(np.int8)
        chance *= rates
        chance *= 1 / count
    high = np.flatnonzero(left > chance)
    left, chance, rates = left[high] - chance[high], chance[high], rates[high]
    for count in range(_USUAL_GOALS + 1, _MOST_GOALS + 1):
        goals[high] += 1
        chance = chance * rates / count
        left = left - chance
        more = (left > 0) & (chance > 1e-9)  # rounding can leave a remainder that no term would cover
        high, left, chance, rates = high[more], left[more], chance[more], rates[more]
        if not high.size:
            break
    return goals
