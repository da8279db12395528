"""What Telegram does that a simple reading of its API would not expect. docs/telegram.md gives the sources."""

import pytest

from tests.harness import Room, rows_in


@pytest.mark.parametrize(("allowed", "greeting"), [("", "👋"), ("-5", "This bot is private")])
async def test_a_link_that_adds_the_bot_brings_one_greeting(world, allowed, greeting):
    await world.restart(allowed_chats=allowed)
    ava = world.telegram.person("Ava")
    room = Room(world, world.telegram.group("Friends", [ava], [ava]))
    room.chat.add_bot(by=ava, link="new")
    await world.settle()
    await room.say(ava, "/start@touchline_bot new")  # and if it comes later
    assert room.count(greeting) == 1
    assert greeting in await room.ask(ava, "/start")


@pytest.mark.parametrize("joins_first", [True, False])
@pytest.mark.parametrize("is_private", [True, False])
async def test_an_upgrade_brings_no_welcome_and_no_refusal(world, monkeypatch, joins_first, is_private):
    room = await world.group("Ava", supergroup=False)
    if is_private:
        await world.restart(allowed_chats=str(room.chat.id))
    before, events = len(room.posts), []
    with monkeypatch.context() as patch:
        patch.setattr(world.telegram.updates, "add", lambda *update: events.append(update))
        room.chat.upgrade(joins_first=joins_first)
    for event in events:  # one at a time, as a webhook may bring them
        world.telegram.updates.add(*event)
        await world.settle()
    await world.later(minutes=1)
    assert len(room.posts) == before and await room.match()


async def test_another_group_of_the_same_name_is_welcomed_a_moment_later(world):
    await world.group("Ava", supergroup=False, zone=None)
    namesake = await world.group("Eve", zone=None)
    await world.later(seconds=10)
    assert namesake.count("👋") == 1


@pytest.mark.faults
async def test_news_waits_for_general_to_open_and_other_topics_go_on(world):
    room = await world.group("Ava", forum=True)
    ava = room.people[0]
    await room.vote(ava, await room.match(), "home")
    room.chat.closed_topics = {None}
    await world.later(hours=2)
    assert "How to play" in await room.ask(ava, "/help", thread=77)
    await world.later(days=2)
    assert room.count("🔒") == 0
    room.chat.closed_topics = set()
    await world.later(minutes=1)
    assert "Ava" in room.last("🔒").text and room.count("🔒") == 1


@pytest.mark.faults
@pytest.mark.parametrize("has_written", [True, False])
async def test_where_files_are_barred_an_export_goes_in_private(world, room, has_written):
    ava, private = room.people[0], world.private(room.people[0])
    await room.play("A v B", {ava: "60 20 20"}, "1-0")
    if has_written:
        await private.say(ava, "/start")
    room.chat.barred = {"documents"}
    [line] = await room.say(ava, "/export")
    if not has_written:
        link = (await room.press(ava, line, "in private")).url
        await private.say(ava, f"/start {link.partition('=')[2]}")
    assert "may not send files" in line.text and "Ava" in str(rows_in(private.last()))


async def test_a_reminder_rings_for_all_twelve(world):
    room = await world.group(*(f"Member {number}" for number in range(12)))
    await room.play("A v B", dict.fromkeys(room.people, "60 20 20"), "1-0")
    await room.match("C v D, tomorrow 15:00")
    before = len(room.posts)
    await world.later(hours=18, minutes=30)
    assert sorted(id_ for post in room.posts[before:] for id_ in post.notified) == [each.id for each in room.people]


async def test_after_another_bot_has_spoken_only_addressed_commands_arrive(world, room):
    ava, other = room.people[0], world.telegram.person("Weather", username="weather_bot")
    other.is_bot = True
    await room.say(other, "Rain at three")
    assert await room.say(ava, "/help") == []
    assert await room.say(ava, "/help@touchline_bot") and await room.say(ava, "/help")
