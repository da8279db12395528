"""The default factors' weights, chosen by what simulated voters earn who read the facts on the card."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from math import log
from pathlib import Path
from statistics import fmean

from db.bundled.history import History, pack
from domain.facts.findings import Facts, Run, facts
from domain.facts.seasons import Origin, Row, Season, Sort, Source
from domain.game.factors import DEFAULT_SET, FORM, GUT_FEELING, HEAD_TO_HEAD, HOME_GROUND, THIS_SEASON
from domain.game.forecast import Method, Vote, forecast
from domain.game.question import Kind, Outcome
from domain.game.scoring import points
from domain.sources.records import Played
from domain.sources.results import read_results
from domain.teams.names import team_key

_FACTORS = (THIS_SEASON, FORM, HEAD_TO_HEAD, HOME_GROUND)
_NOISE = {"expert": 0.0, "keen": 0.25, "casual": 0.45}
_FIT_FROM, _TEST_FROM = date(2008, 7, 1), date(2016, 1, 1)

Votes = tuple[Vote | None, ...]
Ballots = Counter[tuple[Vote, Votes, Outcome]]
"""How often a gut feeling and votes on the factors met each outcome."""


def _vote(lead: float | None, even_within: float) -> Vote | None:
    if lead is None:
        return None
    return Vote.EVEN if abs(lead) < even_within else Vote.HOME if lead > 0 else Vote.AWAY


def _points(run: Run) -> float:
    return (3 * run.letters.count("W") + run.letters.count("D")) / len(run.letters)


def _votes(found: Facts) -> Votes:
    """Even within about a third of each figure's standard deviation. A factor without both sides' facts is skipped."""
    (first, second), (home, away), (at_home, on_the_road) = found.standings, found.form, found.ground
    met = found.meetings.letters if found.meetings else None
    wins = [run.letters.count("W") / len(run.letters) for run in (at_home, on_the_road) if run]
    return (
        _vote(first.points / first.played - second.points / second.played if first and second else None, 0.25),
        _vote(_points(home) - _points(away) if home and away else None, 0.3),
        _vote(met.count("W") - met.count("L") if met else None, 1),
        _vote(wins[0] - wins[1] if len(wins) == 2 else None, 0.1),
    )


def _gut_feeling(match: Played, noise: float, chance: random.Random) -> Vote:
    assert match.odds
    lean = log(match.odds[0] / match.odds[2]) / 2 + chance.gauss(0, noise)
    if abs(lean) > 0.75:
        return Vote.STRONGLY_HOME if lean > 0 else Vote.STRONGLY_AWAY
    return Vote.EVEN if abs(lean) < 0.15 else Vote.HOME if lean > 0 else Vote.AWAY


def _cards(played: Sequence[Played]) -> Iterator[tuple[Played, Votes]]:
    rows = defaultdict(list)
    for match in sorted(played, key=lambda match: match.day):
        starts = date(2020, 8, 10) if match.day.year == 2020 else date(match.day.year, 7, 1)  # that season ran late
        year = match.day.year - (match.day < starts)
        rows[match.competition, year].append(Row(match.day, match.home, match.away, match.goals, in_table=True))
    history = History(
        pack([Season(name, Origin(Source.BUNDLED), Sort.LEAGUE, rows[name, year]) for name, year in rows], {})
    )
    for match in played:
        if match.odds and match.day >= _FIT_FROM:
            home, away = team_key(match.home), team_key(match.away)
            found = facts(history.about(home, away, match.day), home, away, Kind.MATCH, match.day, match.day)
            yield match, _votes(found)


def _ballots(cards: Sequence[tuple[Played, Votes]]) -> dict[str, Ballots]:
    chance = random.Random(1)
    return {
        voter: Counter((_gut_feeling(match, noise, chance), votes, Outcome.of(match.goals)) for match, votes in cards)
        for voter, noise in _NOISE.items()
    }


def _earnings(ballots: dict[str, Ballots], weights: Sequence[int]) -> list[float]:
    start, kind = Kind.MATCH.base_rate, Kind.MATCH
    earned = {}
    for gut, votes, outcome in {key for theirs in ballots.values() for key in theirs}:
        cast = [(weight, vote) for weight, vote in zip(weights, votes, strict=True) if weight and vote is not None]
        chances = forecast([(GUT_FEELING.weight, gut), *cast], Method.STANDARD, start, kind)
        earned[gut, votes, outcome] = points(chances, start, outcome)
    return [sum(earned[key] * n for key, n in theirs.items()) / theirs.total() for theirs in ballots.values()]


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data.")
        return
    cards = list(_cards(read_results((data / "clubs" / "top5-2005-2023.csv").read_bytes()).rows))
    fit, test = ([card for card in cards if (card[0].day >= _TEST_FROM) is later] for later in (False, True))
    early, late = _ballots(fit), _ballots(test)
    ranked = sorted(product(range(6), range(4), range(4), range(3)), key=lambda each: -fmean(_earnings(early, each)))
    default = {suggestion.key: suggestion.weight for suggestion in DEFAULT_SET}
    print(f"Weights of {', '.join(str(factor.name) for factor in _FACTORS)}; mean points of {', '.join(_NOISE)} voters")
    print(f"{'':30}{len(fit):,} matches before 2016   {len(test):,} since")
    for title, weights in (
        ("the gut feeling alone", (0, 0, 0, 0)),
        *(("best before 2016", each) for each in ranked[:3]),
        ("the default", tuple(default.get(factor.key, 0) for factor in _FACTORS)),
    ):
        figures = ("  ".join(f"{each:5.2f}" for each in _earnings(ballots, weights)) for ballots in (early, late))
        print(f"{title:22}{' '.join(map(str, weights)):8}", "       ".join(figures))
