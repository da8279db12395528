"""How the model's settings were fitted: `python -m benchmarks.accuracy.fit DATA [clubs|priced|xg|nations|spread]...`

Gauss-Newton on the Brier score, from the present settings, which it prints anew. It sees no match
from 2016 on, except for the expected goals' weights, whose file starts then: they see none from 2019 on.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np

from domain.game.question import Score
from domain.model.backtest import replay, what_happened
from domain.model.history.adjusted import read_goals, with_adjusted_goals
from domain.model.history.evidence import evidence_from
from domain.model.history.learn_from import LearnFrom
from domain.model.learning.settings import TUNING, Settings
from domain.model.ratings import learn
from domain.records.arrays import Floats, by_outcome
from domain.sources.records import Fixture, Played, Status
from domain.sources.results import read_results
from domain.tournament.engine.simulator import Chances, batches
from domain.tournament.forecast import Setup, set_up

END = date(2016, 1, 1)
MARKET_SHARE = 0.7
"""Where a match has odds, this much of the target is the odds: they are far less noisy than a result."""

MARKET_POWER = 1.06
"""Odds with the margin shared out evenly underrate favourites by about this power."""

RIDGE = 0.5
"""What multiplying a setting by e must gain, in summed Brier score. It holds those the data says little of."""

STEP, ROUNDS = 0.02, 3

# Forecasts depend on the variances' ratios far more than on their size, so with odds the drift is held still.
_COMMON = "tempo_drift_sd home_drift_sd fade usual_rate tempo_fade newcomer_sd tempo_sd ground_sd noise rout"
_CLUBS = (
    f"{_COMMON} caution flatten founder_sd promoted break_sd break_fade winter carried route_rate "
    "shots shots_on_target reach sharpening red_card stakes"
)
FREE = {
    "clubs": f"{_CLUBS} drift_sd stretch relegated lower_step",
    "priced": f"{_CLUBS} odds_sd odds_tempo_sd odds_reach odds_outlier odds_draws",
    "xg": "adjusted_goals xg non_shot_xg",
    "nations": f"{_COMMON} caution flatten drift_sd stretch friendly_noise league_drift_sd adjusted_goals sharpening",
}
PARTS = (*FREE, "spread")

Misses = Callable[[Settings], Floats]


def run(data: Path | None, parts: Sequence[str] = PARTS) -> None:
    if data is None:
        print("Fitting is skipped: it needs the data folder.")
        return
    for part in parts:
        if part == "spread":
            _fit_spread(_read(data / "clubs/top5-2005-2023.csv"))
            continue
        start = getattr(TUNING, "clubs" if part == "xg" else part)
        fitted = _fit(start, FREE[part].split(), _exercises(data, part))
        print(part, ", ".join(f"{name}={getattr(fitted, name):.3g}" for name in FREE[part].split()))


def _exercises(data: Path, part: str) -> list[Misses]:
    if part == "nations":
        played = _read(data / "international/results.csv")
        goals = read_goals((data / "international/goalscorers.csv").read_bytes())
        timed = with_adjusted_goals(played, goals.rows if goals else ())
        return [_exercise(timed, learn_from, part, 1980, 2000) for learn_from in (LearnFrom.GOALS, LearnFrom.SHOTS)]
    if part == "xg":
        played = _read(data / "fivethirtyeight/spi_matches_merged.csv")
        return [_exercise(played, LearnFrom.SHOTS, "clubs", 2016, 2017, date(2019, 1, 1))]
    top = _read(data / "clubs/top5-2005-2023.csv")
    if part == "priced":  # the file has closing odds from 2012
        bare = [replace(match, shots=None, shots_on_target=None, reds=None) for match in top]
        return [
            _exercise(top, LearnFrom.ALL, part, 2008, 2010),
            _exercise(top, LearnFrom.ALL, part, 2012, 2013),
            _exercise(bare, LearnFrom.ALL, part, 2012, 2012),
        ]
    divisions = _read(*sorted(data.glob("openfootball/football.json/201[0-5]-*/??.?.json")))
    return [
        _exercise(top, LearnFrom.GOALS, part, 2005, 2006),
        _exercise(top, LearnFrom.SHOTS, part, 2009, 2010),
        _exercise(divisions, LearnFrom.GOALS, part, 2010, 2011),
    ]


def _read(*files: Path) -> list[Played]:
    return [match for file in files for match in read_results(file.read_bytes()).rows]


def _exercise(
    played: list[Played], learn_from: LearnFrom, part: str, learned: int, scored: int, end: date = END
) -> Misses:
    """Learn from July of the year `learned`, and score from July of the year `scored`."""
    matches = evidence_from((match for match in played if date(learned, 7, 1) <= match.day < end), learn_from)
    first_day = date(scored, 7, 1).toordinal()
    counted = [match.played for match in matches if match.day >= first_day]
    target = what_happened(counted)
    for column, match in enumerate(counted):
        if match.odds:
            market = np.power(match.odds, MARKET_POWER)
            target[:, column] += MARKET_SHARE * (market / market.sum() - target[:, column])

    def misses(settings: Settings) -> Floats:
        trials = replay(matches, first_day, replace(TUNING, **{part: settings}))
        return (by_outcome(trial.model for trial in trials) - target).ravel()

    return misses


def _fit(start: Settings, names: list[str], exercises: list[Misses]) -> Settings:
    def settings_at(logs: Floats) -> Settings:
        factors = zip(names, np.exp(logs).tolist(), strict=True)
        return replace(start, **{name: getattr(start, name) * factor for name, factor in factors})

    def misses_at(logs: Floats) -> Floats:
        return np.concatenate([*(misses(settings_at(logs)) for misses in exercises), RIDGE**0.5 * logs])

    logs = np.zeros(len(names))
    here = misses_at(logs)
    for _ in range(ROUNDS):
        slopes = np.array([(misses_at(logs + STEP * unit) - here) / STEP for unit in np.eye(len(names))])
        step = np.linalg.solve(slopes @ slopes.T, -slopes @ here)
        tried = [(moved := logs + size * step, misses_at(moved)) for size in (1, 0.5, 0.2)]
        before = here @ here
        logs, here = min([*tried, (logs, here)], key=lambda each: float(each[1] @ each[1]))
        print(f"  summed squares {before:.2f} to {here @ here:.2f}", flush=True)
    return settings_at(logs)


def _fit_spread(played: list[Played]) -> None:
    """The spread at which final points, forecast from half-way, miss by as much as the simulator expects."""
    goals = [Played(m.day, m.home, m.away, m.goals, m.competition) for m in played]
    factors = np.linspace(0.5, 1.5, 5)
    for part, name, results in (("clubs", "spread", goals), ("priced", "least_sd", played)):
        seasons = list(_half_seasons(results))
        squares = [
            np.concatenate([_squared_misses(*season, factor) for season in seasons]).mean() for factor in factors
        ]
        factor = np.interp(1, squares[::-1], factors[::-1])
        print(f"{part} {name}={getattr(getattr(TUNING, part), name) * factor:.3f}, from {len(seasons)} seasons")


def _half_seasons(played: list[Played]) -> Iterator[tuple[Setup, Chances]]:
    for league, year in product(sorted({match.competition for match in played}), range(2007, END.year - 1)):
        own = [match for match in played if match.competition == league and match.day < date(year + 1, 7, 1)]
        season = [match for match in own if match.day >= date(year, 7, 1)]
        fixtures = [Fixture(m.home, m.away, m.day, status=Status.FINISHED, score=Score(m.goals)) for m in season]
        half = sorted(match.day for match in season)[len(season) // 2]
        ratings = learn(match for match in own if match.day < half)
        yield set_up(fixtures, league, ratings, half), set_up(fixtures, league, ratings).chances(1)


def _squared_misses(setup: Setup, outcome: Chances, factor: float) -> Floats:
    """Each team's, in units of the simulated variance."""
    strengths = replace(setup.strengths, strength_sd=[factor * sd for sd in setup.strengths.strength_sd])
    points = np.hstack([each for _, each in batches(setup.tournament, strengths, 2000, 0) if each is not None])
    final = np.array([outcome.points[team].expected for team in setup.tournament.teams])
    return np.asarray((final - points.mean(axis=1)) ** 2 / points.var(axis=1))


if __name__ == "__main__":
    run(Path(sys.argv[1]), sys.argv[2:] or PARTS)
