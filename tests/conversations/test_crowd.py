"""People who talk at once, at Telegram's pace, and people who have gone."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "/vote 50 30 20",
        "/forecast Ajax v PSV",
        "/table",
        "/odds Arsenal v Chelsea",
        "/matches",
        "/me",
        "/help",
        "/export",
        "/why",
        "/settings",
        "/ratings",
    ],
)
async def test_each_of_three_who_ask_the_same_is_answered(world, room, text):
    await room.play("Roma v Lazio", dict.fromkeys(room.people, "50 30 20"), "1-0")
    await room.match()
    await world.pace()
    answers = await room.talk(*((person, text) for person in room.people))
    assert all(answers), answers


async def test_a_member_who_has_left_unseen_has_no_say_in_private(world, room):
    dilan = room.people[1]
    private, ballot = await room.ballot(dilan, await room.match())
    room.chat.members.remove(dilan)
    await world.later(minutes=1)
    assert "only for the members" in (await private.press(dilan, ballot, "Even")).text
    for text in "/vote 50 30 20", "/vote #1 50 30 20", "/export":
        assert "Saved" not in await private.ask(dilan, text)
    await world.later(hours=2)
    assert "Dilan" not in "".join(post.text for post in room.posts)


@pytest.mark.faults
async def test_nothing_is_exported_once_the_bot_is_out(world, room):
    dilan = room.people[1]
    await room.play("Roma v Lazio", {dilan: "50 30 20"}, "1-0")
    private = world.private(dilan)
    assert (await private.say(dilan, "/export"))[0].document
    room.chat.remove_bot(by=room.people[0])
    await world.settle()
    assert not (await private.say(dilan, "/export"))[0].document


@pytest.mark.faults
async def test_a_private_vote_counts_when_telegram_will_not_say_who_is_a_member(world, room):
    dilan = room.people[1]
    await room.vote(dilan, await room.match(), "home")
    world.telegram.fail("getChatMember", 400, "member list is inaccessible", times=9)
    assert "Saved" in await world.private(dilan).ask(dilan, "/vote 50 30 20")
