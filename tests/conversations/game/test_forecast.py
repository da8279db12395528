"""Creating a match."""

import pytest

from tests.harness import button


async def test_one_line_posts_the_card_and_asks_for_factors(room):
    card, picker = await room.say(room.people[1], "/forecast Real Madrid v Chelsea, Wed 21:00")
    assert card.text.splitlines()[:3] == [
        "⚽ Real Madrid v Chelsea · #1",
        "Wed 10 Mar, 21:00 · the result after 90 minutes counts",
        "Starting point: 47 / 23 / 30 (a typical home match)",
    ]
    assert [[key.text for key in row] for row in card.buttons] == [
        ["Gut feeling ×5", "Real", "Even", "Chelsea"],
        ["Real, easily", "Chelsea, easily"],
        ["This season ×2", "Real", "Even", "Chelsea"],
        ["Form ×1", "Real", "Even", "Chelsea"],
        ["Head-to-head ×1", "Real", "Even", "Chelsea"],
        ["Team news ×1", "Real", "Even", "Chelsea"],
        ["Add factor", "My forecast", "Vote in private"],
    ]
    assert "What will decide" in picker.text


async def test_the_welcome_leads_to_a_first_match_one_question_at_a_time(world):
    room = await world.group("Ava", "Dilan", zone=None)
    dilan = room.people[1]
    await room.press(dilan, room.last(), "New match")
    for question, answer in [("Who is playing", "Bayern v Mainz 05"), ("When", "16 Mar 21:00"), ("zone", "berlin")]:
        assert question in room.last().text and bool(room.last().force_reply) == (question != "When")
        await room.say(dilan, answer, reply_to=room.last())
    assert "Europe/Berlin" in room.last("Time zone").text
    assert 'unix="1805227200"' in room.last("⚽").html  # 20:00 UTC


async def test_a_half_finished_match_belongs_to_one_person_and_survives_a_restart(world, room):
    ava, dilan, _ = room.people
    [question] = await room.say(ava, "/forecast Spain v Italy")
    assert "for someone else" in await room.ask(dilan, "20:45", reply_to=question)
    await world.restart()
    await room.say(ava, "20:45", reply_to=question)
    assert "Spain v Italy" in room.last("⚽").text


async def test_an_answer_that_cannot_be_read_leaves_the_question_open(room):
    ava = room.people[0]
    [question] = await room.say(ava, "/forecast Spain v Italy")
    [again] = await room.say(ava, "whenever", reply_to=question)
    assert again.force_reply
    await room.say(ava, "8pm", reply_to=again)
    assert "20:00" in room.last("⚽").text


async def test_an_ambiguous_time_is_offered_as_buttons_to_its_asker_alone(room):
    ava, dilan, _ = room.people
    [question] = await room.say(ava, "/forecast Spain v Italy, 12/04 21:00")
    assert "someone else" in (await room.press(dilan, question, "12 Apr")).text
    other = button(question, "4 Dec").data
    await room.press(ava, question, "12 Apr")
    assert not question.buttons
    assert "Mon 12 Apr, 21:00" in room.last("⚽").text
    assert "answered" in (await room.tap(ava, question, other)).text
    assert room.count("⚽") == 1


async def test_a_bare_command_lists_the_open_matches_and_offers_a_new_one(room):
    await room.match()
    [listing] = await room.say(room.people[1], "/forecast")
    assert "Real Madrid v Chelsea" in listing.text and button(listing, "New match")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Real Madrid", " v "), ("A v B, 2027-03-09 20:00", "past"), ("A" * 61 + " v B, in 2h", "60"), ("A v a, 8pm", "")],
)
async def test_what_cannot_be_read_gets_one_reply_and_no_match(room, typed, cause):
    assert cause in await room.ask(room.people[0], f"/forecast {typed}")
    assert "No match is open" in await room.ask(room.people[0], "/matches")


async def test_summer_time_is_followed(world):
    room = await world.group("Ava", zone="Berlin")
    winter, summer = await room.match("A v B, 16 Mar 21:00"), await room.match("C v D, 6 Apr 21:00")
    for card in (winter, summer):
        await room.vote(room.people[0], card, "home")
    await world.later(days=30)
    assert [row["kickoff_utc"] for row in await room.export()] == ["2027-03-16T20:00:00Z", "2027-04-06T19:00:00Z"]


async def test_the_same_fixture_twice_is_one_match(room):
    await room.match("Bayern München v Chelsea, Sat 15:00")
    assert "already here as #1" in await room.ask(room.people[1], "/forecast bayern munich vs CHELSEA FC Sat 3pm")


async def test_an_edited_command_is_ignored(world, room):
    message = room.chat.say(room.people[0], "/forecast A v B, in 2h")
    await world.settle()
    room.chat.edit(message, "/forecast C v D, in 2h")
    await world.settle()
    assert room.count("⚽") == 1


async def test_open_matches_are_limited(room, monkeypatch):
    monkeypatch.setattr("domain.limits.OPEN_MATCHES", 2)
    await room.match("A v B, in 2h")
    await room.match("C v D, in 2h")
    assert "2 open matches" in await room.ask(room.people[0], "/forecast E v F, in 2h")


async def test_everything_about_a_match_goes_to_its_forum_topic(world):
    room = await world.group("Ava", forum=True)
    ava, before = room.people[0], len(room.posts)
    await room.vote(ava, await room.match(thread=42), "home")
    await world.later(hours=4)
    await room.say(ava, "/result 1-0")
    assert [post.thread for post in room.posts[before:]] == [42] * 5


async def test_a_word_that_may_be_a_day_is_asked_about_with_buttons(room):
    ava = room.people[0]
    [teams] = await room.say(ava, "/forecast Flamengo x Vasco jutro 16h")
    assert [key.text for [key] in teams.buttons] == ["Flamengo v Vasco", "Flamengo v Vasco jutro"]
    await room.press(ava, teams, "Flamengo v Vasco")
    assert "Flamengo v Vasco: I don't know what “jutro” means" in room.last().text
    await room.press(ava, room.last(), "Thu 11 Mar, 16:00")
    assert "Flamengo v Vasco · #1\nThu 11 Mar, 16:00" in room.last("⚽").text


async def test_a_name_is_asked_about_once(room):
    ava = room.people[0]
    [teams] = await room.say(ava, "/forecast Red Lion v Chelsea Pensioners, Sun 10:30")
    await room.press(ava, teams, "Pensioners")
    card = await room.match("Chelsea Pensioners v Park Rovers, 21 Mar 10:30")
    assert "Chelsea Pensioners v Park Rovers · #2" in card.text


async def test_a_wrong_name_is_put_right_with_its_votes(room):
    ava, dilan, _ = room.people
    card = await room.match("Leeds v Ancor, Sat 15:00")
    await room.vote(dilan, card, "away")
    for person, typed, answer in [
        (dilan, "Ancor to Anchor", "admin"),
        (ava, "Ancor", "its new name"),
        (ava, "Ancor to Leeds United", "itself"),
        (ava, "ancor to Anchor", "#1: Ancor is now Anchor."),
    ]:
        assert answer in await room.ask(person, f"/rename {typed}")
    assert "Leeds v Anchor" in card.text and "Dilan" in card.text


async def test_an_answer_keeps_the_day_and_a_day_alone_offers_hours(room):
    ava = room.people[0]
    [question] = await room.say(ava, "/forecast Spurs v Chelsea, tomorrow 8")
    await room.say(ava, "8pm", reply_to=question)
    assert "Thu 11 Mar, 20:00" in room.last("⚽").text and not question.buttons
    assert "Thu 11 Mar, 19:30" in await room.ask(ava, "/move 30 min earlier")
    [question] = await room.say(ava, "/move Samstag")
    await room.press(ava, question, "17:30")
    assert "Sat 13 Mar, 17:30" in room.last().text


async def test_a_word_after_a_matchs_number_is_not_dropped_from_a_move(room):
    await room.match("Spurs v Chelsea, Sun 14:00")
    [question] = await room.say(room.people[0], "/move #1 jutro 16:00")
    assert "“jutro”" in question.text
    await room.say(room.people[0], "tomorrow", reply_to=question)
    assert "Thu 11 Mar, 16:00" in room.last().text
