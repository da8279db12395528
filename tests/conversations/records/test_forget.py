"""/forget."""

import asyncio
import subprocess
from datetime import timedelta

import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, insert, select
from sqlmodel import SQLModel

from db import notices, outbox
from db.conversation import updates
from db.store.engine import sqlite_path
from db.tables import Forecast, Group, Match
from tests.bot.test_webhook import hook
from tests.conversations.game.test_timing import deliver, held_back
from tests.harness import vote_button


async def traces(world, person):
    """The tables in which their id or name is found, whatever the column."""

    def search(tx):
        found = MetaData()
        found.reflect(tx.connection)
        stored = {name: str(tx.execute(select(table)).all()).lower() for name, table in found.tables.items()}
        return {name for name, rows in stored.items() if str(person.id) in rows or person.first_name.lower() in rows}

    await world.app.store.write(updates.unpark_handled)  # as the next sweep does, within seconds
    return await world.app.store.read(search)


async def forget(room, person):
    [question] = await room.say(person, "/forget")
    await room.press(person, question, "Yes")
    assert "Forgotten" in question.text


async def take_part(room, person):
    """Create a match, vote, enter its result, vote in private on the next, and leave a question open."""
    card = await room.match(by=person)
    await room.vote(person, card, "home")
    await room.vote(room.people[0], card, "away")
    await room.world.later(hours=4)
    await room.say(person, "/result 2-0")
    card = await room.match("Ajax v PSV, in 90h", by=person)
    private, ballot = await room.ballot(person, card)
    await private.press(person, ballot, "Even")
    await room.say(person, "/forecast Roma v Lazio")
    return card


async def test_nothing_of_a_member_is_left_and_nothing_else_changes(world, room):
    ava, dilan, _ = room.people
    card = await take_part(room, dilan)

    def others(tx):
        return sorted(tx.execute(select(Forecast).where(Forecast.player_id != dilan.id)).all())

    before, [why, _] = await world.app.store.read(others), await room.say(ava, "/why #1")
    assert await traces(world, dilan) >= {"member", "vote", "forecast", "standing", "prompt", "focus", "game_match"}
    await forget(room, dilan)
    assert await traces(world, dilan) == set()
    assert await world.app.store.read(others) == before
    assert (await room.say(ava, "/why #1"))[0].text == why.text
    assert "Dilan" not in card.text + await room.ask(ava, "/table")
    assert [row["name"] for row in await room.export()] == ["Ava"]
    assert "Ava" in await room.ask(ava, "/result #1 0-1")


async def test_a_long_record_goes_in_steps(world, room, monkeypatch):
    monkeypatch.setattr("db.records.forget.MATCHES_AT_ONCE", 0)
    dilan = room.people[1]
    card = await take_part(room, dilan)
    await forget(room, dilan)
    await world.later()
    assert await traces(world, dilan) == set()
    assert "Dilan" not in card.text + await room.ask(room.people[0], "/table")


async def test_in_a_group_it_forgets_there_and_in_private_everywhere(world, room):
    dilan = room.people[1]
    rooms = [room, await world.group("Omar", dilan), await world.group("Noor", dilan)]
    for each in rooms:
        await take_part(each, dilan)
    await forget(room, dilan)
    assert [row["name"] for row in await rooms[1].export("votes")].count("Dilan") == 1
    await forget(world.private(dilan), dilan)
    assert await traces(world, dilan) == set()


async def test_waiting_posts_lose_the_name_and_still_render(world, room):
    dilan = room.people[1]
    await room.play("Ajax v PSV", {dilan: "60 20 20"}, "1-0")

    def queue(tx):
        match, group = tx.execute(select(Match)).one(), tx.execute(select(Group)).one()
        news = [notices.Reveal(match.id), notices.RevealChart(match.id), notices.Scores(match.id, 0)]
        news += [notices.Moved(match.id, "Dilan"), notices.MissedVote(match.id, "Dilan")]
        address = outbox.Address(group.chat_id, group.id)
        outbox.post_all(tx, [(address, notice) for notice in news], due_at=tx.now + timedelta(hours=1))

    await world.app.store.write(queue)
    await forget(room, dilan)
    assert await traces(world, dilan) == set()
    seen = len(room.posts)
    await world.later(hours=2)
    await room.say(room.people[0], "/table")
    assert sorted(post.text[0] for post in room.posts[seen:]) == sorted("🔒📊🏁🕒🏆")


@pytest.fixture
async def new_table(world):
    table = Table("hobby", SQLModel.metadata, Column("group_id", BigInteger), Column("user_id", BigInteger))
    await world.app.store.write(lambda tx: table.create(tx.connection))
    yield table
    SQLModel.metadata.remove(table)
    await world.app.store.write(lambda tx: table.drop(tx.connection))


async def test_a_new_table_is_covered_by_its_columns(world, room, new_table):
    dilan = room.people[1]
    row = select(Group.id, dilan.id)
    await world.app.store.write(lambda tx: tx.execute(insert(new_table).from_select(["group_id", "user_id"], row)))
    assert await traces(world, dilan) == {"hobby"}
    await forget(world.private(dilan), dilan)
    assert await traces(world, dilan) == set()


async def test_nothing_goes_without_the_members_own_confirmation(world, room):
    ava, dilan, _ = room.people
    await room.vote(dilan, await room.match(), "home")
    [question] = await room.say(dilan, "/forget")
    assert "someone else" in (await room.press(ava, question, "Yes")).text
    await room.press(dilan, question, "Cancel")
    assert "vote" in await traces(world, dilan)
    assert "anonymously" in await room.ask(ava, "/forget", anonymous=True)


async def test_the_name_leaves_old_cards_and_the_files_and_does_not_come_back(world, room):
    ava, dilan, _ = room.people
    await take_part(room, dilan)
    [table] = await room.say(ava, "/table")
    await forget(room, dilan)
    assert not [post for post in room.posts if post.text.startswith("⚽") and "Dilan" in post.text]
    assert "no scored forecast" in (await room.press(dilan, table, "My record")).text
    await world.later()
    assert await traces(world, dilan) == set()
    if path := sqlite_path(world.app.store.engine):
        # From another process: closing a file here would release this one's locks on it.
        search = await asyncio.create_subprocess_exec("grep", "-rq", "Dilan", path.parent)
        assert await search.wait() == 1


@pytest.mark.parametrize("in_private", [False, True])
async def test_what_was_sent_before_and_delivered_after_stores_nobody_again(world, room, in_private):
    ava, dilan, _ = room.people
    await world.restart(**hook())
    card = await room.match()
    await room.vote(ava, card, "home")
    async with held_back(world) as held:
        taps = [room.chat.tap(person, card, vote_button(card, "away").data) for person in (dilan, ava)]
        for text in "/vote 50 30 20", "/forecast Roma v Lazio", "/forecast Ajax v PSV, in 9h":
            room.chat.say(dilan, text)
        if in_private:
            world.private(dilan).chat.say(dilan, "/start")
    await forget(world.private(dilan) if in_private else room, dilan)
    await deliver(world, held)
    assert "before a /forget" in (await taps[0]).text and "Saved" in (await taps[1]).text
    assert await traces(world, dilan) == set()
    assert "Saved" in await room.vote(dilan, card, "home")


async def test_it_erases_no_later_vote_and_refuses_no_other_newcomers(world, room):
    ava, dilan, _ = room.people
    await world.restart(**hook())
    await room.vote(ava, await room.match(), "home")
    [question] = await room.say(ava, "/forget")
    async with held_back(world) as held:
        room.chat.say(dilan, "/vote 50 30 20")
        tap = room.chat.tap(ava, question, question.buttons[0][0].data)
    await room.say(ava, "/vote 10 20 70")
    await deliver(world, held[1:])
    assert "voted since" in (await tap).text
    await forget(room, ava)
    await deliver(world, held[:1])
    await world.later(hours=2)
    assert [row["name"] for row in await room.export()] == ["Dilan"]


async def test_the_farewell_leaves_no_id_in_the_file(world, room):
    dilan, path = room.people[1], sqlite_path(world.app.store.engine)
    if path is None:
        pytest.skip("PostgreSQL keeps deleted rows until it vacuums")
    private, _ = await room.ballot(dilan, await room.match())
    await forget(private, dilan)
    await world.later(seconds=5)
    await world.app.store.write(lambda tx: None)  # the journal is tried again if a reader was in the way
    # In another process, since closing the file here would drop SQLite's locks on it.
    stored = await asyncio.to_thread(subprocess.check_output, ["cat", path, f"{path}-wal"])
    assert dilan.id.to_bytes(6, "big") not in stored
