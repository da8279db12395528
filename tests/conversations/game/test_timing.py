"""A vote's time is when it was cast, and the later of two actions wins."""

import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from db.game import lock
from db.store import StoreUnavailable
from tests.bot.test_webhook import hook
from tests.harness import vote_button


@asynccontextmanager
async def held_back(world):
    """What people do inside stays with Telegram, in the list that is given, until `deliver`."""
    updates, held = world.telegram.updates, []

    def hold(kind, content):
        updates.last_id += 1
        held.append((updates.last_id, kind, content))

    updates.add = hold
    yield held
    del updates.add


async def deliver(world, held):
    """One by one, each under its own id."""
    updates = world.telegram.updates
    last_id = updates.last_id
    for update_id, kind, content in held:
        updates.last_id = update_id - 1
        updates.add(kind, content)
        await world.settle()
    updates.last_id = last_id


@asynccontextmanager
async def reversed_delivery(world):
    await world.restart(**hook())
    async with held_back(world) as held:
        yield
    await deliver(world, held[::-1])


async def forecasts(room):
    return {row["name"]: round(100 * float(row["p_home"])) for row in await room.export()}


@pytest.mark.parametrize("by_webhook", [False, True])
async def test_votes_typed_while_the_bot_was_off_are_in_the_one_reveal(world, room, by_webhook):
    ava, dilan, mei = room.people
    await room.match()
    edited = room.chat.say(mei, "/vote 10 30 60")
    await world.settle()
    await world.stop()
    room.chat.say(ava, "/table")
    room.chat.say(dilan, "/vote 50 30 20")
    room.chat.edit(edited, "/vote 20 30 50")
    world.clock.move(timedelta(hours=2, seconds=1))
    room.chat.edit(edited, "/vote 90 5 5")
    room.chat.say(ava, "/vote #1 90 5 5")
    world.clock.move(timedelta(hours=1))
    await world.start(**(hook() if by_webhook else {}))
    await world.later()
    assert "Dilan" in room.last("🔒").text
    assert room.count("Too late") == 2
    assert await forecasts(room) == {"Dilan": 50, "Mei": 20}
    assert by_webhook or room.count("🔒") == 1  # by webhook, a command from after kick-off may come first


async def test_a_vote_that_comes_after_the_result_is_revealed_and_scored_with_its_own_match(world, room):
    ava, dilan, _ = room.people
    await world.restart(**hook())
    await room.vote(ava, await room.match(), "away")
    async with held_back(world) as held:
        room.chat.say(dilan, "/vote 80 10 10")
    await world.later(hours=4)
    await room.say(ava, "/result 2-0")
    newer = await room.match("Ajax v PSV, in 2h")
    await deliver(world, held)
    assert room.count("reached me late") == 1
    assert "Dilan" in room.last("🔒").text
    assert "Dilan" in room.last("🏁").text
    assert "Dilan" not in newer.text
    table = await room.ask(ava, "/table")
    await room.say(ava, "/result #1 0-1")
    await room.say(ava, "/result #1 2-0")
    assert table.index("Dilan") < table.index("Ava")
    assert await room.ask(ava, "/table") == table


async def test_a_score_typed_before_kick_off_is_a_vote_however_late_it_comes(world, room):
    await world.restart(**hook())
    card = await room.match()
    async with held_back(world) as held:
        room.chat.say(room.people[1], "2-0", reply_to=card)
    await world.later(hours=5)
    await deliver(world, held)
    assert "Dilan" in room.last("🔒").text
    assert room.count("🏁") == 0


async def test_a_late_vote_does_not_land_on_a_match_that_opened_after_it(world, room):
    ava, dilan, _ = room.people
    await world.restart(**hook())
    await room.match()
    await world.later(hours=2)
    async with held_back(world) as held:
        room.chat.say(dilan, "/vote 80 10 10")
    await world.later(hours=1)
    newer = await room.match("Ajax v PSV, in 2h", by=ava)
    await deliver(world, held)
    assert "Which match?" in room.posts[-1].text
    assert "Dilan" not in newer.text


async def test_a_vote_can_mean_a_match_that_was_typed_during_the_same_outage(world, room):
    await world.stop()
    room.chat.say(room.people[0], "/forecast Ajax v PSV, Sat 15:00")
    room.chat.say(room.people[0], "/vote 50 30 20")
    world.clock.move(timedelta(hours=5))
    await world.start()
    await world.settle()
    assert "Ava" in room.last("⚽").text


@pytest.mark.parametrize("host_ahead_by", [5, 3600, -5])
async def test_a_clock_that_is_off_lets_in_no_vote_from_after_kick_off_or_the_reveal(world, room, host_ahead_by):
    ava, dilan, _ = room.people
    await room.vote(ava, await room.match(), "home")
    world.telegram.now = lambda: world.clock.now() - timedelta(seconds=host_ahead_by)
    world.clock.move(
        await world.app.store.read(lock.next_kickoff) - world.clock.now() + timedelta(seconds=min(host_ahead_by + 1, 0))
    )
    locking = asyncio.create_task(world.app.catch_up())
    await world.telegram.until(lambda: host_ahead_by < 0 or room.count("🔒"))
    await room.say(dilan, "/vote #1 90 5 5")
    await locking
    await world.later(minutes=1)
    assert room.count("Too late") == 1
    assert list(await forecasts(room)) == ["Ava"]


@pytest.mark.faults
async def test_a_tap_that_waits_out_the_database_counts_from_its_arrival(world, room, monkeypatch):
    dilan, card = room.people[1], await room.match()

    async def unavailable(*_):
        raise StoreUnavailable("disk full")

    with monkeypatch.context() as outage:
        outage.setattr(world.app.store, "write", unavailable)
        await room.chat.tap(dilan, card, vote_button(card, "home").data)  # the apology
        world.clock.move(timedelta(hours=3))
        late = room.chat.tap(dilan, card, vote_button(card, "away").data)
    await world.later()
    assert "Too late" in (await late).text
    assert room.count("🔒") == 1
    assert (await forecasts(room))["Dilan"] > 50


@pytest.mark.parametrize(
    ("first", "second"),
    [("home", "away"), ("/vote 90 5 5", "away"), ("home", "/vote 5 5 90"), ("/vote 90 5 5", "/vote 5 5 90")],
)
async def test_the_later_of_two_votes_wins(world, room, first, second):
    dilan, card = room.people[1], await room.match()
    async with reversed_delivery(world):
        for vote in first, second:
            room.chat.say(dilan, vote) if "/" in vote else room.chat.tap(dilan, card, vote_button(card, vote).data)
    await world.later(hours=2)
    assert (await forecasts(room))["Dilan"] < 35


async def test_ids_that_start_again_lower_overtake_nothing(world, room):
    dilan, card = room.people[1], await room.match("Ajax v PSV, in 20 days")
    await world.restart(**hook())
    await room.vote(dilan, card, "home")
    await world.later(days=8)
    world.telegram.updates.last_id -= 100
    assert (await room.vote(dilan, card, "away")).startswith("Saved")


async def test_a_bot_that_was_removed_and_added_again_is_in(world, room):
    await room.vote(room.people[0], await room.match(), "home")
    async with reversed_delivery(world):
        room.chat.remove_bot(by=room.people[0])
        room.chat.add_bot(by=room.people[0])
    await world.later(hours=2)
    assert room.count("🔒") == 1


async def test_a_member_who_left_and_came_back_is_in(world, room):
    dilan = room.people[1]
    await room.vote(dilan, await room.match(), "home")
    async with reversed_delivery(world):
        room.chat.leave(dilan)
        room.chat.join(dilan)
    assert "Saved" in await world.private(dilan).ask(dilan, "/vote 50 30 20")


async def test_a_kickoff_counts_from_when_it_was_typed(world, room):
    await world.stop()
    for typed in ("Leeds v York, in 2h", "Ajax v PSV, in 30m"):
        room.chat.say(room.people[0], f"/forecast {typed}")
    world.clock.move(timedelta(hours=1))
    await world.start()
    await world.settle()
    assert "10 Mar, 17:0" in room.last("⚽").text and room.count("⚽") == room.count("I made no match") == 1


async def two_open(room):
    return await room.match("Arsenal v Chelsea, in 2h"), await room.match("Leeds v Burnley, in 5h")


async def outage(world, *said, hours):
    """Each of `said` is the hour, the room, who speaks and what they say."""
    await world.stop()
    began = world.clock.now()
    for hour, room, person, text in said:
        world.clock.move(began + timedelta(hours=hour) - world.clock.now())
        room.chat.say(person, text)
    world.clock.move(began + timedelta(hours=hours) - world.clock.now())
    await world.start()
    await world.later(seconds=1)


async def test_numbers_in_private_go_to_the_ballot_that_was_in_mind_when_they_were_typed(world, room):
    ava, dilan, _ = room.people
    arsenal, leeds = await two_open(room)
    private, _ = await room.ballot(dilan, arsenal)
    await room.vote(dilan, leeds, "away")
    await world.restart(**hook())
    async with held_back(world) as held:
        for hours, numbers in (1, "70 20 10"), (2, "97 2 1"):
            world.clock.move(timedelta(hours=hours))
            private.chat.say(dilan, numbers)
    await world.later(hours=6)
    await room.say(ava, "/result Arsenal 2-0")
    await deliver(world, held)
    assert private.count("Which match?") == 0
    assert "Too late: #1" in private.posts[-1].text
    on_arsenal, on_leeds = sorted(await room.export(), key=lambda row: row["home"])
    assert float(on_arsenal["p_home"]) == pytest.approx(0.7)
    assert float(on_leeds["p_home"]) < 0.35


@pytest.mark.parametrize(("hours", "gone", "offered"), [(3, "choose #1.", ["#2"]), (6, "choose #1, #2.", [])])
async def test_a_match_that_has_kicked_off_since_an_unclear_vote_is_not_offered(world, room, hours, gone, offered):
    await two_open(room)
    await outage(world, (1, room, room.people[1], "/vote 60 20 20"), hours=hours)
    assert [key.text[:2] for row in room.last(gone).buttons for key in row] == offered


@pytest.mark.parametrize("hours", [3.5, 6, 30])
async def test_a_move_typed_in_time_takes_effect_and_so_do_the_votes_that_follow_it(world, room, hours):
    ava, dilan, mei = room.people
    await room.vote(ava, await room.match("Arsenal v Chelsea, 17:00"), "home")
    votes = (3, room, dilan, "/vote 20 30 50"), *([(5, room, mei, "/vote #1 90 5 5")] if hours > 5 else [])
    await outage(world, (1.5, room, ava, "/move #1 19:00"), *votes, hours=hours)
    assert "10 Mar, 19:00" in room.last("moved").text
    await world.later(hours=1)
    assert room.count("🔒") == 1
    assert (await forecasts(room)).keys() == {"Ava", "Dilan"}


async def test_the_later_of_two_moves_or_results_wins(world, room):
    ava = room.people[0]
    card = await room.match()
    await room.vote(ava, card, "home")
    async with reversed_delivery(world):
        for time in "18:00", "20:00":
            room.chat.say(ava, f"/move #1 {time}")
    await world.later(seconds=5)
    assert "20:00" in card.text
    await world.later(hours=8)
    async with held_back(world) as held:
        for score in "2-0", "0-2":
            room.chat.say(ava, f"/result #1 {score}")
    await deliver(world, held[::-1])
    assert room.count("the later change stands") == 2
    assert "already has that result" in await room.ask(ava, "/result #1 0-2")


async def test_a_private_backlog_keeps_its_place_among_the_groups(world, room):
    ava, dilan, mei = room.people
    card = await room.match("Arsenal v Chelsea, 17:00")
    (of_dilan, _), (of_mei, _) = await room.ballot(dilan, card), await room.ballot(mei, card)
    ahead = [(1, room, ava, "/table")] * 3
    after_move = (1.5, room, ava, "/move #1 19:00"), (3, of_dilan, dilan, "20 30 50")
    await outage(world, *ahead, *after_move, (3.2, of_mei, mei, "60 20 20"), (5, room, ava, "/table"), hours=6)
    assert room.count("🔒") == 1
    assert await forecasts(room) == {"Dilan": 20, "Mei": 60}


async def test_the_later_of_two_settings_wins_and_the_rest_of_the_earlier_counts(world, room):
    async with reversed_delivery(world):
        room.chat.say(room.people[0], "/settings method count\ntimezone Erbil\ntable top5")
        room.chat.say(room.people[0], "/settings method classroom\ntimezone Taipei")
    assert room.count("A later change stands") == 2
    menu = await room.ask(room.people[0], "/settings")
    assert "Method: classroom" in menu and "Taipei" in menu and "Table: top5" in menu


async def test_a_private_vote_that_overtakes_word_of_a_members_return_counts(world, room):
    dilan = room.people[1]
    private, _ = await room.ballot(dilan, await room.match())
    assert "Saved" in await private.ask(dilan, "50 30 20")
    room.chat.leave(dilan)
    await world.settle()
    assert "have left" in await private.ask(dilan, "80 10 10")
    await world.later(minutes=10)
    async with reversed_delivery(world):
        room.chat.join(dilan)
        private.chat.say(dilan, "60 20 20")
    await world.later(hours=2)
    assert await forecasts(room) == {"Dilan": 60}
