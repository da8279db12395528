"""The Bayes row, and the factors' record."""

from pytest import approx
from sqlmodel import select

from db.tables import Forecast, Match, Reference
from domain.game.question import Kind, Outcome
from domain.records.bayes import learn, update

BASE, BOLD = Kind.MATCH.base_rate, (0.8, 0.1, 0.1)


async def bayes(room):
    """Its forecast for each of the room's matches."""
    theirs = select(Forecast).join(Match).where(Forecast.player_id == Reference.BAYES.value).order_by(Match.id)
    return await room.world.app.store.read(lambda tx: [f.chances for f in tx.session.exec(theirs)])


async def play(room, result):
    return await room.play("Ajax v PSV", {room.people[0]: "80 10 10"}, result)


async def test_bayes_learns_only_from_results_known_at_the_lock(room):
    await play(room, "")
    await play(room, "2-0")
    await play(room, "2-0")
    assert await bayes(room) == [BASE, BASE, approx(update(learn([(BASE, BOLD, Outcome.HOME)]), BASE, BOLD))]
    [table] = await room.say(room.people[0], "/table")
    await room.press(room.people[0], table, "All the numbers")
    assert "2  Bayes" in table.text and "Bayes learns" in table.text


async def test_a_corrected_or_voided_result_leaves_no_trace(room):
    ava = room.people[0]
    await play(room, "2-0")
    await room.say(ava, "/result #1 0-2")
    await play(room, "2-0")
    await room.confirm(ava, "/void #2")
    await play(room, "2-0")
    taught_right = approx(update(learn([(BASE, BOLD, Outcome.AWAY)]), BASE, BOLD))
    assert await bayes(room) == [BASE, taught_right, taught_right]


async def test_a_correction_leaves_later_locks_alone(room):
    await play(room, "2-0")
    await play(room, "2-0")
    locked = await bayes(room)
    await room.say(room.people[0], "/result #1 0-2")
    assert await bayes(room) == locked


async def test_bayes_learns_nothing_from_another_group(world, room):
    await play(room, "2-0")
    await play(await world.group("Omar"), "2-0")
    assert await bayes(room) == [BASE, BASE]


async def test_a_factors_record_is_plain_counts_of_what_was_known_at_the_lock(world, room):
    ava = room.people[0]
    for side, result in ("home", "1-0"), ("away", "1-0"), ("even", "0-0"), ("home", "3-0"):
        card = await room.match(factors="Form 2")
        await room.vote(ava, card, side, "Form")
        await world.later(hours=4)
        await room.say(ava, f"/result {result}", reply_to=card)
    why, _ = await room.say(ava, "/why #4")
    assert "When the vote gave Form to a side, it won 1 of 2. With Form even, 1 of 1 ended level." in why.text
    assert all(step in why.text for step in ("Starting point × Evidence = Posterior", "47% × ", "23% × ", "30% × "))
    await room.say(ava, "/result #2 0-1")
    why, _ = await room.say(ava, "/why #4")
    assert "it won 2 of 2" in why.text


async def test_a_tie_that_cannot_end_level_is_no_test_of_an_even_factor(world, room):
    ava = room.people[0]
    for typed, result in ("A v B to qualify", "1-0"), ("C v D", "0-0"), ("E v F", "2-0"):
        card = await room.match(f"{typed}, in 2h", factors="Form 2")
        await room.vote(ava, card, "even", "Form")
        await world.later(hours=4)
        await room.say(ava, f"/result {result}", reply_to=card)
    assert "1 of 1 ended level" in (await room.say(ava, "/why #3"))[0].text
