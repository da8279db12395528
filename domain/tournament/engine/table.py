"""A league or a group stage played to its end and ranked."""

from __future__ import annotations  # or NumPy loads its 2 MB of generators, which only the worker needs

from itertools import accumulate

import numpy as np

from domain.tournament.engine.goals import Flags, Form, Ints, play
from domain.tournament.structure import Measure, Table

_SPAN = 1 << 16
"""More than any measure can vary, so that several of them pack into one sortable integer."""


class TablePlayer:
    """The index arrays of one table, built once for all the runs."""

    def __init__(self, table: Table) -> None:
        self.table = table
        matches = sorted(table.matches, key=lambda match: match.goals is not None)
        unplayed = [match for match in matches if match.goals is None]
        self.home = np.array([match.home for match in unplayed], np.intp)
        self.away = np.array([match.away for match in unplayed], np.intp)
        self.host = np.array([match.host for match in unplayed], np.intp)
        self.played = np.array([match.goals for match in matches[len(unplayed) :]], np.int8).reshape(-1, 2).T

        # A row a team, of (side, match, opponent). Short rows are padded with a goalless extra match.
        diary: list[list[tuple[int, int, int]]] = [[] for _ in table.deductions]
        for index, match in enumerate(matches):
            diary[match.home].append((0, index, match.away))
            diary[match.away].append((1, index, match.home))
        longest = max(1, *map(len, diary))
        padded = [row + [(0, len(matches), 0)] * (longest - len(row)) for row in diary]
        self.side, self.match, self.opponent = np.array(padded).transpose(2, 0, 1)
        self.is_real = (self.match < len(matches))[..., None]

        self.tops = np.array([0, *accumulate(table.sizes)][:-1])
        self.top = np.repeat(self.tops, table.sizes)[:, None]
        rivals = self.top + np.arange(max(table.sizes))
        inside = rivals < self.top + np.repeat(table.sizes, table.sizes)[:, None]
        self.rivals = np.where(inside, rivals, np.arange(len(diary))[:, None])

        # For each set of groups, as bits, the groups whose thirds fill the places kept for them.
        words = [[ord(letter) - ord("A") for letter in word] for word in table.thirds.split()]
        self.allocation = np.zeros((1 << len(table.sizes), len(words[0])) if words else (0, 0), np.intp)
        for word in words:
            self.allocation[sum(1 << group for group in word)] = word

    def play(self, form: Form, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """The seats that the table fills, and each team's final points."""
        goals = np.zeros((2, len(self.table.matches) + 1, form.runs), np.int8)
        rates = form.rates(self.home, self.away)
        rates *= form.at_home(self.host == self.home, self.host == self.away)[..., None]
        goals[:, : len(self.home)] = play(rates, rng)
        goals[:, len(self.home) : -1] = self.played[..., None]
        scored, conceded = goals[self.side, self.match], goals[1 - self.side, self.match]
        points = self._total(Measure.POINTS, scored, conceded, self.is_real)
        points -= np.array(self.table.deductions, np.int16)[:, None]

        places = self._places(points, scored, conceded, rng)
        seats = np.empty(places.shape, np.int16)
        seats[self.top + places, np.arange(form.runs)] = np.arange(len(places))[:, None]
        if self.table.thirds:
            seats = np.concatenate((seats, self._best_thirds(seats, points, scored, conceded, rng)))
        return seats, points

    def _places(self, points: Ints, scored: Ints, conceded: Ints, rng: np.random.Generator) -> Ints:
        """Each team's place in its group, from 0. Each tie-break sees only the runs that still need one."""
        places = self._ahead(points)
        settled = sum(size * (size - 1) // 2 for size in self.table.sizes)  # level teams make the sum smaller
        for tie_break in self.table.tie_breaks:
            runs = np.flatnonzero(places.sum(axis=0) < settled)
            level, ours, theirs = (values.take(runs, axis=-1) for values in (places, scored, conceded))
            counted = self.is_real
            if tie_break.head_to_head:
                counted = counted & (level[self.opponent] == level[:, None])
            key = -level.astype(np.int64)
            for measure in tie_break.measures:
                key = key * _SPAN + self._total(measure, ours, theirs, counted)
            places[:, runs] = self._ahead(key)
        runs = np.flatnonzero(places.sum(axis=0) < settled)
        places[:, runs] = self._ahead(_with_lots(-places[:, runs], rng))
        return places

    def _ahead(self, key: Ints) -> Ints:
        """How many of each team's group have a higher key."""
        ahead: Ints = (key[self.rivals] > key[:, None]).sum(axis=1, dtype=np.int16)
        return ahead

    def _total(self, measure: Measure, scored: Ints, conceded: Ints, counted: Flags) -> Ints:
        values: Ints
        match measure:
            case Measure.POINTS:
                values = 3 * (scored > conceded).view(np.int8) + (scored == conceded).view(np.int8)
            case Measure.GOAL_DIFFERENCE:
                values = scored - conceded
            case Measure.GOALS:
                values = scored
            case Measure.AWAY_GOALS:
                values = scored * self.side.astype(np.int8)[..., None]
            case Measure.WINS:
                values = (scored > conceded).view(np.int8)
        total: Ints = (values * counted.view(np.int8)).sum(axis=1, dtype=np.int16)
        return total

    def _best_thirds(self, seats: Ints, points: Ints, scored: Ints, conceded: Ints, rng: np.random.Generator) -> Ints:
        """Thirds are compared on points, goal difference and goals."""
        thirds = seats[self.tops + 2]
        key = np.take_along_axis(points, thirds, axis=0).astype(np.int64)
        for measure in (Measure.GOAL_DIFFERENCE, Measure.GOALS):
            total = self._total(measure, scored, conceded, self.is_real)
            key = key * _SPAN + np.take_along_axis(total, thirds, axis=0)
        key = _with_lots(key, rng)
        through = (key > key[:, None]).sum(axis=1, dtype=np.int8) < self.allocation.shape[1]
        groups = (through << np.arange(len(thirds))[:, None]).sum(axis=0)
        return np.take_along_axis(thirds, self.allocation[groups].T, axis=0)


def _with_lots(key: Ints, rng: np.random.Generator) -> Ints:
    """Keys in the same order and all different. The row number parts two equal lots."""
    rows = len(key)
    lots: Ints = rng.integers(_SPAN, size=key.shape) * rows + np.arange(rows)[:, None]
    return key.astype(np.int64) * (_SPAN * rows) + lots
