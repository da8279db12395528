"""A result or a void lands only where it was meant, and a table holds only what was fairly won."""

import pytest

from db.conversation import subjects


async def test_a_correction_does_not_score_the_match_that_has_just_kicked_off(world, room):
    ava = room.people[0]
    await room.play("A v B", {ava: "60 20 20"}, "2-0")
    await room.match("C v D, in 2h")
    await world.later(minutes=121)
    [question] = await room.say(ava, "/result 0-2")
    await room.press(ava, question, "#1")
    assert "A 0–2 B" in room.last("🏁").text and "B win" in room.last("🏁").text


async def test_nor_does_one_that_comes_days_late(world, room):
    await room.play("A v B", {}, "2-0")
    await room.match("C v D, in 50h")
    await world.later(hours=50, minutes=1)
    assert "Is C 0–2 D the final result?" in await room.ask(room.people[0], "/result 0-2")


async def test_a_result_while_the_match_is_being_played_is_asked_about(world, room):
    dilan = room.people[1]
    await room.match("A v B, in 2h")
    await room.match("C v D, in 2h")
    await world.later(minutes=138)
    [question] = await room.say(dilan, "/result #1 1-0\n#2 0-0")
    assert "kicked off only 18 min" in question.text and room.count("🏁") == 0
    await room.press(dilan, question, "final")
    assert room.count("🏁") == 2


async def test_a_reply_to_a_message_that_is_not_on_record_asks_which_match(world, room):
    ava = room.people[0]
    old = await room.play("Leeds v York", {ava: "50 30 20"}, "2-0")
    await room.vote(ava, await room.match("Ajax v PSV, in 2h"), "home")
    await world.later(hours=4)
    await room.match("Roma v Lazio, in 2h")
    await world.app.store.write(lambda tx: subjects.forget_chat(tx, room.chat.id))
    for typed in ("/vote 50 30 20", "/move Sun 15:00", "50 30 20", "/result 0-2"):
        [which] = await room.say(ava, typed, reply_to=old)
        assert "Which match?" in which.text
    await room.press(ava, which, "#1")
    assert "Leeds 0–2 York" in room.last("🏁").text
    for match, answer in ("#2", "🏁 Ajax 2–1 PSV"), ("#3", "Roma v Lazio"):
        [which] = await room.say(ava, "2-1", reply_to=old)
        await room.press(ava, which, match)
        assert answer in room.last().text
    assert await room.say(ava, "what a game", reply_to=old) == []


async def test_a_score_in_words_is_read_and_a_question_about_a_time_names_its_match(world, room):
    ava = room.people[0]
    await room.match("Leeds v York, in 2h")
    assert "Leeds v York" in await room.ask(ava, "/move #1")
    await world.later(hours=4)
    assert "Leeds 2–1 York" in await room.ask(ava, "/result 二比一")


async def test_a_ties_score_is_asked_about_however_late_it_comes(world, room):
    ava = room.people[0]
    await room.vote(ava, await room.match("Ajax v PSV two legs, in 2h"), "home")
    await world.later(days=7, hours=2, minutes=30)
    assert "Is it the final aggregate?" in await room.ask(ava, "/result 1-0")
    [question] = await room.say(ava, "/result")
    assert "aggregate" in question.text
    assert "Ajax win on aggregate" in await room.ask(ava, "3-1", reply_to=question)
    await room.confirm(ava, "/result 1-3")
    assert "PSV win on aggregate" in room.last("🏁").text and room.count("Is it the final aggregate?") == 2


async def test_a_tie_waits_for_its_second_leg(world, room):
    ava = room.people[0]
    await room.vote(ava, await room.match("A v B, two legs, in 2h"), "home")
    await room.match("A v B, in 2h")
    await world.later(hours=6)
    assert room.count("⏳") == 0 and (await room.ask(ava, "/matches")).count("A v B (two legs)") == 1
    [which] = await room.say(ava, "/result 2-1")
    await room.press(ava, which, "two legs")
    assert "first leg" in room.last().text and room.count("🏁") == 0
    await world.later(days=8)
    assert "aggregate" in room.last("⏳").text
    assert "B win on aggregate" in await room.ask(ava, "2-3", reply_to=room.last("⏳"))


@pytest.mark.parametrize("typed", ["/void", "/void Chelsea"])
async def test_a_void_that_did_not_single_its_match_out_names_it_first(room, typed):
    ava = room.people[0]
    await room.play("Chelsea v Leeds", {}, "1-0")
    card = await room.match("Fulham v Chelsea, in 2h")
    [question] = await room.say(ava, typed)
    assert "Fulham v Chelsea" in question.text
    await room.press(ava, question, "Cancel")
    assert card.buttons and room.count("🚫") == 0


@pytest.mark.parametrize("typed", ["postponed", "1 TBC", "Chelsea is postponed until further notice", "延期"])
async def test_a_postponed_match_waits_with_its_votes(world, room, typed):
    ava, dilan, _ = room.people
    await room.vote(dilan, await room.match(), "home")
    assert "Ava postponed it" in await room.ask(ava, f"/move {typed}")
    await world.later(days=9)
    await room.say(ava, "/move Sun 15:00")
    await world.later(hours=1)
    assert "Sun 21 Mar, 15:00" in room.last("⚽").text and room.last("⚽").text.endswith("In: Dilan")
    assert room.count("🔒") == 0


async def test_an_admin_reopens_a_match_that_locked_days_early(world, room):
    ava, dilan, _ = room.people
    await room.vote(dilan, await room.match("Flamengo v Vasco, 16:00"), "home")
    await world.later(hours=2)
    news, card = await room.say(ava, "/move Sun 16:00")
    assert "reopened" in news.text and "Sun 14 Mar, 16:00" in card.text and card.text.endswith("In: Dilan")


async def test_a_result_after_its_season_names_that_season(world, room):
    ava = room.people[0]
    await room.vote(ava, await room.match(), "home")
    await world.later(hours=4)
    await room.confirm(ava, "/season")
    [scores] = await room.say(ava, "/result 1-0")
    assert "season 1" in scores.text
    await room.press(ava, scores, "Table")
    assert "Ava" in room.last().text


@pytest.mark.parametrize(("creator", "voters", "counts"), [(1, [1], False), (1, [1, 2], True), (0, [0], True)])
async def test_a_match_that_a_member_made_up_and_alone_forecast_is_outside_the_table(
    world, room, creator, voters, counts
):
    dilan = room.people[1]
    await room.match("Cats v Dogs, in 2 min", by=room.people[creator])
    for voter in voters:
        await room.say(room.people[voter], "/vote 0 100 0")
    await world.later(hours=2)
    for typed in ("/result 0-0", "/result 1-1"):
        scores = await room.ask(dilan, typed)
        assert "+90" in scores and ("out of the table" not in scores) == counts
    assert ("+90" in await room.ask(dilan, "/table")) == counts


async def test_matches_and_factors_can_be_kept_to_admins(room):
    ava, dilan, _ = room.people
    await room.say(ava, "/settings matches admins")
    card = await room.match()
    picker = room.last("🧩")
    for typed in ("/forecast A v B, in 2h", "/forecast A v B", "/factor Fans 2", "/factor remove Gut feeling"):
        assert "only admins create" in await room.ask(dilan, typed)
    assert "only admins create" in (await room.tap(dilan, picker, picker.buttons[0][0].data)).text
    assert "Saved" in await room.vote(dilan, card, "home")


async def test_a_result_whose_author_was_forgotten_is_not_called_an_admins(world, room):
    _, dilan, mei = room.people
    await room.match()
    await world.later(hours=4)
    await room.say(dilan, "/result 1-0")
    await room.confirm(dilan, "/forget")
    assert "no longer know who entered" in await room.ask(mei, "/result 2-0")
