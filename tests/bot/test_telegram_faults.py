"""Telegram repeats itself, refuses, stalls and goes away."""

import asyncio
from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from sqlmodel import select
from telegram import Bot
from telegram.error import NetworkError

from bot.api.transport import Transport, proxy_for
from bot.delivery import sending
from bot.delivery.pacing import Rates
from bot.intake.polling import Poller
from db.game import factors, freezing
from db.tables import VoteRecord
from tests.harness import vote_button

pytestmark = pytest.mark.faults


async def test_a_repeated_update_changes_nothing_even_after_a_restart(world, room):
    ava, card = room.people[0], await room.match()
    created = world.telegram.updates.last_id
    await room.vote(ava, card, "home")
    first_vote = world.telegram.updates.last_id
    await room.vote(ava, card, "away")
    await world.restart()
    await room.say(ava, "/matches")  # so that it is the new process whose poll takes the repeats
    posts = len(room.posts)
    for update_id in (created, first_vote):
        world.telegram.repeat(update_id)
    await world.settle()
    assert len(room.posts) == posts
    assert "Chelsea" in (await room.press(ava, card, "My forecast")).text


async def test_an_id_from_last_week_is_a_new_update(world, room):
    await room.say(room.people[0], "/help")
    old_id = world.telegram.updates.last_id
    world.clock.move(timedelta(days=8))
    await room.say(room.people[0], "/matches")
    world.telegram.repeat(old_id)
    await world.settle()
    assert room.count("How to play") == 2


async def test_one_bad_update_blocks_nothing(world, room, monkeypatch):
    monkeypatch.setattr("handlers.game.forecast.parse_match", lambda text: 1 / 0)
    world.telegram.updates.add("message", {"from": {}, "chat": None})
    assert "went wrong" in await room.ask(room.people[0], "/forecast A v B, in 2h")
    assert "How to play" in await room.ask(room.people[0], "/help")


async def test_one_chats_429_delays_no_other_chat_and_no_popup(world, room):
    ava, card = room.people[0], await room.match()
    other = await world.group("Bo")
    world.telegram.fail("sendMessage", 429, chat_id=room.chat.id, retry_after=1)
    room.chat.say(ava, "/help")
    await world.telegram.until(lambda: world.telegram.refusals)
    other.chat.say(other.people[0], "/help")
    assert "Saved" in (await room.chat.tap(ava, card, vote_button(card, "home").data)).text
    await world.telegram.until(lambda: other.count("How to play"))
    assert room.count("How to play") == 0
    await world.settle()
    assert room.count("How to play") == 1


async def test_server_errors_are_retried_in_order(world, room):
    for method in ("getUpdates", "sendMessage", "answerCallbackQuery"):
        world.telegram.fail(method, 502)
    card = await room.match()
    assert [post.text[0] for post in room.posts[-2:]] == ["⚽", "🧩"]
    assert "Saved" in await room.vote(room.people[0], card, "home")


async def test_after_a_time_out_a_repeat_is_preferred_to_a_loss(world, room, monkeypatch):
    await room.match()
    monkeypatch.setattr("bot.api.transport.TIMEOUT", 0.2)
    world.telegram.fail("sendMessage", hang=5, after_effect=True)
    await world.later(hours=2)
    assert room.count("🔒") == 2


async def test_ten_minutes_without_telegram(world, room):
    ava, dilan, _ = room.people
    card = await room.match("A v B, in 5 min")
    await room.vote(ava, card, "home")
    world.telegram.down = True
    room.chat.say(dilan, "/vote 10 10 80", reply_to=card)
    world.clock.move(timedelta(minutes=10))
    await world.app.catch_up()
    await asyncio.sleep(0.3)
    world.telegram.down = False
    await world.settle()
    assert "Ava" in room.last("🔒").text and "Dilan" in room.last("🔒").text
    assert room.count("Too late") == 0


async def test_down_across_a_kick_off_it_locks_at_start_up_and_tells_those_it_missed(world, room):
    ava, dilan, mei = room.people
    card = await room.match()
    await room.vote(ava, card, "home")
    await world.stop()
    room.chat.tap(dilan, card, vote_button(card, "away").data)
    world.telegram.expire_taps()
    recent = room.chat.tap(mei, card, vote_button(card, "away").data)
    world.clock.move(timedelta(hours=2, minutes=1))
    await world.start()
    await world.telegram.until(lambda: room.count("🔒") and room.count("Sorry, Dilan"))
    assert "late" in room.last("🔒").text and "55 / 25 / 20  The group" in room.last("🔒").text
    assert "Too late" in (await recent).text


async def test_a_second_poller_is_reported_and_outlasted(world, room, caplog):
    async with Bot(world.telegram.token, f"{world.telegram.url}/bot") as intruder:
        await intruder.get_updates()
    assert "How to play" in await room.ask(room.people[0], "/help")
    assert "Another process" in caplog.text


async def test_a_slow_look_up_holds_up_nobody_else(world, room):
    ava, dilan, _ = room.people
    card = await room.match()
    world.telegram.fail("getChatAdministrators", hang=0.6)
    room.chat.say(ava, "/settings method count")
    await world.telegram.until(lambda: world.telegram.counts["getChatAdministrators"])
    assert "Saved" in (await room.chat.tap(dilan, card, vote_button(card, "home").data)).text
    assert room.count("Method: count") == 0
    await world.settle()
    assert room.count("Method: count") == 1


async def test_300_taps_in_a_minute_cost_under_20_writes(world):
    room = await world.group(*(f"Member {n}" for n in range(60)))
    card = await room.match(factors="Form\nCoach\nFans\nStyle")
    await world.restart(rates=Rates(1 / 28 / 60, 1 / 60, 1))  # a minute in a second
    before, taps = len(world.telegram.calls), []
    for person in room.people:
        taps += [room.chat.tap(person, card, row[1].data) for row in card.buttons[:5]]
        await asyncio.sleep(0.015)
    assert all(popup.text.startswith("Saved") for popup in await asyncio.gather(*taps))
    await world.settle()
    writes = [at for at, method, _ in world.telegram.calls[before:] if method.startswith(("edit", "send"))]
    assert all(later - earlier >= 1 for earlier, later in zip(writes, writes[19:], strict=False))
    assert card.text.count("Member") == 60


async def test_a_flood_is_cut_short_and_others_answers_go_first(world, room):
    ava, dilan, _ = room.people
    await world.restart(rates=Rates(0, 0.05, 0))
    for number in range(400):
        room.chat.say(dilan, f"/result #{number + 1} 1-0")
    await world.telegram.until(lambda: not world.telegram.unconfirmed, timeout=20)
    room.chat.say(ava, "/help")
    await world.telegram.until(lambda: not world.telegram.unconfirmed)
    asked = len(room.posts)
    await world.settle()
    assert len(room.posts) < 200
    assert "How to play" in "".join(post.text for post in room.posts[: asked + 4])


async def test_drumming_on_a_card_answers_every_tap_and_keeps_the_last_even_if_telegram_repeats_them(world, room):
    ava, card = room.people[0], await room.match()
    first_id = world.telegram.updates.last_id + 1
    sides = ["home", "home", "even", *["home", "away"] * 20, "home", "even"]
    taps = [room.chat.tap(ava, card, vote_button(card, side).data) for side in sides]
    popups = [popup.text for popup in await asyncio.gather(*taps)]
    assert len(set(zip(sides, popups, strict=True))) == len(set(popups)) == 3
    assert await world.app.store.read(lambda tx: len(tx.session.exec(select(VoteRecord)).all())) < len(sides)
    await world.settle()
    for update_id in (first_id, first_id + 4):
        world.telegram.repeat(update_id)
    await world.settle()
    assert popups[-1].partition("\n")[0].rpartition(": ")[2] in (await room.press(ava, card, "My forecast")).text


async def test_a_job_that_dies_is_started_again(world, room, monkeypatch):
    faults, fetch = [KeyError()], Poller._fetch

    async def fail_once(poller):
        if faults:
            raise faults.pop()
        return await fetch(poller)

    monkeypatch.setattr("bot.tasks.RESTART_SECONDS", 0)
    monkeypatch.setattr(Poller, "_fetch", fail_once)
    for _ in range(2):
        assert "How to play" in await room.ask(room.people[0], "/help")
    assert not faults


async def test_a_post_whose_sending_cannot_be_recorded_goes_once(room, monkeypatch):
    monkeypatch.setattr("db.game.matches.remember_card", lambda *_: 1 / 0)
    await room.match()
    assert room.count("⚽") == 1


async def test_a_post_that_always_fails_lets_the_chats_others_pass_and_is_kept(world, room, monkeypatch):
    send = sending.send

    async def all_but_help(bot, address, part, asker_id):
        if "How to play" in part.message.text:
            raise NetworkError("Internal Server Error")
        return await send(bot, address, part, asker_id)

    monkeypatch.setattr("bot.delivery.courier.pause_after", lambda *_: 0.002)
    monkeypatch.setattr(sending, "send", all_but_help)
    room.chat.say(room.people[0], "/help")
    room.chat.say(room.people[0], "/forecast A v B, in 2h")
    await world.telegram.until(lambda: room.count("⚽"))
    monkeypatch.setattr(sending, "send", send)
    await world.settle()
    assert room.count("How to play") == 1


async def test_a_match_that_cannot_lock_keeps_no_other_group_from_locking(world, room, monkeypatch):
    other, notices = await world.group("Bo"), freezing._notices
    await room.match("Broken v B, in 2h")
    await other.match()
    monkeypatch.setattr(freezing, "_notices", lambda m, **how: 1 / 0 if m.home == "Broken" else notices(m, **how))
    await world.later(hours=2)
    assert (room.count("🔒"), other.count("🔒")) == (0, 1)


async def test_a_card_that_cannot_open_keeps_no_other_groups_from_opening(world, room, monkeypatch):
    other, usual = await world.group("Bo"), factors.usual
    for each, home in ((room, "Broken"), (other, "Sound")):
        [preview] = await each.say(each.people[0], f"/import {home} v Rovers, 20 March 15:00")
        await each.tap(each.people[0], preview, preview.buttons[0][0].data)
    monkeypatch.setattr(factors, "usual", lambda tx, m, how: 1 / 0 if m.home == "Broken" else usual(tx, m, how))
    await world.later(days=9)
    assert (room.count("⚽"), other.count("⚽")) == (0, 1)


async def test_a_look_up_that_hangs_is_given_up_once_for_all_who_wait_on_it(world, room, monkeypatch):
    monkeypatch.setattr("bot.intake.fetcher.QUESTION_SECONDS", 0.05)
    world.telegram.fail("getChatAdministrators", hang=0.2, times=9)
    await world.later(seconds=5)
    asked = world.telegram.counts["getChatAdministrators"]
    room.chat.say(room.people[0], "/settings method count")
    assert "did not answer" in (await room.say(room.people[0], "/settings table top5"))[0].text
    assert world.telegram.counts["getChatAdministrators"] == asked + 1


@pytest.mark.parametrize("status", [400, 403, 404, 502])
async def test_a_proxys_error_page_is_an_outage_and_is_not_quoted(status):
    async def page(request):
        return web.Response(status=status, text=f"<h1>No access to {request.path}</h1>", content_type="text/html")

    async with RawTestServer(page) as server, Transport(url := str(server.make_url("/bot1:secret"))) as transport:
        with pytest.raises(NetworkError, match=f"^HTTP {status}$"):
            await transport.post(url)


def test_https_proxy_is_obeyed_but_not_for_plain_http_or_what_no_proxy_names(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", "near.invalid")
    assert proxy_for("https://far.invalid") == "http://proxy.invalid:3128"
    assert proxy_for("https://near.invalid:8443") is proxy_for("http://127.0.0.1:1") is None
