"""What people send when they have read no help."""

import pytest


async def test_chances_need_no_command_under_a_card_or_in_private(room):
    ava, dilan, mei = room.people
    card = await room.match()
    await room.match("Leeds v York, in 3h")
    assert "50 / 30 / 20" in await room.ask(ava, "50 30 20", reply_to=card)
    assert "Leeds v York" in await room.ask(dilan, "/vote 60% 20% 20% leeds")
    assert "1–0 Chelsea counts as your gut feeling" in await room.ask(dilan, "1-0", reply_to=card)
    assert await room.say(dilan, "they lost 3-0 last week", reply_to=card) == []
    private, _ = await room.ballot(mei, card)
    assert "Real Madrid v Chelsea" in await private.ask(mei, "10/30/60")


async def test_a_bare_score_under_the_reveal_is_the_result_only_once_the_match_can_be_over(world, room):
    ava, dilan, mei = room.people
    card = await room.match()
    await room.vote(ava, card, "home")
    await world.later(hours=2, minutes=20)
    reveal = room.last("🔒")
    assert "/result 1-0" in await room.ask(dilan, "1-0", reply_to=reveal)
    await world.later(hours=2)
    assert await room.say(dilan, "should have been 4-0", reply_to=reveal) == []
    scores = await room.ask(dilan, "2-0", reply_to=reveal)
    assert "2–0" in scores
    assert "/result 3-0" in await room.ask(mei, "3-0", reply_to=reveal)


async def test_a_score_goes_to_the_question_replied_to(world, room):
    ava = room.people[0]
    await room.match()
    await room.match("Leeds v York, in 2h")
    await world.later(hours=4)
    [first] = await room.say(ava, "/result Chelsea")
    await room.say(ava, "/result Leeds")
    assert "Real Madrid 2–0 Chelsea" in await room.ask(ava, "2-0", reply_to=first)


async def test_one_teams_name_does_not_rewrite_an_old_result_unasked(world, room):
    ava = room.people[0]
    await room.play("Leeds v York", {ava: "50 30 20"}, "2-0")
    await world.later(days=7)
    [question] = await room.say(ava, "/result Leeds 3-1")
    assert "old result" in question.text
    await room.press(ava, question, "#1")
    assert "Leeds 3–1 York" in room.last().text


async def test_a_day_given_earlier_is_kept_and_a_mind_can_change(room):
    ava = room.people[0]
    [question] = await room.say(ava, "/forecast Leeds v York Saturday")
    assert "Sat 13 Mar, 20:00" in (await room.say(ava, "8pm", reply_to=question))[0].text
    [question] = await room.say(ava, "/forecast Hull v Bury")
    assert "Ajax v PSV" in (await room.say(ava, "Ajax v PSV sun 1430", reply_to=question))[0].text
    [question] = await room.say(ava, "/forecast Hull v Bury")
    assert "dropped" in await room.ask(ava, "Never mind!", reply_to=question)
    assert await room.ask(ava, "/factor York: Injuries 2 - Smith is out") == "#1: Added Injuries ×2."


async def test_chances_follow_the_order_in_which_both_teams_are_named(room):
    await room.match("man utd v spurs, in 2h")
    for naming, saved in [
        ("Spurs v Man Utd", "15 / 25 / 60"),
        ("Man Utd Spurs", "60 / 25 / 15"),
    ]:
        assert saved in await room.ask(room.people[1], f"/vote {naming} 60 25 15")
    for tapped, saved in ("spurs 60%", "15 / 25 / 60"), ("man utd 60%", "60 / 25 / 15"):
        [question] = await room.say(room.people[1], "/vote Spurs 60 25 15")
        await room.press(room.people[1], question, tapped)
        assert saved in room.last().text


async def test_a_rounds_card_takes_chances_too(league, room):
    dilan = room.people[1]
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    card = room.last("🗓")
    assert "Arsenal v Chelsea" in await room.ask(dilan, "Arsenal 60 20 20", reply_to=card)
    assert "Fulham v Everton" in await room.ask(dilan, "#3 50 30 20", reply_to=card)
    assert "Which match?" in await room.ask(dilan, "50 30 20", reply_to=card)
    assert "Arsenal, easily" in await room.ask(dilan, "Arsenal 2-0", reply_to=card)
    assert await room.say(dilan, "we lost 3-0 last week", reply_to=card) == []


@pytest.mark.parametrize("typed", ["/result postponed", "/result Chelsea abandoned"])
async def test_a_match_that_is_off_is_pointed_to_move_and_void(room, typed):
    await room.match()
    assert "or /void it" in await room.ask(room.people[0], typed)


async def test_a_number_and_a_name_that_disagree_change_nothing(room):
    await room.match("Everton v Fulham, in 2h")
    await room.match("Leeds v Burnley, in 2h")
    for typed in "/void #2 Fulham", "/vote #2 Fulham v Everton 50 30 20", "/move #2 Fulham Sat 20:00":
        assert "#2 is Leeds v Burnley, but" in await room.ask(room.people[0], typed)
    assert "Leeds v Burnley" in await room.ask(room.people[0], "/void #2 by mistake")


async def test_the_away_team_alone_does_not_say_whose_chance_of_going_through_is_first(room):
    await room.match("Inter v Porto to qualify, in 2h")
    assert "Whose chance comes first" in await room.ask(room.people[0], "/vote Porto 70 30")
    assert "Inter / Porto\nSaved. Your forecast: 30 / 70" in await room.ask(
        room.people[0], "/vote Porto 對 Inter 70 30"
    )


async def test_small_talk_and_scores_become_no_factor_and_near_misses_are_answered(room):
    ava, card = room.people[0], await room.match()
    picker = room.last("🧩")
    for words, message in ("No thanks", picker), ("Chelsea by 2", card), ("I'll be there at 3", card):
        assert await room.say(ava, words, reply_to=message) == []
    assert "your gut feeling" in await room.ask(ava, "2-1", reply_to=picker)
    assert "105%" in await room.ask(ava, "50 30 25", reply_to=card)
    [saved] = await room.say(ava, "Real 20 30 50", reply_to=picker)
    assert "60 / 20 / 20" in await room.ask(ava, "60 20 20", reply_to=saved)
    assert len(card.buttons) == 7
    assert "Added" in await room.ask(ava, "Injuries 2", reply_to=picker)


async def test_numbers_for_a_voided_ballot_land_on_no_other_match(world, room):
    ava, dilan, _ = room.people
    other = await world.group(dilan)
    await other.vote(dilan, await other.match("Leeds v Hull, in 2h"), "away")
    private, _ = await room.ballot(dilan, await room.match())
    await room.confirm(ava, "/void")
    [question] = await private.say(dilan, "70 20 10")
    assert "Which match?" in question.text
    await private.press(dilan, question, "Leeds v Hull")
    assert "70 / 20 / 10" in private.last("Leeds v Hull").text


async def test_a_bare_result_does_not_land_on_a_tie_while_another_can_be_corrected(world, room):
    ava = room.people[0]
    await room.vote(ava, await room.match("Ajax v Lyon two legs, in 2h"), "home")
    await world.later(days=1)
    scores = await room.play("Roma v Lazio", {ava: "50 30 20"}, "2-0")
    await world.later(minutes=20)
    assert "/result 2-1" in await room.ask(ava, "2-1", reply_to=scores)
    assert "Which match?" in await room.ask(ava, "/result 2-1")


async def test_a_half_time_score_beside_the_result_is_passed_over(room):
    for teams, typed in ("Roma v Lazio", "HT 1-0, FT 2-1"), ("Ajax v PSV", "2-1, HT 0-1"):
        assert "2–1" in (await room.play(teams, {room.people[0]: "50 30 20"}, typed)).text
