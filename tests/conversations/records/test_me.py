"""/me."""


async def test_a_short_record_is_too_early_to_judge(room):
    _, dilan, mei = room.people
    await room.play("Ajax v PSV", {dilan: "60 20 20", mei: "90 5 5"}, "1-0")
    record = await room.ask(dilan, "/me")
    assert "+18 points from 1 match. Rank 2 of 2." in record
    assert "Mean Brier 0.240\n" in record
    assert "Log loss 0.511" in (await room.press(room.people[0], room.last(), "Log loss")).text
    assert "+18 · 60 / 20 / 20 · #1 Ajax 1–0 PSV" in record
    assert "too early" in record


async def test_ten_matches_earn_an_interval_advice_and_a_chart(room):
    dilan = room.people[1]
    for number in range(10):
        card = await room.match(f"Ajax v Town {number}, in 2h")
        room.chat.say(dilan, "/vote 55 5 40", reply_to=card)
    await room.world.settle()
    await room.world.later(hours=4)
    for number in range(1, 11):
        await room.say(dilan, f"/result #{number} {'1-1' if number > 2 else '1-0'}")
    record, chart = await room.say(dilan, "/me")
    assert "Mean Brier 1.165 (95% interval: 0.863 to 1.467)" in record.text
    assert "You give draws too little." in record.text
    assert "Worst calls" in record.text
    assert chart.photo


async def test_in_private_a_member_of_two_groups_is_asked_which(world, room):
    mei = room.people[2]
    work = await world.group("Omar", mei, title="Work")
    await room.play("Ajax v PSV", {mei: "60 20 20"}, "1-0")
    await work.play("Ajax v PSV", {mei: "60 20 20"}, "0-1")
    private = world.private(mei)
    [question] = await private.say(mei, "/me")
    await private.press(mei, question, "Work")
    assert "Work, season 1\n−28 points" in private.last().text


async def test_without_a_record_it_says_so_in_one_line(world, room):
    mei = room.people[2]
    assert "no scored forecast" in await room.ask(mei, "/me")
    assert "not played in any group" in await world.private(mei).ask(mei, "/me")
    assert "Try /me" in await room.ask(mei, "/me please")
    assert "opens in private" in await room.ask(room.people[0], "/me", anonymous=True)


async def test_someone_whose_group_is_gone_is_not_told_that_they_never_played(world, room):
    ava, dilan, _ = room.people
    await room.play("Ajax v PSV", {ava: "60 20 20", dilan: "20 20 60"}, "0-1")
    room.chat.leave(dilan)
    await world.settle()
    assert "You or I have left" in await world.private(dilan).ask(dilan, "/me")
    room.chat.remove_bot(by=ava)
    await world.settle()
    assert "You or I have left" in await world.private(ava).ask(ava, "/me")
