"""A walk through the commands and buttons, with a stopwatch. Each step names words that its answer must hold."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from time import monotonic
from typing import Any

from bot.practice.standin import Chat, Message, Person, StandIn
from tests.rig.bot import posted

_CLUBS = 20
_NATIONS = ("Brazil", "Qatar", "Japan", "Norway", "Spain", "Haiti", "Ghana", "Peru")
_MEETINGS = (("Lazio", "Napoli"), ("Sevilla", "Valencia"), ("Ajax", "Feyenoord"))
LAPS = len(_MEETINGS)


@dataclass(frozen=True)
class Timing:
    start: float
    end: float
    has_chart: bool


@dataclass
class Tour:
    """A step lasts until its pop-up and the last message or edit that it causes have reached Telegram."""

    telegram: StandIn
    group: Chat
    settle: Callable[[], Awaitable[None]]
    timings: dict[str, list[Timing]] = field(default_factory=lambda: defaultdict(list))

    async def say(self, person: Person, text: str, expected: str, name: str = "", *, private: bool = False) -> None:
        chat = self.telegram.private(person) if private else self.group
        start, since = monotonic(), len(self.telegram.calls)
        chat.say(person, text)
        await self._record(name or text.split()[0], chat, expected, since, start, start, "")

    async def press(
        self, person: Person, label: str, expected: str, name: str = "", *, private: bool = False, on: str = ""
    ) -> str:
        """Tap the latest button with this label. Returns the `/start` command of the link that it opens, if any."""
        chat = self.telegram.private(person) if private else self.group
        return await self.tap(person, chat, *_find(chat, label, on), expected, name or label)

    async def tap(self, person: Person, chat: Chat, message: Message, data: str, expected: str, name: str) -> str:
        start, since = monotonic(), len(self.telegram.calls)
        popup = await chat.tap(person, message, data)
        await self._record(f"[{name}]", chat, expected, since, start, monotonic(), f"{popup.text} {popup.url}")
        return f"/start {(popup.url or '').partition('=')[2]}"

    async def _record(
        self, name: str, chat: Chat, expected: str, since: int, start: float, end: float, said: str
    ) -> None:
        await self.settle()
        has_chart = False
        for at, method, sent in self.telegram.calls[since:]:
            if str(sent.get("chat_id")) == str(chat.id):
                said += str(sent.get("text") or sent.get("caption"))
                end, has_chart = max(end, at), has_chart or method == "sendPhoto"
        assert expected in said, f"{name} should say {expected!r}, but said {said[:500]!r}"
        self.timings[name].append(Timing(start, end, has_chart))


def _find(chat: Chat, label: str, on: str) -> tuple[Message, str]:
    for message in reversed(chat.messages):
        for key in (key for row in message.buttons for key in row if on in message.text):
            if label in key.text:
                return message, key.data or ""
    raise LookupError(f"No button says {label!r}")


async def walk(tour: Tour, locked: list[int]) -> None:
    """`locked` has, for each lap, the number of a match that waits for its result."""
    admin, *members = tour.group.members
    for lap, number in enumerate(locked):
        await _game(tour, admin, members[lap], *_MEETINGS[lap])
        await _records(tour, admin, members[lap], number)
        await _model(tour, members[lap], *_MEETINGS[lap])
        await _local_match(tour, members[lap], f"Class {lap} v Class {20 + lap}")
    await _round(tour, admin, members[0])
    await _names(tour, members[0])
    await _replay(tour, admin)
    await _competitions(tour, admin)
    await tour.say(admin, "/export", "Forecasts")
    await tour.say(admin, "/export votes", "Factor votes", "/export votes")
    await tour.say(admin, "/export grades", "", "/export grades", private=True)
    await tour.say(admin, "/void #1", "#1", "/void, a scored match")
    await tour.press(admin, "Void it", "voided", "Void it, a scored match")
    await tour.say(admin, "/season", "End season")
    await tour.press(admin, "Yes, start", "is over", "Yes, start season 2")
    for member in members[:LAPS]:
        await tour.say(member, "/forget", "Delete")
        await tour.press(member, "Yes, forget me", "Forgotten")


async def _game(tour: Tour, admin: Person, member: Person, home: str, away: str) -> None:
    await tour.say(member, "/help", "/forecast")
    await tour.say(admin, "/settings", "")
    await tour.press(admin, "Top five", "", "a setting")
    await tour.press(admin, "Full table", "", "a setting")
    await tour.say(admin, "/settings results admins", "admins", "/settings NAME VALUE")
    await tour.say(member, "/reminders off", "")
    await tour.say(member, "/forecast", "")
    await tour.say(member, f"/forecast {home} v {away}, in 5h", "⚽", "/forecast A v B")
    await tour.press(member, "Same as last time", "")
    await tour.press(member, "Even", "Saved", "a vote", on="⚽")
    await tour.press(member, "Gut feeling", "", "a factor's evidence", on="⚽")
    await tour.press(member, "My forecast", " / ")
    await tour.say(member, f"/factor {home}: Form 2 - Unbeaten", "")
    link = await tour.press(member, "Vote in private", "start=")
    await tour.say(member, link, home, "/start, a ballot", private=True)
    await tour.press(member, "Skip", "", "a vote on the ballot", private=True)
    await tour.say(member, f"/vote {home} 50 30 20", "50 / 30 / 20")
    await tour.say(admin, f"/move {home} in 6h", home)
    await tour.say(member, "/matches", home)
    await tour.press(member, "Card #", "⚽", "Card")
    await tour.say(admin, "/undo", "took back")
    await tour.say(admin, f"/void {home}", home)
    await tour.press(admin, "Void it", "voided")
    await tour.say(admin, f"/import {away} v {home}, in 200h", away)
    await tour.press(admin, "Add", "", "Add, after /import", on=away)


async def _records(tour: Tour, admin: Person, member: Person, number: int) -> None:
    await tour.say(member, f"/live #{number} 2-1 80' red away", "Minute 80")
    await tour.say(admin, f"/result #{number} 2-1", "🏁")
    await tour.say(admin, f"/result #{number} 2-2", "Corrected", "/result, a correction")
    await tour.press(admin, "New match", "")
    await tour.press(member, "Table", "Table")
    await tour.press(member, "My record", "start=")
    await tour.press(member, "Why?", "mean of")
    await tour.say(member, f"/why #{number}", "mean of")
    link = await tour.press(member, "Explain mine", "start=")
    await tour.say(member, link, "The arithmetic", "/why, one's own", private=True)
    await tour.say(member, "/me", "Rank")
    await tour.say(member, "/table round", "", "/table round")
    await tour.say(member, "/table month", "", "/table month")
    await tour.say(member, "/table", "Table")
    await tour.press(member, "The race", "Total points")
    await tour.press(member, "Order by mean Brier", "Brier")


async def _model(tour: Tour, member: Person, home: str, away: str) -> None:
    await tour.say(member, f"/odds {home} v {away}", "Likeliest")
    await tour.say(member, f"/ratings {home}", "Elo", "/ratings TEAM")
    await tour.say(member, "/ratings La Liga", "Elo", "/ratings LEAGUE")
    await tour.press(member, "Other leagues", "")
    await tour.press(member, "Serie A", "Elo", "a league's ratings")


async def _local_match(tour: Tour, member: Person, teams: str) -> None:
    await tour.say(member, f"/forecast {teams}, in 5h", "⚽", "/forecast, local teams")
    await tour.press(member, "Add factor", "")
    await tour.press(member, "Style", "", "a suggested factor", on="🧩")
    await tour.say(member, "/ratings ours", "", "/ratings ours")


async def _round(tour: Tour, admin: Person, member: Person) -> None:
    day = datetime.now(UTC).date() + timedelta(days=1)
    fixtures = "\n".join(f"Team {n} v Team {n + 10}, {day} 07:00" for n in range(10))
    await tour.say(admin, f"/import {fixtures}", "New: 10", "/import, a round")
    await tour.press(admin, "Add", "", "Add, for a round", on="New: 10")
    await posted(tour.telegram, tour.group, "🗓")
    await tour.press(member, "Even", "Saved", "a vote on a round's card", on="🗓")
    await tour.press(member, "My forecasts", "start=picks")
    await tour.say(member, "/matches", "Team 0")
    await tour.press(member, "The round's card", "🗓")


async def _names(tour: Tour, member: Person) -> None:
    await tour.say(member, "/forecast FCB v Benfica, in 5h", "Which team", "/forecast, an unclear name")
    await tour.press(member, "Barcelona", "Saved", "which team")
    await tour.say(member, "/ratings FCB", "Elo", "/ratings TEAM")
    await tour.press(member, "Change what", "tap another")


async def _replay(tour: Tour, admin: Person) -> None:
    await tour.say(admin, "/replay 2", "Hosts")
    await tour.press(admin, "Even", "Saved", "a vote on a replay", on="Hosts")
    await tour.press(admin, "Lock and reveal", "🏁")
    await tour.press(admin, "Next", "Hosts")
    await tour.say(admin, "/replay stop", "", "/replay stop")


async def _competitions(tour: Tour, admin: Person) -> None:
    await tour.say(admin, "/follow", "")
    for name in "Premier League", "World Cup":
        await tour.say(admin, f"/follow {name}", name, "/follow NAME")
        await asyncio.sleep(1)  # its fixtures are planned in the background
    # The message that holds this button comes only after hours.
    await tour.tap(admin, tour.group, tour.group.messages[-1], "mute", "No more", "Don't remind me")
    await tour.say(admin, "/tournament Premier League", "I played out")
    await tour.press(admin, "How the chances ran", "Each point")
    await tour.press(admin, "Forecast from", "which round")
    await tour.press(admin, "Matchday 20", "morning", "an earlier round")
    await tour.say(admin, "/bracket World Cup", "Pick the winner")
    link = await tour.press(admin, "Pick my bracket", "start=")
    await tour.say(admin, link, "Pick 1", "/start, a bracket", private=True)
    for team in _NATIONS[::2]:
        await tour.press(admin, team, "Saved", "a bracket's pick", private=True)
    await tour.press(admin, "Summary", "left", private=True)
    await tour.say(admin, "/unfollow Premier League", "")
    await tour.press(admin, "Stop following", "")


def feed(path: str) -> object:
    """A league with all 38 rounds begun, and a cup that is yet to start."""
    return _league() if path.endswith("/en.1.json") else _cup() if path.endswith("/worldcup.json") else 404


def _league() -> dict[str, Any]:
    rng, today, ring = Random(0), datetime.now(UTC).date(), list(range(_CLUBS))
    last = 2 * (_CLUBS - 1)
    matches = []
    for number in range(1, last + 1):
        ring.insert(1, ring.pop())
        for slot in range(_CLUBS // 2):
            home, away = (ring[slot], ring[-1 - slot])[:: 1 if number < _CLUBS else -1]
            is_played = number < last or slot == 0
            day = today + timedelta(days=2 * (number - last) - 1 if is_played else 9)
            match = {"round": f"Matchday {number}", "date": str(day), "team1": f"Club {home}", "team2": f"Club {away}"}
            matches.append(match | {"score": {"ft": [rng.randrange(4), rng.randrange(3)]} if is_played else {}})
    return {"name": "English Premier League", "matches": matches}


def _cup() -> dict[str, object]:
    sides, today = [*_NATIONS, *(f"W{n}" for n in range(1, 7))], datetime.now(UTC).date()
    matches = [
        {"num": n + 1, "round": name, "date": str(today + timedelta(days=9 + n)), "time": "18:00 UTC+0"}
        | {"team1": sides[2 * n], "team2": sides[2 * n + 1]}
        for n, name in enumerate(["Quarter-finals"] * 4 + ["Semi-finals"] * 2 + ["Final"])
    ]
    return {"name": "World Cup", "matches": matches}
