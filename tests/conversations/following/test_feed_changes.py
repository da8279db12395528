"""Feeds change their minds, and fail."""

import pytest
from aiohttp import web

from tests.league import PATH, fixture


async def test_a_moved_match_moves(league, room, card):
    await league.change(0, date="2027-03-15", time="20:00")
    assert "moved to Mon 15 Mar, 20:00" in room.last().text and "Mon 15 Mar" in card.text
    await league.until("15 19:59")
    assert room.count("🔒") == 0
    await league.until("15 20:00")
    assert "Dilan" in room.last("🔒").text


async def test_a_postponed_match_waits_with_its_votes(league, room, card):
    await league.change(0, status="postponed")
    assert "postponed" in room.last().text and not card.buttons
    await league.until("20 12:00")
    await league.change(0, status="", date="2027-03-24", time="19:45")
    await league.until("22 10:00")
    assert room.count("🔒") == 0 and room.last("⚽").text.endswith("In: Dilan")
    await league.until("24 19:45")
    assert "55 / 25 / 20  Dilan" in room.last("🔒").text


async def test_a_cancelled_match_is_voided(league, room, card):
    await league.change(0, status="cancelled")
    assert "called off" in room.last().text and "voided" in card.text


@pytest.mark.parametrize("learned", ["13 11:20", "13 13:00", "20 12:00"], ids=["open", "locked", "scored"])
async def test_votes_after_a_kick_off_that_was_earlier_do_not_count(league, room, card, learned):
    ava, dilan, mei = room.people
    await room.say(ava, "/vote 70 20 10")
    await league.until("13 11:15")
    for person in (ava, dilan, mei):
        await room.vote(person, card, "away")
    await league.until(learned)
    if learned > "20":
        await room.say(ava, "/result 0-1")
    await league.change(0, time="11:00")
    assert "kicked off earlier" in room.last("🕒").text
    assert [(row["name"], row["p_home"]) for row in await room.export()] == [("Ava", "0.700000"), ("Dilan", "0.549602")]
    assert "63 / 22 / 15  The group" in room.last("🔒").text
    if learned > "20":
        table = await room.ask(ava, "/table")
        assert "Mei" not in table and "−58 · 1.340 · 1" in table


@pytest.mark.usefixtures("trusted")
async def test_a_result_scores_by_itself_on_90_minutes_and_a_correction_is_announced(league, room, card):
    await league.until("13 14:30")
    await league.change(0, score={"ft": [1, 1], "et": [2, 1]})
    assert (await room.export())[0]["outcome"] == "draw"
    await league.change(0, score={"ft": [2, 1]})
    assert "Corrected result" in room.last("🏁").text and (await room.export())[0]["outcome"] == "home"
    league.matches[0].pop("score")
    await league.change(0)
    assert (await room.export())[0]["outcome"] == "home"


@pytest.mark.usefixtures("trusted")
async def test_a_bare_goalless_score_counts_only_after_full_time(league, room, card):
    await league.until("13 14:00")
    league.matches[0]["score"] = [0, 0]
    await league.until("13 14:20")
    assert room.count("🏁") == 0
    await league.until("13 15:00")
    assert "0–0" in room.last("🏁").text


@pytest.mark.parametrize(("choice", "outcome"), [("Use 1–1", "draw"), ("Keep 2–0", "home")])
@pytest.mark.usefixtures("trusted")
async def test_where_feed_and_member_disagree_an_admin_decides(league, room, card, choice, outcome):
    ava, dilan, _ = room.people
    await league.until("13 14:30")
    await room.say(dilan, "/result 2-0")
    await league.change(0, score={"ft": [1, 1]})
    question = room.last("⚖️")
    assert "An admin decides" in (await room.press(dilan, question, choice)).text
    await room.press(ava, question, choice)
    await league.change(0, ground="Emirates", round="Matchday 30")
    assert (await room.export())[0]["outcome"] == outcome and room.count("⚖️") == 1


@pytest.mark.parametrize(
    "fault",
    [
        500,
        {"name": "English Premier League 2026/27", "matches": []},
        lambda: web.Response(text='{"matches": [{"team1"'),
        lambda: web.Response(body=b" " * 5_000_000),
        lambda: web.Response(status=302, headers={"Location": "/elsewhere"}),
    ],
    ids=["error", "empty", "broken", "huge", "redirect"],
)
async def test_a_bad_reply_deletes_nothing_and_is_tried_ever_less_often(league, world, room, card, fault):
    league.fault, listing = fault, await room.ask(room.people[0], "/matches")
    await world.later(hours=1)
    league.server.requests.clear()
    for _ in range(8):
        await world.later(seconds=61)
    assert [path for path, _ in league.server.requests].count(PATH) == 3  # after one, two and four minutes
    assert "/elsewhere" not in dict(league.server.requests)
    assert await room.ask(room.people[0], "/matches") == listing


async def test_a_feed_that_is_down_from_the_start_is_reported_and_outlasted(league, room):
    league.fault = 503
    await league.follow(room)
    assert "cannot get the fixtures" in room.last().text
    league.fault = None
    await league.until("11 10:00")
    assert room.count("⚽") == 2


async def from_football_data(league, world):
    """The one match that the service lists."""
    match = {"id": 7, "utcDate": "2027-03-13T12:30:00Z", "status": "TIMED", "matchday": 29, "score": {}}
    match |= {"homeTeam": {"name": "Arsenal FC"}, "awayTeam": {"name": "Chelsea FC"}}
    league.fault = {"competition": {"code": "PL"}, "matches": [match]}
    await world.restart(football_data_url=league.server.url, football_data_token="key")
    return match


async def test_a_match_whose_sides_change_places_after_its_card_is_scored_as_the_card_has_them(league, world, room):
    match = await from_football_data(league, world)
    await league.follow(room)
    await league.until("11 10:00")
    await room.vote(room.people[1], room.last("⚽"), "home")
    match |= {"homeTeam": match["awayTeam"], "awayTeam": match["homeTeam"], "status": "FINISHED"}
    match["score"] = {"duration": "REGULAR", "fullTime": {"home": 3, "away": 0}}
    await league.until("13 15:00")
    assert "Arsenal 0–3 Chelsea" in room.last("🏁").text


async def test_football_data_is_used_with_a_token_inside_its_rate_and_never_scores_a_match_in_play(league, world, room):
    match = await from_football_data(league, world)
    assert "Football-Data.org API" in (await league.follow(room)).text
    await league.follow(room, "Ligue 1")
    assert league.server.requests == [("/v4/competitions/PL/matches", "key")]
    await room.say(room.people[0], "/follow stop ligue 1")

    await league.until("11 10:00")
    await room.vote(room.people[1], room.last("⚽"), "home")
    match |= {"status": "IN_PLAY", "score": {"duration": "REGULAR", "fullTime": {"home": 1, "away": 0}}}
    await league.until("13 14:00")
    assert room.count("🏁") == 0
    phases = {"fullTime": (6, 4), "regularTime": (1, 1), "extraTime": (0, 0), "penalties": (5, 3)}
    match |= {"status": "FINISHED", "score": {name: {"home": h, "away": a} for name, (h, a) in phases.items()}}
    match["score"]["duration"] = "PENALTY_SHOOTOUT"
    await league.until("13 14:04")
    assert "Arsenal 1–1 Chelsea (5–3 pens)" in room.last("🏁").text


async def test_a_match_that_the_feed_called_off_comes_back_with_its_votes(league, room, card):
    await room.say(room.people[0], "/vote 70 20 10")
    await league.change(0, status="cancelled")
    await league.change(0, status=None)
    assert room.count("back on") == 1 and room.last("⚽").buttons
    await league.until("13 12:30")
    assert "70 / 20 / 10" in room.last("🔒").text and "/result" not in room.last("🔒").text


@pytest.mark.usefixtures("trusted")
async def test_a_changed_opponent_is_another_match_and_not_a_renamed_club(league, room, card):
    league.matches[1]["team2"] = "Chelsea FC"
    await league.change(0, team2="Sunderland AFC")
    await league.until("13 14:30")
    await league.change(0, score={"ft": [3, 0]})
    assert [(row["away"], row["outcome"]) for row in await room.export()] == [("Chelsea", "")]


@pytest.mark.usefixtures("trusted")
async def test_a_match_that_changes_grounds_stays_one_match_and_the_followed_team_stays_followed(league, room):
    league.matches.append(fixture("Chelsea FC", "Arsenal FC", date="2027-05-01", round="Matchday 36"))
    league.matches.append(fixture("Arsenal FC", "Fulham FC", date="2027-03-27", round="Matchday 31"))
    await league.follow(room, "Arsenal")
    await league.until("11 10:00")
    await room.vote(room.people[1], room.last("⚽"), "home")
    league.matches[4] |= {"team1": "Arsenal FC", "team2": "Chelsea FC"}
    await league.change(0, team1="Chelsea FC", team2="Arsenal FC")
    await league.until("13 15:00")
    await league.change(0, score={"ft": [0, 1]})
    assert "Arsenal 1–0 Chelsea" in room.last("🏁").text and room.count("⚽") == 1
    assert "Arsenal v Fulham" in await room.ask(room.people[0], "/matches")


async def test_last_seasons_match_with_no_result_is_not_this_seasons(league, world, room):
    await league.follow(room, "Arsenal")
    await league.until("11 10:00")
    await room.vote(room.people[1], room.last("⚽"), "home")
    await league.until("13 15:00")
    league.matches = [fixture("Arsenal FC", "Chelsea FC", date="2027-06-05", round="Matchday 2")]
    await world.later(hours=2)
    listing = await room.ask(room.people[0], "/matches")
    assert "Sat 13 Mar" in listing and "Sat 5 Jun" in listing and room.count("moved") == 0
