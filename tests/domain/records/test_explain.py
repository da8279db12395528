from itertools import product
from random import Random

import pytest
from pytest import approx

from domain.game.factors import SUGGESTIONS
from domain.game.forecast import Method, Vote, forecast
from domain.game.question import Kind
from domain.records.explain import FactorVote, explain

H, E, A = Vote.HOME, Vote.EVEN, Vote.AWAY
# Real Madrid v Chelsea, April 2023.
WEIGHTED = [
    FactorVote(str(suggestion.name), suggestion.weight, vote)
    for suggestion, vote in zip(SUGGESTIONS, [H, E, E, H, A, A, A, H, A, H, H, E, E], strict=True)
]
EQUAL = [factor._replace(weight=1) for factor in WEIGHTED]


def explained(votes, method=Method.COUNT, kind=Kind.TWO_LEGS):
    return explain(votes, method, kind.base_rate, kind)


def shares(*parts):
    return approx([part / sum(parts) for part in parts])


def test_weights_are_worth_the_gap_to_the_equal_count():
    why = explained(WEIGHTED)
    assert (why.totals, why.weight, why.trust) == ((10, 6, 6), 22, 1)
    assert why.forecast == shares(5, 3, 3)
    assert why.equal_weights == shares(5, 4, 4)
    assert why.changes[0].factor.name == "Home ground"


def test_equal_weights_keep_the_trust():
    why = explained([FactorVote("a", 3, H), FactorVote("b", 1, A)], Method.STANDARD)
    assert why.equal_weights == approx(
        explained([FactorVote("a", 2, H), FactorVote("b", 2, A)], Method.STANDARD).forecast
    )


def test_the_range_covers_every_one_step_change():
    why = explained(EQUAL)
    assert why.low == approx((4 / 13, 3 / 13, 3 / 13))
    assert why.high == approx((6 / 13, 5 / 13, 5 / 13))
    changed = {(change.factor.name, change.to): change.forecast for change in why.changes}
    assert len(changed) == 17
    assert changed["Availability", H] == shares(6, 3, 4)
    assert changed["Fans", E] == shares(5, 5, 3)


def test_even_votes_can_be_left_out():
    assert explained(EQUAL).without_even == shares(5, 0, 4)
    assert explained([FactorVote("a", 3, E)]).without_even == Kind.TWO_LEGS.base_rate


def test_overlapping_factors_are_joined_with_the_larger_weight_and_the_mean_vote():
    joined = {pair.names: pair.forecast for pair in explained(EQUAL).joined}
    assert list(joined) == [("Experience", "Squad"), ("Experience", "Psychology"), ("Home ground", "Fans")]
    assert joined["Home ground", "Fans"] == shares(5, 4, 3)
    why = explained([FactorVote("Fans", 1, E), FactorVote("Home ground", 4, H), FactorVote("Form", 1, A)])
    assert why.joined[0].forecast == shares(2, 2, 1)


def test_an_assumption_that_is_not_made_has_no_figure():
    why = explained([FactorVote("Form", 2, H)])
    assert (why.equal_weights, why.without_even, why.joined) == (None, None, ())
    assert explained([]) is None


@pytest.mark.parametrize(("method", "kind"), list(product(list(Method)[1:], Kind)))
def test_the_arithmetic_can_be_redone_by_hand(method, kind):
    random = Random(1)
    for size in 1, 2, 5, 13:
        votes = [FactorVote(f.name, random.randint(1, 5), random.choice(method.steps)) for f in EQUAL[:size]]
        why = explained(votes, method, kind)
        assert why.forecast == forecast([vote[1:] for vote in votes], method, kind.base_rate, kind)
        for outcome, chance in enumerate(why.forecast):
            assert chance == approx(why.trust * why.shares[outcome] + (1 - why.trust) * why.start[outcome])
            assert why.low[outcome] <= chance <= why.high[outcome]
        for other in filter(None, (why.equal_weights, why.without_even, *(j.forecast for j in why.joined))):
            assert sum(other) == approx(1)
            assert other[1] == 0 or kind is not Kind.TO_QUALIFY
