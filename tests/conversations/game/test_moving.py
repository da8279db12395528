"""Moving and voiding."""

from datetime import timedelta

from tests.harness import vote_button


async def test_a_moved_match_keeps_its_votes_and_its_old_lock_never_fires(world, room):
    dilan = room.people[1]
    card = await room.match("A v B, 20:00", by=dilan)
    await room.vote(dilan, card, "home")
    assert "Dilan moved it to Wed 17 Mar, 20:00" in await room.ask(dilan, "/move 17 Mar 20:00")
    await world.later(days=1)
    assert room.count("🔒") == 0 and "17 Mar" in card.text
    assert (await room.ask(dilan, "/matches")).count("A v B") == 1
    await world.later(days=7)
    assert "55 / 25 / 20  Dilan" in room.last("🔒").text


async def test_only_the_creator_or_an_admin_moves_and_in_the_last_hour_only_an_admin(world, room):
    ava, dilan, mei = room.people
    card = await room.match(by=dilan)
    await room.vote(mei, card, "home")
    assert "creator or an admin" in await room.ask(mei, "/move in 5h")
    assert "only an admin" in await room.ask(dilan, "/move in 5 min")
    await world.later(minutes=61)
    for command in ("/move in 5h", "/void"):
        assert "only an admin" in await room.ask(dilan, command)
    assert "Ava moved it" in await room.ask(ava, "/move chelsea to tomorrow 8pm")


async def test_a_locked_match_can_be_voided_and_no_member_can_move_it(world, room):
    ava, dilan, _ = room.people
    await room.vote(ava, await room.match(by=dilan), "home")
    await world.later(hours=3)
    assert "only an admin can reopen" in await room.ask(dilan, "/move #1 in 5h")
    assert "voided" in (await room.confirm(ava, "/void"))[-1].text
    assert "voided" in await room.ask(ava, "/result #1 1-0")


async def test_a_voided_match_takes_no_votes_and_leaves_the_table(world, room):
    ava = room.people[0]
    await room.play("A v B", {ava: "60 20 20"}, "1-0")
    card = await room.match()
    data = card.buttons[0][1].data
    for number in (1, 2):
        await room.confirm(ava, f"/void #{number}")
    assert "voided" in (await room.tap(ava, card, data)).text
    assert "No match has been scored" in await room.ask(ava, "/table")


async def test_a_card_that_has_scrolled_away_can_be_brought_back(room):
    ava, old = room.people[0], await room.match()
    [listing] = await room.say(ava, "/matches")
    home = vote_button(old, "home")
    await room.press(ava, listing, "#1")
    await room.tap(ava, old, home.data)
    assert room.last() is not old and room.last().text.endswith("In: Ava")


async def test_an_answer_tapped_after_kick_off_cannot_move_a_match_that_is_yet_to_lock(world, room):
    ava, dilan, _ = room.people
    await room.vote(ava, await room.match("A v B, in 2h", by=dilan), "home")
    await room.match("C v D, in 9h")
    [question] = await room.say(dilan, "/move in 5h")
    world.clock.move(timedelta(hours=2))
    assert "#1 is locked" in (await room.press(dilan, question, "#1")).text


async def test_a_time_alone_keeps_the_matchs_day(room):
    ava, card = room.people[0], await room.match("Everton v Fulham, Sat 15:00")
    await room.say(ava, "/move Everton 17:30")
    assert "Sat 13 Mar, 17:30" in card.text
    [question] = await room.say(ava, "/move")
    await room.say(ava, "8pm", reply_to=question)
    assert "Sat 13 Mar, 20:00" in card.text
    assert "Morning or evening" in await room.ask(ava, "/move 5:30")
    assert "before its present" in await room.ask(ava, "/move postponed to Fri 19:45")
    for typed, shown in [
        ("30 minutes later.", "Sat 13 Mar, 20:30"),
        ("postponed to 27 Mar 15:00", "Sat 27 Mar, 15:00"),
        ("Sun 16:30", "Sun 28 Mar, 16:30"),
        ("from 16:30 to 17:30", "Sun 28 Mar, 17:30"),
        ("a week on Saturday 3pm instead of Sunday", "Sat 20 Mar, 15:00"),
        ("16 Mar 15:00", "Tue 16 Mar, 15:00"),
    ]:
        await room.say(ava, f"/move {typed}")
        assert shown in card.text
    assert "not “14:00”" in await room.ask(ava, "/move from 14:00 to 17:30")
    await room.say(ava, "/move tonight 8pm")
    assert "Wed 10 Mar, 20:00" in card.text
