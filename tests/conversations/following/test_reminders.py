"""Reminders."""

from datetime import datetime

import pytest


@pytest.fixture
async def players(world):
    """At 19:00 on Wednesday. Ava, Dilan and Mei have played; Bo never has."""
    room = await world.group("Ava", "Dilan", "Mei", "Bo", forum=True)
    await room.play("A v B", dict.fromkeys(room.people[:3], "50 30 20"), "1-0")
    return room


async def test_one_reminder_goes_to_the_topic_for_players_who_have_not_voted(world, players):
    await players.vote(players.people[0], await players.match("C v D, tomorrow 20:00", thread=42), "home")
    for hours in (22.9, 0.2, 1):
        await world.later(hours=hours)
    [reminder] = [post for post in players.posts if post.text.startswith("⏰")]
    assert reminder.text.endswith((": Dilan, Mei", ": Mei, Dilan")) and reminder.thread == 42
    assert f"tg://user?id={players.people[1].id}" in reminder.html


async def test_a_morning_match_is_reminded_of_the_evening_before_and_never_at_night(world, players):
    await players.match("C v D, tomorrow 09:00")
    await players.match("E v F, Fri 09:00")
    await world.later(hours=2.1)
    assert players.count("⏰") == 1
    await world.later(hours=30)  # the bot was away at nine the next evening
    assert players.count("⏰") == 1


async def test_a_moved_matchs_old_reminder_never_fires(world, players):
    await players.match("C v D, tomorrow 20:00")
    await players.say(players.people[0], "/move 18 Mar 20:00")
    await world.later(hours=23.5)
    assert players.count("⏰") == 0
    await world.later(days=7)
    assert players.count("⏰") == 1


async def test_a_member_and_the_group_can_turn_them_off(world, players):
    ava, dilan, mei, _ = players.people
    for day in ("Thu", "Fri", "Sat"):
        await players.match(f"{day}ford v City, {day} 20:00")
    await players.say(mei, "/reminders off")
    await world.later(hours=23.5)
    await players.press(dilan, players.last("⏰"), "Don't remind me")
    await world.later(days=1)
    assert players.last("⏰").text.endswith("Still to vote: Ava")
    await players.say(ava, "/settings reminders off")
    await world.later(days=1)
    assert players.count("⏰") == 2


@pytest.mark.parametrize("cards", ["all", "three"])
async def test_each_member_is_reminded_once_a_round_in_private_if_they_can_be(league, players, cards):
    ava, dilan, *_ = players.people
    chats = [league.world.private(person) for person in (ava, dilan)]
    await league.follow(players, f"Premier League {cards}")
    await league.until("12 10:00")
    for chat, person in zip(chats, (ava, dilan), strict=True):
        await chat.say(person, "/matches")
    await chats[1].press(dilan, chats[1].last(), "Even")
    await league.until("13 10:31")
    assert [chat.count("⏰") for chat in chats] == [1, 0]
    for moment in ("13 13:01", "14 14:31"):
        await league.until(moment)
    assert [chat.count("⏰") for chat in (*chats, players)] == [1, 1, 1]  # one vote did not silence the rest
    assert players.last("⏰").text.endswith("Still to vote: Mei") and "Still to do" in chats[1].last().text
    assert "No more reminders" in (await chats[0].press(ava, chats[0].last("⏰"), "Don't remind me")).text


@pytest.mark.faults
async def test_someone_who_has_blocked_the_bot_is_reminded_in_the_group(world, players):
    ava = players.people[0]
    await world.private(ava).say(ava, "/start")
    world.private(ava).chat.bot_status = "kicked"  # and word of it never arrived
    await players.match("C v D, tomorrow 20:00")
    await world.later(hours=23.5)
    assert any("Ava" in post.text for post in players.posts if post.text.startswith("⏰"))


async def test_someone_who_has_stopped_playing_is_left_in_peace(world, players):
    for week in "17 Mar", "24 Mar", "31 Mar":
        await players.vote(players.people[0], await players.match(f"C v D, {week} 20:00"), "home")
        world.clock.move(datetime.strptime(f"{week} 2027 18:30Z", "%d %b %Y %H:%M%z") - world.clock.now())
        await world.later()
        await world.later(hours=2)
    assert players.count("⏰") == 2
