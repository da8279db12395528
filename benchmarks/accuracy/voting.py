"""What simulated voters earn by tapping, beside what they earn by typing; and the fit of the standard method."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any

from benchmarks.rig.voters import FACT_WEIGHTS, NOISE, View, votes_on_facts
from domain.game.factors import GUT_FEELING
from domain.game.forecast import Odds, Vote
from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import points
from domain.model.backtest import replay
from domain.model.history.evidence import evidence_from
from domain.model.history.learn_from import LearnFrom
from domain.sources.results import read_results

_FIT_FROM, _FIT_UNTIL, _TEST_FROM = date(2006, 7, 1), date(2016, 1, 1), date(2016, 7, 1)
_BASE_RATE = Kind.MATCH.base_rate
_DRAWS_OF_NOISE = 5


@dataclass(frozen=True, slots=True)
class Match:
    day: date
    odds: Probabilities
    model: Probabilities
    facts: tuple[Vote, ...]
    outcome: Outcome


Seen = Sequence[tuple[Match, View]]
Ballot = tuple[tuple[int, Vote], ...]
Play = Callable[[Match, View], Ballot]


def _one_tap(match: Match, view: View) -> Ballot:
    return ((GUT_FEELING.weight, view.gut_feeling),)


def _with_facts(match: Match, view: View) -> Ballot:
    return (*_one_tap(match, view), *zip(FACT_WEIGHTS, match.facts, strict=True))


def _favourite(match: Match, view: View) -> Ballot:
    return tuple((weight, view.favourite) for weight in (GUT_FEELING.weight, *FACT_WEIGHTS))


_PLAYS: dict[str, Play] = {"one tap": _one_tap, "with facts": _with_facts, "favourite on all": _favourite}


def run(data: Path | None) -> None:
    if data is None:
        print("Skipped: it needs the data folder.")
        return
    matches = _matches(data / "clubs" / "top5-2005-2023.csv")
    early = [match for match in matches if match.day < _FIT_UNTIL]
    late = [match for match in matches if match.day >= _TEST_FROM]
    print(f"Fitted on {len(early):,} matches of 2006-15: mean points of the keen voter")
    _fit(_seen(early, NOISE["keen"]))
    _fit_from_model(_seen(early, NOISE["keen"])[: len(early)])
    voters = {voter: _seen(late, noise) for voter, noise in NOISE.items()}
    print(f"Mean points on {len(late):,} matches of 2016-23, and their share of typing")
    print(f"  {'':8}{'typing':>8}", *(f"{name:>18}" for name in _PLAYS))
    for voter, seen in voters.items():
        typing = fmean(points(view.typed, _BASE_RATE, match.outcome) for match, view in seen)
        earned = [_earned(_counted(seen, play), Odds.of(_BASE_RATE, Kind.MATCH)) for play in _PLAYS.values()]
        print(f"  {voter:8}{typing:8.2f}", *(f"{f'{each:.2f} ({each / typing:.1%})':>18}" for each in earned))
    print("From the model's start, ± two standard errors")
    print(f"  {'':8}", *(f"{name:>18}" for name in ("one tap", "if it agrees", "with facts")))
    for voter, seen in voters.items():
        once = seen[: len(late)]
        agreeing = [(match, view) for match, view in once if _agrees(match, view)]
        columns = (_from_model(once, _one_tap), _from_model(agreeing, _one_tap), _from_model(once, _with_facts))
        print(f"  {voter:8}", *(f"{f'{fmean(c):+.2f} ± {2 * stdev(c) / len(c) ** 0.5:.2f}':>18}" for c in columns))


def _matches(path: Path) -> list[Match]:
    trials = replay(evidence_from(read_results(path.read_bytes()).rows, LearnFrom.GOALS), 0)
    facts = votes_on_facts([trial.played for trial in trials])
    return [
        Match(played.day, played.odds, model, votes, Outcome.of(played.goals))
        for (played, model, _), votes in zip(trials, facts, strict=True)
        if played.odds and played.day >= _FIT_FROM
    ]


def _seen(matches: Sequence[Match], noise: float) -> Seen:
    random = Random(1)
    return [(match, View.of(match.odds, random.gauss(0, noise))) for _ in range(_DRAWS_OF_NOISE) for match in matches]


def _counted(seen: Seen, play: Play) -> Counter[tuple[Ballot, Outcome]]:
    return Counter((play(match, view), match.outcome) for match, view in seen)


def _earned(ballots: Counter[tuple[Ballot, Outcome]], rule: Odds) -> float:
    each = (points(rule.chances(rule.totals(ballot)), _BASE_RATE, outcome) for ballot, outcome in ballots)
    return fmean(each, list(ballots.values()))


def _agrees(match: Match, view: View) -> bool:
    """Whether the voter taps what the model would."""
    return view.gut_feeling is View.of(match.model).gut_feeling


def _from_model(seen: Iterable[tuple[Match, View]], play: Play, **changes: Any) -> list[float]:
    earned = []
    for match, view in seen:
        rule = replace(Odds.of(match.model, Kind.MATCH), **changes)
        earned.append(points(rule.chances(rule.totals(play(match, view))), match.model, match.outcome))
    return earned


def _fit(seen: Seen) -> None:
    used = Odds.of(_BASE_RATE, Kind.MATCH)
    ballots = _counted(seen, _one_tap) + _counted(seen, _with_facts)
    grid = product(range(4, 11), range(2, 9), (0.6, 0.65, 0.7, 0.75, 0.8, 0.85))
    rules = [replace(used, per_weight=per_weight, strong=strong, draw=draw) for per_weight, strong, draw in grid]
    for name, rule in ("best", max(rules, key=lambda rule: _earned(ballots, rule))), ("in use", used):
        constants = f"{rule.per_weight} a point of weight, strong × {rule.strong}, draw {rule.draw}"
        print(f"  {name:8}{_earned(ballots, rule):.2f}: {constants}")


def _fit_from_model(seen: Seen) -> None:
    agreeing = [(match, view) for match, view in seen if _agrees(match, view)]
    for per_weight in 0.35, 0.7, 1.4, 7:
        every, some = (fmean(_from_model(each, _one_tap, per_weight=per_weight)) for each in (seen, agreeing))
        print(f"  from the model at {per_weight:4}: one tap {every:+.2f}, if it agrees {some:+.2f}")
