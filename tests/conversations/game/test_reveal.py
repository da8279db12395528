"""The lock, and what it shows."""

import asyncio
from datetime import timedelta

import pytest

from tests.harness import button


async def test_the_alarm_locks_at_kick_off_by_itself(world, room):
    card = await room.match()
    await room.vote(room.people[0], card, "home")
    world.clock.move(timedelta(hours=2, seconds=-1.5))
    await room.match("A v B, in 9h")  # a change of timetable sets the alarm by the moved clock
    await world.telegram.until(lambda: room.count("🔒"))
    assert "late" not in room.last("🔒").text


async def test_three_members_from_votes_to_points(world, room):
    ava, dilan, mei = room.people
    card = await room.match(factors="Form 2\nCoach\nFans")
    ballots = {
        ava: {"Gut feeling": "home", "Form": "home", "Coach": "away"},
        dilan: {"Gut feeling": "home", "Form": "away"},
        mei: {"Gut feeling": "away"},
    }
    for person, ballot in ballots.items():
        for factor, side in ballot.items():
            await room.vote(person, card, side, factor)
    await world.later(hours=2)
    reveal, chart = room.posts[-2:]
    for line in ["44 / 26 / 30  The group", "54 / 25 / 21  Ava", "31 / 27 / 42  Mei, alone for Chelsea"]:
        assert line in reveal.text
    assert "Real Madrid: Gut feeling · Even: Form · Chelsea: Coach" in reveal.text and "Fans" not in reveal.text
    assert chart.photo.startswith(b"\x89PNG") and not card.buttons

    [scores] = await room.say(dilan, "/result 1-0")
    assert scores.text.splitlines()[2:10] == [
        "✅ Real Madrid",
        "+11  Ava (Brier 0.32)",
        "+2  Dilan (0.41)",
        "❌ Chelsea",
        "−31  Mei, alone (0.73)",
        "",
        "The group −4, the model +11.",
        "Ava is top, 9 ahead of Dilan.",
    ]
    await room.press(mei, scores, "All the numbers")
    assert "31 / 27 / 42 · −31.0 · 0.734 · 1.18  Mei" in room.last().text and "Bayes" in room.last().text
    assert [row["brier"] for row in await room.export()] == ["0.318008", "0.406568", "0.733642"]


async def test_the_first_reveal_and_scores_explain_themselves_once(room):
    for teams in ("A v B", "C v D"):
        await room.play(teams, {room.people[0]: "50 30 20"}, "1-0")
    assert room.count("not measured frequencies") == room.count("0 is perfect") == 1


async def test_thirds_are_shown_adding_up_to_100(room):
    await room.play("A v B", dict(zip(room.people, ["60 20 20", "20 60 20", "20 20 60"], strict=True)), "1-0")
    assert "34 / 33 / 33  The group" in room.last("🔒").text
    assert "The group −24" in room.last("🏁").text


async def test_with_no_forecast_there_is_one_quiet_line_and_no_chart(world, room):
    await room.match()
    before = len(room.posts)
    await world.later(hours=2)
    assert [post.text for post in room.posts[before:]] == ["🔒 Nobody forecast Real Madrid v Chelsea · #1"]


@pytest.mark.parametrize(("method", "shown"), [("count", "50 / 10 / 40"), ("classroom", "49 / 16 / 35")])
async def test_the_method_is_fixed_when_the_card_is_posted(room, method, shown):
    ava = room.people[0]
    await room.say(ava, f"/settings method {method}")
    card = await room.match(factors="Form 3\nHome ground 2\nInjuries 2\nBest player 2\nHead-to-head")
    await room.say(ava, "/settings method standard")
    for row, side in zip(card.buttons, ["home", "home", "away", "away", "even"], strict=False):
        popup = await room.vote(ava, card, side, row[0].text)
    assert shown in popup


async def test_names_stay_literal_text(world):
    room = await world.group("<b>_Al*", "=1+1")
    await room.play("Brighton & Hove $2$ v =Home", dict.fromkeys(room.people, "50 30 20"), "1-0")
    for sign in "⚽🔒🏁":
        assert all(words in room.last(sign).text for words in ("<b>_Al*", "=1+1", "Brighton & Hove $2$"))
    assert room.last("📊").photo
    assert [(row["name"], row["away"]) for row in await room.export()] == [("<b>_Al*", "'=Home"), ("'=1+1", "'=Home")]


async def test_sixty_long_names_fit_and_two_sams_are_told_apart(world):
    names = [f"{'😀' * 31}{n:02}{'W' * 31}" for n in range(58)]
    room = await world.group("Sam", "Sam", *names)
    card = await room.match()
    await asyncio.gather(*(room.chat.tap(person, card, card.buttons[0][1].data) for person in room.people))
    marks = [len(room.posts)]
    await world.later(hours=2)
    for command in ("/result 1-0", "/table"):
        marks.append(len(room.posts))
        await room.say(room.people[0], command)
    for start, end in zip(marks, [*marks[1:], None], strict=True):
        said = "\n".join(post.text for post in room.posts[start:end])
        assert all(name in said for name in ["Sam (1)", "Sam (2)", *names])


async def test_the_stake_the_scores_and_the_table_give_one_figure(world, room):
    ava, dilan, _ = room.people
    card = await room.match()
    for person in ava, dilan:
        assert "+12 if Real" in await room.vote(person, card, "home")
    await world.later(hours=4)
    assert "55 / 25 / 20  Ava, Dilan" in room.last("🔒").text
    assert "+12  Ava, Dilan" in await room.ask(ava, "/result 1-0")
    assert "1. +12 · " in await room.ask(ava, "/table")


async def test_the_numbers_button_shows_nothing_of_a_match_that_has_reopened(world, room):
    ava, dilan, _ = room.people
    await room.vote(dilan, await room.match(), "home")
    await world.later(hours=2)
    reveal = room.last("🔒")
    numbers = button(reveal, "All the numbers").data
    await room.confirm(ava, "/move #1 tomorrow 20:00")
    await room.tap(ava, reveal, numbers)
    assert room.last().text == "There are no locked forecasts to show."


@pytest.mark.parametrize("table", ["full", "top5"])
async def test_forty_different_forecasts_fit_twenty_lines_and_are_a_tap_away(world, table):
    room = await world.group(*(f"Fan{n:02}" for n in range(40)))
    await room.say(room.people[0], f"/settings table {table}")
    scores = await room.play("A v B", {fan: f"{10 + 2 * n} 5 {85 - 2 * n}" for n, fan in enumerate(room.people)}, "1-0")
    reveal = room.last("🔒")
    await room.press(room.people[0], scores, "All the numbers")
    assert len(reveal.text.splitlines()) <= 20 and len(scores.text.splitlines()) <= 20
    assert all(f"{10 + 2 * n} / 5 / {85 - 2 * n}" in room.last().text for n in range(40))
    named = [post.text.replace("Entered by Fan00", "").count("Fan") for post in (reveal, room.last())]
    assert named == ([40, 40] if table == "full" else [0, 0])
    assert ("Fan01" in scores.text) is (table == "full") and "Fan39" in scores.text
