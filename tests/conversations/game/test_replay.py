"""Replays: what they hide, whom they obey, and what they leave alone."""

import re
from datetime import date, timedelta

import pytest
from sqlalchemy import text
from sqlmodel import select

from db.bundled.history import History
from db.tables import Group, Standing
from domain.facts.replay import PastMatch
from tests.harness import button, rows_in, vote_button

PAST = PastMatch(date(2023, 1, 22), "Arsenal FC", "Manchester United FC", "Premier League", (3, 2), (0.5, 0.25, 0.25))


@pytest.fixture
def known(monkeypatch):
    monkeypatch.setattr(History, "draw", lambda _history, _used: PAST)


async def play(room, votes, by=None):
    """The open replay, locked by its starter; its scores."""
    card = room.last("⚽")
    for person, side in votes.items():
        await room.vote(person, card, side)
    await room.press(by or room.people[0], card, "Lock and reveal")
    return room.last("🏁")


async def test_nothing_names_the_match_until_it_locks_and_is_scored(world, room, known):
    ava, dilan, _ = room.people
    await room.press(ava, room.last("👋"), "past match")
    card = room.last("⚽")
    assert "This season: 1st, 47 points v 4th, 39\nForm: WWWDW v WWWWD" in card.text
    await room.say(ava, "/factor Home ground 3")
    said = [(await room.press(dilan, card, name)).text for name in ("This season", "Form", "Head-to", "Home ground")]
    said.append(await room.vote(dilan, card, "home"))
    private, _ = await room.ballot(dilan, card)
    for command in "/why #1", "/matches", "/live #1", "/export", "/table", "/replay":
        await room.say(dilan, command)
    await private.say(dilan, "/why")
    said += [repr((post.text, post.buttons)) for post in room.posts + private.posts]
    assert not re.findall(r"Arsenal|Man|Premier|20[012][0-6]|Jan|Sep", " ".join(said))
    await world.later(minutes=3)
    assert "50 / 25 / 25  The model" in room.last("🔒").text
    assert "Arsenal 3–2 Manchester United · #1\nReplay · Premier League, 22 January 2023" in room.last("🏁").text
    assert "+12  Dilan" in room.last("🏁").text


async def test_a_replay_leaves_the_season_alone(world, room, known):
    ava, dilan, _ = room.people
    before = (await room.match("Arsenal v Man Utd, in 2h")).text
    await room.say(ava, "/replay")
    for command in "/result #2 9-0", "/void #2", "/move #2 in 5h":
        assert "is a replay" in await room.ask(ava, command)
    assert "Which match?" in await room.ask(dilan, "/vote 50 30 20")
    assert "#1" in await room.ask(ava, "/move in 1h")
    await play(room, {dilan: "home"})
    assert "is a replay" in await room.ask(ava, "/result #2 9-0")
    await room.press(ava, (await room.say(ava, "/matches"))[0], "Card #1")
    again = room.last("⚽")
    assert again.text.splitlines()[2:] == before.splitlines()[2:]
    assert await world.app.store.read(lambda tx: tx.session.exec(select(Standing)).all()) == []
    await room.vote(dilan, again, "away")
    await world.later(hours=4)
    assert "#1" in await room.ask(ava, "/result 0-1")
    assert [row["match_id"] for row in await room.export()] == ["1"]
    assert [row["match_id"] for row in await room.export("replays")] == ["2"]
    assert "no earlier results to learn from" in (await room.say(ava, "/why"))[0].text
    assert "from 1 match" in await room.ask(dilan, "/me")


async def test_a_run_obeys_its_starter_and_ends_with_its_table(world, room):
    _, dilan, mei = room.people
    [card] = await room.say(dilan, "/replay 5")
    assert "Nobody has voted" in (await room.press(dilan, card, "Lock")).text
    assert "only whoever started it" in (await room.press(mei, card, "Lock")).text
    first = await play(room, {dilan: "home", mei: "away"}, by=dilan)
    assert "Too late" in await room.ask(mei, "/vote 50 30 20")
    assert "only whoever started it" in await room.ask(mei, "/replay 2")
    await room.press(dilan, first, "Next: 2 of 5")
    assert "#2 is open now" in (await room.press(dilan, first, "Next")).text
    await room.vote(mei, room.last("⚽"), "even", "Form")
    await room.say(dilan, "/replay stop")
    summary = room.last("The run's table")
    assert re.search(r"· 2  Mei", summary.text) and re.search(r"· 1  Dilan", summary.text) and "Form" in summary.text
    assert room.last("95% band").photo
    assert "No replay is on" in await room.ask(dilan, "/replay next")
    assert "Try /replay" in await room.ask(dilan, "/replay 31")


async def test_anyone_may_replace_an_abandoned_run(world, room):
    await room.say(room.people[1], "/replay 5")
    await world.later(minutes=15)
    assert "Replay 1 of 2" in await room.ask(room.people[2], "/replay 2")


async def test_alone_in_private_until_forgotten(world, known):
    sam = world.telegram.person("Sam")
    alone = world.private(sam)
    [welcome] = await alone.say(sam, "/start")
    await alone.press(sam, welcome, "past match")
    assert "Saved" in await alone.ask(sam, "50 30 20")
    assert "+12  Sam" in (await play(alone, {sam: "home"}, by=sam)).text
    assert "from 1 match" in await alone.ask(sam, "/me")
    assert "The model +" in await alone.ask(sam, "/table")
    assert not [post.text for post in alone.posts if "The group" in post.text]
    stranger = world.telegram.person("Eve")
    await world.private(stranger).say(stranger, "/replay")
    sams_match = button(alone.last("🔒"), "Why?").data.partition(":")[2]
    assert "only for the members" in await world.private(stranger).ask(stranger, f"/start ballot_{sams_match}")
    await alone.confirm(sam, "/forget")
    assert await world.app.store.read(lambda tx: tx.session.exec(select(Group.chat_id)).all()) == [stranger.id]
    assert await world.app.store.read(lambda tx: tx.execute(text("SELECT count(*) FROM replay")).scalar()) == 1


async def test_playing_alone_does_not_hide_a_members_group(world, room):
    ava, dilan, _ = room.people
    await room.play("Ajax v PSV", {ava: "50 30 20", dilan: "20 30 50"}, "1-0")
    private = world.private(ava)
    await private.say(ava, "/replay")
    await play(private, {ava: "home"}, by=ava)
    assert "Dilan" in await private.ask(ava, "/table")
    for command, label, shown in (
        ("/me", "Your replays", "Your replays, season 1"),
        ("/me replays", "Your replays", "Your replays, season 1"),
        ("/me replays", "Friends", "no scored forecast"),
        ("/table replays", "Your replays", "The model"),
    ):
        await private.press(ava, (await private.say(ava, command))[0], label)
        assert shown in private.last().text
    await private.press(ava, (await private.say(ava, "/export replays"))[0], "Your replays")
    assert [row["home"] != "Ajax" for row in rows_in(private.last())] == [True]
    await world.later(minutes=15)
    assert "Ajax" in (await private.say(ava, "/why #1"))[0].text


async def test_a_private_bot_keeps_nothing_of_a_stranger(world):
    await world.restart(allowed_chats="-1")
    eve = world.telegram.person("Eve")
    assert "This bot is private" in await world.private(eve).ask(eve, "/replay")


async def test_reasons_reach_only_their_author_and_an_admin_in_private(world, room, known):
    ava, dilan, mei = room.people
    [card] = await room.say(ava, "/replay")
    assert "Tap a match's card" in await world.private(dilan).ask(dilan, "/reason a hunch")
    await room.vote(dilan, card, "home")
    await room.say(mei, "/vote 20 30 50")
    assert "did not save" in await room.ask(dilan, "/reason aloud")
    for person, line in (dilan, "/reason =100% sure,\nof their #9"), (mei, "/reason #1 tired legs"):
        assert "Saved for #1" in await world.private(person).ask(person, line)
    await play(room, {})
    assert "Too late" in await world.private(mei).ask(mei, "/reason I knew it")

    async def file(person, arguments):
        return rows_in((await world.private(person).say(person, f"/export {arguments}"))[0])

    reasons = [(row["name"], row["factor"], row["reason"]) for row in await file(ava, "votes")]
    assert reasons == [("Dilan", "Gut feeling", "'=100% sure, of their #9"), ("Mei", "", "tired legs")]
    assert [row["reason"] for row in await file(dilan, "mine")] == [reasons[0][2]]
    assert [row["reason"] for row in await file(mei, "mine votes")] == ["tired legs"]
    for rows in await room.export("votes"), await file(mei, "votes"), await file(ava, "anonymous"):
        assert "reason" not in rows[0]
    assert "in private" in await room.ask(mei, "/export mine")


async def test_grades_and_the_whole_table_go_to_an_admin(world, room, known):
    ava, dilan, mei = room.people
    await room.say(ava, "/settings table top5")
    await room.say(ava, "/replay 2")
    await room.press(ava, await play(room, {dilan: "home", mei: "away"}), "Next")
    assert "50" not in await room.ask(dilan, "/vote 50 30 20")
    await play(room, {})
    assert "Only admins" in (await room.press(mei, room.last("The run's table"), "Grades")).text
    await room.say(ava, "/table")
    assert not [post.text for post in room.posts if "Mei" in post.text]
    [file] = await world.private(ava).say(ava, "/export grades")
    grades = [(row["name"], row["played"], row["missed"], float(row["points"]) > 0) for row in rows_in(file)]
    assert grades == [("Dilan", "2", "0", True), ("Mei", "1", "1", False)]
    for person, is_shown in (ava, True), (mei, True), (dilan, False):
        assert ("Mei" in await world.private(person).ask(person, "/table replays")) is is_shown


async def test_a_vote_typed_in_time_counts_after_an_outage(world, room, known):
    ava, dilan, _ = room.people
    await room.say(ava, "/replay")
    await world.stop()
    room.chat.say(dilan, "/vote 50 30 20")
    world.clock.move(timedelta(minutes=5))
    await world.start()
    await world.later(seconds=1)
    assert "+4  Dilan" in room.last("🏁").text


async def test_a_card_that_has_opened_since_makes_a_private_vote_or_reason_ask(world, room, known):
    ava, dilan, _ = room.people
    private = world.private(dilan)
    await room.match("Ajax v PSV, in 5h")
    await room.vote(dilan, room.last("⚽"), "home")
    await private.say(dilan, "/vote Ajax 60 20 20")
    await world.later(minutes=30)
    await room.say(ava, "/replay")
    for words in "/reason Hosts look weak", "/vote 10 10 80":
        [question] = await private.say(dilan, words)
        assert "Which match?" in question.text and button(question, "Ajax") and button(question, "Hosts")
    await private.press(dilan, question, "Hosts")
    await private.say(dilan, "/vote Ajax 50 30 20")
    assert "Ajax v PSV" in await private.ask(dilan, "/vote 55 25 20")


async def test_replays_stand_in_everywhere_until_a_real_match_counts(world, room, known):
    ava, dilan, mei = room.people
    admin, student = world.private(ava), world.private(dilan)
    await room.say(ava, "/replay")
    await play(room, {dilan: "home"})
    await room.vote(mei, await room.match("Ajax v PSV, in 1h"), "home")
    await world.later(hours=4)
    [grades] = await admin.say(ava, "/export grades")
    assert [(row["name"], row["played"]) for row in rows_in(grades)] == [("Dilan", "1"), ("Mei", "0")]
    assert len(rows_in((await student.say(dilan, "/export mine"))[0])) == 1
    assert "Replays" in await student.ask(dilan, "/table") and "replays" in await student.ask(dilan, "/me")
    await admin.press(ava, (await admin.say(ava, "/export"))[0], "real matches")
    assert "Mei" in {row["name"] for row in rows_in(admin.last())}
    await room.say(ava, "/result Ajax 1-0")
    [grades] = await admin.say(ava, "/export grades")
    assert [(row["name"], row["played"]) for row in rows_in(grades)] == [("Dilan", "0"), ("Mei", "1")]
    assert "Replays" not in await student.ask(dilan, "/table") and "no scored" in await student.ask(dilan, "/me")


async def test_an_open_replay_is_listed_and_has_no_kick_off_and_no_odds(world, room, known):
    ava, dilan, _ = room.people
    [card] = await room.say(ava, "/replay")
    assert "kick-off" not in card.text
    await room.vote(dilan, card, "home")
    assert "kick-off" not in card.text
    picks = await world.private(dilan).ask(dilan, "/matches")
    assert "Hosts v Visitors" in picks and "Arsenal" not in picks
    assert "Hosts v Visitors" in await room.ask(dilan, "/matches")
    assert "#1 is a replay" in await room.ask(dilan, "/odds #1")
    assert "kick-off" not in await room.ask(dilan, "/why")
    home = vote_button(card, "home").data
    await play(room, {})
    for late in (await room.tap(dilan, card, home)).text, await room.ask(dilan, "/vote 50 30 20"):
        assert "Too late" in late and "kick-off" not in late
    assert "kick-off" not in card.text and "No match is open" in await world.private(dilan).ask(dilan, "/matches")
