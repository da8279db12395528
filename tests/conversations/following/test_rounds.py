"""A whole round on one card."""

import pytest

from tests.league import fixture


@pytest.fixture
async def card(league, room):
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    return room.last("🗓")


async def gut_feelings(room, person, card, column):
    for [name], steps in zip(card.buttons[:-1:2], card.buttons[1::2], strict=True):
        assert (await room.tap(person, card, steps[column].data)).text.startswith(f"Saved. {name.text}:")


async def own_round(room, person, card):
    link = (await room.press(person, card, "My forecasts")).url
    private = room.world.private(person)
    [picks] = await private.say(person, f"/start {link.partition('=')[2]}")
    return private, picks


async def test_a_members_own_round_names_each_match_and_ticks_their_picks(league, room, card):
    _, dilan, mei = room.people
    await gut_feelings(room, dilan, card, 1)
    await room.press(mei, card, "easily »")
    private, picks = await own_round(room, mei, card)
    assert "✅ Arsenal v Chelsea" in picks.text and "Head-to-head" in picks.text and "<tg-time" in picks.html
    assert picks.text.endswith("Still to do: Burnley v Sunderland, Fulham v Everton, Man City v Liverpool")
    assert (await private.tap(mei, picks, picks.buttons[3][1].data)).text.startswith("Saved")
    assert [key.text for row in picks.buttons for key in row if "✓" in key.text] == ["✓ easily »", "✓ Burnley"]
    assert await private.ask(mei, "/matches") == picks.text
    assert "no longer works" in (await room.tap(mei, card, picks.buttons[3][3].data)).text

    await league.until("13 12:30")
    assert not (await private.tap(mei, picks, picks.buttons[1][1].data)).text.startswith("Saved")
    assert "Arsenal v Chelsea" not in picks.text
    await private.press(mei, picks, "Fulham v Everton")
    assert "Form ×1" in str(private.last().buttons)


@pytest.mark.usefixtures("trusted")
async def test_a_round_is_one_card_shared_reveals_a_message_a_day_and_a_recap(league, room, card):
    ava, dilan, mei = room.people
    assert [[key.text for key in row] for row in card.buttons[:2]] == [
        ["Arsenal v Chelsea"],
        ["« easily", "Arsenal", "Even", "Chelsea", "easily »"],
    ]
    before = len(room.posts)
    await gut_feelings(room, dilan, card, 1)
    await gut_feelings(room, mei, card, 3)
    assert card.text.endswith("In: Dilan, Mei")
    for moment, results in [("13 12:30", {}), ("13 15:00", {0: [2, 0]}), ("13 17:00", {1: [1, 0], 2: [0, 0]})]:
        for index, score in results.items():
            league.matches[index]["score"] = {"ft": score}
        await league.until(moment)
    assert len(card.buttons) == 3
    await league.until("14 16:30")
    league.matches[3]["score"] = {"ft": [0, 3]}
    await league.until("14 18:30")

    assert room.count("🏅") == 0
    await league.until("15 09:00")

    assert "".join(post.text[0] for post in room.posts[before:]) == "🔒🔒🏁🔒🏁🏅"
    three_o_clock, saturday, recap = (room.posts[before + place] for place in (1, 2, 5))
    assert "Burnley v Sunderland · #2\nBurnley: Dilan · Sunderland: Mei" in three_o_clock.text
    assert "Arsenal 2–0 Chelsea · Arsenal win. Dilan called it." in saturday.text
    assert "Nobody called it." in saturday.text and "Dilan\xa0+23" in saturday.text
    assert "Dilan wins the round" in recap.text and recap.photo
    await room.press(ava, three_o_clock, "All the numbers")
    assert room.last().text.count("55 / 25 / 20 · ") == 2 and "Arsenal" not in room.last().text
    await room.press(ava, recap, "The round's table")
    assert room.last().text == await room.ask(ava, "/table round") and " · 2/4 · " in room.last().text
    assert "Dilan 🏅1" in await room.ask(ava, "/table")


async def test_a_matchs_name_opens_its_factors_in_private(league, room, card):
    mei = room.people[2]
    link = (await room.press(mei, card, "Fulham v Everton")).url
    [ballot] = await league.world.private(mei).say(mei, f"/start {link.partition('=')[2]}")
    assert "Fulham v Everton" in ballot.text and "Form ×1" in str(ballot.buttons)


async def test_missing_results_are_asked_for_once_a_day_and_taken_in_one_reply(league, room, card):
    dilan = room.people[1]
    await gut_feelings(room, dilan, card, 1)
    for moment in ("13 15:00", "13 15:31", "13 18:01", "13 23:00"):
        await league.until(moment)
    [question] = [post for post in room.posts if post.text.startswith("⏳")]
    assert "one score for each" in await room.ask(dilan, "2-0, 1-1", reply_to=question)
    assert "Nothing was saved" in await room.ask(dilan, "#1 2-0\nLeeds 1-1", reply_to=question)
    scores = await room.ask(dilan, "2-0\n1:1\n0-3", reply_to=question)
    assert all(line in scores for line in ("Arsenal 2–0", "Burnley 1–1", "Fulham 0–3", "Entered by Dilan"))


async def test_a_days_offered_scores_are_tapped_one_by_one_and_announced_together(league, room, card):
    dilan = room.people[1]
    await gut_feelings(room, dilan, card, 1)
    for match in league.matches[:3]:
        match["score"] = {"ft": [1, 0]}
    await league.until("13 18:01")
    for [offer] in (question := room.last("⏳")).buttons:
        await room.tap(dilan, question, offer.data)
    assert room.count("🏁") == 1 and room.last("🏁").text.count("1–0") == 3


async def test_a_result_typed_early_in_the_day_is_acknowledged_and_waits(league, room, card):
    dilan = room.people[1]
    await gut_feelings(room, dilan, card, 1)
    await league.until("13 14:30")
    assert "Saved: Arsenal 2–0 Chelsea" in await room.ask(dilan, "/result 2-0")
    await league.until("13 17:00")
    assert "Arsenal 2–0" in await room.ask(dilan, "/result Sunderland 1-0; Fulham 2-2 Everton")


@pytest.mark.usefixtures("trusted")
async def test_a_postponed_match_does_not_hold_up_the_recap_and_comes_back_on_its_own(league, room, card):
    await gut_feelings(room, room.people[1], card, 1)
    await league.change(3, status="postponed")
    for match in league.matches[:3]:
        match["score"] = {"ft": [1, 0]}
    await league.until("13 18:00")
    await league.until("14 09:00")
    assert room.count("🏅") == 1
    await league.change(3, status="", date="2027-03-24")
    await league.until("22 10:00")
    assert room.last("🗓") is not card and "In: Dilan" in room.last("🗓").text


async def test_a_round_card_follows_an_upgrade(league, world):
    room = await world.group("Ava", supergroup=False)
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    room.chat.upgrade()
    await world.settle()
    await gut_feelings(room, room.people[0], room.last("🗓"), 1)
    assert room.count("🗓") == 2 and "In: Ava" in room.last("🗓").text


async def test_a_round_too_big_for_one_card_leaves_no_match_out(league, room):
    league.matches = [fixture(f"Home{a}{a} Town", f"Away{a}{a} City") for a in "abcdefghijklmnopqrstuvw"]
    league.matches[0]["time"] = "12:30"
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    card, mei = room.last("🗓"), room.people[2]
    await room.press(mei, card, "Card #23")
    await room.vote(mei, room.last("⚽"), "home")
    private, picks = await own_round(room, mei, card)
    await private.press(mei, picks, "3")
    assert picks.text.count("✅") == 1 and "55 / 25 / 20" in picks.text and "and 12 more" in picks.text


async def test_naming_a_postponed_match_never_lands_on_another(league, room, card):
    await league.change(0, status="postponed")
    for command in "/vote arsenal 50 30 20", "/factor Arsenal: Coach 2", "/result arsenal 1-0":
        assert (await room.ask(room.people[0], command)).startswith("#1 ")


async def test_a_corrected_or_undone_result_announces_the_rounds_new_winner(league, room, card):
    ava, dilan, mei = room.people
    await gut_feelings(room, dilan, card, 1)
    await gut_feelings(room, mei, card, 3)
    await league.until("14 19:00")
    await room.say(ava, "/result #1 0-3\n#2 1-1\n#3 1-1\n#4 0-1")
    await room.say(ava, "/result #1 3-0\n#4 1-0")  # no winner has been named yet
    await league.until("15 09:00")
    assert "Dilan wins" in room.last("🏅").text
    await room.say(ava, "/result #1 4-0")
    assert room.count("🏅") == 1
    await room.say(ava, "/result #1 0-3\n#4 0-1")
    assert "changed the winner" in room.last("🏅").text and "Mei wins" in room.last("🏅").text
    await room.say(ava, "/undo")
    assert "Dilan wins" in room.last("🏅").text and room.count("Mei wins") == 0


async def test_a_message_about_several_matches_is_redrawn_when_one_is_overtaken(league, room, card):
    ava, dilan, _ = room.people
    await gut_feelings(room, dilan, card, 1)
    await league.until("13 12:30")
    await league.until("13 15:00")
    reveal = room.last("🔒")
    assert "Burnley" in reveal.text and "Fulham" in reveal.text
    await league.until("13 17:00")
    await room.say(ava, "/result Arsenal 2-0\nBurnley 1-0\nFulham 0-0")
    day = room.last("🏁")
    await room.say(ava, "/result Burnley 0-3")
    assert "Burnley 0–3" in day.text and "Arsenal 2–0" in day.text
    await room.say(ava, "/undo")
    await room.say(ava, "/undo Burnley")
    await room.confirm(ava, "/move Burnley Sun 18:00")
    assert all("Burnley" not in message.text and "Fulham" in message.text for message in (day, reveal))
