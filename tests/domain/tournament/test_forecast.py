from dataclasses import replace
from math import log

import pytest

from domain.model.ratings import learn
from domain.sources.records import Played, Squad, Status
from domain.text import Refusal
from domain.tournament.engine.simulator import Chances
from domain.tournament.forecast import log_loss, movers, set_up
from domain.tournament.progress import rounds_so_far
from domain.tournament.strengths import squad_rating, with_squads


def ladder(made, teams, competition="Test League"):
    """Ratings from a season in which each team beat all those after it."""
    return learn(
        Played(made.day(-400 + n), f.home, f.away, (2, 0) if f.home < f.away else (0, 2), competition)
        for n, f in enumerate(made.league(teams))
    )


def test_an_unknown_league_learns_from_its_own_results(made):
    fixtures = made.league("ABCD", {("A", "B"): (5, 0), ("A", "C"): (5, 0)})
    setup = set_up(fixtures, "Sunday league", learn([]))
    assert "these results alone" in str(setup.notes)
    assert setup.strengths.attack[0] > setup.strengths.attack[1]
    assert next(iter(setup.chances(500).teams)) == "A"


def test_results_from_the_day_or_later_do_not_reach_the_ratings(made):
    ratings, full = ladder(made, "ABCD"), made.league("ABCD", default=(0, 4))
    then = [f if f.day < made.day(5) else replace(f, score=None, status=Status.SCHEDULED) for f in full]
    assert set_up(full, "", ratings, made.day(5)) == set_up(then, "", ratings, made.day(5))
    assert set_up(full, "", ratings, made.day(5)).strengths != set_up(full, "", ratings, made.day(6)).strengths


def test_ratings_that_know_the_day_are_refused(made):
    ratings = ladder(made, "ABCD")
    with pytest.raises(Refusal, match="cannot forecast from"):
        set_up(made.league("ABCD"), "", ratings, ratings.as_of)


def test_a_local_side_does_not_borrow_its_namesakes_rating(made):
    setup = set_up(made.league("AXYZ"), "", ladder(made, "ABCD"))
    assert len(set(setup.strengths.attack)) == 1


def test_an_unrated_team_among_rated_ones_is_an_outsider(made):
    setup = set_up(made.league("ABCDX"), "", ladder(made, "ABCD"))
    attack = setup.strengths.attack
    assert "rating: X." in str(setup.notes)
    assert attack[3] < attack[4] < attack[2]


def test_being_named_first_in_a_local_cup_is_no_advantage(made):
    assert set_up(made.cup(4), "Office cup", learn([])).strengths.home_advantage == 0


def squad(team, clubs):
    return Squad(team, tuple(clubs))


def test_a_squad_is_rated_by_its_rated_clubs_if_they_are_half(made):
    ratings, day = ladder(made, "ABCD"), made.day(0)
    best, worst = (squad_rating(squad("N", club), ratings, day) for club in "AD")
    assert squad_rating(squad("N", "ADXX"), ratings, day) == pytest.approx((best + worst) / 2)
    assert squad_rating(squad("N", "AXX"), ratings, day) is None


def test_a_squad_counts_for_a_quarter_on_the_scale_of_the_match_ratings(made):
    teams, ratings = [f"N{n}" for n in range(9)], ladder(made, "ABCD")
    strengths = made.strengths([0.4] * 4 + [0.0] * 4 + [0.3])
    squads = [squad(team, club) for team, club in zip(teams, "DDDDAAAAX", strict=True)]
    blended = with_squads(strengths, teams, squads, ratings, made.day(0))
    assert blended.attack == blended.defence == pytest.approx([0.3] * 4 + [0.1] * 4 + [0.3])
    assert with_squads(strengths, teams, squads[2:], ratings, made.day(0)) == strengths


def test_squads_are_not_known_weeks_before_the_first_match(made):
    teams = "ABCDEFGH"
    fixtures, ratings = made.league(teams), ladder(made, teams)
    squads = [squad(team, club) for team, club in zip(teams, reversed(teams), strict=True)]
    for days, known in ((-30, False), (0, True)):
        plain, blended = (set_up(fixtures, "", ratings, made.day(days), each) for each in ((), squads))
        assert (plain != blended) is known


def test_the_rounds_so_far_are_those_with_a_result(made):
    fixtures = made.groups("AB", played=True)
    fixtures += [
        made.match("A1x", "B2x", (1, 0), 9, "Semi-finals"),
        made.match("W1", "W2", None, 12, "Final"),
    ]
    assert [(str(start.label), start.day) for start in rounds_so_far(fixtures, "")] == [
        ("Matchday 1", made.day(0)),
        ("Matchday 2", made.day(1)),
        ("Matchday 3", made.day(2)),
        ("Semi-finals", made.day(9)),
    ]
    assert rounds_so_far(made.groups("AB"), "") == []


def title_chances(*chances):
    return Chances({team: {"champion": chance} for team, chance in zip("ABC", chances, strict=True)}, {})


def test_log_loss_scores_the_chance_given_to_what_happened():
    outcome = title_chances(1, 0, 0)
    assert log_loss(title_chances(0.5, 0.3, 0.2), outcome) == pytest.approx(-log(0.5 * 0.7 * 0.8) / 3)
    assert log_loss(outcome, outcome) == 0
    assert log_loss(title_chances(0, 1, 0), outcome) == pytest.approx(2 * log(40_000) / 3)


def test_the_largest_move_comes_first_whichever_way_it_goes():
    moved = movers(title_chances(0.2, 0.5, 0.3), title_chances(0.3, 0.1, 0.6), "champion")
    assert moved == [("B", pytest.approx(-0.4)), ("C", pytest.approx(0.3)), ("A", pytest.approx(0.1))]
