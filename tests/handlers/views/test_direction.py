"""The order in which things appear on the screen, by FriBiDi's implementation of Unicode's algorithm."""

import ctypes
import ctypes.util
import re
from types import SimpleNamespace

import pytest
from markupsafe import Markup

from db.game.votes import Saved
from db.tables import Factor
from domain.game.forecast import Vote
from domain.game.question import Kind, Score
from handlers.game.views import card, votes
from handlers.views import words
from handlers.views.message import POPUP_LIMIT, TEXT_LIMIT, lines, pack, quoted, width
from handlers.views.translator import Translator
from tests.harness import NOW

BY_FIRST_LETTER, LEFT_TO_RIGHT, RIGHT_TO_LEFT = 0x40, 0x110, 0x111
TEAMS = [("Real", "Schalke 04"), ("ڕیاڵ", "چێڵسی"), ("1. FC Köln", "چێڵسی"), ("ڕیاڵ 2", "Chelsea")]
SORANI = Translator("ckb", None, NOW)


@pytest.fixture(scope="module")
def on_screen():
    """A line's characters from left to right."""
    fribidi = ctypes.CDLL(ctypes.util.find_library("fribidi") or pytest.skip("needs FriBiDi"))

    def arrange(line, base=BY_FIRST_LETTER):
        text = line.striptags() if isinstance(line, Markup) else line
        letters, order = (ctypes.c_uint32 * len(text))(*map(ord, text)), (ctypes.c_int * len(text))()
        fribidi.fribidi_log2vis(letters, len(text), ctypes.byref(ctypes.c_uint32(base)), None, None, order, None)
        return re.sub("[\u200f\u2066-\u2069]", "", "".join(text[index] for index in order)).replace("\xa0", " ")

    return arrange


def match_of(home, away):
    return SimpleNamespace(home=home, away=away, number=12, kind=Kind.MATCH, score=Score((2, 0)))


@pytest.mark.parametrize("home, away", TEAMS)
@pytest.mark.parametrize("language, of_message", [("en", LEFT_TO_RIGHT), ("ckb", RIGHT_TO_LEFT)])
def test_home_is_on_the_left_in_any_script(on_screen, language, of_message, home, away):
    tr, match = Translator(language, None, NOW), match_of(home, away)
    numbers = tr("Your forecast: {chances}", chances="65 / 15 / 20")
    text = lines(numbers, words.fixture(tr, match), words.final_score(tr, match), words.outcomes_line(tr, match))
    left, middle, right = map(on_screen, (home, tr.plain("Draw"), away))
    for base in (BY_FIRST_LETTER, of_message):
        forecast, fixture, score, outcomes = (on_screen(line, base) for line in text.split("\n"))
        assert "65 / 15 / 20" in forecast
        assert fixture.startswith(left) and fixture.endswith(right)
        assert score == f"{left} 2–0 {right}"
        assert outcomes == f"{left} / {middle} / {right}"


@pytest.mark.parametrize("base", [BY_FIRST_LETTER, RIGHT_TO_LEFT])
@pytest.mark.parametrize(
    "line, seen",
    [
        (SORANI("The group {points}.", points=words.signed(-4)), "−4"),
        (words.heading("🧩", SORANI.plain("Settings"), match_of("A", "B")), "#12 · "),
        (card.weighted(SORANI, Factor(name="پێکان", weight=3)), "×3 "),
        (
            SORANI("4. At kick-off I lock and show every forecast, as home / draw / away."),
            " / ".join(word[::-1] for word in ("خانەخوێ", "یەکسان", "میوان")),
        ),
        (SORANI("After the match, reply here with /result 2-0"), "/result 2-0 :"),
        (SORANI("For the chances now, send the score and the minute: /live 1-0 63'"), "/live 1-0 63' :"),
        (SORANI("Tap below, or send: /forecast Real Madrid v Chelsea, Sat 21:00"), " /forecast :"),
        (SORANI("({home}–{away} pens)", home=4, away=2), "4–2"),
        (words.local_time(SORANI, NOW), " 15:00 "),
    ],
)
def test_figures_and_commands_are_not_turned_around(on_screen, line, seen, base):
    assert seen in on_screen(lines(SORANI("Table"), line).split("\n")[1], base)


def test_every_line_of_a_sorani_message_runs_one_way_and_the_marks_fit_the_limit():
    rows = [f"{n} Ava" for n in range(2000)]
    [first, *_] = messages = pack(["⚽ " + SORANI("Table"), *rows[:20], *quoted(rows[20:])])
    assert first.text.startswith("⚽ \u200f")
    assert all(re.match("(<.*?>)?\u200f", line) for m in messages for line in m.text.removeprefix("⚽ ").split("\n"))
    assert max(width(message.text) for message in messages) <= TEXT_LIMIT


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("language", ["en", "ckb", "zh"])
def test_a_popup_keeps_its_numbers_and_stakes_beside_long_names(language, kind):
    cast = Saved(language, ("😀" * 60, "چ" * 60), kind, kind.base_rate, "😀" * 40, False, (0.99, 0, 0.01), True, True)
    popup = votes.saved(Translator(language, None, NOW), cast, Vote.STRONGLY_HOME)
    assert width(popup) <= POPUP_LIMIT and "99 / " in popup.replace("\xa0", " ") and re.search(r"−1\d\d", popup)


def test_english_has_no_marks_without_right_to_left_text():
    tr, match = Translator("en", None, NOW), match_of("Real", "Chelsea")
    text = lines(words.heading("⚽", words.fixture(tr, match), match), tr.listed([tr.show("Ava\u200f"), "Mei"]))
    assert text == "⚽ <b>Real v Chelsea</b> · #12\nAva, Mei"


def test_a_forecast_or_fixture_that_fits_a_line_is_not_broken_in_kurdish():
    tr = SORANI
    fixture = tr.plain("{home} v {away}", home="Real Madrid", away="Aston Villa")
    assert not [value for value in ("55 / 25 / 20", Markup("<b>55 / 25</b>"), fixture) if " " in tr.show(value)]
    assert '<a href="x">A\xa0B' in tr.show(Markup('<a href="x">A B</a>'))
    assert " " in tr.show("Borussia Mönchengladbach v Bayer Leverkusen")
