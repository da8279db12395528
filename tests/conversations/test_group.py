"""Settings, help, and what happens to the group itself."""

import pytest
from sqlmodel import select

from db.tables import Follow
from tests.harness import button


async def test_only_admins_change_settings_by_button_or_by_name(room):
    ava, dilan, _ = room.people
    [menu] = await room.say(dilan, "/settings")
    assert "Only an admin" in (await room.press(dilan, menu, "Count")).text
    assert "Only an admin" in await room.ask(dilan, "/settings timezone Paris")
    await room.press(ava, menu, "Count")
    assert button(menu, "Count").text == "✓ Count"
    assert "classroom" in await room.ask(ava, "/Settings Method CLASSROOM")
    assert "standard, classroom, count" in await room.ask(ava, "/settings method magic")
    assert "timezone, method" in await room.ask(ava, "/settings colour red")


async def test_help_lists_every_command_and_the_menu_the_everyday_ones(world, room):
    [steps] = await room.say(room.people[1], "/help@touchline_bot")
    manual = steps.text
    assert len(manual) < 400
    for key in [key for row in steps.buttons for key in row]:
        await room.press(room.people[1], steps, key.text)
        manual += steps.text
    assert all(f"/{name}" in manual for name, command in world.app.router.routes.commands.items() if command.summary)
    menu = await world.telegram.until(lambda: world.telegram.commands.get(("default", "")))
    assert {"forecast", "result", "table", "help"} <= menu.keys() and "void" not in menu


async def test_other_bots_commands_are_left_alone(room):
    for text in ("/weather", "/table@other_bot"):
        assert await room.say(room.people[0], text) == []
    for text in ("/weather@touchline_bot", "/forcast A v B"):
        assert "/help" in await room.ask(room.people[0], text, reply_to=room.last())
    marked = "\u200f\u2066/help\u2069@touchline_bot"
    assert "How to play" in await room.ask(room.people[0], marked, reply_to=room.last())


async def test_in_private_the_bot_points_to_a_group(world):
    ava = world.telegram.person("Ava")
    private = world.private(ava)
    assert "startgroup" in await private.ask(ava, "/start")
    assert "in a group" in await private.ask(ava, "/forecast A v B, in 2h")
    assert "/help" in await private.ask(ava, "hello")


@pytest.mark.parametrize("reverse", [False, True])
async def test_everything_follows_an_upgrade_to_a_supergroup(world, reverse):
    room = await world.group("Ava", "Dilan", supergroup=False)
    ava, dilan = room.people
    await world.restart(allowed_chats=str(room.chat.id))
    await room.play("A v B", {ava: "60 20 20"}, "1-0")
    old_card = await room.match()
    await room.vote(ava, old_card, "home")
    room.chat.upgrade(reverse)
    await world.settle()
    assert room.count("⚽ Real Madrid") == 2
    assert "Saved" in await room.vote(dilan, room.last("⚽"), "away")
    assert "Ava" in await room.ask(dilan, "/table")
    await world.later(hours=2)
    assert "Ava" in room.last("🔒").text and "Dilan" in room.last("🔒").text


@pytest.mark.faults
@pytest.mark.parametrize("new_chat_speaks_first", [False, True])
async def test_an_upgrade_that_was_never_announced_is_found_at_the_next_post(world, new_chat_speaks_first, monkeypatch):
    room = await world.group("Ava", supergroup=False)
    ava = room.people[0]
    await room.vote(ava, await room.match(), "home")
    monkeypatch.setattr(room.chat, "_announce", lambda *_, **__: None)
    room.chat.upgrade()
    if new_chat_speaks_first:
        await room.match("C v D, in 9h")
    await world.later(hours=2)
    assert "Ava" in room.last("🔒").text
    assert ("#2" in await room.ask(ava, "/matches")) == new_chat_speaks_first


@pytest.mark.faults
async def test_a_deleted_card_comes_back_and_the_reveal_still_arrives(world, room):
    ava, card = room.people[0], await room.match()
    room.chat.delete(card)
    await room.vote(ava, card, "home")
    assert room.last("⚽").text.endswith("In: Ava")
    room.chat.delete(room.last("⚽"))
    await world.later(hours=2)
    assert (room.count("🔒"), room.count("⚽")) == (1, 0)


@pytest.mark.faults
@pytest.mark.parametrize("told", [True, False])
async def test_a_removed_bot_stops_trying_and_finds_the_history_when_added_again(world, room, told):
    ava = room.people[0]
    await room.play("A v B", {ava: "60 20 20"}, "1-0")
    await room.vote(ava, await room.match(), "home")
    if told:
        room.chat.remove_bot(by=ava)
    room.chat.bot_status = "kicked"
    await world.settle()
    await world.later(hours=2)
    assert sum(code == 403 for _, code, _ in world.telegram.refusals) == (not told)
    room.chat.add_bot(by=ava)
    await world.settle()
    assert room.count("🔒") == 2 and "Ava" in await room.ask(ava, "/table")


async def test_a_chat_that_is_not_allowed_learns_its_id_and_nothing_else(world, room):
    await world.restart(allowed_chats=f"-5, {room.chat.id}")
    outsiders = await world.group("Eve", zone=None)
    assert str(outsiders.chat.id) in outsiders.last().text
    assert await outsiders.say(outsiders.people[0], "/forecast A v B, in 2h") == []
    assert await room.match()


@pytest.mark.faults
async def test_what_the_new_chat_set_up_before_the_upgrade_was_known_is_kept(world, league, monkeypatch):
    room = await world.group("Ava", supergroup=False)
    ava, old_id = room.people[0], room.chat.id
    await league.follow(room)
    await room.play("A v B", {ava: "60 20 20"}, "1-0")
    announce = room.chat._announce
    monkeypatch.setattr(room.chat, "_announce", lambda *_, **__: None)
    room.chat.upgrade()
    await room.say(ava, "/settings timezone London")
    await room.play("C v D", {ava: "60 20 20"}, "1-0")
    await league.follow(room, "Fulham")
    await league.follow(room)
    announce(ava, migrate_from_chat_id=old_id)
    await world.settle()
    following = await room.ask(ava, "/follow")
    assert "Premier League" in following and "Fulham" in following
    follows = await world.app.store.read(
        lambda tx: tx.session.exec(select(Follow.group_id).where(Follow.competition == "en.1")).all()
    )
    assert len(follows) == 2 and len(set(follows)) == 1
    assert "+37" in await room.ask(ava, "/table")


@pytest.mark.faults
async def test_news_waits_while_the_bot_is_muted(world, room):
    await room.match()
    world.telegram.fail("sendMessage", 400, "not enough rights to send text messages to the chat")
    await world.later(hours=2)
    assert room.count("🔒") == 0
    room.chat.set_bot_status("member", by=room.people[0])
    await world.settle()
    assert room.count("🔒") == 1


@pytest.mark.faults
async def test_where_photos_are_forbidden_a_chart_leaves_its_caption(world, room):
    await room.vote(room.people[0], await room.match(), "home")
    world.telegram.fail("sendPhoto", 400, "not enough rights to send photos to the chat")
    await world.later(hours=2)
    assert room.count("📊") == 1


@pytest.mark.parametrize("content", [{"text": "/help"}, {"caption": "/help", "document": {"file_id": "a"}}])
async def test_a_forwarded_command_is_not_obeyed(world, room, content):
    sender = {"chat": room.chat.as_json(), "from": room.people[0].as_json(), "message_id": 99}
    world.telegram.updates.add("message", sender | content | {"forward_origin": {"type": "hidden_user"}})
    await world.settle()
    assert room.count("How to play") == 0
