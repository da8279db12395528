"""Whole games in Sorani and in Chinese."""

import re
from types import SimpleNamespace

import pytest

from handlers.game.views import reveal
from handlers.views import translator
from handlers.views.translator import Translator, spoken
from tests.harness import NOW

PLAYS = {
    "ckb": SimpleNamespace(
        client="ku", names=("ئاڤا", "دیلان"), city="هەولێر", typed="ڕیاڵ مەدرید دژی چێڵسی، شەممە 21:00", factor="پێکان"
    ),
    "zh": SimpleNamespace(
        client="zh-hant", names=("美玲", "志明"), city="台北", typed="皇馬 對 切爾西，週六 21:00", factor="傷兵"
    ),
}
STAYS_ENGLISH = re.compile(r"/\w+( on| off)?|\w+/\w+|\b(vs?|Brier|Elo|ckb|zh|standard|base|anyone|on|full)\b")


def unmarked(text):
    return re.sub("[\u200f\u2066-\u2069]", "", text)


@pytest.mark.parametrize("language", PLAYS)
async def test_a_group_plays_a_match_with_no_word_of_english(world, language):
    play, tr = PLAYS[language], Translator(language, None, NOW)
    ava, dilan = (world.telegram.person(name, language_code=play.client) for name in play.names)
    room = await world.group(ava, dilan, title=play.city, zone=None)
    await room.press(ava, room.last(), translator.LANGUAGES[language])
    assert world.telegram.commands["chat", ""]["forecast"] == tr.plain("start a match")

    await room.say(ava, f"/forecast {play.typed}")
    await room.say(ava, play.city, reply_to=room.last("❓"))
    card = room.last("⚽")
    await room.say(dilan, f"{play.factor} 2", reply_to=room.last("🧩"))
    popup = await room.vote(ava, card, "home", unmarked(tr.plain("Gut feeling")))
    await room.vote(dilan, card, "away", play.factor)
    assert re.search(r"\d+\s/\s\d+\s/\s\d+", popup)

    await world.later(days=3, hours=6)
    assert room.last("📊").photo
    await room.say(dilan, "/result 2-0", reply_to=room.last("🔒"))
    assert "2–0" in room.last("🏁").text
    for command in ("table", "why", "me", "help", "matches", "settings"):
        assert await room.say(ava, f"/{command}")
    said = [popup, *(m.text for m in room.posts), *(key.text for m in room.posts for row in m.buttons for key in row)]
    assert set(re.findall("[A-Za-z]{2,}", STAYS_ENGLISH.sub("", unmarked(" ".join(said))))) <= {"English"}


async def test_a_reply_to_a_sorani_list_finds_its_matches(world, room):
    ava = room.people[0]
    await room.say(ava, "/settings language ckb")
    for teams in ("ڕیاڵ v چێڵسی", "Ajax v Porto"):
        await room.say(ava, "/vote 50 30 20", reply_to=await room.match(f"{teams}, in 2h"))
    await world.later(hours=3)
    await world.later(hours=18)
    await room.say(ava, "2-0\n1-1", reply_to=room.last("⏳"))
    assert [row["outcome"] for row in await room.export()] == ["home", "draw"]


async def test_in_private_the_model_answers_in_the_clients_language(world):
    ava = world.telegram.person("Ava", language_code="ckb")
    for command in ("/odds Arsenal v Chelsea", "/ratings Arsenal", "/ratings Premier League"):
        assert "هەڵسەنگاندن" in await world.private(ava).ask(ava, command)


async def test_back_in_english_a_group_has_the_english_menu(world, room):
    for language in ("zh", "en"):
        await room.say(room.people[0], f"/settings language {language}")
    assert world.telegram.commands["chat", ""] == world.telegram.commands["default", ""]


async def test_a_chart_is_lettered_in_english_where_no_font_has_the_language(world, room, monkeypatch):
    drawn, draw = [], reveal.reveal_chart
    monkeypatch.setattr(translator, "_has_font", lambda language: False)
    monkeypatch.setattr(reveal, "reveal_chart", lambda *parts: drawn.append(parts[:2]) or draw(*parts))
    await room.say(room.people[0], "/settings language zh")
    await room.say(room.people[0], "/vote 50 30 20", reply_to=await room.match())
    await world.later(hours=3)
    assert drawn == [("The group's forecast", ["Real Madrid", "Draw", "Chelsea"])]


def test_a_client_is_offered_the_nearest_language():
    codes = ("ckb", "ku", "ckb-IQ", "zh-hant", "zh-Hans", "fr", "", None)
    assert list(map(spoken, codes)) == ["ckb", "ckb", "ckb", "zh", "zh", "en", "en", "en"]
