"""The private ballot."""

from tests.harness import button


def ticks(ballot):
    return [key.text for row in ballot.buttons for key in row if key.text.startswith("✓")]


async def test_a_tap_is_ticked_and_gives_the_forecast(room):
    mei = room.people[2]
    private, ballot = await room.ballot(mei, await room.match(factors="Form 2"))
    assert [key.text for key in ballot.buttons[3]] == ["« easily", "Real", "Even", "Chelsea", "easily »"]
    for _ in range(2):
        assert "61 / 23 / 16" in (await private.tap(mei, ballot, ballot.buttons[3][0].data)).text
    assert ticks(ballot) == ["✓ « easily"]
    assert "61 / 23 / 16" in ballot.text


async def test_the_lectures_methods_have_slight_votes_and_no_strong_ones(room):
    mei = room.people[2]
    await room.say(room.people[0], "/settings method count")
    private, ballot = await room.ballot(mei, await room.match(factors="Form 2"))
    assert [key.text for key in ballot.buttons[1]] == ["Real", "‹ slightly", "Even", "slightly ›", "Chelsea"]
    assert "50 / 50 / 0" in (await private.press(mei, ballot, "‹ slightly")).text
    assert "no longer works" in (await private.tap(mei, ballot, button(ballot, "Skip").data.replace(":9:", ":3:"))).text


async def test_skipping_the_only_vote_leaves_the_match(room):
    mei, card = room.people[2], await room.match()
    await room.vote(mei, card, "away")
    private, ballot = await room.ballot(mei, card)
    assert ticks(ballot) == ["✓ Chelsea"]
    assert "no forecast" in (await private.press(mei, ballot, "Skip")).text
    assert ticks(ballot) == []
    assert "Mei" not in card.text


async def test_a_vote_keeps_the_ballot_on_its_page(room):
    mei = room.people[2]
    card = await room.match(factors="\n".join(f"Reason {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"))
    private, ballot = await room.ballot(mei, card)
    await private.tap(mei, ballot, ballot.buttons[-1][4].data)
    await private.press(mei, ballot, "Even")
    assert ballot.buttons[0][0].text.startswith("Reason T")
    assert ticks(ballot) == ["✓ Even"]


async def test_exact_numbers_go_to_the_ballot_used_last(world, room):
    mei = room.people[2]
    work = await world.group("Omar", mei, title="Work")
    await room.ballot(mei, await room.match())
    private, _ = await work.ballot(mei, await work.match("Ajax v PSV, in 2h"))
    assert "Work" in await private.ask(mei, "/vote 50 30 20")
    await world.later(hours=3)
    assert "50 / 30 / 20  Mei" in work.last("🔒").text
    assert "Nobody forecast" in room.last("🔒").text


async def test_a_link_passed_to_a_stranger_opens_nothing(world, room):
    link = (await room.press(room.people[0], await room.match(), "Vote in private")).url
    stranger = world.telegram.person("Zed")
    assert "only for the members" in await world.private(stranger).ask(stranger, f"/start {link.partition('=')[2]}")


async def test_a_ballot_is_never_drawn_in_the_group(room):
    mei, card = room.people[2], await room.match()
    _, ballot = await room.ballot(mei, card)
    assert "no longer works" in (await room.tap(mei, card, button(ballot, "Even").data)).text


async def test_a_late_tap_is_refused(world, room):
    mei = room.people[2]
    private, ballot = await room.ballot(mei, await room.match())
    even = button(ballot, "Even")
    await world.later(hours=3)
    assert "Too late" in (await private.tap(mei, ballot, even.data)).text
    assert ticks(ballot) == []
