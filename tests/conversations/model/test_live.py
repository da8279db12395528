"""/live."""

import re

import pytest


def now(text):
    return [int(each) for each in re.search(r"([\d /]+)  now", text)[1].split(" / ")]


@pytest.fixture
def no_charts(monkeypatch):
    """Records what would be drawn, since drawing is most of a test's time."""
    drawn = []
    monkeypatch.setattr("handlers.model.views.live.live_chart", lambda *values: drawn.append(values) or b"\x89PNG")
    return drawn


async def kicked_off(room, teams, forecast="50 30 20"):
    card = await room.match(f"{teams}, in 1h")
    await room.say(room.people[0], f"/vote {forecast}", reply_to=card)
    await room.world.later(hours=1)


async def test_live_echoes_the_score_home_side_first_and_changes_no_locked_forecast(room):
    await kicked_off(room, "Arsenal v Tottenham")
    before = await room.export()
    [answer] = await room.say(room.people[1], "/live Spurs 0-1 Arsenal 63'")
    assert answer.text.startswith("⏱ Arsenal 1–0 Tottenham · #1\nMinute 63")
    assert "the model's forecast" in answer.text
    assert now(answer.text)[0] > 70
    assert answer.photo.startswith(b"\x89PNG")
    assert await room.export() == before


async def test_live_works_only_between_kick_off_and_the_result(room):
    ava = room.people[0]
    await room.match("Arsenal v Chelsea, in 1h")
    assert "No match is being played" in await room.ask(ava, "/live 0-0 1'")
    assert "not kicked off" in await room.ask(ava, "/live #1 0-0 1'")
    assert "not kicked off" in await room.ask(ava, "/live Arsenal 0-0 1'")
    await room.world.later(hours=3)
    assert "Which minute" in await room.ask(ava, "/live 1-0")
    assert "send the score and the minute" in await room.ask(ava, "/live")
    await room.confirm(ava, "/result 1-0")
    assert "is over" in await room.ask(ava, "/live #1 1-0 80'")


async def test_unknown_teams_start_from_the_group_s_forecast_or_else_the_starting_point(room, no_charts):
    await room.match("7C v 7D, in 1h")
    await kicked_off(room, "7A v 7B", "20 25 55")
    assert now(await room.ask(room.people[0], "/live #2 0-0 0'")) == [20, 25, 55]
    assert now(await room.ask(room.people[0], "/live 0-0 #1 0'")) == [47, 23, 30]


async def test_reports_survive_a_restart_and_red_cards_carry_over(room, no_charts):
    ava, dilan, _ = room.people
    await kicked_off(room, "7A v Rovers")
    even = now(await room.ask(ava, "/live 1-1 50'"))
    assert now(await room.ask(ava, "/live 1-1 51' red Rovers"))[0] > even[0] + 15
    await room.world.restart()
    latest = await room.ask(dilan, "/live 2-1 80'")
    assert "Red cards: 0–1" in latest
    assert no_charts[-1][-1] == [(50, True, False), (50, False, False), (51, False, True), (80, True, False)]
    assert await room.ask(ava, "/live") == latest


async def test_a_tie_is_followed_through_extra_time_and_a_shoot_out(room, no_charts):
    ava = room.people[0]
    await kicked_off(room, "7A v 7B to qualify", "50 50")
    assert "in extra time" in await room.ask(ava, "/live 1-1 105'")
    assert now(await room.ask(ava, "/live pens ✓ x")) == [78, 22]
    assert now(await room.ask(ava, "/live pens ✓✓✓ xxx")) == [100, 0]


async def test_extra_time_leaves_a_match_drawn_but_says_who_may_go_through(room, no_charts):
    await kicked_off(room, "7A v 7B")
    answer = await room.ask(room.people[0], "/live 2-1 110'")
    assert now(answer) == [0, 100, 0]
    assert re.search(r"9\d / \d  to go through", answer)


async def test_live_means_the_match_in_play_and_asks_if_there_are_two(room, no_charts):
    ava = room.people[0]
    await kicked_off(room, "7A v 7B")
    await room.world.later(days=1)
    await kicked_off(room, "7C v 7D")
    assert "7C 1–0 7D" in await room.ask(ava, "/live 1-0 10'")
    await kicked_off(room, "7E v 7F")
    [question] = await room.say(ava, "/live 0-2 HT")
    await room.press(ava, question, "7E")
    assert "7E 0–2 7F · #3\nHalf-time" in room.last().text
