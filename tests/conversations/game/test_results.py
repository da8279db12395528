"""Results, corrections and the table."""


async def test_a_shoot_out_after_a_draw_scores_as_a_draw(room):
    scores = await room.play("A v B", {room.people[1]: "50 30 20"}, "1-1 pens 4-2")
    assert "Brier 0.78" in scores.text
    assert (await room.export())[0]["outcome"] == "draw"


async def test_a_correction_equals_having_typed_it_first(world, room):
    other = await world.group(*room.people)
    forecasts = dict(zip(room.people, ["61 23 16", "20 45 35", "7 21 72"], strict=True))
    for group, first_typed in [(room, "2-1"), (other, "1-2")]:
        await group.play("C v D", forecasts, "0-0")
        await group.play("A v B", forecasts, first_typed)
    assert "Corrected by Ava" in await room.ask(room.people[0], "/result #2 1-2")
    assert await room.ask(room.people[1], "/table") == await other.ask(room.people[1], "/table")
    assert [row["points"] for row in await room.export()] == [row["points"] for row in await other.export()]


async def test_who_may_correct(world, room):
    ava, dilan, mei = room.people
    await room.match()
    assert "not kicked off" in await room.ask(dilan, "/result #1 1-0")
    await world.later(hours=4)
    assert "Entered by Dilan" in await room.ask(dilan, "/result 1-0")
    assert "already has that result" in await room.ask(mei, "/result 1:0")
    assert "Corrected by Mei" in await room.ask(mei, "/result 2-0")
    await world.later(hours=25)
    assert "over a day old" in await room.ask(mei, "/result #1 3-0")
    assert "Corrected by Ava" in await room.ask(ava, "/result chelsea 0-3 real")


async def test_only_an_admin_changes_an_admins_result(room):
    await room.play("A v B", {}, "1-0")
    assert "only an admin" in await room.ask(room.people[1], "/result 0-1")


async def test_results_can_be_kept_to_admins_and_an_anonymous_admin_is_one_but_never_a_player(world, room):
    ava, dilan, _ = room.people
    await room.say(ava, "/settings results admins", anonymous=True)
    card = await room.match()
    assert "anonymously" in await room.ask(ava, "/vote 50 30 20", anonymous=True)
    await room.vote(dilan, card, "home")
    await world.later(hours=4)
    assert "only admins" in await room.ask(dilan, "/result 1-0")
    assert "1–0" in await room.ask(ava, "/result 1-0", anonymous=True)
    assert [row["name"] for row in await room.export()] == ["Dilan"]


async def test_a_second_result_never_lands_on_the_match_still_being_played(world, room):
    ava, dilan, _ = room.people
    await room.match("A v B, in 2h")
    await room.match("C v D, in 3h")
    await world.later(hours=4)
    await room.say(ava, "/result #1 2-0")
    assert "Which match?" in await room.ask(dilan, "/result 2-0")
    await world.later(hours=1)
    assert "C 1–1 D" in await room.ask(dilan, "/result 1-1")


async def test_a_bare_result_asks_for_the_score(world, room):
    dilan = room.people[1]
    await room.match()
    await world.later(hours=4)
    [question] = await room.say(dilan, "/result")
    [again] = await room.say(dilan, "2-1 aet", reply_to=question)
    assert "90 minutes" in again.text
    assert "1–1 Chelsea (2–1 aet)" in await room.ask(dilan, "1-1 aet 2-1", reply_to=again)


async def test_equal_points_share_a_rank_and_references_have_none(room):
    await room.play("A v B", dict(zip(room.people, ["60 20 20", "60 20 20", "20 20 60"], strict=True)), "1-0")
    [table] = await room.say(room.people[0], "/table")
    assert "Bayes" not in table.text and "No information" not in table.text
    await room.press(room.people[0], table, "All the numbers")
    lines = table.text.splitlines()

    def line_of(name):
        return next(line for line in lines if name in line)

    assert [line_of(name).split()[0] for name in ("Ava", "Dilan", "Mei")] == ["1.", "1.", "3."]
    assert all(line_of(name)[0] in "+−0" for name in ("The group", "Starting point", "No information"))


async def test_too_many_results_at_once_are_refused_by_name_and_none_is_saved(world, room):
    await room.match()
    await world.later(hours=4)
    assert "up to 30 results" in await room.ask(
        room.people[0], "/result " + "\n".join(f"#{n} 1-0" for n in range(1, 32))
    )
    assert room.count("🏁") == 0


async def test_of_results_that_come_together_only_the_last_has_the_table(world, room):
    ava, dilan, _ = room.people
    for teams, sides in ("Leeds v York", ("home", "away")), ("Bournemouth v Brighton", ("home", "away")):
        card = await room.match(f"{teams}, in 2h")
        for person, side in zip((ava, dilan), sides, strict=True):
            await room.vote(person, card, side)
    await world.later(hours=4)
    first, last = await room.say(ava, "/result Bournemouth 2 Brighton 1\nLeeds 0-1 York (HT 0-0)")
    assert "Leeds 0–1 York" in first.text and " ahead of " not in first.text
    assert "Bournemouth 2–1 Brighton" in last.text and " ahead of " in last.text


async def test_a_wrong_pick_is_crossed_if_it_cost_anyone_points(room):
    ava, dilan, _ = room.people
    assert "❌ Draw" in (await room.play("A v B", {ava: "23 45 32", dilan: "10 80 10"}, "0-2")).text
    assert "➖ Draw" in (await room.play("C v D", {ava: "23 45 32"}, "0-2")).text


async def test_a_shared_line_holds_only_those_whose_brier_score_it_shows(room):
    ava, dilan, _ = room.people
    scores = await room.play("A v B", {ava: "55.4 24.8 19.8", dilan: "54.9 25.1 20"}, "1-0")
    assert "Ava ✎ (Brier 0.30)" in scores.text and "Dilan ✎ (0.31)" in scores.text
