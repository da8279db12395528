from random import Random

import pytest
from pytest import approx

from domain.game.question import Kind, Outcome
from domain.records.bayes import evidence, learn, posterior, update

BASE = Kind.MATCH.base_rate
FOR_HOME, FOR_AWAY = (0.7, 0.2, 0.1), (0.2, 0.25, 0.55)


def history(matches, knows, leans=(FOR_HOME, FOR_AWAY)):
    random = Random(1)
    forecasts = random.choices(leans, k=matches)
    return [(BASE, said, random.choices(list(Outcome), said if knows else BASE)[0]) for said in forecasts]


@pytest.mark.parametrize(
    ("prior", "likelihood", "expected"),
    [
        ((0.5, 0.3, 0.2), (0.03, 0.04, 0.05), (15 / 37, 12 / 37, 10 / 37)),
        ((0.3, 0.7), (0.05, 0.05), (0.3, 0.7)),
        ((1 / 3, 1 / 3, 1 / 3), (3 / 8, 2 / 3, 2 / 5), (45 / 173, 80 / 173, 48 / 173)),
        ((0.01, 0.99), (0.9, 0.1), (1 / 12, 11 / 12)),
        ((1 / 12, 11 / 12), (0.9, 0.1), (0.45, 0.55)),
        ((0.3, 0.7), (0.2, 0.01), (60 / 67, 7 / 67)),
    ],
)
def test_the_posterior_is_prior_times_likelihood(prior, likelihood, expected):
    assert posterior(prior, likelihood) == approx(expected)


def test_with_no_history_bayes_is_the_starting_point():
    assert update(learn([]), BASE, FOR_HOME) == BASE


def test_a_group_that_knows_is_followed_but_not_counted_twice():
    assert update(learn(history(1000, knows=True)), BASE, FOR_HOME) == approx(FOR_HOME, abs=0.05)


def test_a_group_that_guesses_is_ignored():
    assert update(learn(history(1000, knows=False)), BASE, FOR_HOME) == approx(BASE, abs=0.01)


def test_what_a_group_always_says_is_no_evidence():
    assert update(learn(history(200, knows=False, leans=[FOR_AWAY])), BASE, FOR_AWAY) == approx(BASE, abs=0.01)


@pytest.mark.parametrize("kind", Kind)
def test_certainty_and_mixed_kinds_still_give_probabilities(kind):
    past = [(BASE, (1, 0, 0), Outcome.AWAY), (Kind.TO_QUALIFY.base_rate, (0, 0, 1), Outcome.AWAY)] * 500
    bayes = update(learn(past), kind.base_rate, (1, 0, 0))
    assert sum(bayes) == approx(1)
    assert tuple(outcome for outcome in Outcome if bayes[outcome] > 0) == kind.outcomes
    assert bayes == approx(
        [p * factor for p, factor in zip(kind.base_rate, evidence(kind.base_rate, bayes), strict=True)]
    )
