"""The lock, and what it shows."""

import asyncio
from datetime import timedelta

import pytest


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
    for line in ["44 / 26 / 30  The group", "about 45 / 25 / 30", "54 / 25 / 21  Ava", "31 / 27 / 42  Mei"]:
        assert line in reveal.text
    assert "Real Madrid: Gut feeling\nEven: Form\nChelsea: Coach" in reveal.text and "Fans" not in reveal.text
    assert chart.photo.startswith(b"\x89PNG") and not card.buttons

    scores = await room.ask(dilan, "/result 1-0")
    for line in ["0.318 · +10.6  Ava", "0.407 · +1.7  Dilan", "0.734 · -31.0  Mei", "0.468 · -4.4  The group", "0.667"]:
        assert line in scores
    assert [row["brier"] for row in await room.export()] == ["0.318008", "0.406568", "0.733642"]


async def test_the_first_reveal_and_scores_explain_themselves_once(room):
    for teams in ("A v B", "C v D"):
        await room.play(teams, {room.people[0]: "50 30 20"}, "1-0")
    assert room.count("not measured frequencies") == room.count("0 is perfect") == 1


async def test_thirds_are_shown_adding_up_to_100(room):
    await room.play("A v B", dict(zip(room.people, ["60 20 20", "20 60 20", "20 20 60"], strict=True)), "1-0")
    assert "34 / 33 / 33  The group" in room.last("🔒").text
    assert "0.667 · -24.3  The group" in room.last("🏁").text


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
