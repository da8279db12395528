"""Whether the Bayes row learns from voters who know something and ignores those who do not."""

import csv
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from timeit import repeat

from domain.game.forecast import Method, Vote, combine, forecast
from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import brier
from domain.records.bayes import MEMORY, Example, learn, update
from domain.records.record import record

FIRST_YEAR = 2016
"""The learner's settings were chosen on the years before."""
MATCHES = 200
VOTERS = 8
WEIGHTS = (3, 2, 2, 1, 1)


@dataclass(frozen=True, slots=True)
class Match:
    signals: tuple[float, ...]
    """Reputation (the odds), form, goals, head-to-head and home ground; about ±1 is a clear edge."""
    odds: Probabilities
    outcome: Outcome


def run(data: Path | None) -> None:
    _time()
    if data is None:
        print("Simulated voters: skipped, they need the data folder.")
        return
    groups = list(_groups(data / "clubs" / "top5-2005-2023.csv", range(FIRST_YEAR, 2100)))
    print(f"{len(groups)} groups of {VOTERS} voters, each on {MATCHES} consecutive matches of one league")
    print(f"{'voters':9}{'start':11}{'matches':9}{'start':>7}{'group':>7}{'Bayes':>7}  Bayes − start (95%)")
    for informed in True, False:
        for from_odds in False, True:
            random = Random(1)
            scores = [_play(_examples(matches, informed, from_odds, random)) for matches in groups]
            for first, last in (0, MATCHES // 2), (MATCHES // 2, MATCHES):
                means = [[fmean(column) for column in zip(*s[first:last], strict=True)] for s in scores]
                gaps = [bayes - start for start, _, bayes in means]
                print(
                    f"{'informed' if informed else 'random':9}{'odds' if from_odds else 'base rate':11}"
                    f"{f'{first + 1}-{last}':9}"
                    + "".join(f"{fmean(column):7.4f}" for column in zip(*means, strict=True))
                    + f"  {fmean(gaps):+.4f} ± {2 * stdev(gaps) / len(gaps) ** 0.5:.4f},"
                    f" ahead in {sum(gap < 0 for gap in gaps)} groups, worst {max(gaps):+.4f}"
                )


def _groups(path: Path, years: range) -> Iterator[list[Match]]:
    leagues: dict[str, list[Match]] = defaultdict(list)
    margins: dict[str, deque[int]] = defaultdict(lambda: deque([0], maxlen=20))
    last_meeting: dict[tuple[str, str], int] = defaultdict(int)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            home, away, goals = row["HomeTeam"], row["AwayTeam"], (int(row["FTHG"]), int(row["FTAG"]))
            if int(row["Date"][-4:]) in years and row["AvgH"]:
                inverse = [1 / float(row[f"Avg{side}"]) for side in "HDA"]
                p_home, p_draw, p_away = (value / sum(inverse) for value in inverse)
                form = [sum((m > 0) - (m < 0) for m in list(margins[team])[-5:]) for team in (home, away)]
                signals = (
                    3 * (p_home - p_away - 0.15),
                    (form[0] - form[1]) / 3,
                    fmean(margins[home]) - fmean(margins[away]),
                    last_meeting[home, away] / 2,
                    1.0,
                )
                leagues[row["Div"]].append(Match(signals, (p_home, p_draw, p_away), Outcome.of(goals)))
            for team, other, margin in (home, away, goals[0] - goals[1]), (away, home, goals[1] - goals[0]):
                margins[team].append(margin)
                last_meeting[team, other] = margin
    for matches in leagues.values():
        yield from (matches[end - MATCHES : end] for end in range(MATCHES, len(matches) + 1, MATCHES))


def _examples(matches: Sequence[Match], informed: bool, from_odds: bool, random: Random) -> list[Example]:
    def vote(signal: float) -> Vote:
        seen = random.gauss(signal if informed else 0, 1)
        return Vote.HOME if seen > 0.43 else Vote.AWAY if seen < -0.43 else Vote.EVEN  # thirds, with no signal

    examples = []
    for match in matches:
        start = match.odds if from_odds else Kind.MATCH.base_rate
        ballots = [list(zip(WEIGHTS, map(vote, match.signals), strict=True)) for _ in range(VOTERS)]
        combined = combine([forecast(ballot, Method.STANDARD, start, Kind.MATCH) for ballot in ballots])
        examples.append((start, combined, match.outcome))
    return examples


def _play(examples: Sequence[Example]) -> list[list[float]]:
    """Each match's Brier score for the starting point, the group and Bayes, which sees only earlier ones."""
    return [
        [brier(p, outcome) for p in (start, combined, update(learn(examples[:n]), start, combined))]
        for n, (start, combined, outcome) in enumerate(examples)
    ]


def _time() -> None:
    random, start = Random(1), Kind.MATCH.base_rate
    matches = [Match((0.0,) * len(WEIGHTS), start, random.choice(list(Outcome))) for _ in range(1000)]
    history = _examples(matches, False, False, random)
    calls = [(combined, start, Kind.MATCH, outcome) for _, combined, outcome in history] * 5
    jobs: dict[str, Callable[[], object]] = {
        "baseline: 1,000 Brier scores": lambda: [brier(p, outcome) for _, p, outcome in history],
        f"learning from {MEMORY} matches": partial(learn, history[:MEMORY]),
        "Bayes at a lock": partial(update, learn(history), start, start),
        "a record of 5,000 forecasts": partial(record, calls),
    }
    times = {name: min(repeat(job, number=1, repeat=20)) for name, job in jobs.items()}
    baseline = next(iter(times.values()))
    for name, seconds in times.items():
        print(f"{name:32}{seconds * 1000:7.2f} ms {seconds / baseline:6.2f} × baseline")
