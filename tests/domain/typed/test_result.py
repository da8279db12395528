import pytest

from domain.game.question import Kind, Outcome, Score
from domain.text import Refusal
from domain.typed.result import names_in, parse_result


def result(typed, kind=Kind.MATCH):
    return parse_result(typed, "Real Madrid", "Chelsea", kind)


SPELLINGS = {
    Score((2, 0)): "2-0|2 : 0|٢-٠|2 0|2 nil|#12 2-0|Chelsea 0-2 Real Madrid|Real 2 Chelsea 0|chelsea v real 0:2|"
    "Real 2-0|2-0 to Madrid|Chelsea lost 2-0|Real beat Chelsea 2-0|FT 2-0!|2-0 (4-0 agg)|"
    "2-0 (HT 1-0)|HT 1-0 FT 2-0|2-0 (1-0 at half time)|2-0 home|1-0 HT 2-0 FT|Chelsea 0-1 Real HT 0-2|2-0, HT 2-0|"
    "2:0 (1:0)|Chelsea 0:2 (0:1) Real|二比零|2 a 0|Real gewinnt 2 zu 0|2x0 pro Real",
    Score((0, 2)): "0–2|2-0 Chelsea|Chelsea 2-0|0-2 Chelsea|Real 0-2|Chelsea won 0-2|Chelsea FC 2 0|2-0 away",
    Score((1, 1), (2, 1)): "1-1 aet 2-1|1-1 (2-1 a.e.t.)|1-1, 2-1 after extra time|Chelsea 1-1 Real aet 1-2",
    Score(
        (1, 1), None, (4, 2)
    ): "1-1 pens 4-2|1-1 (4-2 pens)|1 1 pens 4 2|1-1 4-2p|1-1 點球 4-2|Chelsea 1-1 Real pens 2-4",
    Score((1, 1), None, (2, 4)): "1-1 Chelsea won 4-2 on penalties|1-1 pens 4-2 Chelsea|"
    "Real 1-1 Chelsea, Chelsea won 4-2 on pens|Real 1-1 Chelsea pens 4-2 Chelsea",
    Score((1, 1), (2, 2), (4, 2)): "1-1 aet 2-2 pens 4-2|1-1, 2-2 aet, 4-2 pens",
    Score((1, 1), (1, 1), (4, 2)): "1-1 aet (4-2 pens)|1-1 aet pens 4-2",
}


@pytest.mark.parametrize(("typed", "score"), [(t, score) for score, all_ in SPELLINGS.items() for t in all_.split("|")])
def test_every_spelling_gives_the_same_score(typed, score):
    assert result(typed) == score


@pytest.mark.parametrize(
    ("typed", "home", "away", "goals"),
    [
        ("Mainz 05 1-2 Schalke 04", "Schalke 04", "Mainz 05", (2, 1)),
        ("Schalke 04 2 Mainz 05 1", "Schalke 04", "Mainz 05", (2, 1)),
        ("Hannover 96 - 1. FC Köln 2:1", "1. FC Köln", "Hannover 96", (1, 2)),
        ("Hannover 2-1 FC Köln", "1. FC Köln", "Hannover 96", (1, 2)),
        ("Team 2 3-1 Team 1", "Team 1", "Team 2", (1, 3)),
        ("Man Utd 3-1 Man City", "Manchester City", "Manchester United", (1, 3)),
        ("PSG 3-1 Bayern Munich", "Bayern München", "Paris Saint-Germain", (1, 3)),
        ("切爾西3比1皇馬", "皇家馬德里", "切爾西", (1, 3)),
        ("چێڵسی ٣-١", "ڕیاڵ مەدرید", "چێڵسی", (1, 3)),
        ("7B 3-1 7A", "7A", "7B", (1, 3)),
        ("Dog and Duck 3-1", "Red Lion", "Dog & Duck", (1, 3)),
        ("Brasil 1-3 Gana", "Brazil", "Ghana", (1, 3)),
        ("Bodø/Glimt 3-1", "Dnipro-1", "Bodø/Glimt", (1, 3)),
        ("Inter 3-1", "Inter Miami", "Inter", (1, 3)),
    ],
)
def test_names_set_the_order_of_the_goals(typed, home, away, goals):
    assert parse_result(typed, home, away, Kind.MATCH) == Score(goals)


@pytest.mark.parametrize(
    ("typed", "kind", "outcome"),
    [
        ("1-1 aet 2-1", Kind.MATCH, Outcome.DRAW),
        ("1-1 pens 4-2", Kind.NEUTRAL, Outcome.DRAW),
        ("2-1 aet", Kind.TO_QUALIFY, Outcome.HOME),
        ("1-0 pens 2-4", Kind.TO_QUALIFY, Outcome.AWAY),
        ("1-0 (1-3 agg)", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 1-1, Chelsea 4-2 pens", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 1-1 Chelsea, Chelsea 5-3 pens", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 1-1 Chelsea 5-3 pens", Kind.TO_QUALIFY, Outcome.HOME),
        ("Real 1-1 (5-3 pens) Chelsea", Kind.TO_QUALIFY, Outcome.HOME),
        ("Real 2-1 Chelsea (Chelsea 4-3 agg)", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real won 1-0 (1-2 agg)", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Chelsea 1-0 (3-2 agg)", Kind.TWO_LEGS, Outcome.AWAY),
        ("Real beat Chelsea 2-1 (2-4 agg)", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real won 1-0 (1-1 agg), pens 2-4", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real won 1-0 pens 3-5", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real won 1-0, Chelsea won 5-3 on pens", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real lost 0-1 (2-1 agg)", Kind.TO_QUALIFY, Outcome.HOME),
        ("4-3 agg (1-2)", Kind.TWO_LEGS, Outcome.HOME),
        ("4-3 agg 1-2", Kind.TO_QUALIFY, Outcome.HOME),
        ("2:1 n.V.", Kind.TO_QUALIFY, Outcome.HOME),
        ("agg 2-2 aet 2-3", Kind.TO_QUALIFY, Outcome.AWAY),
        ("1-1, Chelsea 2-1 aet", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 2-1 Chelsea 3-2 on agg to Chelsea", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 0-1 Chelsea (agg Real 2-3 Chelsea)", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 0-1 Chelsea (agg Real 4-2 Chelsea)", Kind.MATCH, Outcome.AWAY),
        ("Real 2-1 Chelsea. 5-3 on pens to Chelsea", Kind.TO_QUALIFY, Outcome.AWAY),
        ("Real 1-1 Chelsea (pens Real 4-2 Chelsea)", Kind.TO_QUALIFY, Outcome.HOME),
        ("Real 1-1 Chelsea. Chelsea 5-3 on pens", Kind.TO_QUALIFY, Outcome.AWAY),
        ("3-3 aet 4-3", Kind.TWO_LEGS, Outcome.DRAW),
    ],
)
def test_the_kind_decides_what_counts(typed, kind, outcome):
    assert result(typed, kind).outcome(kind) is outcome


@pytest.mark.parametrize(
    ("typed", "kind", "cause"),
    [
        ("2-1 aet", Kind.MATCH, "after 90 minutes"),
        ("2-1 aet", Kind.TWO_LEGS, "aggregate before"),
        ("2-0 pens 4-2", Kind.MATCH, "no shoot-out after a win"),
        ("2-0 aet 2-1", Kind.TO_QUALIFY, "level score"),
        ("1-1 aet 1-0", Kind.MATCH, "earlier goals"),
        ("1-1 pens 4-4", Kind.MATCH, "end level"),
        ("4-2 pens", Kind.MATCH, "before the shoot-out"),
        ("1-1", Kind.TO_QUALIFY, "Who went through"),
        ("2-0, 2-0", Kind.TWO_LEGS, "second leg"),
        ("Chelsea 0-2", Kind.MATCH, "who scored"),
        ("Arsenal 2-0", Kind.MATCH, "“arsenal”"),
        ("Chelsea won 1-0 (1-2 agg)", Kind.TWO_LEGS, "who scored"),
        ("1-1 (2-4 pens) Real", Kind.TO_QUALIFY, "who scored"),
        ("1-1 Real pens 2-4", Kind.TO_QUALIFY, "who scored"),
        ("1-1 aet 2-2 (2-4 pens) Real", Kind.TO_QUALIFY, "who scored"),
        ("1-1 Chelsea pens 2-4", Kind.MATCH, "who scored"),
        ("Real 1-1 Chelsea (HT 1-0 Chelsea), pens 4-3", Kind.MATCH, "who scored"),
        ("Chel 2-0", Kind.MATCH, "“chel”"),
        ("2-0 at Chelsea", Kind.MATCH, "“at chelsea”"),
        ("2-0 v Chelsea", Kind.MATCH, "who scored"),
        ("Real beat 2-0 by Chelsea", Kind.MATCH, "who scored"),
        ("2-0 draw", Kind.MATCH, "who scored"),
        ("2:1 n.V.", Kind.MATCH, "after 90 minutes"),
        ("2-0 (HT 3-0)", Kind.MATCH, "can't read"),
        ("1-1 (4-2)", Kind.MATCH, "can't read"),
        ("1-0 pens (2-4)", Kind.TO_QUALIFY, "can't read"),
        ("4-3 agg", Kind.MATCH, "own score"),
        ("Real lost 1-0 (2-1 agg)", Kind.TO_QUALIFY, "who scored"),
        ("Chelsea leading 2-1", Kind.MATCH, "leading”"),
        ("0-2 HT 3-1", Kind.MATCH, "can't read"),
        ("HT 1-0", Kind.MATCH, "at full time"),
        ("2-0-1", Kind.MATCH, "can't read"),
        ("100-0", Kind.MATCH, "can't read"),
        ("", Kind.MATCH, "can't read"),
    ],
)
def test_a_refusal_names_the_cause(typed, kind, cause):
    with pytest.raises(Refusal, match=cause):
        result(typed, kind)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("1-1 (4-2 on pens)", ""),
        ("2 0", ""),
        ("7B 1-1 7A, 7A won 4-2 on pens", "7b 7a"),
        ("#12 2 0", "#12"),
        ("Schalke 04 2-0 Mainz", "schalke 04 mainz"),
    ],
)
def test_the_names_are_what_the_score_leaves(typed, names):
    assert names_in(typed) == names


@pytest.mark.parametrize(
    ("typed", "home", "away", "goals"),
    [
        ("Spurs 1-0 Arsenal", "Arsenal", "Tottenham Hotspur", (0, 1)),
        ("Tottenham Hotspur 1-0 Gunners", "Arsenal", "Spurs", (0, 1)),
        ("man u beat PSG 2-1", "Paris Saint-Germain", "Manchester United", (1, 2)),
        ("FCB 3-1 Chelsea", "Chelsea", "Barcelona", (1, 3)),
        ("利物浦 對 曼城 4-0", "曼城", "利物浦", (0, 4)),
        ("熱刺 2-0 阿森納", "Arsenal", "Tottenham", (0, 2)),
    ],
)
def test_a_nickname_says_whose_goals_come_first(typed, home, away, goals):
    assert parse_result(typed, home, away, Kind.MATCH).goals == goals


@pytest.mark.parametrize("teams", [("", ""), ("🔥", "💧"), ("Arsenal", "")])
def test_names_without_letters_leave_the_phases_as_typed(teams):
    assert parse_result("1-1 aet 2-1", *teams, Kind.MATCH) == Score((1, 1), (2, 1))
    assert parse_result("1-1 pens 4-2", *teams, Kind.MATCH) == Score((1, 1), None, (4, 2))


@pytest.mark.parametrize("pause", [", ", " (", "; "])
@pytest.mark.parametrize("leg", ["{home} 2-1 {away}", "{away} 1-2 {home}", "{home} won 2-1", "2-1 to {home}", "2-1"])
@pytest.mark.parametrize(
    "tie", ["{away} 5-3 on pens", "{home} lost 5-3 on pens", "pens {home} 3-5 {away}", "5-3 on pens to {away}"]
)
def test_each_score_is_read_by_the_names_in_its_own_clause(leg, pause, tie):
    for home, away, score in ("Real", "Chelsea", Score((2, 1), None, (3, 5))), ("Chelsea", "Real", None):
        typed = (leg + pause + tie).format(home=home, away=away)
        assert result(typed, Kind.TO_QUALIFY) == (score or Score((2, 1) if leg == "2-1" else (1, 2), None, (5, 3)))


def test_the_full_stop_in_a_name_ends_no_clause():
    assert parse_result("Mainz 1-1 St. Pauli 4-2 pens", "Mainz 05", "FC St. Pauli", Kind.MATCH).penalties == (4, 2)
