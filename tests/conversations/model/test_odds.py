"""/odds and /ratings."""

import re


def numbers(text):
    return [int(each) for each in re.search(r"\d+(?: / \d+)+", text)[0].split(" / ")]


async def test_odds_give_the_chances_likely_scores_a_date_and_a_heat_map(room):
    [answer] = await room.say(room.people[0], "/odds man city v Burnley")
    home, draw, away = numbers(answer.text)
    assert home > draw > away
    assert home + draw + away == 100
    assert re.search(r"Manchester City v Burnley.*Likeliest scores: \d–\d.*as of 20\d\d", answer.text, re.S)
    assert answer.photo.startswith(b"\x89PNG")
    assert len(numbers(await room.ask(room.people[0], "/odds Spain v Japan to qualify"))) == 2


async def test_odds_that_cannot_be_given_say_why(room):
    for typed, cause in {
        "": "Name two teams",
        "Arsenal": "two teams with a v",
        "Arsenal v Arsenal Women": "no rating for “Arsenal Women”",
        "Arsenal v Brazil": "can't compare",
        "Spurs v Tottenham": "can't play itself",
    }.items():
        assert cause in await room.ask(room.people[0], f"/odds {typed}")


async def test_the_model_stays_off_the_card_but_is_no_secret(room, world):
    ava, card = room.people[0], await room.match("Tottenham v Chelsea, in 2h")
    await room.vote(ava, card, "home")
    asked = numbers(await room.ask(ava, "/odds Spurs v Chelsea"))
    assert asked == numbers(await world.private(ava).ask(ava, "/odds Spurs v Chelsea")) != numbers(card.text)
    await room.say(ava, "/settings start model")
    card = await room.match("Everton v Fulham, in 2h")
    assert numbers(await room.ask(ava, "/odds Everton v Fulham")) == numbers(card.text)


async def test_which_team_was_meant_holds_for_that_question_alone(room):
    ava, dilan, _ = room.people
    [question] = await room.say(ava, "/odds United v Chelsea")
    await room.press(ava, question, "Leeds")
    assert "Leeds United v Chelsea" in room.last().text
    [question] = await room.say(dilan, "/ratings United")
    await room.press(dilan, question, "None of these")
    assert "no rating" in room.last().text
    await room.match("United v Chelsea, in 2h")
    assert "Anyone can answer" in room.last("Which team is “United”").text


async def test_a_name_is_read_in_the_light_of_its_opponent_and_in_other_languages(room):
    for typed, meant in (
        ("Grêmio x Inter", "Grêmio v Internacional"),
        ("Inter v Roma", "Inter v Roma"),
        ("Alemania v Frankreich", "Germany v France"),
    ):
        assert meant in await room.ask(room.people[0], f"/odds {typed}")


async def test_a_group_can_say_that_any_name_is_a_team_of_its_own_and_change_its_mind(room):
    ava = room.people[0]
    [rating] = await room.say(ava, "/ratings Arsenal")
    await room.press(ava, rating, "Change what")
    question = room.last()
    await room.press(ava, question, "None of these")
    assert "no rating" in await room.ask(ava, "/odds Arsenal v Chelsea")
    await room.press(ava, question, "Premier League")
    assert "Likeliest scores" in await room.ask(ava, "/odds Arsenal v Chelsea")


async def test_in_private_each_name_in_doubt_is_asked_about_in_turn(world):
    omar = world.telegram.person("Omar")
    private = world.private(omar)
    await private.say(omar, "/odds United v City neutral")
    await private.press(omar, private.last(), "Leeds")
    await private.say(omar, "Man City")
    assert re.search("Leeds United v Manchester City.*neutral ground", private.last().text, re.S)
    await private.say(omar, "/ratings FCB")
    await private.press(omar, private.last(), "None of these")
    assert "no rating" in private.last().text


async def test_ratings_offer_leagues_and_every_button_leads_to_a_dated_list(room):
    ava = room.people[0]
    [menu] = await room.say(ava, "/ratings")
    await room.press(ava, menu, "La Liga")
    assert re.search(r"\d\.\d\d · \d\.\d\d · \d{4}  Barcelona.*as of 20\d\d", menu.text, re.S)
    await room.press(ava, menu, "Other leagues")
    await room.press(ava, menu, "National teams")
    assert re.search("Brazil.*as of", menu.text, re.S)


async def test_ratings_take_a_league_or_a_team_by_any_name(room):
    ava = room.people[0]
    assert "Everton" in await room.ask(ava, "/ratings premier league")
    assert re.search(r"Paris Saint-Germain\nLigue 1: number \d.*Elo.*as of", await room.ask(ava, "/ratings PSG"), re.S)
    assert "no rating" in await room.ask(ava, "/ratings <b>7A</b>")
    assert "at most 60" in await room.ask(ava, "/ratings " + "x" * 300)


async def test_a_match_of_the_group_can_be_asked_about_by_number_or_reply(room):
    ava, card = room.people[0], await room.match("Real Madrid v Chelsea to qualify, in 2h")
    named = await room.ask(ava, "/odds Real Madrid v Chelsea to qualify")
    assert await room.ask(ava, "/odds #1") == await room.ask(ava, "/odds", reply_to=card) == named
    await room.vote(ava, card, "home")
    assert await room.world.private(ava).ask(ava, "/odds #1") == named
    assert "no match #2" in await room.ask(ava, "/odds #2")
