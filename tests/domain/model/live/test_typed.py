import random

import pytest

from domain.game.question import Kind
from domain.model.live.chances import live_chances
from domain.model.live.moment import MatchClock, Moment, ShootOut
from domain.model.live.typed import match_words, parse_live
from domain.text import Refusal

PIECES = "1-0 1-1 2 0 63' 90+ 120 HT et pens ✓x 10 red reds away Real men down to agg leg , - #1 🟥 and"


def parse(text, kind=Kind.MATCH, previous=None, teams=("Real Madrid", "Chelsea")):
    return parse_live(text, *teams, kind, previous)


@pytest.mark.parametrize(
    "text",
    [
        *("1-0 63'", "1-0 63", "1:0 63", "1–0, 63’", "1 - 0 63", "1 0 63", "63' 1-0", "63 1-0", "1-0 (63')"),
        *("1-0 63 min", "1-0 63rd minute", "1-0 in the 63rd", "1-0 min 63", "1-0 @63", "١-٠ ٦٣"),
        *("#12 1-0 63", "1-0 63 #12", "Real 1-0 Chelsea 63", "Chelsea 0-1 Real Madrid 63'", "1:0 第63分鐘"),
        *(
            "Real v Chelsea 1-0 63",
            "1-0 to Real, 63 mins",
            "1-0 2nd half 63",
            "1-0 after 63 minutes",
            "Real 1 Chelsea 0 63'",
        ),
    ],
)
def test_a_score_and_minute_read_the_same_however_typed(text):
    assert parse(text) == Moment((1, 0), MatchClock(63))


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("1-1 45+2", MatchClock(45, 2)),
        ("1-1 90' + 3'", MatchClock(90, 3)),
        ("1-1 90+2 of 6", MatchClock(90, 2, announced=6)),
        ("1-1 93", MatchClock(90, 3)),
        ("1-1 HT", MatchClock(45, whistle=True)),
        ("half-time 1-1", MatchClock(45, whistle=True)),
        ("1-1 FT", MatchClock(90, whistle=True)),
        ("1-1 105'", MatchClock(105)),
        ("1-1 93 ET", MatchClock(93)),
        ("1-1 ET HT", MatchClock(105, whistle=True)),
        ("1-1 122'", MatchClock(120, 2)),
        ("1-1 5", MatchClock(5)),
    ],
)
def test_added_time_breaks_and_extra_time(text, clock):
    assert parse(text) == Moment((1, 1), clock)


@pytest.mark.parametrize(
    ("text", "reds"),
    [
        ("1-1 70' red Chelsea", (0, 1)),
        ("1-1 70 red away", (0, 1)),
        ("1-1 red card for Real 70", (1, 0)),
        ("1-1 70 Chelsea red", (0, 1)),
        ("1-1 70th Chelsea red", (0, 1)),
        ("1-1 70' Chelsea red card", (0, 1)),
        ("1-1 70 mins, Real 2 red cards", (2, 0)),
        ("Real 1-1 Chelsea 70' 🟥🟥 home", (2, 0)),
        ("1-1 70' 2 reds Chelsea, red Real", (1, 2)),
        ("1-1 70 two reds away", (0, 2)),
        ("1-1 70' Chelsea red Real red", (1, 1)),
        ("1-1 70' red Real and Chelsea", (1, 1)),
        ("1-1 70' red each", (1, 1)),
        ("1-1 70' Chelsea down to 10 men", (0, 1)),
        ("1-1 70' Chelsea have nine men", (0, 2)),
        ("1-1 70' 切爾西紅牌", (0, 1)),
    ],
)
def test_red_cards(text, reds):
    assert parse(text) == Moment((1, 1), MatchClock(70), reds)


def test_the_digit_before_a_red_card_may_be_the_minute_s_or_a_count():
    assert parse("1-0 45+2 red away") == Moment((1, 0), MatchClock(45, 2), (0, 1))
    assert parse("1-0 90+2 of 4 red away") == Moment((1, 0), MatchClock(90, 2, 4), (0, 1))
    assert parse("1-0 2 red away") == Moment((1, 0), MatchClock(2), (0, 1))
    assert parse("1-0 63 2 reds away") == Moment((1, 0), MatchClock(63), (0, 2))


def test_a_red_card_carries_over_and_is_counted_once_however_often_reported():
    first = parse("red away", previous=parse("1-0 60"))
    assert first == Moment((1, 0), MatchClock(60), (0, 1))
    assert parse("2-0 70", previous=first).reds == parse("2-0 70 red away", previous=first).reds == (0, 1)
    assert parse("2-0 70 no reds", previous=first).reds == (0, 0)


def test_digits_colours_and_nicknames_in_names_are_names():
    assert parse("Schalke 04 1-0 Hannover 96 63", teams=("Hannover 96", "Schalke 04")) == Moment((0, 1), MatchClock(63))
    assert parse("Red Lion 1-0 30'", teams=("Dog & Duck", "Red Lion")) == Moment((0, 1), MatchClock(30))
    assert parse("1-0 30' red Red Lion", teams=("Dog & Duck", "The Red Lion")) == Moment((1, 0), MatchClock(30), (0, 1))
    assert parse("Red Star 1-0 63", teams=("Red Star", "Spurs")) == Moment((1, 0), MatchClock(63))
    assert parse("1-0 63 red Spurs", teams=("Red Star", "Tottenham Hotspur FC")).reds == (0, 1)
    assert parse("Spurs 1-0 Arsenal 63", teams=("Arsenal FC", "Tottenham Hotspur FC")).goals == (0, 1)
    with pytest.raises(Refusal, match="Which minute"):
        parse("Mainz 1-0 Hannover 96", teams=("Mainz", "Hannover 96"))


@pytest.mark.parametrize(
    ("kicks", "scored", "taken"),
    [
        ("", (0, 0), (0, 0)),
        ("✓✓x ✓x✓", (2, 2), (3, 3)),
        ("✅✅❌ / ✔️❌", (2, 1), (3, 2)),
        ("✓ ✓ x | ✓ x", (2, 1), (3, 2)),
        ("110 10", (2, 1), (3, 2)),
        ("- x", (0, 0), (0, 1)),
        ("3-2 after 4", (3, 2), (4, 4)),
        ("3-2 after 4-3", (3, 2), (4, 3)),
    ],
)
def test_shoot_outs(kicks, scored, taken):
    moment = parse(f"1-1 pens {kicks}", Kind.TO_QUALIFY)
    assert (moment.goals, moment.shoot_out) == ((1, 1), ShootOut(scored, taken))


def test_the_kicks_follow_the_order_of_the_teams_named():
    assert parse("Chelsea 1-1 Real pens ✓ x", Kind.TO_QUALIFY).shoot_out == ShootOut((0, 1), (1, 1))
    assert parse("Real 1-1 Chelsea pens ✓ x", Kind.TO_QUALIFY).shoot_out == ShootOut((1, 0), (1, 1))


def test_a_shoot_out_needs_no_score_and_invents_none():
    assert parse("pens 3-2 after 4", Kind.TO_QUALIFY).goals is None
    assert parse("pens ✓", Kind.TO_QUALIFY, previous=Moment((2, 2), MatchClock(118))).goals == (2, 2)


def test_a_tie_says_its_leg():
    assert parse("1-0 63 1st leg", Kind.TWO_LEGS).leg == 1
    second = parse("3-2 agg 63'", Kind.TWO_LEGS)
    assert parse("3-3 70", Kind.TWO_LEGS, second) == Moment((3, 3), MatchClock(70), leg=2)


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("", Kind.MATCH, "can't read"),
        ("1-0 " * 100, Kind.MATCH, "can't read"),
        ("1-0", Kind.MATCH, "Which minute"),
        ("1 0", Kind.MATCH, "Which minute"),
        ("Real 2 Chelsea 1", Kind.MATCH, "minute|score"),
        ("63'", Kind.MATCH, "What is the score"),
        ("red away", Kind.MATCH, "What is the score"),
        ("1-0 200", Kind.MATCH, "no minute 200"),
        ("1-0 10 to go", Kind.MATCH, "minutes played"),
        ("✓ x pens", Kind.MATCH, "“✓”"),
        ("1-0 60+2", Kind.MATCH, "Added time follows"),
        ("99-0 5'", Kind.MATCH, "30 goals"),
        ("1-0 63 red", Kind.MATCH, "Whose red"),
        ("1-0 63 red Ramos", Kind.MATCH, "“ramos”"),
        ("1-0 63:20", Kind.MATCH, "can't read"),
        ("pens Chelsea ✓✓, Real x", Kind.MATCH, "like pens ✓✓x"),
        ("3-2 agg 63", Kind.MATCH, "its own score"),
        ("1-0 63' 5 reds away", Kind.MATCH, "more than 4"),
        ("1-0 93", Kind.TO_QUALIFY, r"90\+3 or 93 ET"),
        ("2-1 pens ✓ ✓", Kind.TO_QUALIFY, "level score"),
        ("1-1 pens 3-2", Kind.TO_QUALIFY, "each side's kicks"),
        ("1-1 pens ✓✓✓ ✓", Kind.TO_QUALIFY, "take turns"),
        ("1-1 pens ✓✓✓✓✓ xxxxx", Kind.TO_QUALIFY, "once it is won"),
        ("1-1 pens 2-1 after 4 kicks", Kind.TO_QUALIFY, "each side's kicks"),
        ("1-0 63", Kind.TWO_LEGS, "Which leg"),
        ("1-0 63 second leg", Kind.TWO_LEGS, "both legs"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, kind, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text, kind)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1-0 63'", ""),
        ("1 0 63", ""),
        ("1-1 70 red away", ""),
        ("1-1 pens ✓✓x ✓x✓", ""),
        ("1-0 200", ""),
        ("#12 1-0 45+2", "#12"),
        ("1-1 pens 110 10 #12", "#12"),
        ("Real 1-0 Chelsea HT", "real chelsea"),
        ("1-1 70' red card for Chelsea", "chelsea"),
    ],
)
def test_the_words_that_name_the_match(text, words):
    assert match_words(text) == words


def test_any_mixture_of_pieces_gives_chances_or_a_refusal():
    generator = random.Random(1)
    for _ in range(1500):
        text, kind = (
            " ".join(generator.choices(PIECES.split(), k=generator.randint(1, 5))),
            generator.choice(list(Kind)),
        )
        match_words(text)
        try:
            moment = parse(text, kind, generator.choice([None, Moment((1, 1), MatchClock(50))]))
        except Refusal:
            continue
        assert sum(live_chances((1.5, 1.1), kind, moment)) == pytest.approx(1), text


def test_a_side_that_is_ahead_or_behind_says_whose_goals_come_first():
    assert parse("Chelsea winning 2-0 30 mins") == parse("Real trailing 2-0 30'") == Moment((0, 2), MatchClock(30))
