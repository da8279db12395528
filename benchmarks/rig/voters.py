"""Simulated voters on real matches: each sees the bookmakers' view through noise, and can read three facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log
from statistics import fmean, pstdev

from domain.game.forecast import Vote
from domain.game.question import Probabilities
from domain.sources.records import Played

NOISE = {"expert": 0.0, "keen": 0.25, "casual": 0.45}
FACT_WEIGHTS = (3, 2, 1)
"""Goal difference over 38 matches, points over five, and the last five meetings."""
_EVEN_UNDER, _STRONG_OVER = 0.15, 0.75
_EVEN_WITHIN_DEVIATIONS = 0.35
_TYPED_DRAW = 0.8


@dataclass(frozen=True, slots=True)
class View:
    """What a voter makes of a match."""

    lean: float
    """½ ln(home chance / away chance)."""

    @classmethod
    def of(cls, chances: Probabilities, error: float = 0) -> "View":
        return cls(log(chances[0] / chances[2]) / 2 + error)

    @property
    def favourite(self) -> Vote:
        return Vote.HOME if self.lean > 0 else Vote.AWAY

    @property
    def gut_feeling(self) -> Vote:
        if abs(self.lean) > _STRONG_OVER:
            return Vote.STRONGLY_HOME if self.lean > 0 else Vote.STRONGLY_AWAY
        return Vote.EVEN if abs(self.lean) < _EVEN_UNDER else self.favourite

    @property
    def typed(self) -> Probabilities:
        home, draw, away = parts = exp(self.lean), _TYPED_DRAW, exp(-self.lean)
        return home / sum(parts), draw / sum(parts), away / sum(parts)


def votes_on_facts(played: Sequence[Played]) -> list[tuple[Vote, ...]]:
    """For each match, in order of day, from the earlier ones alone."""
    leads = list(_leads(played))
    margins = [_EVEN_WITHIN_DEVIATIONS * pstdev(column) for column in zip(*leads, strict=True)]
    return [
        tuple(
            Vote.EVEN if abs(lead) < margin else Vote.HOME if lead > 0 else Vote.AWAY
            for lead, margin in zip(each, margins, strict=True)
        )
        for each in leads
    ]


def _leads(played: Sequence[Played]) -> Iterator[tuple[float, float, float]]:
    margins: dict[str, list[int]] = defaultdict(list)
    meetings: dict[tuple[str, str], list[int]] = defaultdict(list)

    def season(team: str) -> float:
        return fmean(margins[team][-38:] or [0])

    def form(team: str) -> float:
        return fmean([3 * (margin > 0) + (margin == 0) for margin in margins[team][-5:]] or [0])

    for match in played:
        home, away, by = match.home, match.away, match.goals[0] - match.goals[1]
        yield season(home) - season(away), form(home) - form(away), fmean(meetings[home, away][-5:] or [0])
        for team, other, margin in (home, away, by), (away, home, -by):
            margins[team].append(margin)
            meetings[team, other].append((margin > 0) - (margin < 0))
