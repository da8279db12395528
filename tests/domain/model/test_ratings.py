from dataclasses import replace
from datetime import date, timedelta
from math import exp

import pytest

from domain.game.question import Kind
from domain.model.combine import combined
from domain.model.grid import outcomes
from domain.model.history.divisions import division_of
from domain.model.ratings import learn
from domain.model.stored import from_bytes, to_bytes
from domain.sources.records import Played

DAY = date(2022, 8, 1)


@pytest.fixture(scope="module")
def history(season, strengths):
    return season(strengths, 2020) + season(strengths, 2021)


@pytest.fixture(scope="module")
def ratings(history):
    return learn(history)


def renamed(strengths, suffix, shift=0):
    return {f"{name} {suffix}": strength + shift for name, strength in strengths.items()}


def test_the_stronger_team_has_the_better_ratings(ratings):
    best, worst = ratings.teams["alder"], ratings.teams["juniper"]
    assert best.attack > worst.attack
    assert best.defence < worst.defence
    assert best.elo > 1500 > worst.elo


def test_only_an_ordinary_match_has_home_advantage(ratings):
    assert ratings.forecast("elm", "fir", DAY)[0] > ratings.forecast("elm", "fir", DAY, Kind.NEUTRAL)[0]
    for kind in Kind.NEUTRAL, Kind.TWO_LEGS, Kind.TO_QUALIFY:
        swapped = ratings.forecast("fir", "elm", DAY, kind)[::-1]
        assert ratings.forecast("elm", "fir", DAY, kind) == pytest.approx(swapped)


def test_ratings_widen_as_they_age(ratings):
    days = [DAY + timedelta(365 * years) for years in (0, 1, 10)]
    wins = [ratings.forecast("alder", "juniper", day)[0] for day in days]
    spreads = [ratings.strengths(["alder"], day).strength_sd[0] for day in days]
    assert wins[0] > wins[1] > wins[2]
    assert spreads[0] < spreads[1] < spreads[2]


def test_further_results_leave_the_original_untouched(ratings):
    before = to_bytes(ratings)
    later = ratings.after([Played(DAY, "Juniper", "Alder", (5, 0), "Test League", shots=(20, 2))])
    assert later.forecast("juniper", "alder", DAY)[0] > ratings.forecast("juniper", "alder", DAY)[0]
    assert later.as_of == DAY
    assert to_bytes(ratings) == before


def test_results_already_learned_are_not_counted_twice(ratings, history):
    assert to_bytes(ratings.after(history)) == to_bytes(ratings)


def test_a_groups_own_teams_earn_ratings_apart_from_everyone_else(ratings):
    own = ratings.after(Played(DAY + timedelta(7 * week), "Alder U12", "Year 7", (9, 1)) for week in range(5))
    assert own.forecast("alder u12", "year 7", DAY, Kind.NEUTRAL)[0] > 0.7
    assert own.teams["alder"] == ratings.teams["alder"]
    assert [team.name for team in own.league("")] == ["Alder U12", "Year 7"]
    assert own.knows("alder u12", "year 7")
    assert not own.knows("alder u12", "alder")
    assert not ratings.knows("alder u12", "year 7")


def test_a_newcomer_starts_below_the_mean(ratings):
    later = ratings.after([Played(DAY, "Larch", "Elm", (1, 1), "Test League")])
    assert later.states["larch"].strength < later.leagues["Test League"].mean - 0.05


def test_a_cup_puts_two_leagues_on_one_scale(season, strengths):
    north, south = renamed(strengths, "North"), renamed(strengths, "South")
    cup = [
        Played(date(2021, 5, 1) + timedelta(index), home, away, (3, 0), "Test Cup", neutral=True)
        for index, (home, away) in enumerate(zip(list(north)[:5], south, strict=False))
    ]
    linked = learn(season(north, 2020, "North") + season(south, 2020, "South") + cup)
    assert linked.teams["alder north"].league == "North"
    assert linked.forecast("ivy north", "ivy south", DAY, Kind.NEUTRAL)[0] > 0.55


def test_promotion_moves_a_team_and_ranks_the_divisions(season, strengths):
    upper, lower = renamed(strengths, "Town"), renamed(strengths, "Rovers", -0.5)
    played = season(upper, 2020, "Upper", rich=True) + season(lower, 2020, "Lower", rich=True)
    upper["Alder Rovers"], lower["Juniper Town"] = lower.pop("Alder Rovers"), upper.pop("Juniper Town")
    ratings = learn(played + season(upper, 2021, "Upper", rich=True) + season(lower, 2021, "Lower", rich=True))
    assert ratings.teams["alder rovers"].league == "Upper"
    assert len(ratings.league("upper")) == 10
    assert ratings.forecast("elm town", "elm rovers", DAY, Kind.NEUTRAL)[0] > 0.55


def test_a_play_off_does_not_move_a_team(history):
    play_off = Played(history[-1].day + timedelta(7), "Juniper", "Oak", (1, 0), "Lower")
    assert learn([*history, play_off]).teams["juniper"].league == "Test League"


@pytest.mark.parametrize("name", ["E1", "English League Championship", "English Championship 2019/20"])
def test_each_source_names_the_same_division(name):
    assert division_of(name, False)[:3] == ("Championship", 2, False)


def test_a_file_gives_back_the_same_forecasts(ratings):
    stored = from_bytes(to_bytes(ratings))
    assert stored.forecast("elm", "ivy", DAY) == pytest.approx(ratings.forecast("elm", "ivy", DAY), abs=1e-4)


def test_installed_teams_join_the_bundled_scale_and_the_rest_keep_their_ratings(ratings, season, strengths):
    strong = {name: replace(league, strength=0.8) for name, league in ratings.leagues.items()}
    bundled = replace(ratings, leagues=strong)
    learned = learn(season(dict(list(strengths.items())[:6]), 2022, rich=True))
    both, day = combined(bundled, learned), date(2023, 6, 1)
    assert both.forecast("alder", "fir", day) == pytest.approx(learned.forecast("alder", "fir", day))
    assert both.forecast("alder", "juniper", day)[0] > 0.6
    before, after = bundled.teams["ivy"], both.teams["ivy"]
    assert (after.attack, after.defence) == pytest.approx((before.attack, before.defence), rel=0.1)


def test_odds_soon_show_that_home_advantage_has_gone(season, strengths):
    usual = [match for year in range(2016, 2020) for match in season(strengths, year, rich=True)]
    gaps = [(match, strengths[match.home] - strengths[match.away]) for match in season(strengths, 2020)]
    closed = [replace(match, odds=outcomes((1.25 * exp(gap), 1.25 * exp(-gap)))) for match, gap in gaps]
    assert learn(usual).leagues["Test League"].home > 0.11
    assert learn(usual + closed).leagues["Test League"].home < 0.04


def test_a_simulation_doubts_even_a_strength_that_odds_have_pinned_down(season, strengths):
    priced = learn(season(strengths, 2020, rich=True))
    assert priced.strengths(["alder"], priced.as_of).strength_sd[0] > 0.1
