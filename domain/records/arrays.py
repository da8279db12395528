"""Many forecasts as one array."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from domain.game.question import Probabilities

Floats = NDArray[np.float64]


def by_outcome(forecasts: Iterable[Probabilities]) -> Floats:
    """A row for each outcome and a column for each match."""
    return np.fromiter(chain.from_iterable(forecasts), np.float64).reshape(-1, 3).T.copy()
