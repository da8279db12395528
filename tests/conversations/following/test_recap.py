"""A week of typed matches, summed up like a round."""

from importlib import import_module

from sqlalchemy import text


async def test_a_week_of_typed_matches_has_a_recap_on_monday(world, room):
    ava, dilan, mei = room.people
    for teams in "A v B", "C v D", "E v F":
        await room.play(teams, {ava: "70 20 10", dilan: "60 20 20", mei: "50 10 40"}, "1-0")
    await room.play("Lions v Rovers", {ava: "90 5 5", dilan: "90 5 5", mei: "20 20 60"}, "0-1")
    card = await room.match("G v H, in 2h", by=dilan)
    await room.say(dilan, "/vote 100 0 0", reply_to=card)
    await world.later(hours=4)
    await room.say(dilan, "/result 1-0", reply_to=card)  # his own, alone: it counts for nothing
    await room.match("Ajax v PSV, 20 Mar 15:00")
    await world.later(days=3, hours=21)
    assert room.count("🏅") == 0
    await world.later(hours=1)
    assert room.last().photo and room.last().text.splitlines() == [
        "🏅 The week of 8 Mar",
        "Mei wins the round with +54.",
        "Mei is top, 64 ahead of Ava.",
        "😱 Lions 0–1 Rovers: the group gave that 23%. Only Mei called it.",
        "🔥 Mei: 4 right in a row.",
        "⏭ Next: Ajax v PSV, Sat 20 Mar, 15:00",
    ]
    for period in "round", "month":
        table = await room.ask(ava, f"/table {period}")
        assert "1. +54 · 4/4" in table and table.count(" · 3/4") == 2
    await room.say(ava, "/result #4 1-0")
    assert "changed the winner" in room.last("🏅").text and "Ava 🏅1" in await room.ask(ava, "/table")
    await world.later(days=20)
    assert "No match of this month" in await room.ask(ava, "/table month")


async def test_a_recap_claims_no_moves_once_a_later_match_is_in_the_table(world, room):
    ava, dilan, mei = room.people
    await room.play("A v B", {ava: "90 5 5", dilan: "60 20 20", mei: "20 20 60"}, "1-0")
    await world.later(days=5)
    await room.play("C v D", {ava: "90 5 5", dilan: "90 5 5", mei: "5 5 90"}, "0-1")
    await world.later(days=6, hours=2)  # to 01:00 on Monday, before the recap
    await room.play("E v F", {ava: "50 30 20", dilan: "50 30 20", mei: "50 30 20"}, "1-0")
    await world.later(hours=8)
    assert "Mei is top" in room.last("The week of 15 Mar").text and "🚀" not in room.last("The week of 15 Mar").text


async def test_a_match_outside_the_table_makes_no_table_and_no_recap(world, room):
    dilan = room.people[1]
    await room.vote(dilan, await room.match(by=dilan), "home")
    await world.later(hours=4)
    await room.say(dilan, "/result 1-0")
    await world.later(days=6)
    assert room.count("🏅") == 0
    assert "only its creator" in await room.ask(dilan, "/table")
    assert "No round" in await room.ask(dilan, "/table round")


async def test_a_round_that_everyone_lost_goes_to_whoever_lost_least(world, room):
    ava, dilan, _ = room.people
    await room.play("A v B", {ava: "90 5 5", dilan: "60 20 20"}, "0-1")
    await world.later(days=6)
    assert "Nobody beat the starting point. The round goes to Dilan, who lost least: −" in room.last("🏅").text


async def test_under_top5_a_recap_names_nobody_who_lost_points(world, room):
    ava, dilan, mei = room.people
    await room.say(ava, "/settings table top5")
    await room.play("A v B", {ava: "90 5 5", dilan: "90 5 5", mei: "20 20 60"}, "0-1")
    await world.later(days=6)
    said = room.last("🏅").text + await room.ask(ava, "/table round") + await room.ask(ava, "/table month")
    assert "Mei wins" in said and "Ava" not in said and "Dilan" not in said


async def test_a_recap_is_redrawn_when_its_results_change(world, room):
    ava, dilan, mei = room.people
    await room.play("A v B", {dilan: "90 5 5", mei: "20 20 60"}, "0-1")
    await world.later(days=6)
    recap = room.last("🏅")
    first_picture = recap.photo
    await room.say(ava, "/result #1 1-0")
    assert "Dilan wins" in recap.text and "Dilan is top" in recap.text and recap.photo not in (None, first_picture)
    await room.confirm(ava, "/undo")
    assert "Mei wins" in recap.text and recap.photo == first_picture
    await room.play("C v D", {dilan: "20 20 60", mei: "90 5 5"}, "1-0")
    await room.say(ava, "/result #1 2-0")
    assert "Dilan wins" in recap.text and "is top" not in recap.text  # the season has moved on
    await room.confirm(ava, "/void A v B")
    assert recap.text.splitlines()[1:] == ["No result of this round counts any more."] and not recap.buttons


async def test_under_top5_a_round_that_all_lost_says_so_once_and_an_admin_sees_it_whole(world, room):
    ava, dilan, mei = room.people
    await room.say(ava, "/settings table top5")
    await room.play("A v B", {dilan: "90 5 5", mei: "50 30 20"}, "0-1")
    await room.play("C v D", {dilan: "50 30 20", mei: "70 20 10"}, "0-1")
    await world.later(days=6)
    recap = room.last("🏅")
    assert recap.text.splitlines()[1] == "Nobody beat the starting point." and not recap.photo
    for period in "round", "month":
        for chat, person in (room, ava), (world.private(mei), mei):
            assert "Nobody beat the starting point." in await chat.ask(person, f"/table {period}")
        assert "Dilan" in await world.private(ava).ask(ava, f"/table {period}")
    await room.confirm(ava, "/void #1")  # Dilan is now the least bad, in place of Mei
    assert room.last("🏅") is recap and not recap.photo
    await room.say(ava, "/result #2 1-0")
    assert "Mei wins" in recap.text and "Mei wins" in room.last("🏅").text and room.last("🏅") is not recap
    await room.confirm(ava, "/undo")
    assert "Nobody beat the starting point." in room.last("changed the winner").text


async def test_the_tables_arrows_say_what_they_measure(room):
    ava, dilan, mei = room.people
    await room.play("A v B", {dilan: "50 30 20", mei: "20 20 60"}, "1-0")
    assert "▲" not in await room.ask(ava, "/table")
    await room.play("C v D", {dilan: "90 5 5", mei: "20 20 60"}, "0-1")
    assert "▲▼ places moved in the last match." in await room.ask(ava, "/table")


async def test_an_upgrade_finds_the_rounds_that_were_won_before_it(world, room):
    ava, dilan, mei = room.people
    await room.play("A v B", {ava: "20 20 60", dilan: "70 20 10", mei: "70 20 10"}, "1-0")
    await world.later(days=6)
    await world.app.store.write(lambda tx: tx.execute(text("DELETE FROM round_win")))
    fill = import_module("db.migrations.versions.0002_second_release")._ROUND_WINS
    await world.app.store.write(lambda tx: tx.execute(text(fill)))
    table = await room.ask(ava, "/table")
    assert "Dilan 🏅1" in table and "Mei 🏅1" in table and "Ava 🏅" not in table
