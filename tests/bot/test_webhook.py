"""Webhooks, the bot's own port, and several processes on one PostgreSQL."""

import asyncio
import random
from datetime import timedelta

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.practice.standin import StandIn
from tests.harness import vote_button
from tests.rig.bot import bot_process
from tests.rig.crashes import Players


def hook():
    port = unused_port()
    return {"webhook_url": f"http://127.0.0.1:{port}/hook", "webhook_secret": "s3cret", "port": port}


async def test_a_match_is_played_by_webhook_and_measured(world, room):
    variables = hook()
    await world.restart(**variables)
    await room.vote(room.people[0], await room.match(), "home")
    await world.later(hours=2)
    assert "Ava" in room.last("🔒").text
    async with aiohttp.ClientSession(f"http://127.0.0.1:{variables['port']}") as http:
        assert (await http.get("/health")).status == 200
        metrics = await (await http.get("/metrics")).text()
    for line in ("tap_latency_seconds_count 1.0", "lock_lateness_seconds_count 1.0", "outbox_age_seconds 0.0"):
        assert f"touchline_{line}" in metrics


@pytest.mark.parametrize(("secret", "body", "status"), [("", "{}", 403), ("wrong", "{}", 403), ("s3cret", "[", 400)])
async def test_the_secret_is_checked(world, secret, body, status):
    variables = hook()
    await world.restart(**variables)
    headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
    async with aiohttp.request("POST", variables["webhook_url"], data=body, headers=headers) as response:
        assert response.status == status


@pytest.mark.postgres
async def test_votes_that_race_the_lock_in_two_processes_are_counted_or_refused(world):
    first, second = hook(), hook()
    await world.restart(**first)
    async with world.another_process(**second) as other:
        world.telegram.webhook_targets = [first["webhook_url"], second["webhook_url"]]
        room = await world.group(*(f"Member {n}" for n in range(60)))
        card = await room.match()
        data = vote_button(card, "home").data
        taps = [room.chat.tap(person, card, data) for person in room.people[:40]]
        await taps[5]
        world.clock.move(timedelta(hours=2))
        taps += [room.chat.tap(person, card, data) for person in room.people[40:]]
        await asyncio.gather(world.app.catch_up(), other.catch_up(), *taps)
        await world.settle()
        saved = {p.first_name for p, tap in zip(room.people, taps, strict=True) if "Saved" in tap.result().text}
        assert saved == {row["name"] for row in await room.export()}
        assert sum("Too late" in tap.result().text for tap in taps) == 60 - len(saved) >= 20
        assert room.count("🔒") == room.count("📊") == 1


@pytest.mark.postgres
async def test_two_processes_keep_to_the_rates_and_killing_the_one_that_posts_loses_nothing(postgres_url):
    first, second = ({name.upper(): str(value) for name, value in hook().items()} for _ in range(2))
    async with (
        StandIn(enforce_rates=True) as telegram,
        bot_process(telegram, postgres_url, **first) as leader,
        bot_process(telegram, postgres_url, **second),
    ):
        telegram.webhook_targets = [first["WEBHOOK_URL"], second["WEBHOOK_URL"]]
        together = Players(telegram, random.Random(1), go_on=False)
        await together.play()
        assert not [refusal for refusal in telegram.refusals if refusal[1] == 429 and refusal[0] != "setWebhook"]
        assert together.audit(postgres_url)["repeats"] == 0

        playing = asyncio.create_task(together.play())
        await asyncio.sleep(1.5)
        leader.kill()
        await playing
        await telegram.until(lambda: not telegram.unconfirmed)
    found = together.audit(postgres_url)
    assert found["faults"] == 0 and found["saved"] > 100
