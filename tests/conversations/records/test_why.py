"""/why."""

from tests.harness import button, vote_button

MADRID = {
    "home": ("Form", "Experience", "Psychology", "Coach", "Star players"),
    "even": ("Availability", "Style", "Line-up", "This season"),
    "away": ("Head-to-head", "Home ground", "Squad", "Fans"),
}


async def vote_all(room, person, card, sides):
    for side, factors in sides.items():
        for factor in factors:
            room.chat.tap(person, card, vote_button(card, side, factor).data)
    await room.world.settle()


async def test_the_count_of_madrid_v_chelsea_is_explained(world, room):
    ava = room.people[0]
    await room.say(ava, "/settings method count")
    card = await room.match(factors="\n".join(f"{name} 1" for names in MADRID.values() for name in names))
    await vote_all(room, ava, card, MADRID)
    await world.later(hours=3)
    await room.press(ava, room.last("🔒"), "Why?")
    why, chart = room.posts[-2:]
    assert "5/13 = 38.5%" in why.text
    assert "Real 31% to 46%, Draw 23% to 38%, Chelsea 23% to 38%" in why.text
    assert "left out: 56 / 0 / 44" in why.text
    assert "Home ground overlaps with Fans. Counted as one: 42 / 33 / 25" in why.text
    assert chart.photo


async def test_before_the_lock_only_ones_own_votes_show_and_only_in_private(world, room):
    ava, dilan, _ = room.people
    card = await room.match(factors="Form 2\nCoach 1")
    await vote_all(room, ava, card, {"home": ("Gut", "Form"), "away": ("Coach",)})
    await room.vote(dilan, card, "away")
    [offer] = await room.say(ava, "/why")
    assert "hidden until kick-off" in offer.text
    link = (await room.press(ava, offer, "in private")).url
    why, _ = await world.private(ava).say(ava, f"/start {link.partition('=')[2]}")
    assert "54 / 25 / 21" in why.text
    for chat, message in (room, offer), (world.private(ava), why):
        await chat.tap(ava, message, button(offer, "in private").data.replace("mywhy", "why"))
        assert chat.posts[-1].text == offer.text


async def test_the_group_sees_where_it_disagreed(world, room):
    card = await room.match(factors="Form 2")
    for person, side in zip(room.people, ("home", "home", "away"), strict=True):
        await vote_all(room, person, card, {side: ("Gut",), "even": ("Form",)} if side == "away" else {side: ("Gut",)})
    await world.later(hours=3)
    why, _ = await room.say(room.people[0], "/why chelsea")
    assert "2 · 0 · 1  Gut feeling\n\n" in why.text
    assert "With equal weights" in why.text


async def test_a_member_of_two_groups_is_asked_which_match(world, room):
    mei = room.people[2]
    work = await world.group("Omar", mei, title="Work")
    await room.vote(mei, await room.match(), "home")
    await work.vote(mei, await work.match(), "away")
    private = world.private(mei)
    [question] = await private.say(mei, "/why")
    await private.press(mei, question, "Work")
    assert "Work\nYour forecast: 31 / 27 / 42" in private.last("assumes").text


async def test_another_groups_match_is_not_explained(world, room):
    await room.play("Ajax v PSV", {room.people[0]: "50 30 20"}, "1-0")
    work = await world.group("Omar", title="Work")
    [omar], data = work.people, button(room.last("🔒"), "Why?").data
    for forged in data, f"my{data}":
        assert "no longer works" in (await work.tap(omar, work.last(), forged)).text


async def test_with_nothing_to_explain_it_says_so_in_one_line(world, room):
    ava = room.people[0]
    assert "no forecast to explain" in await room.ask(ava, "/why")
    await room.match()
    await world.later(hours=3)
    assert await room.ask(ava, "/why") == "Nobody forecast #1, so there is nothing to explain."
    assert "No match here fits" in await room.ask(ava, "/why Ajax")
    await room.say(ava, "/void #1")
    assert await room.ask(ava, "/why #1") == "#1 was voided."


async def test_the_longest_names_fit_telegrams_limits(world, room):
    ava, names = room.people[0], [f"{letter}<&>{'😀' * 36}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for _ in range(2):
        card = await room.match(f"{'A' * 60} v {'چ' * 60}, in 2h", factors="\n".join(names))
        await vote_all(room, ava, card, {"home": names})
        await world.later(hours=3)
        await room.say(ava, "/result 1-0", reply_to=card)
    *texts, chart = await room.say(ava, "/why #2")
    assert sum(text.text.count("won 1 of 1") for text in texts) == 20
    assert chart.photo
