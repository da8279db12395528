import pytest

from domain.game.factors import TypedFactor
from domain.text import Refusal
from domain.typed.factors import parse_factors


@pytest.mark.parametrize(
    ("typed", "name", "weight", "evidence"),
    [
        ("Injuries 2 - Alaba is out", "Injuries", 2, "Alaba is out"),
        ("Injuries 2 Alaba is out", "Injuries", 2, "Alaba is out"),
        ("Injuries 2, Alaba is out, and Kroos", "Injuries", 2, "Alaba is out, and Kroos"),
        ("Form 2 - Real 3, Chelsea 1", "Form", 2, "Real 3, Chelsea 1"),
        ("Wind, rain 2", "Wind, rain", 2, None),
        ("Unbeaten in 5 games", "Unbeaten in 5 games", None, None),
        ("4-4-2 shape 3", "4-4-2 shape", 3, None),
        ("近5場 2", "近5場", 2, None),
        ("傷兵3 主力缺陣", "傷兵", 3, "主力缺陣"),
        ("Injuries x2: Alaba - out", "Injuries", 2, "Alaba - out"),
        ("Injuries - 2 - Alaba is out", "Injuries", 2, "Alaba is out"),
        ("Injuries: 2 players out", "Injuries", None, "2 players out"),
        ("• Injuries (2)", "Injuries", 2, None),
        ("1. Injuries ×2", "Injuries", 2, None),
        ("- Head-to-head", "Head-to-head", None, None),
        ("Last 5 games", "Last 5 games", None, None),
        ("Last 5", "Last 5", None, None),
        ("Top 4 race 3", "Top 4 race", 3, None),
        ("Ajax 2", "Ajax", 2, None),
        ("Kick-off at 12:30", "Kick-off at 12:30", None, None),
        ("پێکان ٢", "پێکان", 2, None),
        ("傷兵2：主力缺陣", "傷兵", 2, "主力缺陣"),
    ],
)
def test_a_line_gives_name_weight_and_evidence(typed, name, weight, evidence):
    assert parse_factors(typed) == [TypedFactor(name, weight, evidence)]


@pytest.mark.parametrize(
    "typed", ["Form 2, Injuries 3, Coach 1", "Form 2; Injuries x3; Coach", "Form 2，Injuries 3，Coach 1"]
)
def test_factors_may_share_a_line(typed):
    assert [(each.name, each.weight or 1) for each in parse_factors(typed)] == [
        ("Form", 2),
        ("Injuries", 3),
        ("Coach", 1),
    ]


def test_each_line_is_a_factor_and_a_repeated_name_is_one():
    assert parse_factors("Form 2\n\nCoach\r\nform - five wins") == [
        TypedFactor("Form", 2, "five wins"),
        TypedFactor("Coach", None, None),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((f"Form {weight}", "1 to 5") for weight in ("0", "6", "-1", "2.5")),
        ("Form 2 Injuries 3", "Is 2 a weight"),
        ("Pitch 2 and Crowd 3", "Is 2 a weight"),
        *((typed, "Is 3 a weight") for typed in ("Their 3 strikers", "3 Motivation", "傷兵3 天氣2", "傷兵3天氣2")),
        ("Bench 4/5", "Is 4 a weight"),
        ("f" * 41, "40 characters"),
        ("Form - " + "e" * 161, "160 characters"),
        ("\n".join(f"f{n}" for n in range(22)), "20 factors"),
        (" ", "Name the factor"),
        ("3", "Name the factor"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_factors(typed)


@pytest.mark.parametrize("typed", ["Injuries peso 3", "Injuries: weight 3", "Injuries - Saka is out (3)"])
def test_a_weight_never_stays_in_the_words(typed):
    [factor] = parse_factors(typed)
    assert (factor.name, factor.weight) == ("Injuries", 3)


@pytest.mark.parametrize("typed", ["Saka out till May 3", "Pressure 3, Crowd"])
def test_what_may_be_a_date_or_another_factor_is_refused(typed):
    with pytest.raises(Refusal, match=r"^Is "):
        parse_factors(typed)
