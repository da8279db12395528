"""/season."""

from tests.harness import button


async def new_season(room):
    [question] = await room.say(room.people[0], "/season")
    await room.press(room.people[0], question, "Yes")
    return question


async def test_a_new_season_starts_from_zero_and_the_old_stays_readable(room):
    dilan = room.people[1]
    await room.play("Ajax v PSV", {dilan: "60 20 20"}, "1-0")
    assert "1. +18  Dilan" in (await new_season(room)).text
    assert "No match has been scored" in await room.ask(dilan, "/table")
    assert "/export season 1" in await room.ask(dilan, "/export anonymous")
    await room.play("Roma v Lazio", {dilan: "60 20 20"}, "0-1")
    assert "1. −28" in await room.ask(dilan, "/table")
    for command in "/table 1", "/table Season 1", "/season 1", "/me 1":
        assert "+18" in await room.ask(dilan, command)
    assert [row["home"] for row in await room.export()] == ["Roma"]
    assert [row["home"] for row in await room.export("season 1")] == ["Ajax"]
    for command in "/table 3", "/me 0", "/export 3":
        assert "This is season 2" in await room.ask(dilan, command)


async def test_a_match_counts_in_the_season_of_its_lock(world, room):
    ava = room.people[0]
    for typed in "Ajax v PSV, in 2h", "Roma v Lazio, in 9h":
        await room.vote(ava, await room.match(typed), "home")
    await world.later(hours=4)
    await new_season(room)
    await world.later(hours=8)
    await room.say(ava, "/result #1 1-0")
    await room.say(ava, "/result #2 0-1")
    assert "1. +" in await room.ask(ava, "/table 1")
    assert "1. −" in await room.ask(ava, "/table 2")


async def test_only_an_admins_own_confirmation_starts_a_season(room):
    ava, dilan, _ = room.people
    assert "still fresh" in await room.ask(ava, "/season")
    await room.play("Ajax v PSV", {dilan: "60 20 20"}, "1-0")
    assert "Only an admin" in await room.ask(dilan, "/season")
    [question] = await room.say(ava, "/season")
    assert "someone else" in (await room.press(dilan, question, "Yes")).text
    assert "Tap one" in await room.ask(ava, "yes", reply_to=question)
    await room.press(ava, question, "Cancel")
    assert "season 1" in await room.ask(ava, "/table")


async def test_two_confirmations_start_one_season(room):
    ava, dilan, _ = room.people
    room.chat.admins.append(dilan)
    await room.play("Ajax v PSV", {dilan: "60 20 20"}, "1-0")
    [question] = await room.say(dilan, "/season")
    yes = button(question, "Yes").data
    await new_season(room)
    assert "Season 2 has already begun" in (await room.tap(dilan, question, yes)).text
    assert "This is season 2" in await room.ask(ava, "/table 3")
