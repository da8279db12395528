"""How much a group of fourteen hears in the first eight rounds of the Premier League 2024-25.

The feed is openfootball, as by default, so the bot asks for each day's results and a member taps them in.
"""

import asyncio
import json
from collections import Counter, defaultdict
from datetime import timedelta
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from benchmarks.endurance.season import Fixture
from benchmarks.rig.voters import NOISE, View
from bot.clock import Clock
from bot.practice.standin import Chat, Message, Person, StandIn
from domain.teams.labels import short_names
from handlers.views.charts.recap import Line, recap_chart
from tests.rig.bot import in_process, response, scratch_database, settle
from tests.rig.feed_server import feed_server

_NAMES = ("Ava", "Dilan", "Mei", "Sam", "Fin", "Gus", "Hal", "Ivy", "Jo", "Kofi", "Lena", "Omar", "Priya", "Tom")
_IN_PRIVATE = 7
_SKIPS_A_CARD, _VOTES_ON_A_FACTOR = 0.15, 0.3
_QUITS_AFTER = timedelta(days=14)
_MOMENTS = [timedelta(minutes=minutes) for minutes in (-119, 0, 181)]


class Friends:
    """Each sees the teams' strengths through noise, and misses a card now and then. The last one quits."""

    def __init__(self, document: dict[str, Any], rounds: int) -> None:
        self.name, self.chance, self.clock = document["name"], Random(14), Clock()
        self.fixtures = [Fixture(row, "") for row in document["matches"]]
        played = [f for f in self.fixtures if int(f.row["round"].split()[-1]) <= rounds]
        self.start = played[0].kickoff.replace(hour=10, minute=1) - timedelta(days=3)
        days = (max(fixture.kickoff for fixture in played) - self.start).days + 2
        mornings = [self.start + timedelta(days=day) for day in range(days)]
        self.steps = sorted({*mornings, *(fixture.kickoff + after for fixture in played for after in _MOMENTS)})
        self.clock.move(self.start - self.clock.now())
        self.strengths: dict[str, float] = defaultdict(float)
        for fixture in self.fixtures:
            margin = (fixture.goals[0] - fixture.goals[1]) / 70
            for label, sign in zip(short_names(*fixture.teams), (1, -1), strict=True):
                self.strengths[label] += sign * margin

    def answer(self, path: str) -> object:
        served = [fixture.as_served(self.clock.now()) for fixture in self.fixtures]
        return {"name": self.name, "matches": served} if path == "/2024-25/en.1.json" else 404

    async def vote(self, chat: Chat, card: Message, member: Person) -> None:
        has_quit = member is chat.members[-1] and self.clock.now() > self.start + _QUITS_AFTER
        if has_quit or self.chance.random() < _SKIPS_A_CARD:
            return
        factors: dict[str, dict[int, str]] = defaultdict(dict)
        for key in (key for row in card.buttons for key in row if (key.data or "").startswith("v:")):
            _, factor, value = (key.data or "").split(":")
            factors[factor][int(value)] = key.text
        for place, (factor, labels) in enumerate(factors.items()):
            lean = 0.2 + self.strengths[labels[2]] - self.strengths[labels[-2]]
            vote = View(lean + self.chance.gauss(0, NOISE["casual"])).gut_feeling.value
            if place == 0 or card.text.startswith("🗓") or self.chance.random() < _VOTES_ON_A_FACTOR:
                await chat.tap(member, card, f"v:{factor}:{vote if vote in labels else 2 * vote // 3}")


async def play(friends: Friends, cards: str) -> tuple[list[Message], list[int]]:
    """What the bot posted in the group, and how many reminders each member had in private."""
    clock = friends.clock
    async with StandIn(now=clock.now, history=False) as telegram, feed_server(friends.answer) as feed:
        people = [telegram.person(name) for name in _NAMES]
        chat = telegram.group("Friends", members=people, admins=people[:1])
        chat.bot_status = "member"
        with scratch_database() as database_url:
            async with in_process(telegram, database_url, clock, openfootball_url=feed.url) as app:
                for person in people[:_IN_PRIVATE]:
                    await response(telegram, telegram.private(person), person, "/start")
                for command in "/settings timezone London", f"/follow Premier League {cards}":
                    await response(telegram, chat, people[0], command)
                await settle(telegram, app)
                first = read = len(chat.messages)
                for moment in friends.steps:
                    clock.move(max(moment - clock.now(), timedelta()))
                    await app.catch_up()
                    await settle(telegram, app)
                    new, read = chat.messages[read:], len(chat.messages)
                    for card in (message for message in new if message.text[0] in "⚽🗓"):
                        await asyncio.gather(*(friends.vote(chat, card, member) for member in people))
                    for question in (message for message in new if message.text[0] == "⏳"):
                        for [offer] in question.buttons:
                            await chat.tap(people[3], question, offer.data or "")
                    await settle(telegram, app)
        reminded = [sum(m.text.startswith("⏰") for m in telegram.private(person).messages) for person in people]
        return chat.messages[first:], reminded


def _drawing_time(members: int) -> float:
    lines = [Line(n, f"Member {n}", 90 - 3 * n, (n % 11, 10), n, "▲2") for n in range(1, members + 1)]
    times = []
    for _ in range(5):
        start = process_time()
        recap_chart("Premier League · Round 8", ("Right", "Points", "Season"), lines)
        times.append(1000 * (process_time() - start))
    return sorted(times)[2]


def run(data: Path | None) -> None:
    print(f"the recap's picture: {_drawing_time(14):.0f} ms of CPU for 14 members, {_drawing_time(60):.0f} for 60")
    if data is None:
        print("the rest is skipped: it needs real matches")
        return
    document = json.loads((data / "openfootball" / "football.json" / "2024-25" / "en.1.json").read_bytes())
    for cards in "three", "all":
        friends = Friends(document, rounds := 8)
        posts, reminded = asyncio.run(play(friends, cards))
        weeks = (friends.steps[-1] - friends.start) / timedelta(weeks=1)
        kinds = " ".join(f"{sign} {n / rounds:.1f}" for sign, n in Counter(p.text[0] for p in posts).most_common())
        print(f"{cards}: {len(posts) / weeks:.1f} messages a week, {len(posts) / rounds:.1f} a round ({kinds})")
        longest = max(len(post.text.splitlines()) for post in posts)
        print(f"  the longest has {longest} lines; at most {max(reminded)} private reminders a member")
