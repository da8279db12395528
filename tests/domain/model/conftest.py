from datetime import date, timedelta
from itertools import permutations
from math import exp

import numpy as np
import pytest

from domain.model.grid import outcomes
from domain.sources.records import Played


def _season(strengths, year, competition="Test League", rich=False):
    """A double round robin, three matches a day, drawn from the teams' true strengths."""
    random = np.random.default_rng(year)
    pairs = list(permutations(strengths, 2))
    random.shuffle(pairs)
    matches = []
    for index, (home, away) in enumerate(pairs):
        gap = strengths[home] - strengths[away] + 0.13
        rates = 1.25 * exp(gap), 1.25 * exp(-gap)
        day = date(year, 8, 1) + timedelta(index // 3 * 810 // len(pairs))
        match = Played(day, home, away, tuple(random.poisson(rates).tolist()), competition)
        if rich:
            match.odds = outcomes(rates)
            match.shots = tuple(random.poisson(np.multiply(rates, 9)).tolist())
        matches.append(match)
    return matches


@pytest.fixture(scope="session")
def season():
    return _season


@pytest.fixture(scope="session")
def strengths():
    names = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper"]
    return {name: 0.36 - 0.08 * index for index, name in enumerate(names)}
