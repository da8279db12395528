"""Votes, up to the lock."""

import asyncio
import re
from datetime import timedelta

import pytest

from tests.harness import vote_button


async def test_a_tap_is_confirmed_with_the_forecast_and_joins_the_game(room):
    card, dilan = await room.match(factors="Form 2"), room.people[1]
    assert await room.vote(dilan, card, "home") == (
        "Saved. Gut feeling: Real Madrid. Your forecast: 55 / 25 / 20\n+12 if Real win, 0 for a draw, −24 if Chelsea do"
    )
    assert "Saved. Form: Real Madrid. Your forecast: 58 / 24 / 18" in await room.vote(dilan, card, "home", "Form")
    assert "Chelsea, easily. Your forecast: 17 / 24 / 59" in (await room.press(dilan, card, "Chelsea, easily")).text
    assert card.text.endswith("In: Dilan")


async def test_the_same_button_four_times_is_one_vote(room):
    card, ava = await room.match(), room.people[0]
    popups = await asyncio.gather(*(room.chat.tap(ava, card, vote_button(card, "away").data) for _ in range(4)))
    assert all("Gut feeling: Chelsea. Your forecast: 31 / 27 / 42" in popup.text for popup in popups)


async def test_one_members_taps_count_in_the_order_sent(room):
    card, ava = await room.match(), room.people[0]
    sides = ["home", "away", "even"] * 8
    await asyncio.gather(*(room.chat.tap(ava, card, vote_button(card, side).data) for side in sides))
    assert "Gut feeling: Even" in (await room.press(ava, card, "My forecast")).text


async def test_the_latest_action_decides_between_votes_and_exact_numbers(room):
    card, ava = await room.match(factors="Form 2"), room.people[0]
    await room.vote(ava, card, "home")
    assert "Your forecast: 50 / 30 / 20. These exact numbers count" in await room.ask(ava, "/vote 50 30 20")
    popup = await room.vote(ava, card, "home", "Form")
    assert "not your exact numbers" in popup and "58 / 24 / 18" in popup


async def test_a_match_is_chosen_by_reply_number_or_team_and_otherwise_asked_for(room):
    ava = room.people[0]
    first = await room.match("Real Madrid v Chelsea, in 2h")
    await room.match("Schalke 04 v Mainz 05, in 2h")
    assert "#1" in await room.ask(ava, "/vote 50 30 20", reply_to=first)
    for naming in ("#2 50 30 20", "50 30 20 #2", "schalke 04 50 30 20", "50 30 20 Schalke"):
        assert re.search("#2.*50 / 30 / 20", await room.ask(ava, f"/vote {naming}"), re.DOTALL)
    [question] = await room.say(ava, "/vote 10 20 70")
    await room.press(ava, question, "Schalke")
    assert re.search("#2.*10 / 20 / 70", room.last().text, re.DOTALL)
    assert "no match #9" in await room.ask(ava, "/vote #9 50 30 20")


async def test_the_clock_decides_even_before_the_lock_has_run(world, room):
    card, ava = await room.match(), room.people[0]
    world.clock.move(timedelta(hours=2, seconds=1))
    assert "Too late" in await room.vote(ava, card, "home")
    assert "Too late" in (await room.say(ava, "/vote 50 30 20", reply_to=card))[-1].text


async def test_nothing_reveals_a_vote_before_kick_off(world, room):
    ava, dilan, mei = room.people
    card = await room.match()
    await room.vote(dilan, card, "home")
    private, _ = await room.ballot(mei, card)
    await private.say(mei, "/vote 71 16 13")
    shown = [(await room.press(ava, card, label)).text for label in ("Gut feeling", "My forecast")]
    for command in world.app.router.routes.commands:
        await room.say(ava, f"/{command}" if command != "void" else "/matches")
    shown += [post.text + str(post.buttons) + str(post.document) for post in room.posts]
    assert not re.search(r"55 / 25|0\.5496|71 / 16|0\.71", "\n".join(shown))


@pytest.mark.parametrize(
    "data", ["", "v", "v:1", "v:x:y", "v:1:7", "v:1:1", "v:999:2", "v:99999999999999999999:2", "\0", "b:1:2:0"]
)
async def test_nonsense_in_a_tap_gets_a_polite_popup(room, data):
    card, ava = await room.match(), room.people[0]
    assert "Sorry" in (await room.tap(ava, card, data)).text
    assert "no forecast" in (await room.press(ava, card, "My forecast")).text


async def test_every_button_survives_any_values(world, room):
    card, ava = await room.match(), room.people[0]
    routes = world.app.router.routes
    values = ["", ":0", ":-1:-1", f":{10**17}", f":{10**17}:{10**17}", f":1:{10**17}:{10**17}", ":é:\0"]
    taps = [room.chat.tap(ava, card, route + value) for route in (*routes.taps, *routes.quick_taps) for value in values]
    assert not [popup for popup in await asyncio.gather(*taps) if "went wrong" in (popup.text or "")]
    await world.settle()


async def test_another_groups_buttons_do_nothing_here(world, room):
    card, ava = await room.match(factors="Form - secret"), room.people[0]
    other = await world.group(ava)
    other_card = await other.match("A v B, in 2h")
    for key in [key for message in (card, room.last("🧩")) for row in message.buttons for key in row]:
        assert "Sorry" in (await other.tap(ava, other_card, key.data)).text
    assert "no forecast" in (await room.press(ava, card, "My forecast")).text
