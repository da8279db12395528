"""A scoreline typed before the match."""

import re

import pytest

from domain.game.forecast import Method, Vote
from domain.game.question import Kind
from domain.typed.scoreline import parse_scoreline


@pytest.mark.parametrize(
    ("typed", "kind", "method", "goals", "vote"),
    [
        ("2-1", Kind.MATCH, Method.STANDARD, (2, 1), Vote.HOME),
        ("PSV 3-1 Ajax", Kind.TWO_LEGS, Method.STANDARD, (1, 3), Vote.STRONGLY_AWAY),
        ("3-0", Kind.MATCH, Method.FIRST_STANDARD, (3, 0), Vote.HOME),
        ("1-1", Kind.TO_QUALIFY, Method.STANDARD, (1, 1), Vote.EVEN),
        ("1-1 pens 2-4", Kind.TO_QUALIFY, Method.STANDARD, (1, 1), Vote.AWAY),
        ("1-1 pens 2-4", Kind.MATCH, Method.STANDARD, (1, 1), Vote.EVEN),
    ],
)
def test_a_scoreline_implies_a_gut_feeling(typed, kind, method, goals, vote):
    read = parse_scoreline(typed, "Ajax", "PSV", kind, method)
    assert (read.score.goals, read.vote) == (goals, vote)


async def test_an_exact_hit_is_cheered_unless_it_was_replaced(world):
    room = await world.group("Ava", "Dilan", "Mei", "Omar")
    ava, dilan, mei, omar = room.people
    card = await room.match(factors="Form 2")
    assert "Real Madrid. Your forecast: 55 / 25 / 20" in await room.ask(ava, "/vote Chelsea 1-2 Real Madrid")
    assert "58 / 24 / 18" in await room.vote(ava, card, "home", "Form")
    private, ballot = await room.ballot(dilan, card)
    assert "Real Madrid 2–1 Chelsea" in await private.ask(dilan, "2-1")
    assert "✓ Real" in str(ballot.buttons)
    await room.say(mei, "2:1", reply_to=card)
    assert "replaces your scoreline" in await room.vote(mei, card, "even")
    await room.vote(mei, card, "home")
    assert "scoreline" not in await room.vote(ava, card, "home")
    await room.say(omar, "/vote 2-1")
    await room.say(omar, "/vote 50 30 20")
    await world.later(hours=4)
    assert "Too late" in await private.ask(dilan, "3-0")
    assert "🎯 Ava, Dilan called it exactly: Real Madrid 2–1 Chelsea!" in await room.ask(ava, "/result 2-1")
    assert "🎯" not in await room.ask(ava, "/result 2-0")


async def test_a_card_with_no_gut_feeling_says_so(room):
    await room.say(room.people[0], "/settings method classroom")
    await room.match(factors="Form 2")
    assert "#1 has no such factor" in await room.ask(room.people[0], "/vote 2-1")


async def test_scorelines_on_a_rounds_card(league, room):
    dilan = room.people[1]
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    card = room.last("🗓")
    assert "Arsenal 2–0 Chelsea" in await room.ask(dilan, "#1 2-0", reply_to=card)
    [question] = await room.say(dilan, "0-0", reply_to=card)
    await room.press(dilan, question, "Fulham")
    await league.until("13 17:00")
    assert "a forecast or a result" in await room.ask(dilan, "1-0", reply_to=card)
    scores = await room.ask(dilan, "/result #1 2-0; #2 1-0; #3 0-0")
    assert scores.count("🎯 Dilan") == 2 and "exactly: Fulham 0–0 Everton!" in scores


async def test_extra_time_and_penalties_are_part_of_a_scoreline(room):
    ava, dilan, mei = room.people
    card = await room.match("Real Madrid v Chelsea to qualify, in 2h")
    assert "1–1 Chelsea (4–2 pens) counts" in await room.ask(ava, "/vote 1-1\npens 4-2")
    await room.vote(ava, card, "home")
    await room.say(dilan, "/vote 1-1 pens 2-4")
    await room.say(mei, "/vote 1-1 aet 2-1")
    await room.world.later(hours=5)
    assert "🎯 Ava called" in await room.ask(ava, "/result 1-1 pens 4-2")
    assert "🎯 Mei called" in await room.ask(ava, "/result 1-1 aet 2-1")


async def test_someone_who_has_never_tapped_is_told_to(room):
    await room.match()
    mei = room.people[2]
    for typed in "2-1", "50 30 20", "/vote Chelsea 1-0":
        assert "Tap a match's card there" in await room.world.private(mei).ask(mei, typed)


async def test_a_bare_vote_asks_before_it_replaces_a_typed_one_while_others_are_to_do(room):
    ava = room.people[0]
    leeds, _ = await room.match("Leeds v Fulham, in 2h"), await room.match("Arsenal v Chelsea, in 2h")
    await room.vote(ava, leeds, "home")
    private = room.world.private(ava)
    [saved] = await private.say(ava, "Leeds 3-0 Fulham")
    assert "Which match?" in await private.ask(ava, "13 13 74")
    assert "Leeds 2–0 Fulham" in await private.ask(ava, "2-0", reply_to=saved)
    await room.ballot(ava, leeds)
    assert "Leeds 1–0 Fulham" in await private.ask(ava, "1-0")
    [question] = await private.say(ava, "0-1")
    await private.press(ava, question, "Arsenal")
    assert private.last("Arsenal 0–1 Chelsea")
    assert "Arsenal 0–2 Chelsea" in await private.ask(ava, "0-2")


async def test_several_votes_in_one_message_are_taken_all_or_none(room):
    ava, dilan, _ = room.people
    leeds, _ = await room.match("Leeds v Fulham, in 2h"), await room.match("Arsenal v Chelsea, in 2h")
    for second, cause in ("Hull 1-0", "No match here fits"), ("#1 1-1", "two votes"), ("Arsenal 50 30 40", "100"):
        refusal = await room.ask(dilan, f"/vote Leeds 3-0 Fulham\n{second}")
        assert refusal.startswith(f"Nothing was saved. “{second}”") and cause in refusal
    assert "Dilan" not in leeds.text
    saved = await room.ask(dilan, "/vote Leeds 3-0 Fulham\nChelsea 2-1 Arsenal")
    assert "Leeds 3–0 Fulham" in saved and "Arsenal 1–2 Chelsea" in saved
    await room.vote(ava, leeds, "home")
    for typed in "Leeds 1-0, Arsenal 1-1", "#1 50 30 20\n#2 13 13 74", "Leeds 1-0\nArsenal 13 13 74":
        assert (await room.world.private(ava).ask(ava, typed)).count("Saved.") == 2


async def test_small_stakes_have_a_decimal_and_none_at_all_are_explained(room):
    ava = room.people[0]
    assert "no points are at stake" in await room.vote(ava, await room.match("Ajax v PSV two legs, in 2h"), "even")
    await room.say(ava, "/settings start model")
    popup = await room.vote(ava, await room.match("Arsenal v Burnley, in 2h"), "home")
    assert re.search(r"\+0\.\d if Arsenal win, −\d\.\d for a draw, −\d\.\d if Burnley do", popup)
    await room.world.later(hours=3)
    await room.say(ava, "/why #1")
    assert not re.search(r"\b(\d+%) to \1", room.last("by a step").text)
