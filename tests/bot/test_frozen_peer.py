"""Another process holds a group's row on PostgreSQL, and does not let go."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import text

from db.store.store import POSTGRESQL_WRITERS
from tests.harness import vote_button

pytestmark = pytest.mark.postgres


async def test_other_groups_vote_and_lock_and_its_own_goes_on_once_it_is_let_go(world, postgres):
    held, other = await world.group(*"ABCDEFGHIJ"), await world.group("Bo")
    held_card, card = await held.match(), await other.match()
    assert len(held.people) > POSTGRESQL_WRITERS
    with postgres.begin() as peer:
        peer.execute(text("SELECT 1 FROM chat_group WHERE chat_id = :id FOR SHARE"), {"id": held.chat.id})
        for person in held.people:
            held.chat.say(person, "/vote 50 30 20", reply_to=held_card)
        await asyncio.sleep(0.1)
        popup = await asyncio.wait_for(other.chat.tap(other.people[0], card, vote_button(card, "home").data), 5)
        assert popup.text.startswith("Saved")
        world.clock.move(timedelta(hours=2))
        await world.app.catch_up()
        await world.telegram.until(lambda: other.count("🔒"))
        assert not held.count("🔒")
        assert peer.scalar(text("SHOW idle_in_transaction_session_timeout")) == "10s"
    await world.later(seconds=1)
    # The lock may get in before the votes that waited with it, and is then revealed again.
    assert held.count("🔒") and {row["name"] for row in await held.export()} == set("ABCDEFGHIJ")
