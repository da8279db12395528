"""A class: `top5`, and the exports."""

import io
import zipfile

import pytest

from handlers.records.views.spreadsheet import csv_file
from tests.harness import button, rows_in

STUDENTS = ("Bea", "Cem", "Dara", "Eli", "Femi", "Gus", "Hana")


@pytest.fixture
async def lecture(world):
    """Each student did better than the next, and Hana lost points."""
    room = await world.group("Lecturer", *STUDENTS)
    await room.say(room.people[0], "/settings table top5")
    numbers = (f"{home} {100 - home} 0" for home in (95, 90, 85, 80, 75, 70, 5))
    await room.play("Ajax v PSV", dict(zip(room.people[1:], numbers, strict=True)), "1-0")
    return room


async def follow(room, person, message, label):
    link = (await room.press(person, message, label)).url
    return await room.world.private(person).say(person, f"/start {link.partition('=')[2]}")


async def test_no_public_message_or_file_names_anyone_below_the_top_five(lecture):
    hana = lecture.people[-1]
    for command in "/me", "/why", "/export", "/export votes", "/export anonymous", "/table":
        await lecture.say(hana, command)
    await lecture.press(hana, lecture.last("🏆"), "The race")
    assert not any(name in lecture.last().text + lecture.last("🔒").text for name in STUDENTS)
    await lecture.press(lecture.people[0], (await lecture.say(lecture.people[0], "/season"))[0], "Yes")
    said = [m.text + (m.document[1].decode() if m.document else "") for m in lecture.posts if m.text[0] != "⚽"]
    assert "Femi" in lecture.last("Table, season 1").text
    assert not [text for text in said if "Gus" in text or "Hana" in text]


async def test_a_climb_does_not_give_away_a_low_rank(lecture):
    gus = lecture.people[-2]
    scores = await lecture.play("Roma v Lazio", {gus: "0 0 100"}, "0-1")
    assert "Gus goes top" in scores.text and "Gus ▲\n" in await lecture.ask(gus, "/table")


async def test_a_record_goes_only_to_its_asker(lecture):
    hana = lecture.people[-1]
    [offer] = await lecture.say(hana, "/me")
    [record] = await follow(lecture, hana, offer, "My record")
    assert "Rank 7 of 7" in record.text


async def test_names_are_exported_only_to_an_admin_in_private(world, lecture):
    lecturer, hana = lecture.people[0], lecture.people[-1]
    [offer] = await lecture.say(lecturer, "/export")
    assert "only admins" in (await lecture.press(hana, offer, "With names")).text
    link = (await lecture.press(lecturer, offer, "With names")).url.partition("=")[2]
    for attempt in f"/start {link}", "/export", "/export votes":
        assert "only admins" in await world.private(hana).ask(hana, attempt)
    [file] = await follow(lecture, lecturer, offer, "With names")
    assert [row["name"] for row in rows_in(file)] == list(STUDENTS)


async def test_an_anonymous_export_does_not_depend_on_who_said_what(world):
    files = []
    for sides in ("home", "away", "even"), ("even", "home", "away"):
        room = await world.group("Ava", "Dilan", "Mei")
        card = await room.match("Ajax v PSV, 2027-04-12 21:00")
        for person, side in zip(room.people, sides, strict=True):
            await room.vote(person, card, side)
        files.append(room)
    await world.later(days=40)
    for arguments in "anonymous", "Votes, anonymous":
        first, second = [await room.export(arguments) for room in files]
        assert first == second
        assert len(first) == 3
        assert not {"user_id", "name"} & first[0].keys()


async def test_votes_are_exported_once_locked(world):
    room = await world.group("=1+1", "Dilan")
    first, dilan = room.people
    card = await room.match(factors="@Pitch 2")
    await room.vote(first, card, "away", "@Pitch")
    await room.vote(dilan, card, "home")
    await room.say(dilan, "/vote 50 30 20")
    await room.vote(dilan, await room.match("Ajax v PSV, in 9h"), "even")
    assert "Nothing to export" in await room.ask(first, "/export votes")
    await world.later(hours=3)
    [forecasts] = await room.say(first, "/export")
    await room.tap(first, forecasts, button(forecasts, "Factor votes").data)
    rows = [(row["name"], row["factor"], row["weight"], row["vote"], row["counted"]) for row in rows_in(room.last())]
    assert rows == [("Dilan", "Gut feeling", "5", "home", "0"), ("'=1+1", "'@Pitch", "2", "away", "1")]
    assert "Try /export" in await room.ask(first, "/export anonymus")


def test_a_large_file_is_zipped():
    name, content = csv_file("big", ["words"], ["چ" * 30_000 + "\r\n"] * 100)
    assert name == "big.zip"
    assert zipfile.ZipFile(io.BytesIO(content)).read("big.csv").decode("utf-8-sig").split() == [
        "words",
        *["چ" * 30_000] * 100,
    ]


async def test_under_top5_a_card_counts_its_voters_and_names_none(room):
    await room.say(room.people[0], "/settings table top5")
    card = await room.match()
    await room.vote(room.people[1], card, "home")
    assert card.text.endswith("In: 1")


async def test_an_admin_sees_the_whole_table_in_private_and_ties_are_never_cut(world, lecture):
    lecturer, *students = lecture.people
    [table] = await lecture.say(lecturer, "/table")
    assert "Only an admin" in (await lecture.press(students[0], table, "Whole table")).text
    assert "Hana" in (await follow(lecture, lecturer, table, "Whole table"))[0].text
    assert "Hana" not in await world.private(students[0]).ask(students[0], "/table")
    await lecture.confirm(lecturer, "/season")
    await lecture.play("Roma v Lazio", dict.fromkeys(students, "60 20 20"), "1-0")
    tied = await lecture.ask(lecturer, "/table")
    assert all(name in tied for name in STUDENTS)
