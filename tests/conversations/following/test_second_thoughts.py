"""A feed's change that reaches a match after an admin has moved it, or after its lock or its result."""

from datetime import timedelta

import pytest
from sqlmodel import select

from db import notices, outbox
from db.tables import Forecast, Match, Reference, Standing


async def stored(world, query):
    return await world.app.store.read(lambda tx: tx.session.exec(query).all())


async def hold_back(world, notice_kind):
    """Leave a post about the first match in the outbox for a day, as if Telegram were slow."""

    def queue(tx):
        match = tx.session.exec(select(Match).where(Match.number == 1)).one()
        posts = [(outbox.address_of(tx, match), notice_kind(match.id))]
        outbox.post_all(tx, posts, due_at=tx.now + timedelta(days=1))

    await world.app.store.write(queue)


@pytest.mark.usefixtures("trusted")
async def test_a_match_moved_in_error_keeps_the_votes_made_before_the_feeds_kick_off(league, room, card):
    ava, _, mei = room.people
    await room.say(ava, "/move #1 14 Mar 12:30")
    await league.until("13 11:00")
    await room.vote(ava, card, "home")
    await league.until("13 14:00")
    await room.vote(mei, card, "home")
    await league.change(0, score={"ft": [1, 0]})
    assert [(row["name"], row["outcome"]) for row in await room.export()] == [("Ava", "home"), ("Dilan", "home")]


async def test_with_every_vote_taken_back_the_model_does_not_score_alone(league, world, room, card):
    await league.until("13 15:00")
    await room.say(room.people[0], "/result 1-0")
    await league.change(0, date="2027-03-10")
    await world.later(days=1)
    assert await stored(world, select(Standing.player_id).where(Standing.played > 0)) == []


async def test_bayes_learns_nothing_from_after_a_kick_off_that_was_earlier(league, world, room, card):
    ava, dilan, _ = room.people
    await league.until("13 11:15")
    await room.vote(dilan, card, "home")
    await league.until("13 12:30")
    its_forecast = select(Forecast.p_home).join(Match).where(Match.number == 1, Forecast.player_id == Reference.BAYES)
    before = await stored(world, its_forecast)
    await room.play("Ajax v PSV", {ava: "90 5 5"}, "3-0")
    await league.change(0, time="11:00")
    assert room.count("kicked off earlier") == 1 and await stored(world, its_forecast) == before


async def test_a_locked_match_that_was_put_off_can_be_brought_forward(league, room, card):
    await league.until("13 12:30")
    await league.change(0, date="2027-03-24")
    await league.change(0, date="2027-03-17")
    assert "moved to Wed 17 Mar, 12:30. Its forecasts stay locked" in room.last().text
    await league.until("17 15:31")
    assert room.last().text.startswith("⏳")


@pytest.mark.parametrize("score", [None, {"ft": [1, 0]}], ids=["locked", "scored"])
@pytest.mark.usefixtures("trusted")
async def test_a_match_called_off_after_its_lock_comes_back_and_counts_once(league, world, room, card, score):
    await league.until("13 14:30")
    await league.change(0, score=score)
    await league.change(0, status="cancelled", score=None)
    assert "No match has been scored" in await room.ask(room.people[0], "/table")
    await league.change(0, status=None, score={"ft": [1, 0]})
    assert [(row["name"], row["outcome"]) for row in await room.export()] == [("Dilan", "home")]
    assert set(await stored(world, select(Standing.played))) == {1}


async def test_a_match_that_was_typed_again_and_played_does_not_come_back(league, room, card):
    await league.change(0, status="cancelled")
    await room.vote(room.people[1], await room.match("Arsenal v Chelsea, 13 Mar 12:30"), "home")
    await league.until("13 14:30")
    await league.change(0, status=None, score={"ft": [1, 0]})
    assert room.count("back on") == 0 and len(await room.export()) == 1


async def test_a_postponed_match_is_explained_only_in_private(league, room, card):
    await league.change(0, status="postponed")
    assert "private" in await room.ask(room.people[1], "/why #1")


async def test_news_of_a_match_that_went_with_its_follow_is_left_unsaid(league, world, room):
    await league.follow(room, "Arsenal")
    await hold_back(world, lambda match_id: notices.Moved(match_id, "Ava"))
    await room.say(room.people[0], "/follow stop")
    await world.later(days=1)
    await room.say(room.people[0], "/matches")
    assert room.count("moved it") == 0


async def test_a_locked_match_that_was_put_off_cannot_be_typed_again(league, room, card):
    await league.until("13 12:30")
    await league.change(0, date="2027-03-24")
    assert "#1 is locked" in await room.ask(room.people[1], "/forecast Arsenal v Chelsea, 24 Mar 12:30")


async def test_a_match_with_a_card_of_its_own_gets_it_back_after_its_round_became_shared(league, room):
    await league.follow(room)
    await league.until("11 10:00")
    await league.change(0, status="postponed")
    await league.change(0, status=None, date="2027-03-16")
    await league.follow(room, "Premier League all")
    await league.until("14 10:00")
    assert "Tue 16 Mar" in room.last("⚽ Arsenal").text and room.last("⚽ Arsenal").buttons


@pytest.mark.usefixtures("trusted")
async def test_a_disputed_result_that_is_undone_gives_way_to_the_feeds(league, room, card):
    await league.until("13 14:30")
    await room.say(room.people[1], "/result 2-0")
    await league.change(0, score={"ft": [1, 1]})
    await room.say(room.people[1], "/undo")
    assert (await room.export())[0]["outcome"] == "draw"
