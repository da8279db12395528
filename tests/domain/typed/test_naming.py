from types import SimpleNamespace

import pytest

from domain.game.question import Outcome
from domain.teams import names
from domain.typed.naming import names_match, sides_in, split_naming


def match(home, away):
    return SimpleNamespace(home=home, away=away)


@pytest.mark.parametrize(
    ("typed", "home", "away", "fits", "swaps"),
    [
        ("chel", "Real Madrid", "Chelsea", True, False),
        ("Chelsea Real Madrid", "Real Madrid", "Chelsea", True, True),
        ("切爾西對皇馬", "Real Madrid", "Chelsea", True, True),
        ("Inter - Milan", "AC Milan", "Inter", True, True),
        ("Inter Milan", "AC Milan", "Inter", True, False),
        ("Manchester", "Man City", "Man Utd", True, False),
        ("Manchester United", "Man City", "Newcastle United", False, False),
        ("Newport", "Arsenal", "Newcastle", False, False),
        ("Real v Arsenal", "Real Madrid", "Chelsea", False, False),
    ],
)
def test_words_name_a_match_and_the_order_of_its_sides(typed, home, away, fits, swaps):
    is_swapped = sides_in(typed, match(home, away)) == (Outcome.AWAY, Outcome.HOME)
    assert (names_match(typed, match(home, away)), is_swapped) == (fits, swaps)


@pytest.mark.parametrize("typed", ["Mainz 05 v Schalke 50 30 20", "50 30 20 Mainz 05 v Schalke"])
def test_the_naming_comes_before_or_after_the_rest(typed):
    assert split_naming(typed, [match("A", "B"), match("Schalke 04", "Mainz 05")]) == ("Mainz 05 v Schalke", "50 30 20")


def test_a_text_is_read_once_however_many_matches_there_are(monkeypatch):
    read, fold = [], names.fold
    monkeypatch.setattr(names, "fold", lambda text: read.append(text) or fold(text))

    def readings(word, count):
        split_naming(" ".join(f"{word}{n}" for n in range(14)), [match(f"Home {n}", "Away") for n in range(count)])
        return sum(word in text for text in read)

    assert readings("many", 300) == readings("once", 1) > 0
