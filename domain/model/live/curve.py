"""The chances minute by minute, from the few moments that people reported."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from domain.game.question import Kind, Probabilities
from domain.model.grid import Rates
from domain.model.live.chances import live_chances
from domain.model.live.moment import FULL_TIME, LAST_MINUTE, MatchClock, Moment
from domain.model.live.shoot_out import binomial


@dataclass(frozen=True, slots=True)
class Point:
    minute: float
    """Added time is squeezed in before the next minute, and each shoot-out kick is one minute past 121."""
    chances: Probabilities
    estimated: bool = False
    """A goal or red card fell near here at an unknown minute: this is the mean over when. Draw it dashed."""
    report: Moment | None = None
    """What was reported at this point, if anything."""


def curve(rates: Rates, kind: Kind, reports: Sequence[Moment]) -> list[Point]:
    """From kick-off to the last report; `reports` are in the order sent. A second leg starts at its first."""
    standing = _standing(reports)
    leg = standing[-1].leg if standing else None
    from_report = leg == 2 or any(_position(report) == 0 for report in standing)
    start = standing[0] if from_report else Moment(leg=leg)
    moments = [start, *(report for report in standing if _position(report) > _position(start))]
    points = [Point(_position(start), live_chances(rates, kind, start), report=start if from_report else None)]
    for before, after in pairwise(moments):
        unknown = (before.goals, before.reds) != (after.goals, after.reds)
        for minute, mixture in _between(before, after):
            weighted = [[p * weight for p in live_chances(rates, kind, moment)] for moment, weight in mixture]
            home, draw, away = map(sum, zip(*weighted, strict=True))
            points.append(Point(minute, (home, draw, away), estimated=unknown))
        points.append(Point(_position(after), live_chances(rates, kind, after), report=after))
    return points


def _standing(reports: Sequence[Moment]) -> list[Moment]:
    """The reports that no later one corrects, as one does with an earlier time or a goal taken away."""
    kept: list[Moment] = []
    for report in reports:
        while kept and not _can_precede(kept[-1], report):
            kept.pop()
        kept.append(report)
    return kept


def _can_precede(before: Moment, after: Moment) -> bool:
    counts = [(before.reds, after.reds)]
    if before.goals and after.goals:
        counts.append((before.goals, after.goals))
    grew = all(old[0] <= new[0] and old[1] <= new[1] for old, new in counts)
    return grew and before.leg == after.leg and _position(before) < _position(after)


def _position(moment: Moment) -> float:
    if moment.shoot_out:
        return LAST_MINUTE + 1 + sum(moment.shoot_out.taken)
    clock = moment.clock
    return clock.minute + (0.9 if clock.whistle else 0.9 * clock.added / (clock.added + 3))


def _between(before: Moment, after: Moment) -> Iterator[tuple[int, list[tuple[Moment, float]]]]:
    """Each whole minute between two reports, with the states that the match may have been in."""
    first, last = before.clock.minute, after.clock.minute
    old = before.goals or (0, 0)
    new = after.goals or (max(old), max(old))
    stretches = [(first, old), (last, new)]
    if first <= FULL_TIME < last:  # extra time shows that the score was level after 90 minutes
        stretches.insert(1, (FULL_TIME, (min(new), min(new))))
    for (start, old), (end, new) in pairwise(stretches):
        for minute in range(start + 1, end + 1):
            if minute >= _position(after):
                return
            passed = (minute - start) / (end - start)
            home, away = (binomial(max(new[side] - old[side], 0), passed) for side in (0, 1))
            leads: dict[int, float] = defaultdict(float)
            for (scored, p), (conceded, q) in product(enumerate(home, old[0]), enumerate(away, old[1])):
                leads[scored - conceded] += p * q
            carded = (minute - first) / (last - first)
            cards: dict[tuple[int, int], float] = defaultdict(float, {before.reds: 1 - carded})
            cards[after.reds] += carded
            now = replace(before, clock=MatchClock(minute))
            mixture = [
                (replace(now, goals=(max(lead, 0), max(-lead, 0)), reds=reds), p * q)
                for (lead, p), (reds, q) in product(leads.items(), cards.items())
            ]
            yield minute, mixture
