"""The in-play chances at every minute of the 2018 and 2022 World Cups, beside FiveThirtyEight's."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, linear_regression, stdev
from timeit import timeit

from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import brier
from domain.model.grid import chances
from domain.model.live.chances import live_chances, rates_for
from domain.model.live.curve import curve
from domain.model.live.moment import FULL_TIME, HALF_TIME, LAST_MINUTE, PERIOD_ENDS, MatchClock, Moment, ShootOut
from domain.teams.names import team_key

Row = dict[str, str]
Time = tuple[int, int]
"""The minute and the added minutes."""

AFTER_THE_WHISTLE = 99


@dataclass(frozen=True)
class Minute:
    match: int
    shoot_out: bool
    theirs: float
    ours: float
    ours_a_minute_late: float


def run(data: Path | None) -> None:
    _speed()
    if data is None:
        print("In-play accuracy: skipped, it needs the data folder.")
        return
    goals = _rows(data / "international/goalscorers.csv")
    _fit_pace(goals)
    minutes = _score(data, goals)
    print(f"{'Mean Brier':<22}{'rows':>7}{'538':>8}{'ours':>8}  difference (95%)    goals heard 1 min late")
    _report("every row", minutes)
    _report("without shoot-outs", [minute for minute in minutes if not minute.shoot_out])


def _speed() -> None:
    rates, reports = (1.5, 1.1), [Moment((1, 0), MatchClock(30)), Moment((2, 2), MatchClock(88), reds=(0, 1))]
    jobs: dict[str, Callable[[], object]] = {
        "pre-match chances (baseline)": lambda: chances(rates, Kind.MATCH),
        "chances now": lambda: live_chances(rates, Kind.MATCH, reports[1]),
        "rates from three chances": lambda: rates_for(Kind.MATCH.base_rate, Kind.MATCH),
        "curve of a 2-2 with a red card": lambda: curve(rates, Kind.MATCH, reports),
    }
    times = {name: timeit(job, number=30) / 30 for name, job in jobs.items()}
    for name, seconds in times.items():
        print(f"{name:<32}{seconds * 1000:8.3f} ms {seconds / next(iter(times.values())):7.0f}×")


def _fit_pace(goals: list[Row]) -> None:
    """The file counts a goal in added time as the 45th or 90th minute, so the excess there measures it."""
    count = Counter(goal["minute"] for goal in goals if "1998" <= goal["date"] < "2018")
    ordinary = [minute for minute in range(1, FULL_TIME) if minute != HALF_TIME]
    slope, start = linear_regression([m - 0.5 for m in ordinary], [count[str(m)] for m in ordinary])
    first, second = (count[str(end)] / (start + slope * end) - 1 for end in (HALF_TIME, FULL_TIME))
    print(
        f"Fit to {count.total():,} goals of 1998-2017: speed-up {slope * FULL_TIME / start:.2f},"
        f" added minutes {first:.1f} and {second:.1f}"
    )


def _score(data: Path, goals: list[Row]) -> list[Minute]:
    in_game, scorers = defaultdict(list), defaultdict(list)
    for row in _rows(data / "fivethirtyeight/world_cup_matches_in_game_men.csv"):
        in_game[row["season"], row["team1"], row["team2"]].append(row)
    for goal in goals:
        scorers[goal["date"], team_key(goal["team"])].append(goal["minute"])
    added = _added_time_goals(data)
    minutes = []
    for number, match in enumerate(_rows(data / "fivethirtyeight/world_cup_matches_men.csv")):
        played = in_game[match["season"], match["team1"], match["team2"]]
        forecast = _probabilities(match)
        kind = Kind.NEUTRAL if forecast[1] else Kind.TO_QUALIFY
        rates = rates_for(forecast, kind)
        sides = [(match["date"], team_key(match[team])) for team in ("team1", "team2")]
        times = [_goal_times(scorers[side], added[side]) for side in sides]
        for row in played:
            outcome = Outcome(_probabilities(row, "_outcome").index(1))
            ours, late = (brier(live_chances(rates, kind, _moment(row, times, d)), outcome) for d in (0, 1))
            minutes.append(Minute(number, row["period"] == "5", brier(_probabilities(row), outcome), ours, late))
    return minutes


def _added_time_goals(data: Path) -> dict[tuple[str, str], list[Time]]:
    """By date and team. Without these, a goal at 90+5 would be known five minutes before it was scored."""
    found: dict[tuple[str, str], list[Time]] = defaultdict(list)
    for year in (2018, 2022):
        cup = json.loads((data / f"openfootball/worldcup.json/{year}/worldcup.json").read_bytes())
        for match in cup["matches"]:
            for side in "12":
                found[match["date"], team_key(match[f"team{side}"])] = [
                    (goal["minute"], goal.get("offset", 0)) for goal in match.get(f"goals{side}", [])
                ]
    return found


def _goal_times(minutes: list[str], exact: list[Time]) -> list[Time]:
    """A goal at the end of a period whose added minute is unknown counts only after the whistle."""
    times = []
    for minute in map(int, minutes):
        time = (minute, 0)
        if minute in PERIOD_ENDS:
            time = next((time for time in exact if time[0] == minute), (minute, AFTER_THE_WHISTLE))
            exact = [other for other in exact if other is not time]
        times.append(time)
    return times


def _moment(row: Row, goal_times: list[list[Time]], delay: int) -> Moment:
    """No file has the kicks of a shoot-out or the red cards, so ours is scored without them."""
    if row["period"] == "5":
        return Moment(None, MatchClock(LAST_MINUTE, whistle=True), shoot_out=ShootOut())
    end, minute = PERIOD_ENDS[int(row["period"]) - 1], int(row["mins"])
    heard = (min(minute - delay, end), max(minute - delay - end, 0))
    home, away = (sum(time <= heard for time in times) for times in goal_times)
    return Moment((home, away), MatchClock(min(minute, end), max(minute - end, 0)))


def _report(name: str, minutes: list[Minute]) -> None:
    theirs, ours = fmean(m.theirs for m in minutes), fmean(m.ours for m in minutes)
    by_match: dict[int, float] = defaultdict(float)
    for minute in minutes:
        by_match[minute.match] += minute.ours - minute.theirs
    margin = 1.96 * stdev(by_match.values()) * len(by_match) ** 0.5 / len(minutes)
    print(
        f"{name:<22}{len(minutes):>7,}{theirs:8.4f}{ours:8.4f}  {ours - theirs:+.4f} ± {margin:.4f}"
        f"    {fmean(m.ours_a_minute_late for m in minutes):.4f}"
    )


def _probabilities(row: Row, suffix: str = "") -> Probabilities:
    return float(row[f"prob1{suffix}"]), float(row[f"probtie{suffix}"]), float(row[f"prob2{suffix}"])


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
