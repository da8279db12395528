"""A scoreline typed before the match."""

import pytest

from domain.game.forecast import Method, Vote
from domain.game.question import Kind
from domain.typed.scoreline import Scoreline, parse_scoreline
from tests.harness import vote_button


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
    assert parse_scoreline(typed, "Ajax", "PSV", kind, method) == Scoreline(goals, vote)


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
    await room.tap(mei, card, vote_button(card, "home").data)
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
