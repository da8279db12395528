"""Factors bring their own evidence."""

from datetime import UTC, datetime

from tests.harness import running_world
from tests.league import fixture


def evidence(message):
    named = (line.partition(": ") for line in message.text.splitlines()[2:])
    return {name: words for name, _, words in named if name in ("This season", "Form", "Head-to-head", "Team news")}


async def test_old_facts_say_how_far_they_reach_on_the_card_the_ballot_and_the_pop_up(room):
    mei, card = room.people[2], await room.match("Liverpool v Burnley, in 2h")
    _, ballot = await room.ballot(mei, card)
    await room.say(mei, "/factor Team news - Salah is out\nForm - <b>rested</b> in the cup")
    assert evidence(card) == evidence(ballot) == {
        "This season": "no table known. 2025/26: 6th, 48 points v 19th, 19 (to Mar 2026)",
        "Form": "LWWWL v LWDLL (to Mar 2026) · <b>rested</b> in the cup",
        "Head-to-head": "Liverpool won 4 of the last 5 (to Mar 2026)",
        "Team news": "Salah is out",
    }  # fmt: skip
    popup = (await room.press(mei, card, "Form")).text
    assert "rested" in popup and popup.endswith("Source: openfootball (bundled)")


async def test_the_history_stops_at_the_clock(database_url):
    async with running_world(database_url, datetime(2023, 1, 21, 12, tzinfo=UTC)) as world:
        card = await (await world.group("Ava")).match("Arsenal v Man Utd, Sun 16:30")
        assert (evidence(card)["This season"], evidence(card)["Form"]) == ("1st, 47 points v 3rd, 39", "WWWDW v WWWWD")


async def test_a_pub_side_has_its_own_groups_results_and_no_famous_clubs(world, room):
    ava, other = room.people[0], await world.group("Zed", title="Others")
    assert evidence(await room.match("Arsenal v Red Lion, Sat 15:00")) == {}
    await room.play("Red Lion v Kings Arms", {ava: "50 30 20"}, "2-0")
    await room.play("Dog and Duck v Red Lion", {ava: "50 30 20"}, "1-1 pens 4-2")
    card = await room.match("Kings Arms v Red Lion, in 2h")
    assert evidence(card) == {
        "This season": "in the past year, won 0 of 1 v won 1 of 2",
        "Form": "L v WD",
        "Head-to-head": "Red Lion won 2–0 (10 Mar)",
    }
    assert "Source: this group's results" in (await room.press(ava, card, "Form")).text
    await room.say(ava, "/result #2 0-1")
    assert evidence(card)["Form"] == "W v LD"
    assert evidence(await other.match("Kings Arms v Red Lion, in 2h")) == {}


async def test_a_name_in_question_brings_facts_once_it_is_answered(room):
    card = await room.match("Chelsea v United, in 2h")
    assert evidence(card) == evidence(await room.match("Rangers v Celtic, in 2h")) == {}
    question = next(post for post in room.posts if "Manchester United" in str(post.buttons))
    await room.press(room.people[0], question, "Manchester United")
    assert evidence(card)["Form"].startswith("WDDLW v ")


async def test_a_feed_gives_the_table(league, room):
    results = {("Arsenal FC", "Burnley FC"): [2, 0], ("Sunderland AFC", "Chelsea FC"): [1, 1]}
    league.matches = [
        *(fixture(*teams, "2027-03-06", round="Matchday 1") | {"score": {"ft": ft}} for teams, ft in results.items()),
        fixture("Arsenal FC", "Chelsea FC", time="12:30", round="Matchday 2"),
        fixture("Burnley FC", "Sunderland AFC", round="Matchday 2"),
    ]
    await league.follow(room, "Arsenal")
    await league.until("11 12:00")
    card = room.last("⚽")
    assert (evidence(card)["This season"], evidence(card)["Form"]) == ("1st, 3 points v 2nd, 1", "W v D")
    assert "Source: the openfootball feed" in (await room.press(room.people[0], card, "This season")).text


async def test_an_imported_pub_league_has_its_own_table_whatever_its_teams_are_called(room):
    rows = [
        "2027-02-27,Everton,Red Lion,0-3", "2027-02-27,Fulham,Kings Arms,1-0", "2027-03-03,Old Oak,Everton,1-1",
        "2027-03-03,Red Lion,Kings Arms,2-2", "2027-03-06,Fulham,Old Oak,4-0",
    ]  # fmt: skip
    sheet = "\n".join(
        ["Date,Home,Away,Score,Time", *(f"{row},11:00" for row in rows), "2027-03-13,Everton,Fulham,,11:00"]
    )
    [preview] = await room.say(room.people[0], f"/import {sheet}")
    await room.press(room.people[0], preview, "Add")
    await room.world.later(days=1)
    assert evidence(room.last("⚽")) == {"This season": "4th, 1 point v 1st, 6", "Form": "LD v WW"}


async def test_a_members_evidence_reaches_the_rounds_card(league, room):
    await league.follow(room, "Premier League all")
    await league.until("11 12:00")
    await room.say(room.people[1], "/factor Fulham: Team news - Leno is out")
    assert "Fulham v Everton\n💬 Team news: Leno is out\n" in room.last("🗓").text


async def test_the_fullest_card_fits(world):
    room = await world.group(*(f"{n:02}" + "😀" * 30 for n in range(45)))
    await room.say(room.people[0], "/settings language ckb")  # its direction marks take room too
    names = ["This season", "Form", "Head-to-head", "Home ground", *("😀" * 39 + chr(97 + n) for n in range(16))]
    card = await room.match("Real Madrid v Borussia Mönchengladbach, in 2h")
    for half in names[:10], names[10:]:
        await room.say(room.people[0], "/factor " + "\n".join(f"{name} - {'😀' * 60}{'e' * 100}" for name in half))
    for person in room.people:
        room.chat.tap(person, card, card.buttons[0][1].data)
    await world.settle()
    assert card.text.count("😀😀…") >= 10 and "WWLLW" in card.text and "00😀" in card.text
    assert len(card.text.encode("utf-16-le")) // 2 <= 4096


async def test_a_famous_club_and_a_pub_side_of_its_name_share_no_results(world, room):
    ava, other = room.people[0], await world.group("Zed", title="Others")
    await room.play("Arsenal v Red Lion", {ava: "50 30 20"}, "0-5")
    theirs = evidence(await other.match("Arsenal v Chelsea, in 2h"))
    assert evidence(await room.match("Arsenal v Chelsea, in 2h")) == theirs
    assert theirs["Head-to-head"].endswith("(to Mar 2026)")
    await room.play("Arsenal v Everton", {ava: "50 30 20"}, "2-0")
    assert evidence(await room.match("Arsenal v Kings Arms, in 2h"))["Form"] == "L v not known"


async def test_one_result_after_a_year_unknown_brings_no_other_fact_up_to_date(room):
    await room.play("Liverpool v Burnley", {room.people[0]: "50 30 20"}, "0-1")
    shown = evidence(await room.match("Liverpool v Everton, in 2h"))
    assert shown["Form"] == "L (to 10 Mar) v WLLWW (to Mar 2026)"
    assert shown["Head-to-head"].endswith("(to Mar 2026)")
