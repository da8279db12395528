"""The four kinds of question, from the card to the export."""

import pytest


@pytest.mark.parametrize(
    ("kind", "start", "result", "outcome", "know_nothing", "brier"),
    [
        ("", "47 / 23 / 30", "1-1 aet 2-1", "draw", "0.667", 0.78),
        ("neutral", "39 / 23 / 38", "1-1 pens 2-4", "draw", "0.667", 0.78),
        ("two legs", "41 / 18 / 41", "4-0 agg", "home", "0.667", 0.38),
        ("two legs", "41 / 18 / 41", "2-2 aet 2-3", "draw", "0.667", 0.78),
        ("to qualify", "50 / 50", "1-1 aet 2-1", "home", "0.500", 0.18),
        ("to qualify", "50 / 50", "1-1 pens 2-4", "away", "0.500", 0.98),
    ],
)
async def test_each_kind_is_scored_on_its_own_question(room, kind, start, result, outcome, know_nothing, brier):
    numbers = "70 30" if kind == "to qualify" else "50 30 20"
    scores = await room.play(f"Ajax v PSV {kind}", {room.people[1]: numbers}, result)
    await room.press(room.people[1], scores, "All the numbers")
    assert f" · {know_nothing} · " in next(line for line in room.last().text.splitlines() if "No information" in line)
    assert f"{numbers.replace(' ', ' / ')}  Dilan" in room.last("🔒").text
    assert f"starting point: {start}" in await room.ask(room.people[1], "/why")
    [row] = await room.export()
    assert (row["kind"], row["outcome"], float(row["brier"])) == (kind or "match", outcome, brier)


async def test_a_level_score_does_not_say_who_qualified(room):
    refusal = await room.play("Ajax v PSV to qualify", {room.people[1]: "70 30"}, "1-1")
    assert "Who went through?" in refusal.text
    assert "pens" in room.last("🔒").text
    [row] = await room.export()
    assert (row["outcome"], row["brier"], row["p_draw"]) == ("", "", "0.000000")


async def test_an_even_vote_levels_the_sides_where_there_is_no_draw(world, room):
    mei, card = room.people[2], await room.match("Ajax v PSV to qualify, in 2h", factors="Form 2")
    await room.vote(mei, card, "home")
    assert "61 / 39\n+19 if Ajax go through, −24 if PSV do" in await room.vote(mei, card, "even", "Form")
    await world.later(hours=3)
    why, _ = await room.say(mei, "/why")
    assert "Ajax: 99 = Starting point 50 + Gut feeling 35 + Form 14\nPSV: 64 =" in why.text
    assert "Draw" not in why.text
