"""The model as a player: its forecast, names in doubt, and a group's own teams."""

from datetime import date

import pytest
from sqlmodel import select

from db.current_model import CurrentModel
from db.tables import Forecast, Match, Reference
from domain.game.question import Kind
from domain.sources.records import Played
from tests.harness import NOW, button


async def model_of(room, number=1):
    """The model's stored forecast for a match of the first group, or None."""
    its = select(Forecast).join(Match).where(Match.number == number, Forecast.player_id == Reference.MODEL.value)
    found = await room.world.app.store.read(lambda tx: tx.session.exec(its.order_by(Match.group_id)).first())
    return found and found.chances


def expected(home, away, kind=Kind.MATCH):
    return pytest.approx(CurrentModel().ratings.forecast(home, away, NOW.date(), kind))


async def test_the_model_is_hidden_until_the_lock_and_then_scored_like_a_member(room):
    ava = room.people[0]
    card = await room.match("Man City v Burnley, in 2h")
    await room.vote(ava, card, "away")
    assert "47 / 23 / 30" in card.text
    assert room.count("model") == 0
    await room.world.later(hours=2)
    assert "The model" in room.last("🔒").text
    assert "the model +" in await room.ask(ava, "/result 3-0")
    assert await model_of(room) == expected("manchester city", "burnley")


async def test_the_model_answers_every_kind_of_question(room):
    for number, kind in enumerate(Kind, 1):
        await room.match(f"Spain v USA {'' if kind is Kind.MATCH else kind}, in {2 * number} days")
        chances = await model_of(room, number)
        assert chances[0] > chances[2]
        assert (chances[1] == 0) == (kind is Kind.TO_QUALIFY)


async def test_a_group_may_start_from_the_model_where_it_knows_both_teams(room):
    await room.say(room.people[0], "/settings start model")
    assert "the model's forecast" in (await room.match("Arsenal v Burnley, in 2h")).text
    assert "a typical home match" in (await room.match("Arsenal U12 v Burnley, in 2h")).text
    assert await model_of(room, 2) is None


async def test_a_name_in_doubt_is_asked_about_after_the_card_and_anyone_can_answer_or_correct_it(room):
    ava, dilan, mei = room.people
    await room.say(ava, "/settings start model")
    card, *_, question = await room.say(ava, "/forecast FCB v Chelsea, in 2h")
    assert card.text.startswith("⚽")
    assert "Which team is “FCB”?" in question.text
    assert await model_of(room) is None

    await room.press(dilan, question, "Barcelona")
    assert await model_of(room) == expected("barcelona", "chelsea")
    await room.press(mei, question, "None of these")
    assert await model_of(room) is None
    await room.press(mei, question, "Bayern")
    assert await model_of(room) == expected("bayern munchen", "chelsea")
    assert "means Bayern München" in question.text
    assert "55 / 25 / 20" in await room.vote(ava, card, "home")  # still from the base rate

    assert "the model's forecast" in (await room.match("Arsenal v fcb, in 3h")).text
    assert room.count("FCB”") == 1


async def test_an_answer_after_kick_off_changes_no_locked_match(room):
    await room.match("FCB v Chelsea, in 2h")
    await room.world.later(hours=2)
    await room.press(room.people[1], room.last("Which team"), "Barcelona")
    assert await model_of(room) is None


async def test_an_answer_belongs_to_one_group(room, world):
    other = await world.group("Omar")
    await room.match("FCB v Chelsea, in 2h")
    await room.press(room.people[0], room.last("Which team"), "Barcelona")
    await other.match("FCB v Chelsea, in 2h")
    question = other.last("Which team")
    for data in (button(room.last("means"), "Bayern").data, "team:1", "team:99:0", "team:2:5", "rename:1", "league:7"):
        assert (await other.tap(other.people[0], question, data)).text != "Saved."
    assert await model_of(room) == expected("barcelona", "chelsea")


async def test_a_school_league_is_not_nagged(room):
    for teams in ("7A v United", "Arsenal U12 v Chelsea U12", "Red Lion v City"):
        await room.match(f"{teams}, in 2h")
    assert room.count("Which team") == 0
    for teams in ("United v City", "Rovers v Athletic", "Wanderers v Town", "City v Real"):
        await room.match(f"{teams}, in 2h")
    assert room.count("Which team") == 2


async def test_a_club_is_never_rated_against_a_country(room):
    for teams in ("Monaco v Lyon", "Monaco v Andorra", "Arsenal v Brazil", "Spurs v Tottenham"):
        await room.match(f"{teams}, in 2h")
    assert await model_of(room, 1) == expected("monaco", "lyon")
    assert await model_of(room, 2) == expected("monaco national team", "andorra")
    assert [await model_of(room, 3), await model_of(room, 4)] == [None, None]


async def own_ratings(room):
    return await room.ask(room.people[0], "/ratings ours")


async def test_a_group_s_results_rate_its_own_teams_there_and_nowhere_else(room, world):
    other = await world.group("Omar")
    await room.play("7A v 7B", {}, "5-0")
    await room.match("7a v 7b neutral, in 2h")
    home, _, away = await model_of(room, 2)
    assert await model_of(room, 1) is None
    assert home > away
    assert "No teams of your own" in await own_ratings(other)


async def test_a_correction_or_a_void_leaves_no_trace_in_the_ratings(room, world):
    other = await world.group("Omar")
    await room.match("7A v 7B, in 1h")
    await room.match("7B v 7C, in 1h")
    await other.match("7A v 7B, in 1h")
    await world.later(hours=3)
    await other.say(other.people[0], "/result 1-2")
    await room.say(room.people[0], "/result #1 2-1")
    await room.say(room.people[0], "/result #2 4-0")
    assert await own_ratings(room) != await own_ratings(other)
    await room.say(room.people[0], "/result #1 1-2")
    await room.confirm(room.people[0], "/void #2")
    assert await own_ratings(room) == await own_ratings(other)


async def test_ratings_see_only_the_score_after_90_minutes(room, world):
    other = await world.group("Omar")
    for typed in ("7A v 7B", "7C v 7D to qualify", "7E v 7F two legs"):
        await room.match(f"{typed}, in 1h")
    await other.match("7A v 7B, in 1h")
    await world.later(hours=3)
    await other.say(other.people[0], "/result 1-1")
    for result in ("#1 1-1 pens 4-2", "#2 2-1 aet", "#3 3-2 agg"):
        assert (await room.ask(room.people[0], f"/result {result}")).startswith("🏁")
    assert await own_ratings(room) == await own_ratings(other)


async def test_a_group_s_results_never_move_a_match_between_rated_teams(room):
    await room.play("Arsenal v Chelsea", {}, "0-9")
    await room.play("Arsenal v 7A", {}, "0-9")
    await room.match("Arsenal v Chelsea, in 5m")
    assert await model_of(room, 3) == await model_of(room, 1)


def test_the_feeds_results_replace_those_given_before_and_old_ones_are_ignored():
    house = CurrentModel()
    before = house.strength("Burnley")
    upset = Played(date(2027, 3, 1), "Burnley FC", "Arsenal FC", (5, 0), "Premier League")
    house.learn([upset])
    once = house.strength("Burnley")
    house.learn([upset])
    assert before < once == house.strength("Burnley")
    assert CurrentModel().strength("Burnley") == before
    house.learn([Played(date(2020, 3, 1), "Burnley FC", "Arsenal FC", (5, 0), "Premier League")])
    assert house.strength("Burnley") == before < house.strength("Arsenal")
    assert house.strength("FCB") is house.strength("7A") is None
