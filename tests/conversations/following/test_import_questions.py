"""Files that leave something open, and files that change their minds."""

import pytest


async def send(room, text, name="fixtures.csv", encoding="utf-8"):
    upload = room.chat.say(room.people[0], "", document=(name, text.encode(encoding)))
    [message] = await room.say(room.people[0], "/import", reply_to=upload)
    return message


async def imported(room, text):
    message = await send(room, text)
    await room.tap(room.people[0], message, message.buttons[0][0].data)
    await room.world.later()


async def test_unknown_columns_are_asked_about_with_buttons(room):
    text = "Päivä;Klo;Koti;Vieras\n14.3.2027;10:30;Mänttä;Jyväskylä\n21.3.2027;12:00;Jyväskylä;Mänttä"
    question = await send(room, text, "sarja-UTC+2.csv", "cp1252")
    assert "14.3.2027 | 10:30 | Mänttä | Jyväskylä" in question.text
    for label in "Koti", "Vieras", "Klo":
        await room.press(room.people[0], room.last("which column"), label)
    preview = room.last("New: 2").text
    assert "Sun 14 Mar, 08:30 · Mänttä v Jyväskylä" in preview and "guessed Windows-125" in preview


async def test_a_list_of_opponents_asks_whose_it_is_even_across_a_restart(world, room):
    question = await send(room, "Date,Time,Opponent,H/A\n2027-03-14,10:30,Park Rovers,A")
    await world.restart()
    assert "10:30 · Park Rovers v Red Lion" in await room.ask(room.people[0], "Red Lion", reply_to=question)


@pytest.mark.parametrize("word", ["Abgesagt", "Cancelled"])
async def test_a_match_that_was_off_comes_back_with_its_votes(world, room, word):
    sheet = "Datum;Heim;Gast\n{};Bochum;Mainz\n14.03.27 17:30;Essen;Ulm"
    await imported(room, sheet.format("11.03.27 18:30"))
    await room.vote(room.people[1], room.last("⚽"), "home")
    await imported(room, sheet.format(word))
    await imported(room, sheet.format("12.03.27 18:30"))
    await world.later(days=3)
    await room.say(room.people[0], "/result #1 1-0")
    assert room.people[1].first_name in room.last("🏁").text
