"""What will decide the match."""

DEFAULTS = ["Gut feeling ×5", "This season ×2", "Form ×1", "Head-to-head ×1", "Team news ×1"]


def factors_on(card):
    return [row[0].text for row in card.buttons if len(row) == 4]


async def test_suggestions_and_the_starter_set_are_one_tap_each(room):
    await room.say(room.people[0], "/settings method classroom")
    card, mei = await room.match(), room.people[2]
    assert factors_on(card) == []
    picker = room.last("🧩")
    assert sum(len(row) for row in picker.buttons) == 1 + 13 and len(picker.buttons) == 5
    for label in ("Coach", "Starter set", "Starter set"):
        await room.press(mei, picker, label)
    assert factors_on(card) == ["Coach ×2", "Form ×2", "Availability ×2", "Star players ×3"]


async def test_same_as_last_time_brings_names_and_weights_but_no_old_evidence(room):
    await room.match("A v B, in 2h", factors="Injuries 2 - Alaba is out\nWeather\nForm 4")
    await room.match("E v F, in 2h")
    card = await room.match("C v D, in 2h")
    await room.press(room.people[1], room.last("🧩"), "Same as last time")
    assert factors_on(card) == [*DEFAULTS[:2], "Form ×4", *DEFAULTS[3:], "Injuries ×2", "Weather ×1"]


async def test_a_reply_to_the_picker_adds_a_factor_and_banter_under_the_card_does_not(room):
    card, dilan = await room.match(), room.people[1]
    await room.say(dilan, "Injuries 2 - Alaba is out", reply_to=room.last("🧩"))
    for banter in ("no chance lol", "they let in 3-0 at home"):
        assert await room.say(dilan, banter, reply_to=card) == []
    assert factors_on(card) == [*DEFAULTS, "Injuries ×2 💬"]
    assert "Alaba is out" in (await room.press(dilan, card, "Injuries")).text


async def test_the_second_of_an_overlapping_pair_is_pointed_out(room):
    await room.match(factors="Home ground")
    assert "overlaps with Home ground" in await room.ask(room.people[0], "/factor fans")


async def test_name_and_weight_change_only_until_the_first_vote(room):
    card, dilan = await room.match(factors="Injries 2"), room.people[1]
    await room.say(dilan, "/factor rename injries to Injuries")
    await room.say(dilan, "/factor injuries 4")
    await room.vote(dilan, card, "home", "Injuries ×4")
    assert "fixed" in await room.ask(dilan, "/factor Weather\nInjuries 1")
    assert "fixed" in await room.ask(dilan, "/factor rename Injuries to Bans")
    await room.say(dilan, "/factor Injuries - two are out")
    assert factors_on(card) == [*DEFAULTS, "Injuries ×4 💬"]


async def test_only_an_admin_removes_a_factor_with_votes_and_forecasts_follow(room):
    ava, dilan, mei = room.people
    card = await room.match(factors="Form 2")
    await room.vote(dilan, card, "home")
    await room.vote(dilan, card, "home", "Form")
    await room.vote(mei, card, "away", "Form")
    assert "only an admin" in await room.ask(dilan, "/factor remove Form")
    assert "Ava removed Form" in await room.ask(ava, "/factor remove Form")
    assert "55 / 25 / 20" in (await room.press(dilan, card, "My forecast")).text
    assert card.text.endswith("In: Dilan")


async def test_adding_a_factor_changes_no_forecast(room):
    card, ava = await room.match(), room.people[0]
    await room.vote(ava, card, "home")
    await room.say(ava, "/factor Weather 5")
    assert "55 / 25 / 20" in (await room.press(ava, card, "My forecast")).text


async def test_the_limits_are_refused_by_name_and_the_largest_card_fits(room):
    ava = room.people[0]
    card = await room.match(factors="\n".join(f"{'ڕ' * 39}{chr(97 + n)} 5 - {'e' * 160}" for n in range(20)))
    assert len(factors_on(card)) == 21
    assert "e" * 160 in (await room.press(ava, card, "ڕ")).text
    for typed, limit in [("Weather", "20"), ("Form 6", "5"), ("x" * 41, "40"), ("Form - " + "e" * 161, "160")]:
        assert limit in await room.ask(ava, f"/factor {typed}")


async def test_the_picker_offers_only_what_is_not_on_the_card(room):
    card = await room.match()
    await room.press(room.people[0], card, "Add factor")
    offered = str(room.last("🧩").buttons)
    assert "Coach" in offered and not any(name in offered for name in ("Form", "This season", "Starter set"))
