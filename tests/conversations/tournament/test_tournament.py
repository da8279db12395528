import asyncio
import re
from datetime import date

import pytest

from db.bundled import load_ratings
from db.tournament.forecaster import SKETCH_RUNS, Forecaster, Forecasts
from domain.forecasting.listing import Listing
from domain.importing import entries
from domain.sources.records import Fixture
from domain.tournament.engine.simulator import RUNS
from domain.tournament.forecast import Setup
from tests.cup import TEAMS
from tests.harness import button
from tests.league import fixture

CLUBS = ["Arsenal FC", "Chelsea FC", "Fulham FC", "Burnley FC"]


@pytest.fixture
def simulations(monkeypatch):
    """The number of runs in each simulation that is made."""
    made, simulate = [], Setup.chances
    monkeypatch.setattr(Setup, "chances", lambda setup, runs: made.append(runs) or simulate(setup, runs))
    return made


def season(days, played):
    """Three rounds on these days. The home side wins each of the first `played` matches."""
    pairs = [(0, 1), (2, 3), (0, 2), (1, 3), (3, 0), (1, 2)]
    return [
        fixture(CLUBS[home], CLUBS[away], days[n // 2], round=f"Matchday {n // 2 + 1}")
        | ({"score": {"ft": [1, 0]}} if n < played else {})
        for n, (home, away) in enumerate(pairs)
    ]


async def chances(room, name=""):
    [post] = await room.say(room.people[1], f"/tournament {name}")
    return post


async def forecast_from(room, label):
    await room.press(room.people[1], await chances(room), "Forecast from")
    await room.press(room.people[1], room.last(), label)
    return room.last()


async def test_with_no_competition_it_says_how_to_get_one(room):
    for command in ("/tournament", "/bracket"):
        assert "/follow" in await room.ask(room.people[1], command)


async def test_an_update_comes_once_a_round_is_complete_and_only_to_groups_that_asked(world, room, cup):
    other = await world.group("Omar")
    await cup.follow(other, "World Cup")
    assert (await chances(room)).photo
    await world.later()
    await cup.play("13 17:00", m1="Qatar", m2="Japan", m3="Spain")
    assert room.count("after:") == 0
    await cup.play("13 20:00", m4="Ghana")
    await world.restart()
    await world.later(hours=2)
    assert room.count("after: Quarter-finals") == 1
    assert re.search(r"▼ \d+% → 0% Brazil", room.last("after:").text)
    assert other.count("🏆") == 0

    await room.press(room.people[2], room.last("after:"), "Stop")
    await cup.play("17 22:00", m5="Japan", m6="Spain")
    assert room.count("after:") == 1


async def test_an_earlier_round_is_shown_as_it_was_forecast_then(world, room, cup):
    await cup.until("13 08:00")
    then = (await chances(room)).text.splitlines()[1]
    await cup.play("13 20:00", m1="Qatar", m2="Japan", m3="Haiti", m4="Ghana")
    earlier = await forecast_from(room, "Quarter-finals")
    assert "Brazil" in then
    assert earlier.text.splitlines()[1] == then
    assert "Brazil" not in (await chances(room)).text.splitlines()[1]


async def test_the_log_loss_comes_once_it_is_over(room, cup):
    await cup.play_quarter_finals()
    await room.press(room.people[1], await chances(room), "How the")
    assert room.last().photo
    assert "Log loss" not in room.last().text
    await cup.play_the_rest(room)
    await room.press(room.people[1], await chances(room), "How the")
    assert "→ 100% Brazil" in room.last().text
    assert "equal chances scores 0.544" in room.last().text  # the mean entropy of 1/2, 1/4 and 1/8


async def test_a_typed_result_counts_for_its_group_alone(world, room, cup):
    other = await world.group("Omar", "Lin")
    await cup.follow(other, "World Cup")
    await cup.follow(room, "Brazil")
    await cup.until("12 12:00")
    await cup.until("13 14:30")
    before = await chances(other)
    await room.say(room.people[0], "/result Brazil 0-1 Qatar")
    assert "→ 0% Brazil" in (await chances(room, "world cup")).text
    assert (await chances(other)).photo == before.photo


async def test_a_bare_goalless_score_is_not_a_result_before_full_time(room, league):
    league.matches = season(["2027-03-13", "2027-03-20", "2027-03-27"], played=0)
    league.matches[0]["score"] = [0, 0]
    await league.follow(room)
    await league.until("13 15:30")
    assert not (await chances(room)).buttons


async def test_ratings_that_know_the_future_are_set_aside_and_it_says_so(room, league):
    assert load_ratings().as_of > date(2026, 6, 6)
    league.matches = season(["2026-06-06", "2026-12-05", "2027-03-20"], played=4)
    await league.follow(room)
    assert "all teams start equal" in (await forecast_from(room, "Matchday 1")).text
    assert "all teams start equal" not in (await forecast_from(room, "Matchday 2")).text


async def test_groups_share_simulations_and_a_result_leaves_earlier_rounds_as_they_were(
    world, room, league, simulations
):
    league.matches = season(["2027-02-27", "2027-03-06", "2027-03-10"], played=5)
    other = await world.group("Omar", "Lin")
    for group in (room, other):
        await league.follow(group)
        await group.press(group.people[1], await chances(group), "How the")
    assert sorted(simulations) == [SKETCH_RUNS] * 2 + [RUNS] * 3
    simulations.clear()
    await league.change(5, score={"ft": [0, 3]})
    await room.press(room.people[1], await chances(room), "How the")
    assert simulations == [RUNS]


async def test_two_asking_at_once_run_one_simulation(simulations):
    fixtures = entries.dump([entries.Entry(Fixture(*TEAMS[n : n + 2])) for n in range(0, 8, 2)])
    kept = Forecasts()
    ratings = load_ratings()
    forecaster = Forecaster(Listing("Cup", fixtures, None, ratings), kept, asyncio.to_thread)
    await asyncio.gather(*(forecaster.outlook() for _ in range(4)))
    assert simulations == [RUNS]


async def test_several_competitions_are_offered_and_a_name_chooses(room, cup):
    await cup.follow(room, "Premier League")
    offer = await chances(room)
    assert [key.text for [key] in offer.buttons] == ["World Cup", "Premier League"]
    assert (await chances(room, "mundial")).photo
    assert "no competition of that name" in (await chances(room, "Narnia")).text
    await room.press(room.people[1], offer, "Premier")
    assert "have not arrived" in room.last().text


async def test_fixtures_that_are_no_whole_competition_are_refused_in_words(room, league):
    await league.follow(room)
    assert "not a whole league or cup" in (await chances(room)).text


async def test_buttons_reach_only_the_groups_own_competitions(world, room, cup):
    await cup.play_quarter_finals()
    other = await world.group("Omar")
    for data in (button(await chances(room), "How the").data, "chances:1", "pool:worldcup", "eve:worldcup:x"):
        assert (await other.tap(other.people[0], other.last(), data)).text
    assert other.count("🏆") == 0
    await room.tap(room.people[0], room.last(), "eve:worldcup:-5")
    assert "fixtures have changed" in room.last().text


async def test_squads_are_asked_for_daily_until_they_come_and_then_used(world, room, cup):
    def asked():
        return sum("squads" in path for path, _ in cup.server.requests)

    await world.later(hours=2)
    assert asked() == 1
    assert "players' clubs" not in (await chances(room)).text
    cup.squads = [{"name": team, "players": [{"club": CLUBS[n % 4]}]} for n, team in enumerate(TEAMS)]
    for _ in range(2):
        await world.later(hours=25)
    assert asked() == 2
    assert "players' clubs" in (await chances(room)).text


async def test_a_final_that_is_open_for_votes_has_its_chances_shown(room, cup):
    await cup.play_quarter_finals()
    await cup.play("19 12:00", m5="Japan", m6="Spain")
    final = await chances(room)
    assert re.search(r"\d+% Spain, \d+% Japan", final.text)
    await room.press(room.people[1], final, "How the chances ran")
    assert room.last().photo
