"""Following a competition or a team."""

import time

import pytest

from domain.sources.competitions import COMPETITIONS
from tests.harness import button
from tests.league import PATH, fixture


def cards(room):
    return [post.text.splitlines()[0] for post in room.posts if post.text.startswith("⚽")]


async def test_a_rounds_three_biggest_matches_open_two_days_before_with_the_starter_set(league, room):
    reply = await league.follow(room, "epl")
    assert "three biggest" in reply.text and "openfootball" in reply.text
    assert "Its card opens Thu 11 Mar, 10:00" in room.last().text
    await league.until("12 10:00")
    assert cards(room) == [
        "⚽ Arsenal v Chelsea · #1",
        "⚽ Fulham v Everton · #2",
        "⚽ Manchester City v Liverpool · #3",
    ]
    factors = [row[0].text for row in room.last("⚽").buttons if len(row) == 4]
    assert factors == ["Gut feeling ×5", "This season ×2", "Form ×1", "Head-to-head ×1", "Team news ×1"]


async def test_buttons_follow_narrow_to_one_match_and_stop(league, room):
    ava, dilan, _ = room.people
    await room.play("A v B", {}, "1-0")
    await room.match("C v D, in 9h", factors="Weather 4 - rain")
    await room.press(dilan, room.last("Who here"), "Follow a league")
    menu = room.last()
    assert "Only an admin" in (await room.press(dilan, menu, "Premier League")).text
    await room.press(ava, menu, "Premier League")
    await league.world.later()
    await room.press(ava, menu, "One match")
    await league.until("12 10:00")
    assert len(cards(room)) == 3 and button(room.last("⚽"), "Weather").text == "Weather ×4"

    league.matches.append(fixture("Chelsea FC", "Fulham FC", "2027-03-20", round="Matchday 30"))
    await league.until("14 23:00")
    assert "Chelsea v Fulham" in await room.ask(ava, "/matches")
    assert "No longer following" in await room.ask(ava, "/follow stop")
    await league.until("19 12:00")
    assert len(cards(room)) == 3


async def test_a_team_is_followed_by_a_fans_name_and_through_a_change_of_name(league, room):
    assert "Looking for Manchester City" in (await league.follow(room, "man city")).text
    await league.change(3, team1="Etihad Blues")
    league.matches.append(fixture("Fulham FC", "Etihad Blues", "2027-03-20", round="Matchday 30"))
    await league.until("12 12:00")
    await league.until("18 12:00")
    assert cards(room) == ["⚽ Etihad Blues v Liverpool · #1", "⚽ Fulham v Etihad Blues · #2"]


async def test_an_unclear_or_unknown_name_is_asked_about_or_refused(league, room):
    ava = room.people[0]
    [question] = await room.say(ava, "/follow united")
    await room.press(ava, question, "Manchester United")
    await league.world.later()
    assert room.count("Looking for Manchester United") == 1
    assert "no feed" in await room.ask(ava, "/follow http://127.0.0.1:1/fixtures.json")


async def test_with_the_feeds_off_follow_says_so(room):
    assert "turned that feed off" in await room.ask(room.people[0], "/follow Premier League")


@pytest.mark.parametrize("typed_first", [True, False])
@pytest.mark.usefixtures("trusted")
async def test_a_followed_match_that_someone_also_typed_is_one_match(league, room, typed_first):
    dilan = room.people[1]
    if not typed_first:
        await league.follow(room)
    card = await room.match("arsenal v chelsea, Sat 13:00", by=dilan)
    await room.vote(dilan, card, "home")
    await league.follow(room)
    assert "12:30" in card.text and "Only an admin" in await room.ask(dilan, "/void #1")
    await league.until("13 14:30")
    await league.change(0, score={"ft": [2, 0]})
    assert sum("chelsea" in heading.lower() for heading in cards(room)) == 1
    assert "Dilan" in room.last("🏁").text


@pytest.mark.parametrize(
    ("typed_first", "heading"), [(True, "🏁 Chelsea 0–2 Arsenal"), (False, "🏁 Arsenal 2–0 Chelsea")]
)
@pytest.mark.usefixtures("trusted")
async def test_a_followed_match_typed_with_its_sides_swapped_is_one_match(league, room, typed_first, heading):
    if not typed_first:
        await league.follow(room)
    await room.vote(room.people[1], await room.match("Chelsea v Arsenal, Sat 13:00"), "home")
    await league.follow(room)
    await league.until("13 14:30")
    await league.change(0, score={"ft": [2, 0]})
    assert sum("Chelsea" in card for card in cards(room)) == 1
    assert room.last("🏁").text.startswith(heading)


@pytest.mark.parametrize("typed_first", [True, False])
@pytest.mark.parametrize(
    ("typed", "matches"),
    [("City v Liverpool", 4), ("Man City v Liverpol", 4), ("City U12 v Liverpool", 5), ("Leeds v Liverpool", 5)],
)
async def test_a_doubtful_name_beside_a_sure_one_is_the_followed_match(league, room, typed_first, typed, matches):
    if not typed_first:
        await league.follow(room, "Premier League all")
    await room.say(room.people[0], f"/forecast {typed}, Sun 16:30")
    await league.follow(room, "Premier League all")
    assert (await room.ask(room.people[0], "/matches")).count(" v ") == matches


async def test_times_are_read_in_the_competitions_zone_and_one_request_serves_all_groups(league, world):
    rooms = [await world.group("Ava", zone=zone) for zone in ("Erbil", "New York")]
    for room in rooms:
        await league.follow(room)
    listings = [await room.ask(room.people[0], "/matches") for room in rooms]
    assert "Sat 13 Mar, 15:30 · Arsenal" in listings[0] and "Sat 13 Mar, 07:30 · Arsenal" in listings[1]
    assert league.server.requests == [(PATH, None)]


async def test_feeds_keep_the_ratings_current(league, world, room):
    before = await world.app.store.read(lambda tx: tx.model.strength("Burnley"))
    league.matches.append(
        fixture("Burnley FC", "Arsenal FC", "2027-03-06", round="Matchday 28") | {"score": {"ft": [6, 0]}}
    )
    await league.follow(room)
    assert await world.app.store.read(lambda tx: tx.model.strength("Burnley")) > before


async def test_a_team_that_has_changed_division_is_found_though_its_old_ones_file_is_absent(league, room):
    league.matches[1] |= {"team1": "Millwall FC"}
    await league.follow(room, "Millwall")
    assert "Next is Millwall v Sunderland" in room.last().text and not room.count("cannot get")


async def test_a_thirteenth_follow_is_refused_by_name_and_changes_nothing(league, world, room):
    ava = room.people[0]
    *twelve, last = [competition for competition in COMPETITIONS if not competition.cup][:13]
    for competition in twelve:
        await room.say(ava, f"/follow {competition.key}")
    await world.later()
    assert "can follow 12" in await room.ask(ava, f"/follow {last.key}")
    assert last.name not in await room.ask(ava, "/follow")


async def test_a_tie_between_group_places_gets_no_card_until_its_teams_are_known(league, room):
    league.matches = [
        fixture("Arsenal FC", "Chelsea FC") | {"group": "Group A"},
        fixture("Fulham FC", "Everton FC") | {"group": "Group B"},
        fixture("1A", "2B", date="2027-03-14", round="Semi-finals"),
        fixture("1B", "3A/B", date="2027-03-14", round="Semi-finals"),
    ]
    await league.follow(room, "Premier League all")
    assert (await room.ask(room.people[0], "/matches")).count(" v ") == 2
    await league.change(2, team1="Arsenal FC", team2="Everton FC")
    listing = await room.ask(room.people[0], "/matches")
    assert listing.count(" v ") == 3 and "Arsenal v Everton" in listing


@pytest.mark.parametrize("team_first", [True, False])
async def test_a_followed_teams_match_comes_on_top_of_the_biggest_or_joins_the_whole_round(league, room, team_first):
    for what in ("Burnley", "Premier League one")[:: 1 if team_first else -1]:
        await league.follow(room, what)
    listing = await room.ask(room.people[0], "/matches")
    assert listing.count(" v ") == 2 and "Burnley" in listing
    await league.follow(room, "Premier League all")
    await league.until("11 10:00")
    assert room.last("🗓").text.count(" v ") == 4 and room.count("⚽") == 0


async def test_an_imported_match_outlives_a_follow(league, room):
    [preview] = await room.say(room.people[0], "/import Arsenal v Chelsea, Sat 12:30")
    await room.press(room.people[0], preview, "Add")
    await league.follow(room, "Everton")
    await room.say(room.people[0], "/follow stop Everton")
    listing = await room.ask(room.people[0], "/matches")
    assert "Arsenal v Chelsea" in listing and "Everton" not in listing


async def test_each_leg_is_a_round(league, world, room):
    ties = [("Arsenal FC", "Real Madrid"), ("Liverpool FC", "FC Barcelona")]
    legs = [fixture(*tie, time="20:00", round="Semi-finals") for tie in ties]
    legs += [fixture(*tie[::-1], date="2027-03-31", time="20:00", round="Semi-finals") for tie in ties]
    league.fault = {"name": "UEFA Champions League 2026/27", "matches": legs}
    await league.follow(room, "Champions League all")
    await league.until("11 10:00")
    assert "Semi-finals · first leg" in room.last("🗓").text
    for moment in "25 10:00", "29 12:00":
        await league.until(moment)
    assert "Semi-finals · second leg" in room.last("🗓").text


async def test_the_first_cards_wait_for_the_ratings_to_learn_the_feeds_results(league, world, monkeypatch):
    league.matches += [
        fixture("Chelsea FC", "Burnley FC", date=f"2027-02-{day}", round=f"Matchday {day}") | {"score": {"ft": [7, 0]}}
        for day in range(10, 20)
    ]
    learn = world.app.store.model.learn
    monkeypatch.setattr(world.app.store.model, "learn", lambda results: time.sleep(0.3) or learn(results))
    await league.until("12 12:00")
    starts = []
    for room in [await world.group(name) for name in ("Ava", "Bo")]:
        await room.say(room.people[0], "/settings start model")
        await league.follow(room, "Premier League all")
        starts.append(room.last("🗓").text)
    assert starts[0] == starts[1]


@pytest.mark.parametrize(("now", "typed"), [("10 16:00", "Chelsea v Arsenal"), ("14 12:00", "Arsenal v Chelsea")])
async def test_a_cup_tie_of_the_same_clubs_three_days_later_is_another_match(league, room, now, typed):
    await league.until(now)
    card = await room.match(f"{typed}, 16 Mar 19:45")
    await league.follow(room, "Burnley")
    assert "Tue 16 Mar, 19:45" in card.text and room.count("🕒") == 0


async def test_an_admins_move_survives_a_further_follow(league, room):
    await league.follow(room, "Everton")
    await room.say(room.people[0], "/move #1 14 Mar 14:00")
    await league.follow(room, "Premier League one")
    assert "#1 · Sun 14 Mar, 14:00 · Fulham v Everton" in await room.ask(room.people[0], "/matches")
