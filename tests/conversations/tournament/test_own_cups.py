"""Cups that a group imports. The tests' clock starts on Wednesday 10 March 2027."""

import asyncio
from datetime import timedelta
from importlib import import_module

import pytest
from sqlalchemy import delete, text
from sqlmodel import select

from db.tables.tournament import Pool, Watch
from db.tournament.forecaster import Forecaster
from tests.conversations.tournament.test_bracket import pick, pool

HEADINGS = "Round,Date,Time,Home,Away"
SEMI_FINALS = ["Semi-finals,2027-03-11,10:00,Red Lion,Old Boys", "Semi-finals,2027-03-11,10:00,Park Rovers,Dockers"]
CUP = [*SEMI_FINALS, "Final,2027-03-20,10:00,Winner SF1,Winner SF2"]


async def preview(room, rows):
    upload = room.chat.say(room.people[0], "", document=("cup.csv", "\n".join((HEADINGS, *rows)).encode()))
    [message] = await room.say(room.people[0], "/import", reply_to=upload)
    return message


async def accept(room, message):
    await room.tap(room.people[0], message, message.buttons[0][0].data)
    await room.world.later()
    return message.text


async def imported(room, rows):
    return await accept(room, await preview(room, rows))


async def said(room, text):
    await room.say(room.people[0], text)
    await room.world.later()


async def coming(room):
    lines = (await room.ask(room.people[1], "/matches")).splitlines()
    return [line.split(" · ")[2] for line in lines if line.startswith("#")]


def labels(message):
    return [key.text for row in message.buttons for key in row]


async def test_a_decided_slot_gets_its_card_and_follows_a_correction(world, room):
    await imported(room, CUP)
    await world.later(days=1)
    await said(room, "/result #1 2-0\n#2 0-1")
    assert await coming(room) == ["Red Lion v Dockers"]
    await said(room, "/result #1 0-2")
    assert await coming(room) == ["Old Boys v Dockers"]
    moved = await preview(room, [*SEMI_FINALS, CUP[2].replace("03-20", "03-12")])
    assert labels(moved) == ["Move: 1", "Cancel"]
    await accept(room, moved)
    assert "Old Boys v Dockers" in room.last("⚽").text


async def test_a_level_tie_and_a_walkover_are_asked_about_once_and_an_admin_may_change_the_answer(world, room):
    ava, dilan, _ = room.people
    await imported(room, CUP)
    await world.later(days=1)
    await said(room, "/result #1 1-1")
    await room.say(ava, "/void #2")
    await world.later(minutes=5)
    assert room.count("Who went through,") == 2
    level, walkover = room.last("Red Lion or Old Boys?"), room.last("Park Rovers or Dockers?")
    await room.press(dilan, level, "Red Lion")
    await room.press(dilan, walkover, "Dockers")
    assert "only an admin" in (await room.press(dilan, level, "Old Boys")).text
    await room.press(ava, level, "Old Boys")
    await world.later()
    assert "Old Boys went through" in level.text
    assert await coming(room) == ["Old Boys v Dockers"]
    other = await world.group("Omar")
    assert "Saved" not in (await other.tap(other.people[0], other.last(), level.buttons[0][0].data)).text


async def test_a_correction_that_changes_the_pools_winner_is_announced(world, room):
    ava, dilan, _ = room.people
    await imported(room, CUP)
    await pick(room, ava, ["Red Lion", "Dockers", "Red Lion"])
    await pick(room, dilan, ["Red Lion", "Dockers", "Dockers"])
    await world.later(days=1)
    await said(room, "/result #1 2-0\n#2 0-1")
    await world.later(days=8)
    await world.later(days=1)
    await said(room, "/result #3 1-0")
    assert "The pool goes to Ava!" in room.last("standings").text
    await said(room, "/result #3 2-0")
    assert room.count("The pool goes to") == 1
    await said(room, "/result #3 0-2")
    assert "The pool goes to Dilan!" in room.last("A result has changed").text


async def test_a_respelt_team_keeps_its_match_and_its_picks_and_a_bye_is_no_match(room):
    rows = [SEMI_FINALS[0].replace("Lion", "Loin"), *CUP[1:]]
    await imported(room, rows)
    await pick(room, room.people[0], ["Red Loin", "Dockers", "Red Loin"])
    fixed = await preview(room, CUP)
    assert labels(fixed) == ["Put teams right: 1", "Cancel"]
    await accept(room, fixed)
    _, bracket = await pick(room, room.people[0], [])
    assert "Champion: Red Lion" in bracket.text
    assert bracket.text.splitlines()[0] == "🏆 Your bracket: Friends"
    assert "Byes: 1" in await imported(room, ["Round 1,2027-05-01,10:00,Kings Arms,BYE"])
    assert await coming(room) == ["Red Lion v Old Boys", "Park Rovers v Dockers"]


async def test_a_second_cup_of_the_same_teams_has_a_pool_of_its_own(world, room):
    await imported(room, CUP)
    await pick(room, room.people[0], ["Red Lion"])
    await world.later(days=1)
    await said(room, "/result #1 2-0\n#2 0-1")
    assert "of its own" in await imported(room, [row.replace("-03-", "-06-") for row in CUP])
    offer = await pool(room)
    assert labels(offer) == ["Friends (2)", "Friends"]
    await room.press(room.people[1], offer, "(2)")
    assert "In:" not in room.last("Pick the winner").text
    assert "Friends (2)" in room.last("Pick the winner").text


async def test_a_pasted_cup_that_repeats_a_league_pairing_moves_nothing_unasked(room):
    await imported(room, ["1,2027-03-14,10:00,Ash,Birch", "1,2027-03-14,10:00,Cedar,Dale"])
    [message] = await room.say(room.people[0], "/import Ash v Birch, 10 Apr 10:00\nCedar v Elm, 10 Apr 10:00")
    assert labels(message) == ["Add 2 matches", "Cancel", "As part of Friends: Add 1 match · Move: 1"]
    await accept(room, message)
    assert await coming(room) == ["Ash v Birch", "Cedar v Dale", "Ash v Birch", "Cedar v Elm"]


@pytest.mark.usefixtures("trusted")
async def test_a_followed_cups_slot_gets_its_card_unasked_before_the_feed_names_its_teams(world, room, cup):
    for match in cup.matches[:4]:
        match["score"] = {"ft": [1, 0]}
    await cup.until("13 20:00")
    await cup.until("16 12:00")
    assert room.count("Brazil v Japan") == room.count("Spain v Ghana") == 1
    await cup.change(4, team1="Brazil", team2="Japan")
    await world.later(minutes=1)
    assert (await coming(room)).count("Brazil v Japan") == 1


async def test_a_draw_that_changes_while_a_bracket_is_worked_out_stands(world, room, cup, monkeypatch):
    await pool(room)
    work_out, started, redrawn = Forecaster.progress, asyncio.Event(), asyncio.Event()

    async def slowly(forecaster):
        if not started.is_set():
            started.set()
            await redrawn.wait()
        return await work_out(forecaster)

    await world.later()
    monkeypatch.setattr(Forecaster, "progress", slowly)
    room.chat.say(room.people[1], "/bracket")
    await asyncio.wait_for(started.wait(), 10)
    cup.matches[3]["team1"] = "Chile"
    world.clock.move(timedelta(minutes=61))
    await world.app.catch_up()
    redrawn.set()
    await world.settle()
    assert await world.app.store.read(lambda tx: "Chile" in tx.session.exec(select(Pool)).one().teams)
    assert room.count("The ties have changed") == 1


async def test_a_large_round_that_is_decided_shares_one_card(world, room):
    first = [f"Round of 16,2027-03-11,10:00,Home {n},Away {n}" for n in range(8)]
    await imported(room, first + [f"Quarter-finals,2027-03-12,20:00,W{n},W{n + 1}" for n in (1, 3, 5, 7)])
    await world.later(days=1)
    await said(room, "/result " + "\n".join(f"#{n} 1-0" for n in range(1, 9)))
    await world.later()
    assert (room.count("⚽"), room.count("🗓")) == (0, 2)
    assert "Home 6" in room.last("Quarter-finals").text


async def test_a_pasted_final_with_no_teams_is_between_the_two_that_are_left(world, room):
    lines = "/import Ash v Birch, 11 Mar 10:00\nCedar v Dale, 11 Mar 10:00\nTBD v TBD, 20 Mar 10:00"
    await accept(room, *await room.say(room.people[0], lines))
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 0-1")
    assert await coming(room) == ["Ash v Dale"]


def sheet(name, day, *ties):
    return [f"{name},2027-03-{day},10:00,{tie}" for tie in ties]


ROUND_1 = sheet("Round 1", 11, "Ash,Birch", "Cedar,Dale", "Elm,Fir", "Gum,Holly")


async def test_points_and_a_champion_survive_when_teams_with_a_bye_come_in(world, room):
    ava, dilan, _ = room.people
    await imported(room, ROUND_1)
    await pick(room, ava, ["Ash", "Cedar", "Fir", "Gum", "Ash", "Gum", "Ash"])
    await pick(room, dilan, ["Birch", "Dale", "Elm", "Holly", "Birch", "Elm", "Elm"])
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 1-0\n#3 0-1\n#4 1-0")
    await imported(room, sheet("Quarter-finals", 12, "Gum,Ivy", "Ash,Larch", "Maple,Fir", "Oak,Cedar"))
    await world.later(days=1)
    await said(room, "/result #5 1-0\n#6 1-0\n#7 1-0\n#8 1-0")
    assert "6 (4+2) · " in room.last("standings").text
    await imported(room, sheet("Semi-finals", 13, "Ash,Maple", "Oak,Gum") + sheet("Final", 14, "Ash,Oak"))
    await world.later(days=1)
    await world.later(days=1)
    await said(room, "/result #9 1-0\n#10 1-0\n#11 1-0")
    assert "The pool goes to Ava!" in room.last("standings").text
    assert "12 (4+2+2+4) · Ava (Ash)" in room.last("standings").text


@pytest.mark.parametrize("order", ["0123", "0321", "2031"])
async def test_sheets_in_any_order_with_slots_in_words_are_one_cup(world, room, order):
    slots = "Ivy,Winner Gum/Holly", "Larch,Ash/Birch", "Maple,Winner of Elm v Fir", "Oak,Cedar or Dale"
    sheets = [
        ROUND_1,
        sheet("Quarter-finals", 12, *slots),
        sheet("Semi-finals", 20, "Winner QF1,Winner QF4", "Winner QF2,Winner QF3"),
        sheet("Final", 27, "Finalist 1,Finalist 2"),
    ]
    for index in order:
        assert "of its own" not in await imported(room, sheets[int(index)])
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 1-0\n#3 0-1\n#4 1-0")
    await world.later()
    assert await coming(room) == ["Ivy v Gum", "Larch v Ash", "Maple v Fir", "Oak v Cedar"]
    await world.later(days=1)
    await said(room, "/result #5 1-0\n#6 1-0\n#7 0-1\n#8 1-0")
    assert await coming(room) == ["Ivy v Oak", "Larch v Fir"]


async def test_slots_may_come_before_the_ties_that_they_name(world, room):
    await imported(room, sheet("Quarter-finals", 20, "Ivy,Gum or Holly", "Larch,Ash/Birch", "Maple,Elm or Fir"))
    assert await coming(room) == ["Larch v Ash/Birch"]
    assert "part of Friends" in await imported(room, ROUND_1 + sheet("Quarter-finals", 20, "Oak,Cedar/Dale"))
    assert await coming(room) == ["Ash v Birch", "Cedar v Dale", "Elm v Fir", "Gum v Holly"]
    await world.later(days=1)
    await said(room, "/result #2 1-0\n#3 1-0\n#4 0-1\n#5 1-0")
    assert await coming(room) == ["Ivy v Gum", "Larch v Ash", "Maple v Fir", "Oak v Cedar"]


async def test_a_final_waits_for_semi_finals_that_are_not_listed_yet(world, room):
    await imported(room, ROUND_1 + sheet("Final", 27, "Winner SF1,Winner SF2"))
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 1-0\n#3 0-1\n#4 1-0")
    assert await coming(room) == []
    await imported(room, sheet("Semi-finals", 12, "Ash,Gum", "Cedar,Fir"))
    await world.later(days=1)
    await said(room, "/result #5 0-1\n#6 0-1")
    assert await coming(room) == ["Gum v Fir"]


async def test_a_pair_with_a_stroke_in_its_name_is_a_team(room):
    await imported(room, ROUND_1)
    assert "New: 1" in await imported(room, sheet("Final", 12, "Ash/Gum,Bodø/Glimt"))


async def test_a_sheet_that_calls_for_a_cups_winners_joins_it_whoever_else_it_brings_in(room):
    await imported(room, ROUND_1)
    assert "part of Friends" in await imported(room, sheet("Round 2", 18, "Ivy,Oak", "Larch,Ash or Birch"))


async def test_a_cup_that_the_first_release_stored_gets_its_cards_unasked(world, room):
    await imported(room, CUP)
    await world.app.store.write(lambda tx: tx.execute(delete(Watch)))
    second_release = import_module("db.migrations.versions.0002_second_release")
    await world.app.store.write(lambda tx: tx.execute(text(second_release._WATCH_CUPS)))
    await world.later(days=1)
    await said(room, "/result #1 2-0\n#2 0-1")
    assert await coming(room) == ["Red Lion v Dockers"]


async def test_a_typed_match_with_a_team_that_had_a_bye_joins_the_cup_if_the_group_says_so(world, room):
    await imported(room, sheet("First round", 11, "Ash,Birch", "Cedar,Dale"))
    await pick(room, room.people[0], ["Ash", "Cedar", "Ash"])
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 1-0")
    for teams in ("Ash v Holly", "Elm v Ash", "Cedar v Fir", "Birch v Dale"):
        await room.say(room.people[0], f"/forecast {teams}, 12 Mar 10:00")
    for teams, answer in (("Ash v Holly", "No"), ("Cedar v Fir", "Yes"), ("Elm v Ash", "Yes")):
        await world.later(minutes=3)
        await room.press(room.people[1], room.last(f"Is {teams} a tie of Friends"), answer)
    await world.later()
    assert room.count("had a bye?") == 3
    await world.later(days=1)
    await said(room, "/result #4 1-0\n#5 0-1")
    await room.say(room.people[0], "/forecast Elm v Fir, 13 Mar 10:00")
    await world.later(days=1)
    await said(room, "/result #7 1-0")
    assert "The pool goes to Ava!" in room.last("standings").text
    assert room.count("had a bye?") == 3


async def test_two_teams_with_a_bye_may_meet_beside_another(world, room):
    await imported(room, sheet("First round", 11, "Ash,Birch", "Cedar,Dale"))
    await pool(room)
    await world.later(days=1)
    await said(room, "/result #1 1-0\n#2 1-0")
    await room.say(room.people[0], "/forecast Oak v Pine, 13 Mar 10:00")
    for teams in ("Elm v Ash", "Gum v Holly", "Cedar v Fir", "Ivy v Larch"):
        await room.say(room.people[0], f"/forecast {teams}, 12 Mar 10:00")
        await world.later(minutes=3)
        await room.press(room.people[1], room.last(f"Is {teams} a tie"), "Yes")
    await world.later()
    assert room.count("had a bye?") == 4
    assert "all 7 ties" in (await pool(room)).text


async def test_a_tie_that_a_pool_needs_is_asked_about_though_nobody_voted(world, room):
    await imported(room, CUP)
    await pick(room, room.people[0], ["Red Lion", "Dockers", "Red Lion"])
    await world.later(days=1)
    await said(room, "/result #1 2-0")
    assert not room.count("Who went through")
    await world.later(days=1)
    await room.press(room.people[1], room.last("Park Rovers or Dockers?"), "Dockers")
    await world.later()
    assert "Red Lion v Dockers" in await coming(room)


async def test_ties_that_were_played_while_the_bot_was_away_are_asked_about(world, room):
    await imported(room, [row.replace("03-11", "03-15") for row in CUP])
    await pick(room, room.people[0], ["Red Lion", "Dockers", "Red Lion"])
    await world.later(days=5)
    assert "#1 never got its card" in await room.ask(room.people[0], "/result #1 2-0")
    await world.later(days=1)
    assert room.count("Who went through,") == 2
