"""Words that could be taken for a factor, a team or a time that nobody meant."""


async def test_chat_is_never_stored_as_a_factor(room):
    ava, card = room.people[0], await room.match()
    picker, rows = room.last("🧩"), len(card.buttons)
    weighted = "llego a las 5", "Ich komme um 5", "chego às 4", "Chelsea gana 2", "see you 5", "me 2", "Lol 1"
    for chat in *weighted, "I reckon 2 Saka goals", "back in about 5 minutes":
        assert await room.say(ava, chat, reply_to=card) == [], chat
    for chat in (
        *weighted,
        "See you 5",
        "Thanks 2",
        "Cheers 2 - see you",
        "Lads 2, Dads 1",
        "count me in - I'll bring beer",
        "same here: no idea",
        "我猜2",
        "من 2",
    ):
        assert "as a factor?" in await room.ask(ava, chat, reply_to=picker), chat
    for chat in "haha", "8:15", "I can be there around 5", "back in about 5 minutes":
        assert await room.say(ava, chat, reply_to=picker) == [], chat
    assert len(card.buttons) == rows


async def test_a_new_factor_under_a_card_is_offered_once_and_a_plain_one_is_taken(room):
    ava, card = room.people[0], await room.match()
    [offer] = await room.say(ava, "Set pieces 2", reply_to=card)
    assert "Add “Set pieces” as a factor?" in offer.text
    await room.press(ava, offer, "Add it")
    assert "Added Set pieces ×2" in room.last().text
    card = await room.match("Leeds v York, in 3h")
    for typed in "set pieces 3", "Referee 2 - likes a card", "weather 1\ntravel 2":
        assert "#2: Added" in await room.ask(ava, typed, reply_to=card)


async def test_a_move_reads_lengths_of_time_and_asks_about_other_words(room):
    ava = room.people[0]
    await room.match("Leeds v York, Sat 15:00")
    assert "Sat 13 Mar, 15:15" in await room.ask(ava, "/move delayed 15 mins")
    assert "Sat 13 Mar, 14:15" in await room.ask(ava, "/move York -1h")
    for typed, words, offered in [
        ("by 2 hours", "more than one way", ["Sat 13 Mar, 12:15", "Sat 13 Mar, 16:15"]),
        ("Samstag morgen 11 Uhr", "more than one way", ["Thu 11 Mar, 11:00", "Sat 13 Mar, 11:00"]),
        ("喬到週日晚上8點", "喬", ["Sun 14 Mar, 20:00"]),
        ("York hasta domingo a las 18", "“hasta”", ["Sun 14 Mar, 18:00"]),
        ("next week", "Leeds v York: I can't read that kick-off", []),
    ]:
        [question] = await room.say(ava, f"/move {typed}")
        assert words in question.text
        assert [key.text for row in question.buttons for key in row] == offered
    assert "No match here fits “Arsenal”" in await room.ask(ava, "/move Arsenal Sun 15:00")


async def test_a_match_with_no_kickoff_is_given_one_by_tapping(room):
    ava = room.people[0]
    [question] = await room.say(ava, "/forecast Leeds v York")
    await room.press(ava, question, "Sat 13 Mar")
    await room.press(ava, room.last(), "15:00")
    assert "Leeds v York · #1\nSat 13 Mar, 15:00" in room.last("⚽").text
