"""Which of the history's matches can be replayed, and what the model would have said of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from domain.facts.findings import FORM
from domain.facts.seasons import Row, Season, Sort
from domain.game.question import Probabilities
from domain.model.backtest import replay
from domain.model.history.evidence import evidence_from
from domain.sources.records import Played

_LEAGUES = ("Premier League", "La Liga", "Bundesliga", "Serie A", "Ligue 1")
_FIRST_DAY = date(2016, 7, 1)
"""The model's settings were fitted on matches before 2016."""


def forecasts(seasons: Sequence[Season]) -> dict[tuple[date, str, str], Probabilities]:
    """By day and names. Each comes from the club results of earlier days."""
    wanted = {row[:3] for season in seasons for row in _replayable(season)}
    played = [
        Played(row.day, row.home, row.away, row.goals, season.name, row.neutral)
        for season in seasons
        if season.sort is not Sort.NATIONS
        for row in season.rows
        if row.goals
    ]
    trials = replay(evidence_from(played), _FIRST_DAY.toordinal())
    return {key: model for match, model, _ in trials if (key := (match.day, match.home, match.away)) in wanted}


def _replayable(season: Season) -> Iterator[Row]:
    """League matches of teams that have played enough for a table and form to say something. No score is looked at."""
    if season.name not in _LEAGUES or season.sort is not Sort.LEAGUE:
        return
    played = Counter[str]()
    for row in season.rows:
        if row.in_table and not row.neutral and min(played[row.home], played[row.away]) >= FORM:
            yield row
        played.update((row.home, row.away))
