"""Which source serves a competition, and how far it is believed."""

import logging

from aiohttp import web

from db.following import learning
from tests.league import PATH, fixture
from tests.rig.feed_server import feed_server

BUNDESLIGA = "/getmatchdata/bl1/2026"


async def outcomes(room):
    return [row["outcome"] for row in await room.export()]


async def test_openfootballs_score_is_offered_once_and_counts_only_by_a_members_tap(league, room, card):
    ava, dilan, _ = room.people
    await league.until("13 16:00")
    assert not room.last("⏳").buttons
    await league.change(0, score={"ft": [1, 1]})
    await league.change(0, score={"ft": [2, 1]})
    question = room.last("⏳")
    assert room.count("⏳") == 2 and "sometimes wrong" in question.text and await outcomes(room) == [""]
    assert "no longer" in (await room.press(dilan, question, "Arsenal 1–1 Chelsea")).text
    await league.change(0, score={"ft": [1, 1]})
    await room.press(dilan, question, "Arsenal 1–1 Chelsea")
    assert await outcomes(room) == ["draw"]
    await room.say(ava, "/result 3-2")
    await league.change(0, score={"ft": [0, 1]})
    assert await outcomes(room) == ["home"] and room.count("⚖️") == 0


async def test_openligadb_takes_over_a_followed_league_and_its_result_must_stand_ten_minutes(league, world, room):
    listed = [fixture("1. FC Köln", "FC Bayern München", time="15:30", round="Matchday 25")]
    match = {"matchID": 1, "matchDateTimeUTC": "2027-03-13T14:30:00Z", "group": {"groupName": "25. Spieltag"}}
    match |= {"team1": {"teamName": "1. FC Köln"}, "team2": {"teamName": "Bayern München"}}
    replies = {"/2026-27/de.1.json": {"matches": listed}, BUNDESLIGA: [match]}
    league.server.answer = lambda path: replies.get(path, 404)
    await league.follow(room, "Bundesliga")
    await league.until("11 10:00")
    await room.vote(room.people[1], room.last("⚽"), "away")
    await world.restart(openligadb_url=league.server.url)

    def finish(home, away):
        match["matchResults"] = [{"resultTypeID": 2, "pointsTeam1": home, "pointsTeam2": away}]
        match["matchIsFinished"], match["matchID"] = True, match["matchID"] + 1

    finish(0, 0)
    await league.until("13 16:25")
    finish(0, 2)
    await league.until("13 16:36")
    replies[BUNDESLIGA] = []
    await league.until("13 16:42")
    assert room.count("🏁") == 0
    replies[BUNDESLIGA] = [match]
    await league.until("13 16:47")
    assert "0–2" in room.last("🏁").text and room.count("⚽") == 1 and room.count("🕒") == 0
    assert "OpenLigaDB" in (await league.follow(room, "Bundesliga")).text


async def test_what_is_not_published_is_said_with_what_would_bring_it(league, world, room):
    ava = room.people[0]
    [menu] = await room.say(ava, "/follow")
    assert "still finding out" in menu.text and not menu.buttons
    await world.later(seconds=5)
    assert "Looking for" in (await league.follow(room, "Champions League")).text
    assert "do not publish Champions League" in room.last().text and "football-data.org key" in room.last().text
    await league.follow(room, "Celtic")
    assert "do not publish Scottish Premiership" in room.last().text
    await league.follow(room, "La Liga")
    assert "do not publish La Liga" in await room.ask(ava, "/follow La Liga")
    [menu] = await room.say(ava, "/follow")
    offered = {key.text for row in menu.buttons for key in row}
    assert {label for label in offered if not label.startswith("Stop")} == {"Premier League"}


async def test_a_match_with_no_time_gets_a_card_that_locks_early_and_says_so(league, room):
    del league.matches[0]["time"]
    await league.follow(room, "Arsenal")
    await league.until("11 10:00")
    card = room.last("⚽")
    assert "No kick-off time yet, so it locks early: Sat 13 Mar, 08:00" in card.text
    await room.vote(room.people[1], card, "home")
    await league.until("13 20:00")
    assert room.count("🔒") == 1 and room.count("⏳") == 0
    await league.until("14 08:00")
    assert room.count("⏳") == 1


async def test_a_round_at_a_placeholder_time_locks_before_friday_night_unless_times_come(league, room):
    for match in league.matches:
        match |= {"date": "2027-03-13", "time": "15:00"}
    league.matches.append(fixture("Chelsea FC", "Arsenal FC", "2027-05-23", round="Matchday 38"))
    await league.follow(room, "Premier League all")
    card = room.last("🗓")
    assert "locks early: Fri 12 Mar, 17:00" in card.text
    await league.change(0, date="2027-03-14", time="14:00")
    assert "Sun 14 Mar, 14:00" in card.text and "early" not in card.text


async def test_an_unfollowed_league_is_learned_daily_and_its_fixtures_are_offered(league, world, room):
    before = await world.app.store.read(lambda tx: tx.model.strength("Burnley"))
    league.matches.append(fixture("Burnley FC", "Leeds", "2027-03-06", round="Matchday 28") | {"score": {"ft": [6, 0]}})
    for _ in range(3):
        await world.later(hours=5)
    assert league.server.requests.count((PATH, None)) == 1
    assert await world.app.store.read(lambda tx: tx.model.strength("Burnley")) > before
    [question] = await room.say(room.people[1], "/forecast gunners")
    await room.press(room.people[1], question, "Sat 13 Mar, 12:30")
    assert "Arsenal v Chelsea" in room.last("⚽").text
    await league.change(0, time="17:30")
    assert "17:30" in room.last("⚽").text


async def test_an_own_sheet_is_on_the_groups_clock_and_its_address_stays_secret(world, caplog):
    caplog.set_level(logging.INFO, "bot")
    replies = {"/secret": lambda: web.Response(status=307, headers={"Location": "/sheet"})}

    def publish(score):
        sheet = f"Date,Time,Home,Away,Score\n2027-03-12,19:00,Red Lion,Old Boys,{score}"
        replies["/sheet"] = lambda: web.Response(text=sheet)

    publish("")
    async with feed_server(lambda path: replies[path]()) as server:
        await world.restart(extra_feeds=f"Pub League={server.url}/secret?key=secret")
        room = await world.group("Ava", zone="New York")
        await room.say(room.people[0], "/follow pub")
        await world.later()
        assert "Fri 12 Mar, 19:00" in room.last("⚽").text
        await room.vote(room.people[0], room.last("⚽"), "home")
        replies["/sheet"] = lambda: 500
        await world.later(days=2, hours=10)
        publish("2-1")
        await world.later(hours=1)
        assert "Red Lion 2–1 Old Boys" in room.last("🏁").text
        assert "HTTP 500" in caplog.text and "secret" not in caplog.text + "".join(post.text for post in room.posts)
        await world.stop()


async def test_an_own_sheet_of_results_settles_openfootballs_matches_and_teaches_its_shots(league, world, room, card):
    sheet = "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,HST,AST\nE0,13/03/2027,12:30,Arsenal,Chelsea,2,0,9,1"
    league.server.answer = lambda path: web.Response(text=sheet) if path == "/E0.csv" else league.answer(path)
    league.matches[0]["score"] = {"ft": [1, 1]}
    await league.until("13 14:30")
    await world.restart(extra_feeds=f"Premier League={league.server.url}/E0.csv")
    await world.later(minutes=1)
    assert await outcomes(room) == ["home"]
    [learned] = await world.app.store.read(learning.results)
    assert (learned.goals, learned.shots_on_target) == ((2, 0), (9, 1))
    assert "openfootball" in (await league.follow(room)).text


async def test_an_imported_teams_next_match_is_offered_too(room):
    [preview] = await room.say(room.people[0], "/import Red Lion v Old Boys, 20 Mar 10:30")
    await room.press(room.people[0], preview, "Add")
    [question] = await room.say(room.people[1], "/forecast red lion")
    await room.press(room.people[1], question, "Sat 20 Mar, 10:30")
    assert "Red Lion v Old Boys · #1" in room.last("⚽").text


async def test_a_team_with_no_known_match_is_told_so_and_the_reply_makes_one(room):
    [question] = await room.say(room.people[0], "/forecast Celtic")
    assert "no coming match for Celtic" in question.text
    await room.say(room.people[0], "Celtic v Rangers, Sat 15:00", reply_to=question)
    assert "Celtic v Rangers" in room.last("⚽").text
