"""A class's calibration and its factors' worth."""

import random

import pytest

from domain.game.forecast import Method, Vote
from domain.game.question import Kind, Outcome
from domain.records.run import Lesson, factor_worth, pooled_calibration

START = Kind.MATCH.base_rate


def lesson(outcome, forecasts=(), ballots=()):
    return Lesson(Kind.MATCH, Method.COUNT, START, outcome, forecasts, ballots)


def test_more_students_who_agree_do_not_narrow_a_band():
    outcomes = [Outcome.HOME] * 7 + [Outcome.AWAY] * 3
    for students in 1, 60:
        band = pooled_calibration([lesson(outcome, [(0.7, 0.15, 0.15)] * students) for outcome in outcomes])[-1]
        assert (band.low, band.high) == pytest.approx((0.3968, 0.8922), abs=1e-4)  # Wilson's, for 7 of 10


def test_the_bands_of_a_calibrated_class_mostly_hold_what_it_said():
    chance, held = random.Random(1), []
    for _ in range(100):
        lessons = []
        for _ in range(10):
            home = chance.uniform(0.1, 0.65)
            [outcome] = chance.choices(list(Outcome), (home, 0.25, 0.75 - home))
            said = [home + chance.uniform(-0.05, 0.05) for _ in range(20)]
            lessons.append(lesson(outcome, [(each, 0.25, 0.75 - each) for each in said]))
        held += [band.low <= band.bin.said <= band.high for band in pooled_calibration(lessons)]
    assert sum(held) / len(held) > 0.94


def test_a_factor_is_worth_what_its_vote_added():
    """Together the votes give 50 / 0 / 50, for a Brier score of 0.5. Alone they score 0 and 2."""
    ballot = {"Form": (1, Vote.HOME), "Fans": (1, Vote.AWAY)}
    worths = factor_worth([lesson(Outcome.HOME, ballots=[ballot])])
    assert [(each.factor, round(each.points), each.margin) for each in worths] == [
        ("Form", 150, None),
        ("Fans", -50, None),
    ]
