"""Slow, heavy and deadly work costs only its asker, and not for ever."""

import asyncio
from datetime import timedelta

import pytest

from bot.crashes import CrashGuard, SetAside
from db.conversation import attempts
from domain.heavy import Stopped
from handlers.conversation import rendering
from tests.harness import rows_in, vote_button
from tests.rig.bot import WorkerThread

pytestmark = pytest.mark.faults

SHEET = ("fixtures.csv", b"Date,Time,Home,Away\n2027-04-17,15:00,Red Lion,Park Rovers")


async def crash_twice(world, subject):
    """What is left behind once it has been in hand at a crash, and then caused two."""

    def marks(tx):
        attempts.begin(tx, subject, "first")
        for process in "second", "third":
            attempts.begin(tx, subject, process)
            attempts.assign(tx, subject, process)

    await world.app.store.write(marks)


async def test_a_slow_file_holds_up_no_tap_and_survives_a_restart(world, room, monkeypatch):
    ava, other = room.people[0], await world.group("Bo")
    card, others_card = await room.match(), await other.match()
    monkeypatch.setattr("bot.app._LAST_UPDATES_SECONDS", 0)
    world.telegram.fail("getFile", hang=60)
    room.chat.say(ava, "/import", reply_to=room.chat.say(ava, "", document=SHEET))
    await world.telegram.until(lambda: world.telegram.counts["getFile"] and not world.telegram.unconfirmed)
    for each, message in ((room, card), (other, others_card)):
        tap = each.chat.tap(each.people[0], message, vote_button(message, "home").data)
        assert "Saved" in (await asyncio.wait_for(tap, 5)).text
    assert not room.count("Red Lion")
    await world.restart()
    await world.settle()
    await world.restart()
    await world.settle()
    assert room.count("Red Lion") == 1 and world.telegram.counts["getFile"] == 2


async def test_a_reveal_passes_its_own_chats_heavy_post_whose_asker_hears_of_a_cap(world, room, monkeypatch):
    await room.play("A v B", {room.people[0]: "50 30 20"}, "1-0")
    small = await room.export()
    monkeypatch.setattr("handlers.records.export._FEW_ROWS", 0)
    assert rows_in((await room.say(room.people[0], "/export"))[0]) == small
    await room.vote(room.people[0], await room.match(), "home")
    begun, stop = asyncio.Event(), asyncio.Event()

    async def endless(_process, _work):
        begun.set()
        await stop.wait()
        raise Stopped("Too much.")

    monkeypatch.setattr(WorkerThread, "run", endless)
    room.chat.say(room.people[0], "/export")
    await asyncio.wait_for(begun.wait(), 5)
    world.clock.move(timedelta(hours=2))
    await world.app.catch_up()
    await world.telegram.until(lambda: room.count("🔒") == 2)
    stop.set()
    await world.settle()
    assert room.count("Too much.") == 1


async def test_a_reveal_that_fails_to_render_is_tried_again_and_an_answer_not_for_long(world, room, monkeypatch):
    await room.vote(room.people[0], await room.match(), "home")
    render = rendering.render
    with monkeypatch.context() as patch:
        patch.setattr(rendering, "render", lambda *given: render(*given) if given[-1][0].kind == "Say" else 1 / 0)
        await world.later(hours=2)
        await room.say(room.people[0], "/export")
        for _ in range(3):
            await world.later(seconds=20)
    assert (room.count("🔒"), room.count("set it aside")) == (0, 1)
    await world.later(hours=1)
    assert room.count("🔒") == 1


async def test_an_update_that_crashed_twice_is_set_aside_but_never_a_vote(world, room):
    card = await room.match()
    await crash_twice(world, f"update {world.telegram.updates.last_id + 1}")
    assert "set it aside" in await room.ask(room.people[0], "/forecast A v B, in 2h")
    await crash_twice(world, f"update {world.telegram.updates.last_id + 1}")
    assert "Saved" in await room.vote(room.people[0], card, "home")
    assert room.count("⚽") == 1


async def test_a_post_that_crashed_twice_is_set_aside(world, room, monkeypatch):
    begin = attempts.begin
    deadly = []

    def first_post_is_deadly(tx, subject, process):
        if subject.startswith("post") and not deadly:
            deadly.append(subject)
        return 3 if subject in deadly else begin(tx, subject, process)

    monkeypatch.setattr(attempts, "begin", first_post_is_deadly)
    assert "set it aside" in await room.ask(room.people[0], "/export")


async def test_a_suspects_last_try_waits_until_the_process_is_calm_and_lets_others_pass(world, room, monkeypatch):
    monkeypatch.setattr("bot.crashes.CALM_AFTER_SECONDS", 2)
    await world.restart()
    begin, suspects = attempts.begin, []

    def first_post_is_suspect(tx, subject, process):
        if subject.startswith("post") and not suspects:
            suspects.append(subject)
        return 2 if subject in suspects else begin(tx, subject, process)

    monkeypatch.setattr(attempts, "begin", first_post_is_suspect)
    room.chat.say(room.people[0], "/table")
    await world.telegram.until(lambda: not world.telegram.unconfirmed)
    first, second = await room.say(room.people[0], "/matches")
    assert (first.reply_to.text, second.reply_to.text) == ("/matches", "/table")


async def test_only_the_suspect_at_work_answers_for_a_second_crash(world, monkeypatch):
    monkeypatch.setattr("bot.crashes.CALM_AFTER_SECONDS", 0)
    store, lives = world.app.store, []

    async def dies_with_all_in_hand(expected):
        """A guard that is left hanging has written what a killed process would have."""
        guard, working = CrashGuard(store), asyncio.Semaphore(0)

        async def hang():
            working.release()
            await asyncio.Event().wait()

        for subject, is_reached in (("deadly", True), ("innocent", expected == 2)):
            lives.append(asyncio.create_task(guard.run(subject, hang)))
            await (working.acquire() if is_reached else asyncio.sleep(0.1))

    await dies_with_all_in_hand(expected=2)
    await dies_with_all_in_hand(expected=1)
    await dies_with_all_in_hand(expected=1)
    third = CrashGuard(store)
    with pytest.raises(SetAside):
        await third.run("deadly", lambda: asyncio.sleep(0))
    assert await third.run("innocent", lambda: asyncio.sleep(0, "done")) == "done"
    for life in lives:
        life.cancel()
    await asyncio.gather(*lives, return_exceptions=True)


async def test_a_long_duty_makes_no_lock_late(world, room, monkeypatch):
    async def for_ever(_scheduler):
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.jobs.scheduler.Scheduler._do_duties", for_ever)
    monkeypatch.setattr("bot.jobs.scheduler.SWEEP_SECONDS", 60)
    await world.restart()
    room.chat.say(room.people[0], "/forecast A v B, in 2s")
    await world.telegram.until(lambda: room.count("🔒"), timeout=10)
