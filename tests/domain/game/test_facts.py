"""Facts from made-up lists, as the card words them."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import permutations

import pytest

from domain.facts.findings import facts
from domain.facts.seasons import Origin, Row, Season, Sort, Source, season_of
from domain.game.question import Kind, Score
from domain.sources.records import Fixture, Status
from handlers.game.views.facts import fact
from handlers.views.translator import Translator

TODAY = date(2027, 3, 10)
OWN, IMPORT, FEED, BUNDLED = map(Origin, Source)


def played(days_ago, home, away, *goals):
    return Row(TODAY - timedelta(days_ago), home, away, goals or None, in_table=True)


def listing(*rows, origin=FEED, sort=Sort.PART):
    return Season("League", origin, sort, sorted(rows, key=lambda row: row.day))


def line(factor, *seasons, kind=Kind.MATCH):
    tr = Translator("en", None, datetime(2027, 3, 10, tzinfo=UTC))
    found = fact(tr, factor, ("Ash", "Birch"), facts(seasons, "a", "b", kind, TODAY, TODAY + timedelta(3)))
    return found and found.line


ROUNDS = [
    played(21, "a", "c", 2, 0), played(21, "b", "d", 0, 1),
    played(14, "d", "a", 1, 1), played(14, "c", "b", 0, 3),
    played(7, "b", "a", 0, 1), played(7, "c", "d", 0, 0),
    played(-3, "a", "b"), played(-3, "d", "c"),
]  # fmt: skip


def test_each_factor_has_its_line():
    league = listing(*ROUNDS, sort=Sort.LEAGUE)
    assert [line(factor, league) for factor in ("this season", "form", "head to head", "home ground", "coach")] == [
        "1st, 7 points v 3rd, 3",
        "WDW v LWL",
        "Ash won 1–0 (3 Mar)",
        "won 1 of 1 at home v won 1 of 1 away",
        None,
    ]
    assert [line("home ground", league, kind=kind) for kind in Kind if kind is not Kind.MATCH] == [None] * 3


def test_a_match_in_several_lists_counts_once_and_the_groups_word_wins():
    own = listing(played(6, "a", "b", 0, 2), origin=OWN)  # a day later, the other way round, and corrected
    seasons = own, listing(*ROUNDS, sort=Sort.LEAGUE), listing(*ROUNDS, origin=BUNDLED, sort=Sort.LEAGUE)
    assert line("form", *seasons) == "WDL v LWW"
    assert line("this season", *seasons) == "3rd, 4 points v 1st, 6"


def test_a_missing_result_ends_the_form_or_dates_it_until_another_list_has_it():
    rows = [*ROUNDS[:2], played(14, "d", "a"), ROUNDS[3], played(7, "b", "a"), *ROUNDS[5:]]
    league = listing(*rows, sort=Sort.LEAGUE)
    assert line("form", league) == "W (to 17 Feb) v LW (to 24 Feb)"
    assert line("this season", league) == "1st, 3 points v 3rd, 0 (to 17 Feb)"
    assert line("form", league, listing(ROUNDS[4], origin=OWN)) == "W v LWL"
    assert line("this season", league, listing(ROUNDS[2], ROUNDS[4], origin=OWN)) == "1st, 7 points v 3rd, 3"


def test_form_does_not_bridge_months_of_which_nothing_is_known():
    old = listing(played(300, "a", "c", 1, 0), played(293, "a", "b", 1, 0), played(286, "b", "a", 0, 1), origin=BUNDLED)
    assert line("form", old) == "WWW v LL (to May 2026)"
    assert line("head to head", old) == "Ash won 2 of the last 2 (to May 2026)"
    own = listing(played(2, "a", "d", 0, 1), origin=OWN)
    assert line("form", old, own) == "L (to 8 Mar) v LL (to May 2026)"
    assert line("head to head", old, own) == "Ash won 2 of the last 2 (to May 2026)"
    met_again = listing(played(2, "a", "b", 0, 1), origin=OWN)
    assert line("head to head", old, met_again) == "Ash won 2 of the last 3 known"


def test_a_cup_gives_form_only_to_a_club_whose_league_is_not_known():
    cup = listing(played(3, "a", "e", 0, 1), played(3, "f", "b", 0, 1), sort=Sort.CUP)
    assert line("form", listing(ROUNDS[0], ROUNDS[2], sort=Sort.LEAGUE), cup) == "WD v W in cups"


def test_teams_that_nothing_parts_share_a_rank():
    rows = played(7, "a", "c", 1, 0), played(7, "b", "d", 1, 0), *ROUNDS[-2:]
    assert line("this season", listing(*rows, sort=Sort.LEAGUE)) == "1st, 3 points v 1st, 3"


def test_a_table_with_an_old_hole_gives_points_and_no_rank():
    rows = [played(35, "c", "d"), played(35, "a", "b", 1, 0), *ROUNDS]
    assert line("this season", listing(*rows, sort=Sort.LEAGUE)) == "10 points from 4 v 3 points from 4 (to 3 Mar)"


@pytest.mark.parametrize(
    ("pairs", "first_round", "sort"),
    [
        ("ab cd ac bd ad bc", "Matchday 1", Sort.LEAGUE),
        ("ab cd ac bd ad bc", "", Sort.LEAGUE),
        ("ab cd ac bd ad bc", "Matchday 20", Sort.PART),
        ("ab cd ac bd ad bc", "Quarter-finals", Sort.PART),
        ("ab ac ad ba ca da", "", Sort.PART),  # one team's matches
        ("ab bc ca de ef fd", "", Sort.PART),  # two divisions
    ],
)
def test_only_a_whole_league_has_a_table(pairs, first_round, sort):
    fixtures = [Fixture(f"{home}x", f"{away}x", TODAY, round=first_round) for home, away in pairs.split()]
    assert season_of("", IMPORT, fixtures).sort is sort


def test_extra_time_counts_and_a_shoot_out_is_a_draw():
    scores = Score((1, 1), (2, 1)), Score((0, 0), (0, 0), (4, 2))
    fixtures = [
        Fixture("a", "b", TODAY - timedelta(9 - 7 * n), status=Status.FINISHED, score=score)
        for n, score in enumerate(scores)
    ]
    assert line("form", season_of("", IMPORT, fixtures)) == "WD v LD"


@pytest.mark.parametrize("seed", range(20))
def test_no_later_result_and_no_second_copy_changes_a_fact(seed):
    chance = random.Random(seed)
    pairs = chance.sample(list(permutations("abcde", 2)), 20)
    rows = [played(6 * (12 - n) - 3, *pair, chance.randrange(4), chance.randrange(4)) for n, pair in enumerate(pairs)]
    then = listing(*(row._replace(goals=None) if row.day > TODAY else row for row in rows), sort=Sort.LEAGUE)
    whole, copy = listing(*rows, sort=Sort.LEAGUE), listing(*chance.sample(rows, 9), origin=BUNDLED)
    for factor in "this season", "form", "head to head", "home ground":
        assert line(factor, whole, copy) == line(factor, then)
