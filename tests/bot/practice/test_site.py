"""The practice page's server, with the real bot behind it."""

import asyncio
import base64
import json
import socket
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from bot.practice.launch import practice_chat


class Page:
    """Does over HTTP what the page's script does."""

    def __init__(self, http, events):
        self.http = http
        self.events = events
        self.messages = {}

    async def post(self, path, **body):
        async with self.http.post(path, json=body) as response:
            return await response.json() if response.ok else (response.status, await response.text())

    async def until(self, predicate):
        async with asyncio.timeout(10):
            while True:
                view = json.loads((await self.events.content.readuntil(b"\n\n")).removeprefix(b"data: "))
                self.messages |= {m["id"]: m for m in view["chats"]["group"] if "sender" in m}
                if predicate(view):
                    return view

    def text(self, containing):
        return "\n".join(message["text"] for message in self.messages.values() if containing in message["text"])

    async def step(self, number):
        return (await self.until(lambda view: view["coach"]["step"] == number))["coach"]["actions"][0]


@pytest.fixture
async def page():
    async with practice_chat(0) as address, aiohttp.ClientSession(address) as http, http.get("/events") as events:
        yield Page(http, events)


async def test_the_coachs_steps_play_a_match_and_then_a_leagues_round(page):
    coach, steps = (await page.until(bool))["coach"], []
    while coach["step"] <= coach["steps"]:
        steps.append(coach["step"])
        action, posted = coach["actions"][-1], len(page.messages)
        if "zone" in action:
            await page.post("/say", member=action["member"], text="/settings timezone Europe/London")
        if "say" in action:
            await page.post("/say", member=action["member"], text=action["say"])
        for data in action.get("taps", ()):
            popup = await page.post("/tap", member=action["member"], message=action["card"], data=data)
            assert popup["text"].startswith("Saved")
        if "kickoff" in action or "next" in action:
            assert await page.post("/clock", next="next" in action) == {}

        def has_moved_on(view, was=coach, action=action, posted=posted):
            return view["coach"] != was or ("next" in action and len(page.messages) > posted)

        coach = (await page.until(has_moved_on))["coach"]
    assert steps[:8] == [1, 2, 3, 4, 5, 6, 7, 8] and len(steps) < 24
    assert all(name in page.text("Brier") for name in ("Ava", "Dilan", "Mei"))
    assert "the round with" in page.text("Round") and not page.text("I was away")


async def test_the_clock_reaches_an_imported_match_and_never_makes_the_bot_late(page):
    day = datetime.now(UTC).date() + timedelta(days=30)
    sheet = base64.b64encode(f"home,away,date,time\nLeeds,York,{day},15:00\n".encode()).decode()
    await page.post("/say", member="Ava", text="/settings timezone UTC")
    assert "captions" in (await page.post("/say", member="Ava", text="/import", document=["a.csv", sheet]))["hint"]
    await page.until(lambda _: page.text("Leeds v York"))
    preview = next(message for message in page.messages.values() if "Leeds v York" in message["text"])
    await page.post("/tap", member="Ava", message=preview["id"], data=preview["buttons"][0][0]["data"])
    await page.post("/say", member="Ava", text="/forecast Hull v Derby, in 1h")
    await page.until(lambda _: page.text("⚽ Hull"))
    await page.post("/clock", hours=2)
    await page.post("/clock")
    view = await page.until(lambda view: view["kickoff"] is None and page.text("Locked").count("Locked at") == 2)
    assert datetime.fromtimestamp(view["now"], UTC).date() == day and not page.text("I was away")


async def test_the_coach_starts_again_when_the_match_is_voided(page):
    await page.post("/say", member="Ava", text="/forecast Leeds v York, in 3h")
    await page.step(2)
    await page.post("/say", member="Ava", text="/void #1")
    assert (await page.step(1))["say"].startswith("/forecast")


async def test_an_attached_page_is_served_only_as_a_download(page):
    document = ["page.html", base64.b64encode(b"<h1>Hello</h1>").decode()]
    await page.post("/say", member="Mei", private=True, text="", document=document)
    view = await page.until(lambda view: view["chats"]["Mei"])
    async with page.http.get("/" + view["chats"]["Mei"][0]["file"]) as response:
        assert (response.content_type, await response.read()) == ("application/octet-stream", b"<h1>Hello</h1>")


async def test_bad_requests_and_other_sites_are_refused(page):
    assert await page.post("/say", member="Sam", text="Hi") == (400, "This group has no member called Sam.")
    assert "4096" in (await page.post("/say", member="Ava", text="x" * 4097))[1]
    assert "deleted" in (await page.post("/tap", member="Ava", message=999, data="x"))[1]
    assert "/forecast" in (await page.post("/clock"))[1]
    assert (await page.post("/clock", hours=-1))[0] == 400
    for headers in ({"Origin": "https://other.example"}, {"Origin": "null"}, {"Host": "other.example"}):
        async with page.http.post("/clock", json={"hours": 2}, headers=headers) as response:
            assert response.status == 403
    async with page.http.get("/room.py") as response:
        assert response.status == 404


async def test_it_takes_a_free_port_and_leaves_the_operators_setup_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///real.db")
    monkeypatch.setenv("FOOTBALL_DATA_URL", "not an address")
    (tmp_path / ".env").write_text("PORT=nonsense")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with practice_chat(taken.getsockname()[1]) as address, aiohttp.ClientSession() as http:
            assert not address.endswith(f":{taken.getsockname()[1]}")
            response = await http.get(address)
            assert "practice chat" in await response.text()
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
