from itertools import product
from random import Random

import pytest
from pytest import approx

from domain.game.forecast import Method, Vote, combine, forecast, percentages, tally
from domain.game.question import Kind, Outcome
from domain.game.scoring import brier, points

H, E, A = Vote.HOME, Vote.EVEN, Vote.AWAY
BASE = Kind.MATCH.base_rate
# Real Madrid v Chelsea, April 2023, on the thirteen suggested factors in their order.
VOTES = [H, E, E, H, A, A, A, H, A, H, H, E, E]


def from_base(ballot, method=Method.FIRST_STANDARD):
    return forecast(ballot, method, BASE, Kind.MATCH)


@pytest.mark.parametrize(
    ("weights", "votes", "parts"),
    [
        ([1] * 13, VOTES, (5, 4, 4)),
        ([2, 2, 1, 2, 1, 3, 1, 1, 1, 2, 3, 1, 2], VOTES, (5, 3, 3)),
        ([1, 1, 1, 1, 2, 3, 1, 1, 1, 1, 1, 1, 1], VOTES, (5, 4, 7)),
        ([1] * 14, [*VOTES, A], (5, 4, 5)),
        ([3, 2, 2, 2, 1], [H, H, A, A, E], (5, 1, 4)),
    ],
)
def test_the_count_is_each_sides_share_of_the_weight(weights, votes, parts):
    ballot = list(zip(weights, votes, strict=True))
    assert from_base(ballot, Method.COUNT) == approx([part / sum(parts) for part in parts])


@pytest.mark.parametrize("method", [Method.CLASSROOM, Method.FIRST_STANDARD])
def test_a_ballot_of_weight_ten_is_half_and_half(method):
    chances = from_base([(3, H), (2, H), (2, A), (2, A), (1, E)], method)
    assert chances == approx((0.485, 0.165, 0.35))
    assert brier(chances, Outcome.DRAW) == approx(1.05495)


@pytest.mark.parametrize(
    ("ballot", "expected"),
    [
        ([], BASE),
        ([(3, H)], (0.592308, 0.176923, 0.230769)),
        ([(3, E)], (0.361538, 0.407692, 0.230769)),
        ([(3, A)], (0.361538, 0.176923, 0.461538)),
        ([(2, H)], (0.558333, 0.191667, 0.25)),
        ([(3, H), (2, H)], (0.646667, 0.153333, 0.2)),
        ([(2, Vote.SLIGHTLY_HOME)], (0.475, 0.275, 0.25)),
    ],
)
def test_a_light_ballot_leans_a_little(ballot, expected):
    assert from_base(ballot) == approx(expected, abs=1e-6)


def test_three_members_from_votes_to_points():
    forecasts = [from_base(ballot) for ballot in ([(3, H), (2, H), (1, A)], [(3, H), (2, A)], [(3, A)])]
    assert forecasts[0] == approx((0.60625, 0.14375, 0.25))
    assert forecasts[1] == approx((0.513333, 0.153333, 0.333333), abs=1e-6)
    assert combine(forecasts) == approx((0.493707, 0.158002, 0.348291), abs=1e-6)
    scores = [brier(p, Outcome.HOME) for p in (*forecasts, combine(forecasts), BASE)]
    assert scores == approx([0.238203, 0.371467, 0.651953, 0.402603, 0.4238], abs=1e-6)
    assert [points(p, BASE, Outcome.HOME) for p in forecasts] == approx([18.5597, 5.2333, -22.8153], abs=1e-4)


@pytest.mark.parametrize(
    ("votes", "side"),
    [([H, H, A], H), ([H, A], E), ([A], A), ([H, E], E), ([Vote.SLIGHTLY_AWAY, A, H], A), ([], None)],
)
def test_a_factor_goes_to_the_side_with_most_votes(votes, side):
    assert tally(votes) is side


def test_an_even_vote_is_split_when_there_is_no_draw():
    kind = Kind.TO_QUALIFY
    assert forecast([(1, H), (1, E)], Method.COUNT, kind.base_rate, kind) == (0.75, 0, 0.25)


def test_percentages_round_by_largest_remainder():
    assert percentages(combine([(0.6, 0.2, 0.2), (0.2, 0.6, 0.2), (0.2, 0.2, 0.6)])) == (34, 33, 33)
    assert percentages((5 / 13, 4 / 13, 4 / 13), step=5) == (40, 30, 30)


@pytest.mark.parametrize(("method", "kind"), list(product(Method, Kind)))
def test_any_ballot_gives_probabilities_that_favour_neither_side(method, kind):
    random = Random(1)
    for _ in range(50):
        ballot = [(random.randint(1, 5), random.choice(method.steps)) for _ in range(random.randint(0, 21))]
        start = (0.7, 0, 0.3) if kind is Kind.TO_QUALIFY else (0.5, 0.3, 0.2)
        chances = forecast(ballot, method, start, kind)
        mirrored = forecast([(w, Vote(-vote)) for w, vote in ballot], method, start[::-1], kind)
        assert sum(chances) == approx(1)
        assert min(chances) >= 0
        assert mirrored == approx(chances[::-1])
        for step in 1, 5:
            shown = percentages(chances, step)
            assert sum(shown) == 100
            assert all(abs(whole - 100 * p) < step for whole, p in zip(shown, chances, strict=True))


@pytest.mark.parametrize(
    ("ballot", "shown"),
    [
        ([(5, Vote.STRONGLY_HOME)], (71, 19, 10)),
        ([(5, H)], (55, 25, 20)),
        ([(5, E)], (41, 27, 32)),
        ([(5, A)], (31, 27, 42)),
        ([(5, Vote.STRONGLY_AWAY)], (14, 23, 63)),
        ([(5, H), (2, H), (1, A)], (54, 25, 21)),
    ],
)
def test_the_five_steps_of_the_standard_method(ballot, shown):
    assert percentages(from_base(ballot, Method.STANDARD)) == shown


def standard_cases(kind):
    """Any ballot, from the base rate and from starts as lopsided as 99.9%, with a weight for one more vote."""
    random = Random(2)
    yield [], kind.base_rate, 1
    for case in range(300):
        parts = [10 ** random.uniform(-3, 0) * (outcome in kind.outcomes) for outcome in Outcome]
        start = tuple(part / sum(parts) for part in parts) if case % 3 else kind.base_rate
        size = random.choice((0, 1, 2, 20))
        ballot = [(random.randint(1, 5), random.choice(Method.STANDARD.steps)) for _ in range(size)]
        yield ballot, start, random.randint(1, 5)


@pytest.mark.parametrize("kind", Kind)
def test_a_further_vote_for_a_side_raises_its_chance_and_a_stronger_one_more(kind):
    for ballot, start, weight in standard_cases(kind):
        before = forecast(ballot, Method.STANDARD, start, kind)
        after = [forecast([*ballot, (weight, vote)], Method.STANDARD, start, kind) for vote in Method.STANDARD.steps]
        homes, _, aways = zip(*after, strict=True)
        assert homes[1] > before[0] > homes[3] and aways[1] < before[2] < aways[3]
        assert list(homes) == sorted(set(homes), reverse=True) and list(aways) == sorted(set(aways))


@pytest.mark.parametrize("kind", Kind)
def test_even_brings_the_sides_closer_and_never_turns_them_round(kind):
    for ballot, start, weight in standard_cases(kind):
        before, after = (forecast(each, Method.STANDARD, start, kind) for each in (ballot, [*ballot, (weight, E)]))
        assert sorted((before[0] / before[2], after[0] / after[2], 1))[1] == approx(after[0] / after[2])
