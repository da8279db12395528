import asyncio
import re

import pytest
from sqlmodel import select

from db.tables.tournament import Picks
from tests.harness import button

RIGHT = ["Brazil", "Japan", "Spain", "Ghana", "Brazil", "Spain", "Brazil"]
WRONG = ["Qatar", "Norway", "Haiti", "Ghana", "Qatar", "Ghana", "Ghana"]


async def pool(room):
    return (await room.say(room.people[1], "/bracket"))[-1]


async def pick(room, person, teams):
    """The member's own chat, and their bracket in it."""
    link = (await room.press(person, await pool(room), "bracket")).url
    private = room.world.private(person)
    [bracket] = await private.say(person, f"/start {link.partition('=')[2]}")
    for team in teams:
        await private.press(person, bracket, team)
    return private, bracket


async def test_picks_are_hidden_until_the_lock_and_scored_round_by_round(room, cup):
    ava, dilan, _ = room.people
    await pick(room, ava, RIGHT)
    await pick(room, dilan, WRONG)
    invitation = (await pool(room)).text
    assert "In: Ava, Dilan" in invitation
    assert "128 possible brackets" in invitation
    assert not any(team in invitation for team in RIGHT + WRONG)

    await cup.until("13 12:00")
    assert re.search(r"\n0 · \d+% · 1 in [\d.]+ · Ava \(Brazil\)", room.last("Brackets are locked").text)
    await cup.play_quarter_finals()
    assert re.search(r"\n1 · <?\d+% · 0% · Dilan", room.last("standings").text)
    await cup.play_the_rest(room)
    assert room.count("Bracket standings") == 3
    final = room.last("standings").text
    assert "The pool goes to Ava!" in final
    assert "12 (4+4+4) · perfect! · Ava (Brazil)\n1 (1+0+0) · Dilan (Ghana)" in final


async def test_a_tap_sets_a_pick_and_going_back_clears_what_depended_on_it(room, cup):
    ava = room.people[0]
    private, bracket = await pick(room, ava, [])
    brazil = button(bracket, "Brazil").data
    for _ in range(2):
        await private.tap(ava, bracket, brazil)
    assert "Pick 2 of 7" in bracket.text
    await private.press(ava, bracket, "Back")
    await private.press(ava, bracket, "✓ Brazil")
    for team in RIGHT[1:-1]:
        await private.press(ava, bracket, team)
    champion = button(bracket, "Brazil").data
    await private.tap(ava, bracket, champion)
    assert "Champion: Brazil" in bracket.text

    await private.press(ava, bracket, "Change: Quarter")
    await private.press(ava, bracket, "Qatar")
    assert "Qatar or Japan" in bracket.text
    assert "not in that tie" in (await private.tap(ava, bracket, champion)).text
    await private.press(ava, bracket, "Summary")
    assert "2 picks are left" in bracket.text


async def test_a_pick_that_arrived_in_time_counts_however_long_it_waits(world, room, cup):
    ava = room.people[0]
    private, bracket = await pick(room, ava, [])
    world.telegram.fail("getChatMember", 400, "member list is inaccessible", hang=0.5)
    await world.later(minutes=1)
    asked = world.telegram.counts["getChatMember"]
    popup = private.chat.tap(ava, bracket, button(bracket, "Qatar").data)
    while world.telegram.counts["getChatMember"] == asked:
        await asyncio.sleep(0.01)
    await cup.until("13 12:00")
    assert (await popup).text == "Saved: Qatar."
    await world.settle()
    world.telegram.refusals.clear()
    assert "Ava" in room.posts[-1].text


async def test_the_clock_locks_and_the_favourites_finish_an_unfinished_bracket(world, room, cup):
    ava, dilan, _ = room.people
    private, bracket = await pick(room, ava, ["Qatar"])
    world.clock.move(world.clock.now().replace(day=13, hour=12, minute=0) - world.clock.now())
    assert "Too late" in (await private.press(ava, bracket, "Japan")).text
    await world.later()
    assert "Ava* (Spain)" in room.last("locked").text
    assert "Had not finished" in room.last("locked").text
    assert "got the 6 picks you left" in (await pick(room, ava, []))[1].text
    assert "before you had picked" in (await pick(room, dilan, []))[1].text


async def test_a_later_kickoff_keeps_the_picks_open_until_they_have_been_seen(room, cup):
    ava = room.people[0]
    private, bracket = await pick(room, ava, [])
    await cup.change(0, time="18:00 UTC+0")
    await cup.until("13 12:30")
    assert (await private.press(ava, bracket, "Brazil")).text == "Saved: Brazil."
    await cup.until("13 13:00")
    assert room.count("Brackets are locked") == 1
    for match in cup.matches[:4]:
        match["date"] = "2027-03-14"
    await cup.until("13 15:00")
    assert "Too late" in (await private.press(ava, bracket, "Japan")).text


async def test_a_pick_after_a_kickoff_that_is_learned_late_does_not_count(room, cup):
    ava = room.people[0]
    private, bracket = await pick(room, ava, RIGHT)
    await cup.until("12 12:00")
    await private.press(ava, bracket, "Change: Final")
    await private.press(ava, bracket, "Spain")
    await cup.change(0, date="2027-03-12", time="11:00 UTC+0")
    assert "Ava (Brazil)" in room.last("Brackets are locked").text
    await cup.until("12 18:00")
    assert private.count("do not count") == 1
    await private.press(ava, private.last("do not count"), "My bracket")
    assert "Champion: Brazil" in private.last().text


async def test_a_bracket_that_is_asked_for_early_is_posted_when_the_ties_are_known(room, cup):
    cup.matches.insert(0, {"round": "Round 1", "date": "2027-03-11", "team1": "Peru", "team2": "Chile", "num": 9})
    await cup.change(4, team2="W9")
    assert "I will post it here then" in (await pool(room)).text
    cup.matches[0]["score"], cup.matches[4]["team2"] = {"ft": [1, 0]}, "Peru"
    await cup.until("12 12:00")
    assert room.count("Pick the winner of all 7 ties") == 1


async def test_changed_ties_keep_the_picks_that_still_fit(room, cup):
    ava = room.people[0]
    private, old = await pick(room, ava, RIGHT)
    await cup.change(3, team1="Chile")
    assert room.count("The ties have changed") == 1
    assert "out of date" in (await private.press(ava, old, "Change")).text
    private, bracket = await pick(room, ava, ["Chile"])
    assert "Semi-finals: Brazil, Japan, Spain, Chile\nFinal: Brazil, Spain\nChampion: Brazil" in bracket.text


async def test_it_is_too_late_to_open_a_pool_after_kickoff(room, cup):
    await cup.until("13 12:01")
    assert "too late" in (await pool(room)).text


async def test_only_members_pick_and_only_in_private(world, room, cup):
    ava, stranger = room.people[0], world.telegram.person("Omar")
    _, bracket = await pick(room, ava, [])
    data, theirs = button(bracket, "Brazil").data, world.private(stranger)
    assert "only for the members" in await theirs.ask(stranger, f"/start bracket_{data.split(':')[1]}")
    assert "Saved" not in (await theirs.tap(stranger, theirs.last(), data)).text
    assert "Saved" not in (await room.tap(ava, room.last(), data)).text
    assert "In:" not in (await pool(room)).text


async def test_under_top5_a_low_score_is_seen_only_by_its_owner(room, cup):
    ava, dilan, _ = room.people
    await room.say(ava, "/settings table top5")
    await pick(room, ava, RIGHT)
    await pick(room, dilan, WRONG)
    await cup.play_quarter_finals()
    assert "Ava" in room.last("standings").text
    assert "Dilan" not in room.last("standings").text
    assert "\n1 · " in (await pick(room, dilan, []))[1].text


async def test_forget_takes_a_members_bracket(world, room, cup):
    ava, dilan, _ = room.people
    await pick(room, ava, RIGHT[:2])
    await pick(room, dilan, WRONG[:2])
    [question] = await room.say(dilan, "/forget")
    await room.tap(dilan, question, question.buttons[0][0].data)
    assert await world.app.store.read(lambda tx: set(tx.session.exec(select(Picks.user_id)))) == {ava.id}
    await cup.until("13 12:00")
    assert "Dilan" not in room.last("Brackets are locked").text


async def import_cup(room, final="10:00"):
    ava = room.people[0]
    sheet = f"""Date,Time,Home,Away,Round
2027-03-13,10:00,Red Lion,Old Boys,Semi-finals
2027-03-13,12:00,Park Rovers,Dockers,Semi-finals
2027-03-20,{final},W1,W2,Final""".encode()
    upload = room.chat.say(ava, "", document=("cup.csv", sheet))
    [preview] = await room.say(ava, "/import", reply_to=upload)
    await room.tap(ava, preview, preview.buttons[0][0].data)


async def own_cup(room):
    await import_cup(room)
    await pick(room, room.people[0], ["Old Boys", "Dockers", "Dockers"])
    return room.people[0]


@pytest.mark.parametrize("command", ["/forecast", "/import"])
async def test_a_final_that_is_typed_or_pasted_fills_its_slot(world, room, command):
    ava = await own_cup(room)
    for _ in range(2):
        await world.later(days=2)
    await room.say(ava, "/result #1 0-1\n#2 0-2")
    [first, *_] = await room.say(ava, f"{command} Dockers v Old Boys, 21 Mar 11:00")
    if command == "/import":
        await room.tap(ava, first, first.buttons[0][0].data)
    for _ in range(2):
        await world.later(days=6)
    await room.say(ava, "/result #3 Dockers 1-0")
    await import_cup(room, final="12:00")
    await world.later(minutes=3)
    assert "4 (2+2) · perfect! · Ava" in room.last("The pool goes to Ava").text


async def test_a_groups_own_cup_is_played_from_its_typed_times_and_results(world, room):
    ava = await own_cup(room)
    await room.say(ava, "/tournament")
    await room.say(ava, "/move #1 13 Mar 11:00")
    await world.later(days=2, hours=19, minutes=30)
    assert room.count("Brackets are locked") == 0
    await world.later(hours=4)
    await room.say(ava, "/result #1 0-1")
    await room.say(ava, "/result #2 1-1 pens 4-2")
    await world.later(minutes=3)
    assert "\n1 · 100% · 0% · Ava (Dockers)" in room.last("standings").text
    assert "→ 0% Red Lion" in room.last("after: Semi-finals").text


async def test_an_admins_move_of_a_followed_match_moves_the_lock(room, cup):
    ava = room.people[0]
    await cup.follow(room, "Brazil")
    await cup.until("12 12:00")
    await room.say(ava, "/move Brazil 13 Mar 09:00")
    assert "until Sat 13 Mar, 09:00" in (await pool(room)).text
