import random
from dataclasses import replace
from itertools import groupby, permutations
from math import exp

import numpy as np
import pytest

from domain.game.question import Kind
from domain.model import grid
from domain.tournament.engine.goals import play
from domain.tournament.engine.simulator import batches, simulate
from domain.tournament.rules.formats import GOALS_FIRST, HEAD_TO_HEAD_FIRST, league_format
from domain.tournament.rules.recognise import recognise
from domain.tournament.structure import Measure


@pytest.mark.parametrize("rates", [(1.6, 0.9), (4.5, 0.2)])
def test_simulated_scores_follow_the_score_grid(rates):
    runs = 200_000
    goals = play(np.repeat(np.array(rates, np.float32)[:, None], runs, 1), np.random.default_rng(0))
    for (home, away), chance in grid.likely_scores(rates, 60):
        share = np.mean((goals[0] == home) & (goals[1] == away))
        assert share == pytest.approx(chance, abs=4 * (chance / runs) ** 0.5 + 1e-5)


def test_an_absurd_rate_still_wins():
    goals = play(np.repeat(np.array([[500.0], [0.01]], np.float32), 2000, 1), np.random.default_rng(0))
    assert goals[0].mean() == pytest.approx(15, abs=0.5)


def test_a_fixed_bracket_gives_the_round_by_round_answer(made):
    levels = np.random.default_rng(1).normal(0, 0.25, 16)
    beats = np.array(
        [[grid.chances((exp(0.25 + a - b), exp(0.25 + b - a)), Kind.TO_QUALIFY)[0] for b in levels] for a in levels]
    )
    simulated = made.chances(made.cup(16), runs=40_000, levels={f"T{n}": each for n, each in enumerate(levels)})
    teams, reach = np.arange(16), np.ones(16)
    for depth, stage in enumerate(("quarter_finals", "semi_finals", "final", "champion")):
        can_meet = (teams[:, None] >> depth) ^ (teams >> depth) == 1
        reach = reach * ((beats * can_meet) @ reach)
        assert [simulated[f"T{n}"][stage] for n in teams] == pytest.approx(reach, abs=0.009)


@pytest.mark.parametrize("shape", ["fixed", "drawn", "groups"])
def test_equal_teams_are_champions_once_in_32(made, shape):
    fixtures = made.groups("ABCDEFGH") if shape == "groups" else made.cup(32, fixed=shape == "fixed")
    teams = made.chances(fixtures, runs=16_000, sd=0.1)
    assert [row["champion"] for row in teams.values()] == pytest.approx([1 / 32] * 32, abs=0.005)


@pytest.mark.parametrize(
    ("letters", "name", "places"),
    [
        ("ABCDEFGH", "World Cup 2022", [16, 8, 4, 2, 1, 1]),
        ("ABCDEFGHIJKL", "World Cup 2026", [32, 16, 8, 4, 2, 1, 1]),
        ("ABCDEF", "Euro 2024", [16, 8, 4, 2, 1]),
        ("ABCDEFGH", "Champions League", [16, 8, 4, 2, 1]),
        ("AB", "School cup", [4, 2, 1]),
    ],
)
def test_each_stage_adds_up_to_its_places_and_nobody_plays_twice_in_a_round(made, letters, name, places):
    tournament = recognise(made.groups(letters), name)
    strengths = made.strengths(np.linspace(-0.4, 0.4, len(tournament.teams)), sd=0.1)
    rows = simulate(tournament, strengths, 300).teams.values()
    assert [sum(row[stage.key] for row in rows) for stage in tournament.stages] == pytest.approx(places)
    seats, _ = next(batches(tournament, strengths, 300, 0))
    for round_ in tournament.rounds:
        assert np.diff(np.sort(seats[list(round_.entrants)], axis=0), axis=0).all()


def test_one_seed_gives_one_answer(made):
    tournament, strengths = recognise(made.groups("AB")), made.strengths([0.0] * 8, sd=0.1)
    assert simulate(tournament, strengths, 500, seed=3) == simulate(tournament, strengths, 500, seed=3)
    assert simulate(tournament, strengths, 500, seed=3) != simulate(tournament, strengths, 500, seed=4)


def test_doubt_about_strength_makes_a_favourite_less_certain_and_widens_its_points(made):
    tournament = recognise(made.league("ABCDEF"))
    sure, unsure = (simulate(tournament, made.strengths([0.6, 0, 0, 0, 0, 0], sd), 3000) for sd in (0, 0.3))
    assert unsure.teams["A"]["champion"] < sure.teams["A"]["champion"] - 0.1
    assert unsure.points["B"].high - unsure.points["B"].low > sure.points["B"].high - sure.points["B"].low


def test_expected_points_follow_the_match_forecast(made):
    win, draw, loss = grid.outcomes((exp(0.25 + 0.2), exp(0.25 - 0.2)))
    fixtures = made.league("ABC", {("A", "B"): None}, default=(0, 0))
    points = simulate(recognise(fixtures), made.strengths([0, 0, 0], home=0.2), 20_000).points
    assert points["A"].expected == pytest.approx(3 + 3 * win + draw, abs=0.03)
    assert points["B"].expected == pytest.approx(3 + 3 * loss + draw, abs=0.03)
    assert (points["A"].low, points["A"].high, points["C"].low, points["C"].high) == (3, 6, 4, 4)


def test_whole_number_ranges_hold_80_percent_of_runs_on_average_and_no_more(made):
    tournament, strengths = recognise(made.league("ABCDEFGHIJ")), made.strengths(np.linspace(0, 0.6, 10))
    ranges = simulate(tournament, strengths, 2000).points.values()
    runs = np.hstack([points for _, points in batches(tournament, strengths, 2000, 0)])
    held = [np.mean((each.low <= row) & (row <= each.high)) for each, row in zip(ranges, runs, strict=True)]
    assert np.mean(held) == pytest.approx(0.8, abs=0.015)


def plain_ranking(teams, results, tie_breaks):
    """Sets of teams that nothing parts, best first, worked out one match at a time."""

    def total(team, measure, among):
        values = []
        for (home, away), (first, second) in results.items():
            if team in (home, away) and {home, away} <= among:
                ours, theirs = (first, second) if team == home else (second, first)
                values.append({
                    Measure.POINTS: 3 * (ours > theirs) + (ours == theirs),
                    Measure.GOAL_DIFFERENCE: ours - theirs,
                    Measure.GOALS: ours,
                    Measure.AWAY_GOALS: ours * (team == away),
                    Measure.WINS: ours > theirs,
                }[measure])  # fmt: skip
        return sum(values)

    def split(level, measures, among):
        keys = {team: [total(team, measure, among) for measure in measures] for team in level}
        return [set(same) for _, same in groupby(sorted(level, key=keys.get, reverse=True), keys.get)]

    levels = split(teams, [Measure.POINTS], set(teams))
    for each in tie_breaks:
        levels = [
            part for level in levels for part in split(level, each.measures, level if each.head_to_head else set(teams))
        ]
    return levels


@pytest.mark.parametrize("rules", [GOALS_FIRST, HEAD_TO_HEAD_FIRST, "en.1", "de.1", "es.1", "fr.1", "br.1"])
def test_tables_are_ranked_as_a_plain_reading_of_the_rules_ranks_them(made, rules):
    tie_breaks = league_format(rules, 20).tie_breaks if isinstance(rules, str) else rules
    rng = random.Random(0)
    for _ in range(25):
        results = {pair: (rng.randrange(2), rng.randrange(2)) for pair in permutations("ABCDE", 2)}
        tournament = recognise(made.league("ABCDE", results))
        tournament = replace(tournament, table=replace(tournament.table, tie_breaks=tie_breaks))
        seats, _ = next(batches(tournament, made.strengths([0] * 5), 1, 0))
        order = iter(tournament.teams[team] for team in seats[:, 0])
        expected = plain_ranking("ABCDE", results, tie_breaks)
        assert [{next(order) for _ in level} for level in expected] == expected


def test_teams_that_nothing_parts_draw_lots(made):
    teams = made.chances(made.league("ABCD", default=(1, 1)), runs=4000)
    assert [row["champion"] for row in teams.values()] == pytest.approx([0.25] * 4, abs=0.025)
