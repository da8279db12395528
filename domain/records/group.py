"""How a group voted on its factors: where it disagreed, and how often it was right."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from domain.fold import fold
from domain.game.forecast import Vote, tally
from domain.game.question import Outcome


class FactorCount(NamedTuple):
    """How many members gave one factor to each side."""

    name: str
    weight: int
    home: int
    even: int
    away: int

    @property
    def tally(self) -> Vote | None:
        most = max(self.home, self.even, self.away, 1)
        return _tally_of_leaders(self.home == most, self.even == most, self.away == most)

    @property
    def spread(self) -> float:
        """The variance of the votes: 0 when all agree, 1 when half say home and half away."""
        voters = self.home + self.even + self.away
        return (voters * (self.home + self.away) - (self.home - self.away) ** 2) / voters**2 if voters else 0.0


@cache
def _tally_of_leaders(home: bool, even: bool, away: bool) -> Vote | None:
    """Only the sides with the most votes decide a tally, so there are eight cases."""
    return tally([Vote.HOME] * home + [Vote.EVEN] * even + [Vote.AWAY] * away)


@dataclass(frozen=True, slots=True)
class FactorRecord:
    """When most gave this factor to a side, that side won, drew or lost; when they called it even, …"""

    name: str
    won: int
    drew: int
    lost: int
    even: int
    even_drew: int

    @property
    def backed(self) -> int:
        return self.won + self.drew + self.lost


def disagreements(factors: Iterable[FactorCount]) -> list[FactorCount]:
    """The factors on which members differed, the widest split first and then the heaviest."""
    return sorted((f for f in factors if f.spread), key=lambda f: (-f.spread, -f.weight))


def factor_records(history: Iterable[tuple[str, Vote, Outcome]]) -> dict[str, FactorRecord]:
    """Records by folded name, the most used first, from each scored factor's name, tally and outcome."""
    names: dict[str, str] = {}
    counts: dict[str, Counter[str]] = {}
    for (name, vote, outcome), times in Counter(history).items():
        key = fold(name)
        names.setdefault(key, name)
        count = counts.setdefault(key, Counter())
        if vote.side is Outcome.DRAW:
            count["even_drew" if outcome is Outcome.DRAW else "even_decided"] += times
        else:
            count["drew" if outcome is Outcome.DRAW else "won" if outcome is vote.side else "lost"] += times
    return {
        key: FactorRecord(
            names[key], n["won"], n["drew"], n["lost"], n["even_drew"] + n["even_decided"], n["even_drew"]
        )
        for key, n in sorted(counts.items(), key=lambda item: -item[1].total())
    }
