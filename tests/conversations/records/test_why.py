"""/why."""

import re
from math import sqrt
from random import Random

import pytest

from db.tables import Match
from domain.game.forecast import Method, rule_of
from domain.game.question import Kind
from domain.records.explain import explain
from handlers.records.views import working
from handlers.views.translator import Translator
from tests.harness import NOW, button, vote_button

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
    assert "hidden until it locks" in offer.text
    link = (await room.press(ava, offer, "in private")).url
    why, _ = await world.private(ava).say(ava, f"/start {link.partition('=')[2]}")
    assert (
        "47 / 23 / 30  Starting point\n55 / 25 / 20  Gut feeling ×5 (Real): Real +8\n"
        "58 / 24 / 18  Form ×2 (Real): Real +3\n"
        "54 / 25 / 21  Coach ×1 (Chelsea): Chelsea +3\n" in why.text
    )
    assert "Real: 96 = Starting point 47 + Gut feeling 35 + Form 14" in why.text and "= 54.0%  Real" in why.text
    for chat, message in (room, offer), (world.private(ava), why):
        await chat.tap(ava, message, button(offer, "in private").data.replace("mywhy", "why"))
        assert chat.posts[-1].text == offer.text


async def test_the_groups_steps_end_at_the_number_that_was_revealed(world, room):
    ava, dilan, mei = room.people
    card = await room.match(factors="Form 2")
    await vote_all(room, ava, card, {"home": ("Gut",)})
    await vote_all(room, dilan, card, {"away": ("Gut",), "even": ("Form",)})
    await room.vote(mei, card, "away")
    await room.say(mei, "/vote 80 10 10")
    await world.later(hours=3)
    why, chart = await room.say(ava, "/why chelsea")
    assert "55 / 21 / 24" in room.last("🔒").text and chart.photo
    assert (
        "44 / 25 / 31  Gut feeling ×5: Draw +2\n45 / 25 / 30  Form ×2: Real +1\n"
        "55 / 21 / 24  Exact numbers (1 of 3): Real +10\n" in why.text
    )
    assert "1 · 0 · 1  Gut feeling\n\n" in why.text and "With equal weights" in why.text
    for person in dilan, mei:
        [question] = await room.say(person, "/forget")
        await room.press(person, question, "Yes")
    assert (await room.say(ava, "/why chelsea"))[0].text == why.text


def on_a_calculator(line):
    """The value of a printed sum, the result beside it, and the size of that result's last digit."""
    left, right = line.rpartition(": ")[2].partition("  ")[0].split(" = ")
    working, result = (right, left) if re.search("[A-Za-z]", right) else (left, right)
    typed = re.sub("[A-Za-z]", "", working).replace("×", "*").replace("√", "sqrt").replace("%", "/100")
    value = eval(typed, {"sqrt": sqrt}) * (100 if result.endswith("%") else 1)
    return value, float(result := result.removesuffix("%")), 10 ** -len(result.partition(".")[2])


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("method", Method)
def test_every_printed_sum_comes_out_the_same_on_a_calculator(method, kind):
    random, tr = Random(1), Translator("en", None, NOW)

    def any_chances(near=(1, 1, 1)):
        parts = [near[outcome] * random.uniform(0.1, 1) * (outcome in kind.outcomes) for outcome in range(3)]
        return tuple(part / sum(parts) for part in parts)

    for start in [kind.base_rate, any_chances()] * 5 + [any_chances() for _ in range(10)]:
        match = Match(home="Ajax", away="PSV", kind=kind, method=method)
        match.start_home, match.start_draw, match.start_away = start
        weights = {name: random.randint(1, 5) for name in "ABCDEF"[: random.randint(1, 6)]}
        votes = {name: random.choice(method.steps) for name in weights}
        why, posterior = explain(rule_of(method, start, kind), weights, [votes]), any_chances(near=start)
        for lines, chances in [
            (working.of_ballot(tr, match, why.steps, votes), why.forecast),
            (working.of_bayes(tr, match, posterior), posterior),
        ]:
            sums = [on_a_calculator(line) for line in lines if " = " in line]
            assert all(abs(value - printed) <= digit / 2 + 1e-9 for value, printed, digit in sums), lines
            finals = [printed for _, printed, _ in sums[-len(kind.outcomes) :]]
            assert finals == pytest.approx([100 * chances[outcome] for outcome in kind.outcomes], abs=0.3)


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
    await room.confirm(ava, "/void #1")
    assert await room.ask(ava, "/why #1") == "#1 was voided."


async def test_the_longest_names_fit_telegrams_limits(world, room):
    ava, names = room.people[0], [f"{letter}<&>{'😀' * 36}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for _ in range(2):
        card = await room.match(f"{'A' * 60} v {'چ' * 60}, in 2h", factors="\n".join(names))
        await vote_all(room, ava, card, {"home": names})
        await world.later(hours=4)
        await room.say(ava, "/result 1-0", reply_to=card)
    *texts, chart = await room.say(ava, "/why #2")
    assert sum(text.text.count("won 1 of 1") for text in texts) == 20
    assert chart.photo
