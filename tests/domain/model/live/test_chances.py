import random
from itertools import pairwise

import pytest

from domain.game.question import Kind
from domain.model.grid import chances
from domain.model.live.chances import live_chances, rates_for
from domain.model.live.curve import curve
from domain.model.live.moment import MatchClock, Moment, ShootOut
from domain.model.live.pace import share_left
from domain.model.live.shoot_out import home_wins

RATES = (1.6, 1.1)


def now(goals, clock, kind=Kind.MATCH, **more):
    return live_chances(RATES, kind, Moment(goals, clock, **more))


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("rates", [RATES, (0.3, 3.5)])
def test_at_kick_off_the_chances_are_the_pre_match_ones(kind, rates):
    assert live_chances(rates, kind, Moment()) == pytest.approx(chances(rates, kind), abs=1e-4)


@pytest.mark.parametrize("kind", Kind)
def test_rates_give_back_the_chances_they_came_from(kind):
    for forecast in kind.base_rate, chances((2.1, 0.7), kind):
        assert chances(rates_for(forecast, kind), kind) == pytest.approx(forecast, abs=1e-4)


@pytest.mark.parametrize("forecast", [(1, 0, 0), (0, 1, 0), (0.5, 0, 0.5)])
def test_chances_that_no_match_has_get_usable_rates(forecast):
    assert all(0 < rate < 8 for rate in rates_for(forecast, Kind.MATCH))


def test_time_only_runs_out_and_the_second_half_has_more_goals():
    first = [*map(MatchClock, range(46)), MatchClock(45, 1), MatchClock(45, 9), MatchClock(45, whistle=True)]
    second = [*map(MatchClock, range(46, 91)), MatchClock(90, 1), MatchClock(90, 15), MatchClock(90, whistle=True)]
    shares = [share_left(clock) for clock in first + second]
    assert (shares[0], shares[-1]) == (1, 0)
    assert all(earlier > later for earlier, later in pairwise(shares))
    assert 0.55 < share_left(MatchClock(45, whistle=True)) < 0.6


def test_nothing_is_certain_before_the_whistle():
    assert 0.9 < now((1, 0), MatchClock(90, 2, announced=9))[0] < now((1, 0), MatchClock(90, 8))[0] < 1
    assert now((1, 0), MatchClock(90, whistle=True)) == (1, 0, 0)


def test_extra_time_means_that_the_ninety_minutes_were_drawn():
    assert now((2, 1), MatchClock(110)) == (0, 1, 0)
    assert now((2, 1), MatchClock(110), Kind.TO_QUALIFY)[0] > 0.9
    assert now((1, 1), MatchClock(120, whistle=True), Kind.TO_QUALIFY) == (0.5, 0, 0.5)


def test_a_lead_is_worth_less_with_a_leg_to_come():
    assert now((1, 0), MatchClock(80), Kind.TWO_LEGS, leg=1)[0] < now((1, 0), MatchClock(80), Kind.TWO_LEGS, leg=2)[0]


def test_a_red_card_at_kick_off_multiplies_the_rates():
    assert now((0, 0), MatchClock(), reds=(1, 0)) == pytest.approx(
        chances((1.6 * 0.62, 1.1 * 1.62), Kind.MATCH), abs=1e-4
    )
    assert now((0, 0), MatchClock(30), reds=(1, 1)) == now((0, 0), MatchClock(30))


def test_chances_add_up_mirror_and_rise_with_a_goal():
    generator = random.Random(2)
    for _ in range(300):
        rates = generator.uniform(0.2, 4), generator.uniform(0.2, 4)
        goals, reds = [(generator.randint(0, most), generator.randint(0, most)) for most in (5, 2)]
        clock, kind = MatchClock(generator.randint(0, 120)), generator.choice(list(Kind))
        found = live_chances(rates, kind, Moment(goals, clock, reds))
        assert min(found) >= 0 and sum(found) == pytest.approx(1)
        mirrored = live_chances(rates[::-1], kind, Moment(goals[::-1], clock, reds[::-1]))
        assert found == pytest.approx(mirrored[::-1])
        assert live_chances(rates, kind, Moment((goals[0] + 1, goals[1]), clock, reds))[0] >= found[0] - 1e-3


@pytest.mark.parametrize(
    ("scored", "taken", "chance"),
    [
        ((0, 0), (0, 0), 0.5),
        ((1, 0), (1, 0), 0.569668),
        ((0, 0), (1, 0), 0.290997),
        ((1, 0), (1, 1), 0.778671),
        ((3, 0), (3, 3), 1),
        ((6, 5), (6, 5), 0.625),
        ((5, 5), (6, 5), 0.125),
        ((6, 7), (7, 7), 0),
    ],
)
def test_shoot_out_values(scored, taken, chance):
    assert home_wins(ShootOut(scored, taken)) == pytest.approx(chance, abs=1e-6)


def test_the_curve_is_estimated_only_where_a_goal_fell_at_an_unknown_minute():
    points = curve(RATES, Kind.MATCH, [Moment((0, 0), MatchClock(20)), Moment((1, 0), MatchClock(60))])
    assert [point.minute for point in points] == list(range(61))
    assert [point.minute for point in points if point.estimated] == list(range(21, 60))
    assert points[10].chances == now((0, 0), MatchClock(10))
    assert points[40].chances[0] == pytest.approx((now((0, 0), MatchClock(40))[0] + now((1, 0), MatchClock(40))[0]) / 2)
    assert points[-1].chances == now((1, 0), MatchClock(60))


def test_a_later_report_corrects_a_wrong_minute_or_a_goal_ruled_out():
    right = Moment((0, 0), MatchClock(35))
    for wrong in Moment((0, 0), MatchClock(53)), Moment((1, 0), MatchClock(33)):
        assert curve(RATES, Kind.MATCH, [wrong, right]) == curve(RATES, Kind.MATCH, [right])


def test_the_curve_runs_through_added_time_extra_time_and_a_shoot_out():
    kicks = Moment(None, MatchClock(120, whistle=True), shoot_out=ShootOut((1, 0), (1, 1)))
    reports = [Moment((1, 0), MatchClock(45, 2)), Moment((1, 0), MatchClock(45, whistle=True)), kicks]
    points = curve(RATES, Kind.TO_QUALIFY, reports)
    assert all(a.minute < b.minute for a, b in pairwise(points))
    assert [point.report for point in points if point.report] == reports
    assert next(p for p in points if p.minute == 100).chances == now((1, 1), MatchClock(100), Kind.TO_QUALIFY)


def test_the_curve_ends_at_the_last_report_even_at_kick_off():
    report = Moment((1, 0), MatchClock(0))
    assert curve(RATES, Kind.MATCH, [report])[-1].chances == now((1, 0), MatchClock(0))
    assert len(curve(RATES, Kind.MATCH, [])) == 1
