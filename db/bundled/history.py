"""The past results that ship with Touchline, in columns that are read when a card first needs them.

history.npz is built from the CC0 results of openfootball and martj42/international_results.
docs/facts.md has the command that rebuilds it. It holds names, so that it outlives a change to the teams' keys.
"""

import json
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from domain.facts.findings import STILL_FORM
from domain.facts.replay import PastMatch
from domain.facts.seasons import Origin, Row, Season, Sort, Source
from domain.game.question import Probabilities
from domain.teams.names import team_key

_FIRST_DAY = date(1970, 1, 1).toordinal()
_NO_RESULT = 255
_CERTAIN = 1000
"""The model's chances are stored in thousandths. They are 0 for a match that cannot be replayed."""
_COLUMNS = {
    "season": np.uint16, "day": np.uint16, "home": np.uint16, "away": np.uint16,
    "home_goals": np.uint8, "away_goals": np.uint8, "neutral": np.bool_, "in_table": np.bool_,
    "model_home": np.uint16, "model_away": np.uint16,
}  # fmt: skip


class History:
    def __init__(self, packed: bytes) -> None:
        with np.load(BytesIO(packed)) as arrays:
            self._columns = {name: arrays[name] for name in _COLUMNS}
            contents = json.loads(arrays["contents"].tobytes())
        self._seasons = [
            Season(name, Origin(Source.BUNDLED, publisher), Sort(sort), ())
            for name, publisher, sort in contents["seasons"]
        ]
        self._names = [name for name, _ in contents["teams"]]
        self._keys = [team_key(name, national=national) for name, national in contents["teams"]]
        self._is_league = np.array([season.sort is Sort.LEAGUE for season in self._seasons])

    def about(self, home: str, away: str, before: date) -> list[Season]:
        """What the facts of a match between these keys need, with no result of that day or later."""
        season, day = self._columns["season"], self._columns["day"]
        first, second = self._involving(home), self._involving(away)
        is_past = day < before.toordinal() - _FIRST_DAY
        recent = (first | second) & is_past & (day >= (before - STILL_FORM).toordinal() - _FIRST_DAY)
        is_wanted_whole = np.zeros(len(self._seasons), dtype=bool)
        for theirs in first, second:
            in_league = np.flatnonzero(theirs & recent & self._is_league[season])
            is_wanted_whole[season[in_league[np.argsort(day[in_league])[-1:]]]] = True
        return self._read(recent | (first & second & is_past) | is_wanted_whole[season], before)

    def competitions(self, names: Collection[str]) -> list[Season]:
        """Every season of these competitions, whole."""
        return self._read(
            np.array([season.name in names for season in self._seasons])[self._columns["season"]], date.max
        )

    def draw(self, used: Container[tuple[date, str, str]]) -> PastMatch | None:
        """Any match that can be replayed, each as likely as the next. `used` holds days and names."""
        for place in np.random.default_rng().permutation(np.flatnonzero(self._columns["model_home"])):
            season, day, home, away, scored, conceded, *_, win, loss = (int(c[place]) for c in self._columns.values())
            identity = date.fromordinal(_FIRST_DAY + day), self._names[home], self._names[away]
            if identity not in used:
                model = win / _CERTAIN, (_CERTAIN - win - loss) / _CERTAIN, loss / _CERTAIN
                return PastMatch(*identity, self._seasons[season].name, (scored, conceded), model)
        return None

    def _involving(self, team: str) -> NDArray[np.bool_]:
        involved = np.zeros(len(self._columns["day"]), dtype=bool)
        for name in (index for index, key in enumerate(self._keys) if key == team):
            involved |= (self._columns["home"] == name) | (self._columns["away"] == name)
        return involved

    def _read(self, wanted: NDArray[np.bool_], before: date) -> list[Season]:
        places, keys = np.flatnonzero(wanted), self._keys
        rows: dict[int, list[Row]] = {}
        columns = (column[places].tolist() for column in self._columns.values())
        for season, number, home, away, scored, conceded, neutral, in_table, _, _ in zip(*columns, strict=True):
            day = date.fromordinal(_FIRST_DAY + number)
            goals = (scored, conceded) if scored != _NO_RESULT and day < before else None
            rows.setdefault(season, []).append(Row(day, keys[home], keys[away], goals, neutral, in_table))
        return [replace(self._seasons[number], rows=theirs) for number, theirs in rows.items()]


@cache
def bundled_history() -> History:
    """Too slow for the writer thread the first time."""
    return History(Path(__file__).with_name("history.npz").read_bytes())


def pack(seasons: Sequence[Season], forecasts: Mapping[tuple[date, str, str], Probabilities]) -> bytes:
    """The rows hold names, not keys. The same seasons give the same bytes."""
    teams: dict[tuple[str, bool], int] = {}
    table = []
    for number, season in enumerate(seasons):
        for row in season.rows:
            sides = [teams.setdefault((name, season.sort is Sort.NATIONS), len(teams)) for name in (row.home, row.away)]
            goals = row.goals or (_NO_RESULT, _NO_RESULT)
            win, _, loss = (round(chance * _CERTAIN) for chance in forecasts.get(row[:3], (0, 0, 0)))
            day = row.day.toordinal() - _FIRST_DAY
            table.append((number, day, *sides, *goals, row.neutral, row.in_table, win, loss))
    arrays: dict[str, NDArray[np.generic]] = {
        name: np.array(column, dtype)
        for (name, dtype), column in zip(_COLUMNS.items(), zip(*table, strict=True), strict=True)
    }
    headings = [(season.name, season.origin.name, season.sort) for season in seasons]
    contents = json.dumps({"seasons": headings, "teams": list(teams)})
    packed = BytesIO()
    np.savez_compressed(packed, contents=np.frombuffer(contents.encode(), np.uint8), allow_pickle=False, **arrays)
    return packed.getvalue()
