"""PostgreSQL has several writers, so a feed's reply can be stored while a group's matches are being planned."""

import asyncio
import threading
import time

import pytest

from db import duties
from db.following import feeds, learning
from db.group.batches import Batches
from tests.league import fixture

pytestmark = pytest.mark.postgres


async def test_a_fixture_that_arrives_during_planning_is_planned(world, room, league, monkeypatch):
    await league.follow(room, "Premier League all")
    league.matches.append(fixture("Leeds United FC", "Brentford FC"))
    arrived, is_written = feeds.arrived, threading.Event()

    def with_a_slow_commit(*arguments):
        changed = arrived(*arguments)
        is_written.set()
        time.sleep(0.3)
        return changed

    monkeypatch.setattr(feeds, "arrived", with_a_slow_commit)
    fetching = asyncio.create_task(world.later(hours=13))
    assert await asyncio.to_thread(is_written.wait, 20)
    await world.app.store.write(lambda tx: duties.PASS_ON.do_some(tx, Batches()))
    assert await world.app.store.read(learning.edition) == len(league.matches)  # it has waited for the reply's commit
    await world.app.store.write(lambda tx: duties.PLAN.do_some(tx, Batches()))
    await fetching
    assert "Leeds United v Brentford" in await room.ask(room.people[0], "/matches")
