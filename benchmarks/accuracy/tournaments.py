"""The simulator's speed and memory, its rules against real qualifiers, and how well it forecasts."""

import csv
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import combinations, permutations
from math import exp
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from timeit import repeat

import numpy as np

from domain.game.question import Outcome
from domain.game.scoring import brier
from domain.model.grid import outcomes
from domain.model.ratings import learn
from domain.sources.football_txt import parse_football_txt
from domain.sources.openfootball import read_openfootball, read_squads
from domain.sources.records import Fixture, Played
from domain.sources.results import read_results
from domain.teams.names import team_key
from domain.tournament.bracket import Bracket
from domain.tournament.engine.simulator import RUNS, Chances, batches
from domain.tournament.forecast import Setup, log_loss, set_up
from domain.tournament.pool import standings
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.tree import first_day
from domain.tournament.strengths import squad_rating

STAGES = {
    "round_of_16": "make_round_of_16",
    "quarter_finals": "make_quarters",
    "semi_finals": "make_semis",
    "final": "make_final",
    "champion": "win_league",
}
"""With FiveThirtyEight's column for each."""
COUNTRIES = ("en", "es", "de", "it", "fr")
FIRST_SEASON = 2016
MEMBERS = 200


def run(data: Path | None) -> None:
    _speed()
    if data is None:
        print("Rules, accuracy and squads: skipped, they need the data folder.")
        return
    _rules(data / "openfootball")
    internationals = read_results((data / "international" / "results.csv").read_bytes()).rows
    _world_cups(data, internationals)
    _leagues(data / "openfootball" / "football.json")
    _squads(data / "openfootball", internationals)


def _made_up(fixtures: list[Fixture], name: str) -> Setup:
    setup = set_up(fixtures, name, learn([]))
    levels = np.random.default_rng(0).normal(0, 0.2, len(setup.tournament.teams)).tolist()
    return replace(setup, strengths=replace(setup.strengths, attack=levels, defence=levels))


def _world_cup(groups: int) -> Setup:
    pairs = ((group, pair) for group in range(groups) for pair in combinations(range(4 * group, 4 * group + 4), 2))
    return _made_up([Fixture(f"T{a}", f"T{b}", group=str(group)) for group, (a, b) in pairs], "World Cup")


def _league(teams: int, name: str) -> Setup:
    return _made_up([Fixture(f"T{a}", f"T{b}") for a, b in permutations(range(teams), 2)], name)


def _speed() -> None:
    print(f"{RUNS:,} runs, best of 3; the baseline is NumPy drawing as many Poisson scores and doing no more")
    largest = _world_cup(12)
    for label, setup, matches in (
        ("World Cup, 32 teams", _world_cup(8), 64),
        ("World Cup, 48 teams", largest, 104),
        ("Premier League", _league(20, "en.1"), 380),
        ("La Liga, head-to-head first", _league(20, "es.1"), 380),
        ("A league of 62, ten times the matches", _league(62, ""), 3782),
    ):
        took = min(repeat(setup.chances, timer=process_time, number=1, repeat=3))
        draw = partial(np.random.default_rng(0).poisson, 1.3, 2 * RUNS)
        baseline = min(repeat(draw, timer=process_time, number=20, repeat=3)) * matches / 20
        print(f"  {label:38} {took:.3f} s  {RUNS / took:8,.0f} a second  {took / baseline:.2f} × baseline")

    tracemalloc.start()
    started = process_time()
    largest.chances(1_000_000)
    took, peak = process_time() - started, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  A million 48-team World Cups: {took:.1f} s while traced, {peak / 2**20:.0f} MB allocated at most")

    cup, rng = _made_up([Fixture(f"T{n}", f"T{n + 1}") for n in range(0, 32, 2)], ""), Random(0)
    pool = [Bracket(cup.tournament.teams, "".join(rng.choices("01", k=31))) for _ in range(MEMBERS)]
    took = min(repeat(partial(standings, cup, pool), timer=process_time, number=1, repeat=3))
    print(f"  A pool of {MEMBERS} brackets of 32 teams: {took:.3f} s")


def _rules(folder: Path) -> None:
    """Computes each round from the real results before it, and sets it beside the real one."""
    print("Rules against what happened; a tie counts if it came up in every one of 64 runs")
    for reading in (
        *(read_openfootball(path.read_bytes()) for path in sorted(folder.glob("worldcup.json/*/worldcup.json"))),
        *(parse_football_txt(path.read_text("utf-8")) for path in sorted(folder.glob("champ*/*/cl.txt"))),
    ):
        setup = set_up(reading.rows, reading.name, learn([]))
        rounds = setup.tournament.rounds
        line, sure, ties = "", 0, 0
        for index, round_ in enumerate(rounds):
            blind = replace(setup.tournament, rounds=(*rounds[:index], replace(round_, ties=())))
            seats = next(batches(blind, setup.strengths, 64, 0))[0][list(round_.entrants)]
            real = {team for tie in round_.ties for team in (tie.first, tie.second)}
            if index == 0:
                by_lot = [blind.teams[team] for team in real if not (seats == team).any(axis=0).all()]
                line = f"{len(real) - len(by_lot)} of {len(real)} qualifiers {by_lot or ''}"
            if not round_.pots:
                pairs = np.sort(seats.reshape(-1, 2, 64), axis=1)
                ties += len(round_.ties)
                for tie in round_.ties:
                    met = (pairs == np.sort([[tie.first], [tie.second]], axis=0)).all(axis=1)
                    sure += int(met.any(axis=0).all())
        print(f"  {reading.name:30} {line}" + (f"  {sure} of {ties} fixed ties" if ties > 1 else ""))


def _scores(past: Chances, outcome: Chances) -> tuple[float, float]:
    """The mean squared error and the log loss, over the teams and the five stages."""
    kept = Chances({team: {stage: row[stage] for stage in STAGES} for team, row in past.teams.items()}, {})
    errors = ((p - outcome.teams[team][stage]) ** 2 for team, row in kept.teams.items() for stage, p in row.items())
    return fmean(errors), log_loss(kept, outcome)


def _world_cups(data: Path, internationals: list[Played]) -> None:
    with (data / "fivethirtyeight" / "world_cup_advancement_men.csv").open(encoding="utf-8") as file:
        published = sorted(csv.DictReader(file), key=lambda row: row["forecast_date"])
    print("World Cups from the eve: squared error and log loss over 32 teams and 5 stages")
    scores: dict[str, list[tuple[float, float]]] = {"Touchline": [], "FiveThirtyEight": [], "Equal teams": []}
    for year in ("2014", "2018", "2022"):
        reading = read_openfootball((data / "openfootball/worldcup.json" / year / "worldcup.json").read_bytes())
        start = first_day(reading.rows)
        ratings = learn(match for match in internationals if match.day < start)
        outcome = set_up(reading.rows, reading.name, ratings).chances(1)
        eve = {team_key(row["team"]): row for row in published if row["forecast_date"] < start.isoformat()}
        theirs = {t: {s: float(eve[team_key(t)][name]) for s, name in STAGES.items()} for t in outcome.teams}
        equal = {team: {stage: 0.5**n for n, stage in enumerate(STAGES, 1)} for team in outcome.teams}
        ours = set_up(reading.rows, reading.name, ratings, start).chances()
        for rows, past in zip(scores.values(), (ours, Chances(theirs, {}), Chances(equal, {})), strict=True):
            rows.append(_scores(past, outcome))
    print(f"  {'':16}" + "".join(f"{column:>17}" for column in ("2014", "2018", "2022", "mean")))
    for name, rows in scores.items():
        print(f"  {name:16}" + "".join(f"{a:10.4f} {b:.4f}" for a, b in (*rows, np.mean(rows, axis=0))))


def _half_seasons(folder: Path) -> Iterator[tuple[int, Chances, Chances]]:
    """Each whole top-division season's first year, its forecast from half-way, and its outcome."""
    for country in COUNTRIES:
        paths = sorted(folder.glob(f"*/{country}.[12].json"))
        history = [match for path in paths for match in read_results(path.read_bytes()).rows]
        for path in [path for path in paths if path.stem.endswith("1")][2:]:
            reading = read_openfootball(path.read_bytes())
            if all(fixture.score for fixture in reading.rows):
                half = sorted(fixture.day or date.max for fixture in reading.rows)[len(reading.rows) // 2]
                ratings = learn(match for match in history if match.day < half)
                past = set_up(reading.rows, reading.name, ratings, half).chances(4000)
                yield int(path.parent.name[:4]), past, set_up(reading.rows, reading.name, ratings).chances(1)


def _leagues(folder: Path) -> None:
    seasons = list(_half_seasons(folder))
    print("Five leagues from half-way: final points against their 80% ranges")
    for label, earlier in ((f"before {FIRST_SEASON}", True), (f"from {FIRST_SEASON}", False)):
        chosen = [(past, outcome) for year, past, outcome in seasons if (year < FIRST_SEASON) == earlier]
        teams = [(each, end.points[team].low) for past, end in chosen for team, each in past.points.items()]
        inside = fmean(each.low <= final <= each.high for each, final in teams)
        error = fmean(abs(each.expected - final) for each, final in teams)
        print(
            f"  {label}: {len(chosen)} seasons, {len(teams)} teams, {inside:.1%} inside, mean error {error:.1f} points"
        )


def _squads(folder: Path, internationals: list[Played]) -> None:
    reading = read_openfootball((folder / "worldcup.json/2026/worldcup.json").read_bytes())
    squads = read_squads((folder / "worldcup.json/2026/worldcup.squads.json").read_bytes()).rows
    paths = [*folder.glob("football.json/202*/*.json"), *folder.glob("champions-league/202*/*.txt")]
    clubs = [match for path in sorted(paths) for match in read_results(path.read_bytes()).rows]
    start = first_day(reading.rows)
    ratings = learn(match for match in (*internationals, *clubs) if match.day < start)
    rated = sum(squad_rating(squad, ratings, start - timedelta(1)) is not None for squad in squads)
    print(f"The 2026 World Cup from the eve; {rated} of {len(squads)} squads have enough rated clubs")
    outcome = set_up(reading.rows, reading.name, ratings).chances(1)
    numbers = {team: number for number, team in enumerate(recognise(reading.rows, reading.name).teams)}
    played = [(numbers[f.home], numbers[f.away], Outcome.of(f.score.goals)) for f in reading.rows if f.score]
    briers = []
    for label, used in (("match ratings", []), ("with squads", squads)):
        setup = set_up(reading.rows, reading.name, ratings, start, used)
        level, attack, defence = setup.strengths.level, setup.strengths.attack, setup.strengths.defence
        briers.append(
            [
                brier(outcomes((exp(level + attack[a] - defence[b]), exp(level + attack[b] - defence[a]))), result)
                for a, b, result in played
            ]
        )
        error, loss = _scores(setup.chances(100_000), outcome)
        print(f"  {label:14} stages {error:.4f} {loss:.4f}  Brier of {len(played)} matches {fmean(briers[-1]):.4f}")
    changes = np.diff(briers, axis=0)[0].tolist()
    print(f"  change in Brier {fmean(changes):+.4f}, standard error {stdev(changes) / len(changes) ** 0.5:.4f}")
