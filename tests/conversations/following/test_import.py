import json

import pytest
from sqlmodel import select

from db.importing import queries
from db.tables import Group
from db.tournament.listing import listing
from domain import limits

HEADINGS = "Round,Date,Time,Home,Away,Score,Status"
LIONS = "1,2027-03-14,10:30,Red Lion,Park Rovers,,"
BOYS = "2,2027-03-21,10:30,Old Boys,Red Lion,,"
TODAY = "1,2027-03-10,18:00,Red Lion,Park Rovers,,"


def sheet(*rows):
    return "fixtures.csv", "\n".join((HEADINGS, *rows)).encode()


async def preview(room, *rows, file=None):
    upload = room.chat.say(room.people[0], "", document=file or sheet(*rows))
    [message] = await room.say(room.people[0], "/import", reply_to=upload)
    return message


async def confirm(room, message):
    popup = await room.tap(room.people[0], message, message.buttons[0][0].data)
    await room.world.later()
    return popup.text


async def imported(room, *rows, file=None):
    message = await preview(room, *rows, file=file)
    assert await confirm(room, message) == "Imported."
    return message.text


async def pasted(room, text):
    [message] = await room.say(room.people[0], f"/import {text}")
    return message


async def listed(room):
    return [line for line in (await room.ask(room.people[1], "/matches")).splitlines() if line.startswith("#")]


async def test_pasted_lines_are_shown_first_and_added_by_the_first_button(room):
    message = await pasted(room, "Red Lion v Park Rovers, 14 Mar 10:30\nhello\nOld Boys v Red Lion, 21 Mar 10:30")
    for part in ("Europe/London", "New: 2", "Sun 14 Mar, 10:30 · Red Lion v Park Rovers", "Row 2: "):
        assert part in message.text
    assert await listed(room) == []
    await confirm(room, message)
    assert await listed(room) == [
        "#1 · Sun 14 Mar, 10:30 · Red Lion v Park Rovers",
        "#2 · Sun 21 Mar, 10:30 · Old Boys v Red Lion",
    ]
    assert "#3" in (await room.match()).text


async def test_a_file_may_be_replied_to_or_answer_the_question(room):
    ava = room.people[0]
    upload = room.chat.say(room.people[1], "", document=sheet(LIONS))
    assert "New: 1" in await room.ask(ava, "/import", reply_to=upload)
    [question] = await room.say(ava, "/import")
    assert "New: 2" in await room.ask(ava, "", reply_to=question, document=sheet(LIONS, BOYS))


async def test_a_caption_imports_its_file_and_names_the_competition(room):
    heard = room.last()  # in privacy mode a caption arrives only in a reply to the bot
    assert "📥 Sunday League" in await room.ask(
        room.people[0], "/import Sunday League", reply_to=heard, document=sheet(LIONS)
    )


async def test_the_zone_is_asked_for_and_the_same_file_carries_on(world):
    room = await world.group("Ava", "Dilan", zone=None)
    question = await preview(room, LIONS)
    *_, message = await room.say(room.people[0], "Berlin", reply_to=question)
    assert "Europe/Berlin" in message.text
    await confirm(room, message)
    assert "10:30" in (await listed(room))[0]


async def test_only_an_admin_of_the_group_imports_once_even_across_a_restart(world, room):
    ava, dilan, _ = room.people
    assert "Only an admin" in await room.ask(dilan, "/import A v B, 14 Mar 10:30")
    message = await preview(room, LIONS)
    data = message.buttons[0][0].data
    other = await world.group("Zed")
    assert "lapsed" in (await other.tap(other.people[0], other.last(), data)).text
    await world.restart()
    assert "Only an admin" in (await room.tap(dilan, message, data)).text
    assert (await room.tap(ava, message, data)).text == "Imported."
    assert "has been done" in (await room.tap(ava, message, data)).text
    assert len(await listed(room)) == 1


async def test_cancelling_adds_nothing(room):
    message = await preview(room, LIONS)
    await room.tap(room.people[0], message, message.buttons[0][1].data)
    assert "Cancelled" in message.text
    assert await listed(room) == []


async def test_importing_twice_adds_nothing_even_from_two_previews(room):
    first, second = await preview(room, LIONS, BOYS), await preview(room, LIONS, BOYS)
    await confirm(room, first)
    await confirm(room, second)
    third = await preview(room, BOYS, LIONS)
    assert "Already here: 2" in third.text
    assert not third.buttons
    assert len(await listed(room)) == 2


async def test_a_move_by_weeks_leaves_the_pairs_other_meeting_alone(room):
    rows = [f",2027-{day},10:30,Red Lion,Park Rovers,," for day in ("03-14", "03-28", "04-18")]
    await imported(room, *rows[:2])
    assert "Moved: 1" in await imported(room, *rows[1:])
    assert [row[:15] for row in await listed(room)] == ["#2 · Sun 28 Mar", "#1 · Sun 18 Apr"]


async def test_an_admin_can_say_that_a_far_move_is_another_meeting(room):
    await confirm(room, await pasted(room, "A v B, 14 Mar 10:30"))
    message = await pasted(room, "A v B, 28 Mar 10:30")
    assert "Moved: 1" in message.text
    await room.press(room.people[0], message, "further meetings")
    assert len(await listed(room)) == 2


async def test_only_a_change_in_the_file_overrules_a_move(room):
    await imported(room, LIONS)
    await room.say(room.people[0], "/move #1 20 Mar 12:00")
    assert "Already here: 1" in (await preview(room, LIONS)).text


async def test_open_matches_keep_their_votes_and_move_in_one_message(room):
    card = await room.match("Red Lion v Park Rovers, 14 Mar 10:30")
    await room.match("Old Boys v Red Lion, 21 Mar 10:30")
    await room.vote(room.people[1], card, "home")
    await imported(room, LIONS.replace("10:30", "12:00"), BOYS.replace("10:30", "12:00"))
    assert room.last("🕒").text.count("moved to") == 2
    assert "12:00" in card.text
    assert "Dilan" in card.text
    assert len(await listed(room)) == 2


async def test_a_time_moved_into_the_past_locks_the_match_as_it_stood_then(world, room):
    ava, dilan, _ = room.people
    await imported(room, TODAY)
    await room.vote(dilan, room.last("⚽"), "home")
    await world.later(hours=2)
    await room.vote(ava, room.last("⚽"), "away")
    await imported(room, TODAY.replace("18:00", "16:00"))
    assert "kicked off earlier" in room.last("🕒").text
    assert [row["name"] for row in await room.export()] == ["Dilan"]


async def test_a_followed_match_is_not_doubled_and_goes_by_its_feed(room, league):
    await league.follow(room)
    before = await listed(room)
    assert "Already here: 1" in await imported(room, "29,2027-03-13,17:00,Arsenal,Chelsea,,")
    assert await listed(room) == before


async def test_a_match_typed_the_other_way_round_takes_its_result_the_right_way_round(world, room):
    await room.vote(room.people[1], await room.match("Park Rovers v Red Lion, today 18:00"), "home")
    await world.later(hours=6)
    await imported(room, TODAY.replace(",,", ",2-0,"))
    assert "Park Rovers 0–2 Red Lion" in room.last("🏁").text


async def test_a_locked_match_is_not_moved_but_takes_its_result(world, room):
    await imported(room, TODAY)
    await room.vote(room.people[1], room.last("⚽"), "home")
    await world.later(hours=6)
    assert "Locked, so not moved: 1" in await imported(room, TODAY.replace("18:00", "19:00"))
    assert "Wed 10 Mar, 18:00" in (await listed(room))[0]
    assert "#1 · 2–0" in await imported(room, TODAY.replace(",,", ",2-0,"))
    assert "Dilan" in room.last("🏁").text
    assert " here, 0–5 in the list" in (await preview(room, TODAY.replace(",,", ",0-5,"))).text


async def test_a_match_that_locked_a_day_early_opens_again(world, room):
    await imported(room, TODAY)
    await room.vote(room.people[1], room.last("⚽"), "home")
    await world.later(hours=4)
    assert "open for votes again: 1" in await imported(room, TODAY.replace("03-10", "03-11"))
    assert "open again until Thu 11 Mar, 18:00" in room.last("🕒").text
    await room.vote(room.people[2], room.last("⚽"), "away")
    await world.later(hours=23)
    assert room.count("⏳") == 0 and [row["name"] for row in await room.export()] == ["Dilan", "Mei"]


async def test_rows_wait_for_a_time_are_called_off_and_come_back(room):
    text = await imported(room, LIONS.replace("10:30", "TBC"), BOYS, "0,2027-03-07,10:30,Old Boys,Park Rovers,1-0,")
    assert "wait for one: 1" in text
    assert "Past or played: 1" in text
    await imported(room, LIONS, BOYS + "Cancelled")
    assert await listed(room) == ["#1 · Sun 14 Mar, 10:30 · Red Lion v Park Rovers"]
    await imported(room, LIONS + "Postponed", BOYS)
    assert await listed(room) == ["#3 · Sun 21 Mar, 10:30 · Old Boys v Red Lion", "#1 · Red Lion v Park Rovers"]


@pytest.mark.parametrize(("name", "count", "cards"), [("7", 4, 0), ("", 4, 0), ("7", 3, 3)])
async def test_a_round_of_more_than_three_shares_one_card(world, room, name, count, cards):
    await imported(room, *(f"{name},2027-03-14,10:30,Home {n},Away {n},," for n in range(count)))
    await world.later(days=2)
    assert (room.count("⚽"), room.count("🗓")) == (cards, int(not cards))


async def test_limits_are_refused_by_name(world, room, monkeypatch):
    assert "2 MB" in (await preview(room, file=("big.csv", bytes(limits.UPLOAD_BYTES + 1)))).text
    assert world.telegram.counts["getFile"] == 0
    monkeypatch.setattr(limits, "SCHEDULED_MATCHES", 2)
    await imported(room, LIONS, BOYS)
    assert "2 scheduled matches" in (await pasted(room, "A v B, 14 Mar 10:30")).text


async def test_a_competition_keeps_slots_and_results_under_the_groups_own(world, room):
    def match(home, away, day, **more):
        return {"date": f"2027-03-{day}", "time": "18:00", "team1": home, "team2": away} | more

    rows = [match("A", "B", "01", score={"ft": [1, 0]}), match("C", "D", 10), match("W1", "W2", 20)]
    file = "cup.json", json.dumps({"name": "Park Cup", "matches": rows}).encode()
    assert "Teams not known yet" in await imported(room, file=file)
    await world.later(hours=6)
    await room.say(room.people[0], "/result 2-3")

    def read(tx):
        group = tx.session.exec(select(Group)).one()
        found = listing(tx, group, str(*queries.labels(tx, group.id)))
        return found.name, [(row.away, row.score and row.score.goals) for row in found.fixtures]

    assert await world.app.store.read(read) == ("Park Cup", [("B", (1, 0)), ("D", (2, 3)), ("D", None)])


async def test_a_cup_of_the_same_teams_under_another_name_leaves_their_league_alone(world, room):
    async def named(name, *rows):
        upload = room.chat.say(room.people[0], "", document=sheet(*rows))
        await confirm(room, (await room.say(room.people[0], f"/import {name}", reply_to=upload))[0])

    await named("League", LIONS, BOYS)
    await named("League, amended", LIONS.replace("10:30", "11:00"), BOYS)
    await named("Cup", "Final,2027-04-04,10:30,Red Lion,Park Rovers,,")
    names = await world.app.store.read(lambda tx: queries.labels(tx, tx.session.exec(select(Group.id)).one()))
    assert list(names.values()) == ["Cup", "League, amended"]
