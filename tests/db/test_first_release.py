"""A database that the first release wrote, with a scored match, a followed cup, an import and a reveal still unsent."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from db.store.copies import copy_rows
from db.store.engine import open_engine
from db.store.schema import migrate
from db.tables import Group, Match, Post, Round
from tests.harness import NOW, Room, running_world


@pytest.fixture
def old_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(Path(__file__).with_name("first_release.sql").read_text(encoding="utf-8"))
    return tmp_path / "old.db"


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        ).fetchall()
        return {name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone() for (name,) in tables}


def test_no_row_is_lost(old_file):
    before = row_counts(old_file) | {"watch": (2,)}  # the import gains one
    migrate(open_engine(f"sqlite:///{old_file}"))
    assert before.items() <= row_counts(old_file).items()


@pytest.mark.postgres
def test_every_value_reaches_postgresql(old_file, postgres, postgres_url):
    migrate(source := open_engine(f"sqlite:///{old_file}"))
    copy_rows(source, postgres)
    with source.connect() as before, postgres.connect() as after:
        for table in Group.metadata.sorted_tables:
            rows = table.select().order_by(*table.primary_key)
            assert after.execute(rows).all() == before.execute(rows).all()


@pytest.fixture
async def room(old_file):
    with closing(sqlite3.connect(old_file)) as database, database:
        database.execute(  # Red Lion v Old Boys has its card up
            "UPDATE game_match SET state = 'open', opened_at = '2027-03-10 15:00:00.000000', opens_at = NULL,"
            " start_home = 0.47, start_draw = 0.23, start_away = 0.3 WHERE id = 5"
        )
        database.execute("INSERT INTO factor VALUES (5, 5, 'Gut feeling', 'gut feeling', 3, NULL, 0, 0, 0)")
    async with running_world("sqlite:///" + str(old_file.with_name("other.db")), NOW + timedelta(hours=6)) as world:
        await world.stop()
        ava, dilan = map(world.telegram.person, ("Ava", "Dilan"))  # the stand-in gives the same ids again
        room = Room(world, world.telegram.group("Friends", members=[ava, dilan], admins=[ava]))
        room.chat.bot_status = "member"
        world.database_url = f"sqlite:///{old_file}"
        world.clock.move(timedelta(days=2))  # it gives the same update ids too, which must have lapsed
        await world.start()
        await world.settle()
        yield room


async def test_the_game_goes_on(room):
    ava, dilan = room.people
    assert "Ava" in room.last("🔒").text
    assert "+18" in await room.ask(dilan, "/table")
    assert "Red Lion" in await room.ask(dilan, "/matches")
    assert "Dilan" in (await room.say(ava, "/result Fulham 0-1 Everton"))[0].text


async def test_an_old_result_can_be_corrected_and_that_undone(room):
    ava = room.people[0]
    table = await room.ask(ava, "/table")
    assert "nothing for you to undo" in await room.ask(ava, "/undo")
    await room.say(ava, "/result #1 0-9")
    assert await room.ask(ava, "/table") != table
    await room.say(ava, "/undo")
    assert await room.ask(ava, "/table") == table


async def test_a_card_already_posted_keeps_its_arithmetic_and_a_new_one_does_not(room):
    ava = room.people[0]
    assert "Red Lion. Your forecast: 59 / 18 / 23" in (await room.tap(ava, room.last(), "v:5:2")).text
    assert "no longer works" in (await room.tap(ava, room.last(), "v:5:3")).text
    why, _ = await room.world.private(ava).say(ava, "/why Red Lion")
    assert "3/13 × 3/3 + 10/13 × 47% = 59.2%" in why.text
    assert [row["vote"] for row in await room.export("votes")] == ["away", "home"]
    assert "71 / 19 / 10" in (await room.press(ava, await room.match(), "Real, easily")).text
    assert "can be: standard, classroom, count." in await room.ask(ava, "/settings method first")


async def test_a_digest_and_a_reminder_that_were_waiting_are_still_sent(room):
    def queue(tx):
        tx.session.add(Round(id=90, group_id=1, key="old", competition="League", name="Matchday 3", is_digested=True))
        tx.session.flush()
        tx.session.get(Match, 1).round_id = 90
        for kind, payload in ("Digest", {"round_id": 90}), ("Reminder", {"match_id": 5}):
            keys = {"chat_id": room.chat.id, "group_id": 1, "priority": 1, "key": kind, "due_at": tx.now}
            tx.session.add(Post(kind=kind, payload=payload, **keys))

    await room.world.app.store.write(queue)
    await room.world.later(hours=12)
    assert "League · Round 3" in room.last("🏅").text and "Red Lion" in room.last("⏰").text
