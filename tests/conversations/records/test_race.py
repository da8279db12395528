"""Form, movement and the chart of the race."""


async def test_the_table_shows_form_and_movement(room):
    ava, dilan, mei = room.people
    await room.play("Ajax v PSV", {ava: "60 20 20", dilan: "40 30 30", mei: "50 25 25"}, "1-0")
    await room.play("Roma v Lazio", {ava: "60 20 20", dilan: "10 10 80"}, "0-1")
    [table] = await room.say(ava, "/table")
    rows = [line.split(" · ")[-1] for line in table.text.splitlines() if line[:1].isdigit()]
    assert rows == ["2 ○●  Dilan ▲2", "1 ●–  Mei", "2 ●○  Ava ▼2"]
    await room.press(ava, table, "The race")
    assert room.last().photo
    assert "1. Dilan, 2. Mei, 3. Ava, 4. The group" in room.last().text


async def test_ordering_by_brier_waits_for_ten_matches(room):
    ava = room.people[0]
    await room.press(ava, await room.play("Ajax v PSV", {ava: "60 20 20"}, "1-0"), "Table")
    table = room.last("🏆")
    await room.press(ava, table, "Order by mean Brier")
    assert "too early to order" in table.text
    await room.press(ava, table, "Order by points")
    assert "1. +18" in table.text


async def test_a_race_with_nothing_scored_says_so(room):
    ava = room.people[0]
    await room.play("Ajax v PSV", {ava: "60 20 20"}, "1-0")
    [table] = await room.say(ava, "/table")
    await room.confirm(ava, "/void #1")
    await room.press(ava, table, "The race")
    assert "No match has been scored" in room.last().text
