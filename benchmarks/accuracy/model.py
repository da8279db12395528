"""The model's accuracy through the real `touchline backtest`, and its speed."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import perf_counter
from timeit import repeat

import psutil

from db.bundled import load_ratings
from domain.game.question import Outcome
from domain.game.scoring import brier
from domain.sources.records import Played

Row = dict[str, str]
Forecasts = dict[tuple[str, str, str], Row]

CLUBS = "clubs/top5-2005-2023.csv"


def run(data: Path | None) -> None:
    _speed()
    if data is None:
        print("Model accuracy: skipped, it needs the data folder.")
        return
    clubs, nations = _rows(data / "clubs/anchors.csv"), _rows(data / "international/anchors.csv")
    started = perf_counter()
    matches = _rows(data / CLUBS)
    reading = perf_counter() - started
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"Mean Brier on {len(clubs):,} club matches")
        for learn_from in ("goals", "shots", "all"):
            forecasts, seconds, megabytes = _backtest(folder, "2016-08-01", data / CLUBS, "--learn-from", learn_from)
            cost = f"{seconds:.1f} s ({seconds / reading:.0f} × csv.DictReader), {megabytes:.0f} MB"
            print(f"  learning from {learn_from:6} {_brier(clubs, forecasts):.4f}  {cost}")
        _rivals(clubs, "penaltyblog", "fivethirtyeight", "closing_odds")

        print(f"Mean Brier on {len(nations):,} internationals")
        results, minutes = data / "international/results.csv", data / "international/goalscorers.csv"
        for label, files in (("goals", [results]), ("with goal minutes", [results, minutes])):
            print(f"  {label:20} {_brier(nations, _backtest(folder, '2019-01-01', *files)[0]):.4f}")
        _rivals(nations, "fivethirtyeight")

        print("Behind the closing odds, each league alone: from 2005; from 2015; from 2015 without shots")
        for league in sorted({row["Div"] for row in matches}):
            own = [row for row in matches if row["Div"] == league]
            short = [row for row in own if (row["Date"][6:], row["Date"][3:5]) >= ("2015", "07")]
            bare = [row | dict.fromkeys(("HS", "AS", "HST", "AST"), "") for row in short]
            print(f"  {league:4}", *(_behind(folder, rows, clubs) for rows in (own, short, bare)))


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _backtest(folder: Path, start: str, *arguments: str | Path) -> tuple[Forecasts, float, float]:
    """The forecasts, the seconds and the peak megabytes."""
    out, started, peak = folder / "out.csv", perf_counter(), 0
    command = [sys.executable, "-m", "bot", "backtest", *map(str, arguments), "--from", start, "--out", str(out)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        peak = max(peak, process.memory_info().rss)
        try:
            if process.wait(0.02):
                raise RuntimeError(f"This failed: {' '.join(command)}")
        except psutil.TimeoutExpired:
            continue
        seconds = perf_counter() - started
        return {_match(row): row for row in _rows(out)}, seconds, peak / 2**20


def _match(row: Row) -> tuple[str, str, str]:
    return row["date"], row["home"], row["away"]


def _brier(anchors: list[Row], forecasts: Forecasts, prefix: str = "p") -> float:
    def score(anchor: Row) -> float:
        home, draw, away = (float(forecasts[_match(anchor)][f"{prefix}_{side}"]) for side in ("home", "draw", "away"))
        return brier((home, draw, away), Outcome[anchor["outcome"].upper()])

    return fmean(map(score, anchors))


def _rivals(anchors: list[Row], *names: str) -> None:
    for name in names:
        print(f"  {name:20} {_brier(anchors, {_match(row): row for row in anchors}, name):.4f}")


def _behind(folder: Path, rows: list[Row], anchors: list[Row]) -> str:
    """The mean difference in Brier score, with its standard error."""
    with (folder / "league.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    forecasts = _backtest(folder, "2016-08-01", folder / "league.csv")[0]
    own = {_match(row): row for row in anchors if _match(row) in forecasts}
    gaps = [_brier([row], forecasts) - _brier([row], own, "closing_odds") for row in own.values()]
    return f"{fmean(gaps):.4f} ± {stdev(gaps) / len(gaps) ** 0.5:.4f} "


def _speed() -> None:
    ratings, random, day = load_ratings(), Random(1), date(2027, 1, 2)
    home, away = (team.key for team in ratings.league("Premier League")[:2])
    school = [
        Played(day + timedelta(index // 5), f"Class {first}", f"Class {second}", (first % 4, second % 3))
        for index in range(10_000)
        for first, second in [random.sample(range(20), 2)]
    ]
    baseline = _best(lambda: sum(range(100_000)))
    jobs: dict[str, Callable[[], object]] = {
        "Load the bundled ratings": load_ratings,
        "1,000 forecasts": lambda: [ratings.forecast(home, away, day) for _ in range(1_000)],
        "Learn a group's 1,000 results": lambda: ratings.after(school[:1_000]),
        "Learn a group's 10,000 results": lambda: ratings.after(school),
    }
    for label, job in jobs.items():
        seconds = _best(job)
        print(f"{label}: {1000 * seconds:.1f} ms ({seconds / baseline:.1f} × summing 100,000 integers)")


def _best(job: Callable[[], object]) -> float:
    return min(repeat(job, number=1, repeat=5))
