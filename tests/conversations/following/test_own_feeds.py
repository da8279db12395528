"""An operator's sheet, whose times name no zone. The tests' clock starts on Wednesday 10 March 2027."""

from datetime import datetime

import pytest
from aiohttp import web

from tests.conversations.tournament.test_bracket import pick
from tests.rig.feed_server import feed_server


class Sheet:
    def __init__(self, world):
        self.world, self.final_at, self.scores = world, "19:00", ["0-0,"] * 3

    def answer(self, _path):
        rows = [
            "Round,Date,Time,Home,Away,Score,Status",
            f"Semi-finals,2027-03-12,19:00,Red Lion,Old Boys,{self.scores[0]}",
            f"Semi-finals,2027-03-12,19:00,Park Rovers,Dockers,{self.scores[1]}",
            f"Final,2027-03-14,{self.final_at},Winner SF1,Winner SF2,{self.scores[2]}",
        ]
        return web.Response(text="\n".join(rows))

    async def until(self, moment):
        """In Tokyo."""
        wait = datetime.fromisoformat(f"2027-03-{moment}+09:00") - self.world.clock.now()
        await self.world.later(seconds=wait.total_seconds())
        await self.world.later()


@pytest.fixture
async def sheet(world):
    sheet = Sheet(world)
    async with feed_server(sheet.answer) as server:
        await world.restart(extra_feeds=f"Town Cup={server.url}/cup")
        sheet.room = await world.group("Ava", "Dilan", zone="Tokyo")
        await sheet.room.say(sheet.room.people[0], "/follow Town Cup")
        await world.later()
        yield sheet
        await world.stop()


@pytest.mark.parametrize("taken_back", ["1-0,Abandoned", ","])
async def test_an_early_score_is_no_result_and_a_result_can_be_taken_back(sheet, taken_back):
    room = sheet.room
    await room.vote(room.people[0], room.last("Red Lion v Old Boys · #"), "home")
    for moment in ("12 19:01", "12 21:00"):
        await sheet.until(moment)
    assert not room.count("🏁")
    sheet.scores[0] = "1-0,"
    await sheet.until("12 21:20")
    assert "Red Lion 1–0 Old Boys" in room.last("🏁").text
    sheet.scores[0] = taken_back
    for moment in ("12 22:00", "12 22:35"):
        await sheet.until(moment)
    assert room.count("taken back its result") == 1
    assert {row["outcome"] for row in await room.export()} == {""}
    sheet.scores[0] = "1-0,"
    await sheet.until("12 23:40")
    assert {row["outcome"] for row in await room.export()} == {"home"}


async def test_a_row_that_keeps_its_slots_gives_its_match_a_time_and_a_result(sheet):
    room = sheet.room
    await pick(room, room.people[0], ["Red Lion", "Dockers", "Red Lion"])
    await sheet.until("12 18:59")
    assert not room.count("standings")
    sheet.scores[:2] = "2-0,", "0-1,"
    await sheet.until("12 21:00")
    final = room.last("Red Lion v Dockers · #")
    assert "Sun 14 Mar, 19:00" in final.text
    await room.vote(room.people[0], final, "home")
    sheet.final_at = "17:00"
    await sheet.until("13 12:00")
    assert "Sun 14 Mar, 17:00" in final.text
    await sheet.until("14 19:00")
    assert not room.count("Red Lion 0–0")
    sheet.scores[2] = "1-0,"
    await sheet.until("14 20:10")
    assert room.count("Red Lion 1–0 Dockers")
    assert "The pool goes to Ava!" in room.last("standings").text
    sheet.scores[2] = ","
    await sheet.until("14 21:20")
    assert room.count("taken back its result") == 1
