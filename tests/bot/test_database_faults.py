"""The database fails: never a false "Saved"."""

import asyncio
import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, text

from db.store.engine import sqlite_path
from db.store.store import is_outage
from tests.harness import running_world, vote_button

pytestmark = pytest.mark.faults


async def test_on_a_full_disk_a_vote_is_neither_saved_nor_confirmed_until_there_is_room(sqlite_url):
    async with running_world(sqlite_url) as world:
        room = await world.group(*(f"{'Member' * 10} {n}" for n in range(90)))
        card = await room.match()
        pages = [1]  # SQLite raises this to the present size, and then reports a full disk

        @event.listens_for(world.app.store.engine, "checkout")
        def cap(connection, *_):
            connection.execute(f"PRAGMA max_page_count={pages[0]}")

        popups = await asyncio.gather(*(room.chat.tap(p, card, vote_button(card, "home").data) for p in room.people))
        saved = sum(popup.text.startswith("Saved") for popup in popups)
        assert saved + sum("cannot store" in popup.text for popup in popups) == 90
        stored = await world.app.store.read(lambda tx: tx.execute(text("SELECT count(*) FROM vote")).scalar())
        assert saved <= stored < 90 and world.telegram.unconfirmed

        pages[0] = 10**6
        await world.settle()
        await world.later(hours=2)
        assert len(await room.export()) == 90


async def test_a_deleted_database_file_is_noticed(sqlite_url):
    async with running_world(sqlite_url) as world:
        room = await world.group("Ava")
        card = await room.match()
        path = sqlite_path(world.app.store.engine)
        moved = path.rename(path.with_name("elsewhere"))
        popup = await room.chat.tap(room.people[0], card, vote_button(card, "home").data)
        assert "cannot store" in popup.text and world.telegram.unconfirmed
        moved.rename(path)
        await world.settle()
        assert "55 / 25 / 20" in (await room.press(room.people[0], card, "My forecast")).text


async def test_a_database_that_goes_corrupt_holds_updates_back(sqlite_url, monkeypatch):
    monkeypatch.setattr("bot.app._LAST_UPDATES_SECONDS", 0)
    async with running_world(sqlite_url) as world:
        room = await world.group("Ava")
        card, ava, other = await room.match(), room.people[0], await world.group("Bo")
        its_vote = vote_button(its_card := await other.match(), "home").data
        path = sqlite_path(world.app.store.engine)

        def point_votes_at(page):
            with closing(sqlite3.connect(path, isolation_level=None)) as database:
                database.execute("PRAGMA writable_schema=ON")
                [[before]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'vote'")
                [[version]] = database.execute("PRAGMA schema_version")
                database.executescript(
                    f"UPDATE sqlite_master SET rootpage={page} WHERE name = 'vote';PRAGMA schema_version={version + 1}"
                )
            return before

        page = point_votes_at(10**6)
        popup = await room.chat.tap(ava, card, vote_button(card, "home").data)
        assert "cannot store" in popup.text and world.telegram.unconfirmed and world.app.store.is_damaged
        point_votes_at(page)
        assert "cannot store" in (await other.chat.tap(other.people[0], its_card, its_vote)).text
        await world.restart()
        await world.settle()
        assert "55 / 25 / 20" in (await room.press(ava, card, "My forecast")).text


async def test_no_vote_is_called_saved_once_the_file_has_been_emptied(sqlite_url, monkeypatch):
    monkeypatch.setattr("bot.app._LAST_UPDATES_SECONDS", 0)
    async with running_world(sqlite_url) as world:
        room = await world.group("Ava")
        card = await room.match()
        os.truncate(sqlite_path(world.app.store.engine), 0)
        assert "cannot store" in (await room.chat.tap(room.people[0], card, vote_button(card, "home").data)).text


@pytest.mark.postgres
async def test_lost_connections_are_made_again(world, room, postgres):
    card = await room.match()
    with postgres.begin() as connection:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        connection.execute(text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"))
    postgres.dispose()
    await room.chat.tap(room.people[0], card, vote_button(card, "home").data)
    await world.telegram.until(lambda: card.text.endswith("In: Ava"), timeout=15)


@pytest.mark.parametrize(
    ("name", "waits"),
    [
        ("OperationalError", True),
        ("DeadlockDetected", True),
        ("DiskFull", True),
        ("AdminShutdown", True),
        ("ProgrammingError", False),
        ("DataError", False),
        ("UniqueViolation", False),
        ("ProgramLimitExceeded", False),
    ],
)
def test_only_what_can_pass_is_waited_out(name, waits):
    errors = pytest.importorskip("psycopg.errors")
    assert is_outage(getattr(errors, name)()) is waits
