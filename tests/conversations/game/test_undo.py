"""Taking back results, voids and moves."""

import random

import pytest

from tests.harness import button, rows_in


async def locked(world, room, typed="A v B, in 2h", by=None):
    """A match that Dilan and Mei have forecast, and that is over."""
    card = await room.match(typed, by=by)
    for person, side in zip(room.people[1:], ("home", "away"), strict=True):
        await room.vote(person, card, side)
    await world.later(hours=4)
    return card


async def record(room):
    """The export and the table."""
    [export] = await room.say(room.people[0], "/export")
    return rows_in(export) if export.document else [], await room.ask(room.people[0], "/table")


async def test_repeated_undos_walk_back_through_a_correction_and_a_result(world, room):
    dilan = room.people[1]
    await locked(world, room)
    before = await record(room)
    await room.say(dilan, "/result 2-0")
    entered = await record(room)
    await room.say(dilan, "/result 0-1")
    news, scores = await room.say(dilan, "/undo")
    assert "Dilan took back the correction" in news.text and "Entered by Dilan" in scores.text
    assert await record(room) == entered
    assert "waits for its /result" in await room.ask(dilan, "/undo")
    assert await record(room) == before
    assert "nothing for you to undo" in await room.ask(dilan, "/undo")


async def test_only_its_author_or_an_admin_undoes_and_only_once(world, room):
    ava, dilan, mei = room.people
    await locked(world, room)
    [scores] = await room.say(dilan, "/result 2-0")
    assert "nothing for you" in await room.ask(mei, "/undo")
    assert "Only whoever did that" in await room.ask(mei, "/undo", reply_to=scores)
    undo = button(scores, "Undo").data
    assert (await room.tap(ava, scores, undo)).text == "Undone."
    await room.say(mei, "/result 1-1")
    assert "already been undone" in (await room.tap(ava, scores, undo)).text
    other = await world.group(ava)
    assert "no longer works" in (await other.tap(ava, other.last(), button(room.last("🏁"), "Undo").data)).text


@pytest.mark.parametrize(("since", "cause"), [("/result 0-3", "corrected since"), ("/void #1", "voided since")])
async def test_what_has_been_overtaken_is_refused_with_its_cause(world, room, since, cause):
    ava, dilan, _ = room.people
    await locked(world, room)
    await room.say(dilan, "/result 2-0")
    await room.confirm(ava, since)
    assert cause in await room.ask(dilan, "/undo")
    await room.say(ava, "/undo")
    assert "took back the result" in await room.ask(dilan, "/undo")


async def test_one_undo_takes_back_one_message(world, room):
    await room.match("C v D, in 2h")
    await locked(world, room)
    await room.say(room.people[1], "/result #1 1-0\n#2 2-2")
    assert (await room.ask(room.people[1], "/undo")).count("took back the result") == 2


async def test_an_admin_who_may_mean_their_own_or_anothers_is_asked(world, room):
    ava, dilan, _ = room.people
    await room.match("C v D, in 2h")
    await locked(world, room)
    await room.say(ava, "/result #1 1-0")
    await room.say(dilan, "/result #2 2-2")
    [question] = await room.say(ava, "/undo")
    await room.press(ava, question, "#1 C 1–0 D")
    assert "C v D" in room.last("↩️").text
    await world.later(days=3)
    assert "Undo this, from Wed 10 Mar" in await room.ask(ava, "/undo")


async def test_a_void_asks_first_and_comes_back_with_its_votes(room):
    ava, dilan, _ = room.people
    card = await room.match()
    await room.vote(dilan, card, "home")
    [question] = await room.say(ava, "/void #1")
    assert "Real Madrid v Chelsea" in question.text and card.buttons
    await room.press(ava, question, "Void")
    await room.press(ava, room.last("🚫"), "Undo")
    assert room.last("⚽").buttons and room.last("⚽").text.endswith("In: Dilan")


async def test_a_match_typed_again_keeps_the_void_one_from_coming_back(room):
    await room.match()
    await room.say(room.people[0], "/void #1")
    await room.match()
    assert "same match as #2" in await room.ask(room.people[0], "/undo")


async def test_a_creator_cannot_bring_a_match_back_once_they_know_how_it_went(world, room):
    dilan = room.people[1]
    await room.vote(dilan, await room.match(by=dilan), "home")
    await room.confirm(dilan, "/void")
    await world.later(hours=4)
    assert "only an admin" in await room.ask(dilan, "/undo")
    await room.confirm(room.people[0], "/undo")
    assert "Dilan" in room.last("🔒").text


async def test_undoing_a_move_reopens_a_match_that_it_locked_too_early(world, room):
    ava, dilan, mei = room.people
    await room.vote(dilan, await room.match("A v B, Sat 15:00"), "home")
    await room.say(ava, "/move today 16:00")
    await world.later(hours=2)
    await room.say(ava, "/undo")
    assert "open until Sat 13 Mar, 15:00" in room.last("↩️").text
    await room.vote(mei, room.last("⚽"), "away")
    await world.later(days=3)
    assert [row["name"] for row in await room.export()] == ["Dilan", "Mei"]


async def test_undoing_a_reopening_asks_before_it_drops_later_votes(world, room):
    ava = room.people[0]
    await locked(world, room)
    before = await record(room)
    news, card = await room.say(ava, "/move tomorrow 20:00")
    assert "reopened" in news.text and (await record(room))[0] == []
    await room.vote(ava, card, "home")
    [question] = await room.say(ava, "/undo")
    assert "lost for good" in question.text
    await room.press(ava, question, "Undo")
    assert await record(room) == before


@pytest.mark.parametrize("seed", range(3))
async def test_any_run_of_actions_and_then_its_undos_leaves_the_export_and_the_table(world, room, seed):
    chance, ava = random.Random(seed), room.people[0]
    await room.play("A v B", dict(zip(room.people, ["61 23 16", "20 45 35", "7 21 72"], strict=True)), "1-0")
    await locked(world, room, "C v D, in 2h")
    await room.vote(ava, await room.match("E v F, in 9h"), "even")
    before, listing = await record(room), await room.ask(ava, "/matches")
    done = 0
    for _ in range(12):
        goals, hours = f"{chance.randrange(4)}-{chance.randrange(4)}", chance.randrange(2, 99)
        action = chance.choice(
            [f"/result #{{}} {goals}"] * 4 + [f"/move #{{}} in {hours}h"] * 2 + ["/move #{} TBC", "/void #{}"]
        )
        posted = await room.confirm(ava, action.format(chance.randint(1, 3)))
        done += any(key.text == "Undo" for message in posted for row in message.buttons for key in row)
    assert done >= 3
    for _ in range(done):
        assert "took back" in (await room.say(ava, "/undo"))[0].text
    assert await record(room) == before and await room.ask(ava, "/matches") == listing
