"""What is on the screen is true, and a reply or an edit goes where it was meant."""

import pytest

from db.store.copies import back_up
from db.store.engine import sqlite_path


async def test_a_card_that_is_posted_again_retires_the_old_one(room):
    ava, old = room.people[0], await room.match()
    [listing] = await room.say(ava, "/matches")
    await room.press(ava, listing, "Card #1")
    await room.say(ava, "/move Sat 20:00")
    assert "further down" in old.text and not old.buttons
    assert "Sat 13 Mar, 20:00" in room.last("⚽").text


async def test_a_ballot_follows_typed_numbers_the_card_a_move_and_the_lock(world, room):
    ava, _, mei = room.people
    card = await room.match()
    private, first = await room.ballot(mei, card)
    _, ballot = await room.ballot(mei, card)
    assert not first.buttons
    await private.say(mei, "70 20 10")
    assert "70 / 20 / 10" in ballot.text
    await room.vote(mei, card, "away")
    assert "70 / 20 / 10" not in ballot.text and "✓" in str(ballot.buttons)
    await room.say(ava, "/move Sat 20:00")
    assert "Sat 13 Mar, 20:00" in ballot.text
    await world.later(days=4)
    assert "Voting has closed" in ballot.text


async def test_an_open_card_takes_a_new_language(room):
    card = await room.match()
    await room.say(room.people[0], "/settings method standard\n/settings language zh")
    assert "Gut feeling" not in str(card.buttons)


async def test_a_reply_answers_the_question_that_it_is_under(room):
    ava = room.people[0]
    first, second = await room.match(), await room.match("Leeds v York, in 3h")
    [question] = await room.say(ava, "/move #1")
    await room.say(ava, "/move #2")
    [again] = await room.say(ava, "whenever", reply_to=question)
    await room.say(ava, "Sat 20:00", reply_to=again)
    assert "Sat 13 Mar" in first.text and "Wed 10 Mar" in second.text


async def test_numbers_in_private_go_to_the_match_named_last(room):
    mei = room.people[2]
    await room.ballot(mei, await room.match("Arsenal v Fulham, in 2h"))
    private, leeds = await room.ballot(mei, await room.match("Leeds v York, in 3h"))
    await private.say(mei, "/vote Arsenal 13 13 74")
    assert "Which match?" in await private.ask(mei, "14 14 72")  # Leeds is still to do
    assert "Leeds" in await private.ask(mei, "20 20 60", reply_to=leeds)
    await private.say(mei, "/vote Arsenal 13 13 74")
    assert "Arsenal" in await private.ask(mei, "14 14 72")


async def edit(room, message, text):
    before = len(room.posts)
    room.chat.edit(message, text)
    await room.world.settle()
    return "\n".join(post.text for post in room.posts[before:])


async def test_an_edit_goes_to_the_match_that_the_message_went_to(world, room):
    ava = room.people[0]
    await room.match()
    vote = room.chat.say(ava, "/vote 50 30 20")
    await world.settle()
    await room.match("Leeds v York, in 5h")
    assert await edit(room, vote, "/vote 50 30 20") == ""
    assert "Real Madrid v Chelsea" in await edit(room, vote, "/vote 60 20 20")
    await world.later(hours=4)
    assert "Too late" in await edit(room, vote, "/vote 90 5 5")
    result = room.chat.say(ava, "/result 2-0")
    await world.settle()
    await world.later(hours=4)
    assert "Real Madrid 0–2 Chelsea" in await edit(room, result, "/result 0-2")


async def test_an_edit_to_another_match_says_what_stands_and_one_that_cannot_be_taken_says_so(world, room):
    ava = room.people[0]
    await room.match()
    made, moved = room.chat.say(ava, "/forecast Leeds v York, in 3h"), room.chat.say(ava, "/move #2 in 2h")
    vote = room.chat.say(ava, "/vote #1 50 30 20")
    await world.settle()
    assert await edit(room, made, "/forecast Leeds v York, in 3h") == ""
    assert "changed nothing" in await edit(room, made, "/forecast Leeds v Hull, in 3h")
    assert "changed nothing" in await edit(room, moved, "/move #2 in 9h")
    assert "forecast for #1 standing" in await edit(room, vote, "/vote #2 50 30 20")
    await world.later(hours=8)
    assert await edit(room, made, "/forecast Leeds v Bury, in 3h") == "" and room.count("⚽") == 2
    result = room.chat.say(ava, "/result #1 2-0")
    await world.settle()
    assert "/undo #1" in await edit(room, result, "/result #2 2-0")
    assert "/undo" not in await edit(room, result, "/result #2 2-0\n#1 2-1")


async def test_a_postponed_match_is_open_again_once_it_has_a_time(room):
    ava, card = room.people[0], await room.match()
    _, ballot = await room.ballot(ava, card)
    await room.say(ava, "/move postponed")
    assert "Postponed" in card.text and "Postponed" in ballot.text
    await room.say(ava, "/move Sun 15:00")
    assert "Sun 14 Mar" in card.text and "Sun 14 Mar" in ballot.text
    assert (await room.vote(ava, card, "home")).startswith("Saved")


@pytest.mark.parametrize("change", ["/undo", "/result #2 0-2", "/void #2"])
async def test_scores_that_no_longer_hold_are_retired(room, change):
    ava, dilan, _ = room.people
    other = await room.play("Ajax v PSV", {ava: "50 30 20", dilan: "20 30 50"}, "1-1")
    scores = await room.play("Leeds v York", {ava: "50 30 20", dilan: "20 30 50"}, "2-0")
    await room.confirm(ava, change)
    assert scores.text == "⬇️ The scores that stood here for #2 have been overtaken." and not scores.buttons
    assert "Ajax 1–1 PSV" in other.text and room.count("🔒") == 2


async def test_a_reveal_is_retired_when_its_match_reopens(world, room):
    ava = room.people[0]
    await room.vote(ava, await room.match(), "home")
    await world.later(hours=2, minutes=5)
    reveal, chart = room.last("🔒"), room.last("Each dot")
    await room.confirm(ava, "/move #1 Sun 15:00")
    assert reveal.text == chart.text == "⬇️ The forecasts that stood here for #1 have been overtaken."


async def test_a_slip_can_be_mended_by_an_edit_for_a_while(world, room):
    await room.match()
    slips = [room.chat.say(person, "/vote 50 30 30") for person in room.people]
    await world.settle()
    assert "Saved" in await edit(room, slips[0], "/vote 50 30 20")
    await world.later(minutes=20)
    assert "changed nothing" in await edit(room, slips[1], "/vote 50 30 20")


async def test_a_card_from_before_a_restore_is_stale(world, room, tmp_path):
    ava, path = room.people[0], sqlite_path(world.app.store.engine)
    if path is None:
        pytest.skip("restores a SQLite file")
    back_up(path, tmp_path / "saved.db")
    lost = await room.match()
    await world.stop()
    world.database_url = f"sqlite:///{tmp_path / 'saved.db'}"
    await world.start()
    await room.match("Leeds v York, in 2h")
    assert "no longer works" in await room.vote(ava, lost, "home")
