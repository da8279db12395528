import pytest

from handlers.views.charts import lettering
from handlers.views.charts.lettering import Font, drawable, legible
from handlers.views.charts.style import AWAY, DRAW, HOME, percent, ranked_name, sides

FONT = Font(12)


@pytest.fixture
def no_chinese_font(monkeypatch):
    monkeypatch.setattr(lettering, "_system_families", tuple)


@pytest.mark.parametrize(
    "name", ["Brighton & Hove $2$", "<b>_Al*", "İlkay Šeško", "Динамо", "ڕ ێ ڵ ۆ ە", "\u2068چێڵسی\u2069"]
)
def test_names_in_the_bundled_font_are_kept_as_typed(name, no_chinese_font):
    assert legible(name) == name


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Ava 🦄", "Ava"),
        ("🇬🇧 Tom 👨‍👩‍👧 Lee", "Tom Lee"),
        ("Mei 1️⃣", "Mei 1"),
        ("𝓐𝓿𝓪", "Ava"),
        ("two\nlines\x00", "two lines"),
        ("\u202eAva", "Ava"),
        ("Jose\u0301", "José"),
        ("Ava\u3099", "Ava"),
    ],
)
def test_what_cannot_be_drawn_beside_a_name_is_dropped(typed, drawn):
    assert legible(typed) == drawn


@pytest.mark.parametrize("name", ["曼城", "FC 東京", "สมชาย", "🦄", "", " \u2068🦄\u2069"])
def test_a_name_that_would_lose_a_letter_or_be_blank_is_not_drawable(name, no_chinese_font):
    assert not drawable(name)


def test_chinese_is_drawable_exactly_where_the_system_has_a_font():
    assert drawable("曼徹斯特城，和局") == bool(lettering._system_families())


def test_undrawable_names_become_roles_and_ranks(no_chinese_font):
    assert sides(["曼城", "和局", "Chelsea"]) == [("1", HOME), ("X", DRAW), ("Chelsea", AWAY)]
    assert sides(["Real", "車路士"]) == [("Real", HOME), ("2", AWAY)]
    assert ranked_name("美", 3) == "#3"


def test_sorani_letters_are_joined():
    assert FONT.width("سێسێسێ") < 0.8 * FONT.width("\u200c".join("سێسێسێ"))


@pytest.mark.parametrize("name", ["W" * 64, "i" * 64, "چێڵسی " * 11, "Borussia Mönchengladbach"])
def test_long_names_are_cut_and_wrapped_by_width(name):
    cut = FONT.cut(name, 90)
    assert cut.endswith("…")
    assert 70 < FONT.width(cut) <= 90
    assert [FONT.width(line) <= 90 for line in FONT.wrap(name, 90)] == [True, True]


def test_lines_break_at_a_space_or_after_a_hyphen():
    assert FONT.wrap("Round of 16", 60) == ["Round of", "16"]
    assert FONT.wrap("Quarter-finals", 70) == ["Quarter-", "finals"]
    assert FONT.wrap("Final", 70) == ["Final"]


@pytest.mark.parametrize(
    ("chance", "written"),
    [(0, "0%"), (0.009, "<1%"), (0.01, "1%"), (0.99, "99%"), (0.991, ">99%"), (1, "100%")],
)
def test_a_doubt_is_never_rounded_away(chance, written):
    assert percent(chance) == written


@pytest.mark.parametrize("name", ["굕\u0312", "굕\u200c\u0312"])
def test_an_accent_from_another_font_than_its_letter_is_dropped(name):
    assert "\u0312" not in legible(name)


def test_a_pile_of_accents_is_cut_down():
    assert legible("x" + "\u0301" * 60 + "y") == "x\u0301\u0301y"
