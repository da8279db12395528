"""Ratings as a file: JSON, a line a team, so that a rebuild gives a readable diff."""

import json
from dataclasses import astuple, fields

from domain.model.history.sort import Sort
from domain.model.learning.state import League, Team
from domain.model.ratings import Ratings

_COLUMNS = {"teams": [each.name for each in fields(Team)], "leagues": [each.name for each in fields(League)]}


def to_bytes(ratings: Ratings) -> bytes:
    parts = [f'"as_of": "{ratings.as_of}"', f'"columns": {json.dumps(_COLUMNS)}']
    for title, table in (("leagues", ratings.leagues), ("teams", ratings.states)):
        rows = (f"{_compact(key)}:{_compact(astuple(table[key]))}" for key in sorted(table))
        parts.append(f'"{title}": {{\n' + ",\n".join(rows) + "\n}")
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def from_bytes(data: bytes) -> Ratings:
    """Raises ValueError unless `to_bytes` wrote the data, in this release's layout."""
    try:
        document = json.loads(data)
        leagues = {name: League(Sort(sort), *rest) for name, (sort, *rest) in document["leagues"].items()}
        teams = {key: Team(*row) for key, row in document["teams"].items()}
        sound = document["columns"] == _COLUMNS and all(team.league in leagues for team in teams.values())
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError("not a ratings file") from error
    if not sound:
        raise ValueError("another layout")
    return Ratings(teams, leagues)


def _compact(value: object) -> str:
    rounded = json.loads(json.dumps(value), parse_float=lambda digits: float(f"{float(digits):.5g}"))
    return json.dumps(rounded, ensure_ascii=False, separators=(",", ":"))
