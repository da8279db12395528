"""Words and answers that may not mean what they seem to, by the time that they come."""

import pytest


async def over(world, room, typed="Arsenal v Anchor Rovers, in 2h", minutes=120):
    card = await room.match(typed)
    await room.vote(room.people[1], card, "home")
    await world.later(hours=2, minutes=minutes)
    return card


async def test_a_bare_undo_acts_unasked_only_on_the_last_thing_that_its_sender_did(world, room):
    ava, dilan, _ = room.people
    card = await room.match("Leeds v Hull, Sat 15:00")
    await over(world, room)
    await room.say(dilan, "/result 2-0")
    assert "Undo this" in await room.ask(ava, "/undo")
    await room.say(dilan, "/factor remove Form")
    assert "Arsenal 2–0 Anchor Rovers: the result" in await room.ask(dilan, "/undo")
    await room.say(dilan, "/result 2-1")
    await room.say(dilan, "/table")
    await room.say(dilan, "/undo")
    assert room.count("took back") == 1
    await room.say(dilan, "/result 3-1")
    await world.later(seconds=5)
    await room.vote(dilan, card, "home")
    assert "Undo this" in await room.ask(dilan, "/undo")


async def test_a_yes_does_not_overwrite_a_result_that_came_since(world, room):
    _, dilan, mei = room.people
    await over(world, room, minutes=50)
    [question] = await room.say(dilan, "/result 1-0")
    await world.later(minutes=70)
    await room.say(mei, "/result 1-2")
    await room.press(dilan, question, "Yes")
    assert "has changed since I asked. Its result is Arsenal 1–2" in room.last().text
    await room.press(dilan, room.last(), "Yes: /result 1-0")
    assert "Arsenal 1–0" in room.last("🏁").text


@pytest.mark.parametrize("typed", ["/void", "/move +1h", "/move postponed", "/rename Leeds to York"])
async def test_a_choice_of_match_holds_only_for_the_match_as_it_stood(room, typed):
    ava = room.people[0]
    await room.match("Leeds v Hull, Sat 15:00")
    await room.match("Leeds v Stoke, Sun 15:00")
    [tapped], [answered] = await room.say(ava, typed), await room.say(ava, typed)
    await room.say(ava, "/move #1 Sat 17:00")
    await room.press(ava, tapped, "#1")
    assert "has changed since I asked" in room.last().text
    assert "has changed since I asked" in await room.ask(ava, "#1", reply_to=answered)


async def test_several_results_are_asked_about_afresh_together(world, room):
    _, dilan, mei = room.people
    await room.match("Leeds v Hull, in 2h")
    await over(world, room, minutes=50)
    [question] = await room.say(dilan, "/result #1 1-0\n#2 0-0")
    await world.later(minutes=70)
    await room.say(mei, "/result #2 1-2")
    await room.press(dilan, question, "Yes")
    await room.press(dilan, room.last("has changed"), "Yes: /result 0-0")
    assert "Leeds 1–0 Hull" in room.last("🏁 Leeds").text
    assert "Arsenal 0–0" in room.last("🏁").text


async def test_a_void_is_asked_again_when_it_would_cost_more_forecasts(room):
    ava, dilan, _ = room.people
    card = await room.match()
    [question] = await room.say(ava, "/void")
    await room.vote(dilan, card, "home")
    await room.press(ava, question, "Void it")
    assert "Its forecasts (1)" in room.last().text


async def test_a_score_is_taken_or_its_writer_hears_that_it_was_not(world, room):
    dilan, card = room.people[1], await room.match("Leeds v Hull, Sat 15:00")
    for typed in "2-1?", "maybe 2-1":
        assert "/vote 2-1" in await room.ask(dilan, typed, reply_to=card)
    await over(world, room)
    reveal = room.last("Dilan")
    for typed in "2-1?", "¿2-1", "2-1؟", "2比1？", "/result 2-1 ❓":
        assert "Is Arsenal 2–1 Anchor Rovers the final result?" in await room.ask(dilan, typed, reply_to=reveal)
    for typed, words in ("2-0 first leg", "first leg"), ("Arsenal 1-0 so far", "so far"), ("2-1 not 2-0", "not"):
        assert f"“{words}” is neither a team" in await room.ask(dilan, f"/result {typed}")
    [scores] = await room.say(dilan, "0:3 😭🤦‍♂️!", reply_to=reveal)
    assert "Arsenal 0–3" in scores.text
    assert "/result 3-2" in await room.ask(dilan, "sorry 3-2", reply_to=scores)
    await room.confirm(dilan, "/result 0-0 y 4-3 en penales?")
    assert "4–3 pens" in room.last("🏁").text


async def test_words_beside_a_factors_name_are_asked_about(room):
    ava = room.people[0]
    card = await room.match()
    await room.confirm(ava, "/factor Away form 2")
    assert "Away form" in card.text
    [question] = await room.say(ava, "/factor quitar Form")
    await room.press(ava, question, "Remove Form")
    assert "removed Form" in room.last().text


async def test_old_messages_follow_a_rename_and_a_second_move(world, room):
    ava = room.people[0]
    await over(world, room, minutes=0)
    await world.later(hours=2)
    await room.say(ava, "/result 2-0")
    assert "/rename #1 Crown to Anchor Rovers" in await room.ask(ava, "/rename Anchor Rovers to Crown")
    assert room.count("Anchor") == 1
    assert not room.count("this is late")
    assert "Crown" in room.last("🏁").text
    await room.match("Leeds v Hull, Sat 15:00")
    [first] = await room.say(ava, "/move Sun 15:00")
    [second] = await room.say(ava, "/move Mon 20:00")
    assert second.buttons
    assert not first.buttons


async def test_the_word_for_to_costs_no_question_and_the_hour_that_comes_twice_has_two_labels(room):
    ava = room.people[0]
    await room.match("Leeds v Hull, Sat 15:00")
    for typed in "al domingo 18:00", "Leeds pra domingo 16h", "auf Sonntag 15:30", "改到週日20:00", "بۆ یەکشەممە 17:00":
        assert "moved it to Sun 14 Mar" in await room.ask(ava, f"/move {typed}")
    [question] = await room.say(ava, "/move 2027-10-31 01:30")
    assert [row[0].text[-8:] for row in question.buttons] == ["UTC+0100", "UTC+0000"]
    assert "as a kick-off" in await room.ask(ava, "/forecast HSV - St. Pauli Freitag halb neun abends")
    for typed in "Hull", "draw", "Leeds 50 Hull 30 draw 20", "home 50 draw 30 away 20":
        assert "50 30 20" in await room.ask(ava, f"/vote {typed}")


async def test_tomorrow_counts_from_when_it_was_typed(world, room):
    ava = room.people[0]
    [teams] = await room.say(ava, "/forecast Plough v Anchor again, tomorrow 8pm")
    [hour] = await room.say(ava, "/forecast Leeds v Hull, tomorrow")
    await world.later(hours=20)
    await room.tap(ava, teams, teams.buttons[-1][0].data)
    assert "Thu 11 Mar, 20:00" in room.last("⚽").text
    await room.say(ava, "7pm", reply_to=hour)
    assert "Thu 11 Mar, 19:00" in room.last("⚽").text


async def test_an_edit_does_not_overwrite_a_correction_unasked(world, room):
    _, dilan, mei = room.people
    await over(world, room)
    typed = room.chat.say(dilan, "/result 1-0")
    await world.settle()
    await room.say(mei, "/result 1-2")
    room.chat.edit(typed, "/result 1-0 😡")
    await world.settle()
    assert "It now stands as Arsenal 1–2" in room.last().text
    await room.press(dilan, room.last(), "Yes")
    assert "Arsenal 1–0" in room.last("🏁").text
    await world.later(seconds=5)
    await room.say(dilan, "/forecast Leeds v Hull")
    assert "Undo this" in await room.ask(dilan, "/undo")


async def test_banter_in_figures_is_no_result_and_an_undos_notice_does_not_outlive_the_next_change(world, room):
    ava = room.people[0]
    await over(world, room)
    reveal = room.last("🔒")
    for banter in "10/10", "2/10", "5/5", "50-50", "60 40", "/result 21-0":
        await room.say(ava, banter, reply_to=reveal)
        assert room.count("🏁") == 0, banter
    await room.press(ava, room.last(), "Yes")
    assert "21–0" in room.last("🏁").text
    await room.say(ava, "/result #1 1-0")
    await room.say(ava, "/undo")
    notice = room.last("↩️")
    assert "21–0" in notice.text
    await room.say(ava, "/result #1 0-1")
    assert "overtaken" in notice.text
