"""The method written a second time, without the product's code, to check an export against."""

import csv
import io
from collections.abc import Mapping, Sequence

from bot.practice.standin import Message

SIDES = ("home", "draw", "away")

Ballots = Mapping[tuple[str, str, int], Sequence[tuple[int, int]]]
"""By home team, away team and member: the weight and the side (0, 1 or 2) of each vote."""


def worst_error(export: Message, ballots: Ballots, goals: Mapping[tuple[str, str], tuple[int, int]]) -> float:
    """The largest difference in any probability or Brier score. Every ballot must have its row, and no other."""
    assert export.document
    rows = csv.DictReader(io.StringIO(export.document[1].decode("utf-8-sig")))
    exported = {(row["home"], row["away"], int(row["user_id"])): row for row in rows}
    assert exported.keys() == ballots.keys(), exported.keys() ^ ballots.keys()
    errors = []
    for key, row in exported.items():
        for_home = 47 + 7 * sum(weight for weight, side in ballots[key] if side != 2)
        for_away = 30 + 7 * sum(weight for weight, side in ballots[key] if side != 0)
        parts = for_home, 0.75 * (for_home * for_away) ** 0.5, for_away
        chances = [part / sum(parts) for part in parts]
        home, away = goals[key[:2]]
        happened = 0 if home > away else 1 if home == away else 2
        assert row["outcome"] == SIDES[happened], row
        brier = sum((chance - (side == happened)) ** 2 for side, chance in enumerate(chances))
        errors += [abs(float(row[f"p_{name}"]) - chance) for name, chance in zip(SIDES, chances, strict=True)]
        errors.append(abs(float(row["brier"]) - brier))
    return max(errors)
