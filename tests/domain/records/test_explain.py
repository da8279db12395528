from itertools import product
from random import Random

import pytest
from pytest import approx

from domain.game.forecast import Method, Vote, combine, forecast, rule_of
from domain.game.question import Kind
from domain.records.explain import explain

H, E, A = Vote.HOME, Vote.EVEN, Vote.AWAY
# Real Madrid v Chelsea, April 2023.
WEIGHTED = {
    "Form": (2, H),
    "Availability": (2, E),
    "Style": (1, E),
    "Experience": (2, H),
    "Head-to-head": (1, A),
    "Home ground": (3, A),
    "Squad": (1, A),
    "Psychology": (1, H),
    "Fans": (1, A),
    "Coach": (2, H),
    "Star players": (3, H),
    "Line-up": (1, E),
    "This season": (2, E),
}
EQUAL = {name: (1, vote) for name, (_, vote) in WEIGHTED.items()}


def explained(ballot, method=Method.COUNT, kind=Kind.TWO_LEGS):
    weights, votes = ({name: cast[part] for name, cast in ballot.items()} for part in (0, 1))
    return explain(rule_of(method, kind.base_rate, kind), weights, [votes])


def shares(*parts):
    return approx([part / sum(parts) for part in parts])


def test_weights_are_worth_the_gap_to_the_equal_count():
    why = explained(WEIGHTED)
    assert why.forecast == shares(5, 3, 3)
    assert why.assumptions.equal_weights == shares(5, 4, 4)
    assert why.assumptions.decisive == "Home ground"


@pytest.mark.parametrize("method", Method)
def test_equal_weights_keep_the_total(method):
    equal = explained({"a": (3, H), "b": (1, A)}, method).assumptions.equal_weights
    assert equal == approx(explained({"a": (2, H), "b": (2, A)}, method).forecast)


def test_the_range_covers_every_one_step_change():
    assumed = explained(EQUAL).assumptions
    assert assumed.low == approx((4 / 13, 3 / 13, 3 / 13))
    assert assumed.high == approx((6 / 13, 5 / 13, 5 / 13))
    even, home, strongly = (explained({"a": (5, vote)}, Method.STANDARD) for vote in (E, H, Vote.STRONGLY_HOME))
    assert (home.assumptions.low[0], home.assumptions.high[0]) == approx((even.forecast[0], strongly.forecast[0]))


def test_even_votes_can_be_left_out():
    assert explained(EQUAL).assumptions.without_even == shares(5, 0, 4)
    assert explained({"a": (2, Vote.SLIGHTLY_HOME), "b": (2, A)}).assumptions.without_even == shares(1, 0, 2)
    assert explained({"a": (3, E)}).assumptions.without_even == Kind.TWO_LEGS.base_rate


def test_overlapping_factors_are_joined_with_the_larger_weight_and_the_mean_vote():
    joined = {pair.names: pair.forecast for pair in explained(EQUAL).assumptions.joined}
    assert list(joined) == [("Experience", "Squad"), ("Experience", "Psychology"), ("Home ground", "Fans")]
    assert joined["Home ground", "Fans"] == shares(5, 4, 3)
    why = explained({"Fans": (1, E), "Home ground": (4, H), "Form": (1, A)})
    assert why.assumptions.joined[0].forecast == shares(2, 2, 1)


def test_an_assumption_that_is_not_made_has_no_figure():
    assumed = explained({"Form": (2, H)}).assumptions
    assert (assumed.equal_weights, assumed.without_even, assumed.joined) == (None, None, ())


@pytest.mark.parametrize(("method", "kind"), list(product(Method, Kind)))
def test_the_groups_steps_lead_to_the_mean_of_its_members(method, kind):
    random, start = Random(1), kind.base_rate
    weights = {name: weight for name, (weight, _) in WEIGHTED.items()}
    for typed in [], [(0.9, 0, 0.1)]:
        ballots = [{name: random.choice(method.steps) for name in random.sample([*weights], n)} for n in (1, 4, 13)]
        theirs = [forecast([(weights[n], vote) for n, vote in each.items()], method, start, kind) for each in ballots]
        why = explain(rule_of(method, start, kind), weights, ballots, typed)
        assumed = why.assumptions
        assert why.forecast == approx(combine(theirs + typed))
        assert why.steps[-1].forecast == approx(combine(theirs + [start] * len(typed)))
        assert all(low <= p <= high for low, p, high in zip(assumed.low, why.forecast, assumed.high, strict=True))
        for other in assumed.equal_weights, assumed.without_even, *(pair.forecast for pair in assumed.joined):
            assert sum(other) == approx(1)
            assert other[1] == 0 or kind is not Kind.TO_QUALIFY
