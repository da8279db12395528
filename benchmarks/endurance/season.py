"""The Premier League 2024-25 after a single /follow, from a feed that moves matches, goes down and loses results."""

import asyncio
import json
import logging
import random
import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from benchmarks.rig.audit import worst_error
from bot.clock import Clock
from bot.practice.standin import Chat, StandIn
from domain.teams.names import display_name
from tests.rig.bot import in_process, new_group, response, scratch_database, settle
from tests.rig.feed_server import feed_server

LONDON = ZoneInfo("Europe/London")
_OUTAGE = datetime(2024, 11, 8, 12, tzinfo=LONDON), datetime(2024, 11, 11, 12, tzinfo=LONDON)
_MOMENTS = [timedelta(hours=hours, minutes=minutes) for hours, minutes in ((-2, 1), (0, 0), (2, 20), (3, 1))]
_STEPS_BETWEEN_RESTARTS = 60
_PATH = "/2024-25/en.1.json"


@dataclass
class Fixture:
    row: dict[str, Any]
    trouble: str

    @property
    def teams(self) -> tuple[str, str]:
        return display_name(self.row["team1"]), display_name(self.row["team2"])

    @property
    def goals(self) -> tuple[int, int]:
        score = self.row["score"]
        home, away = score["ft"] if isinstance(score, dict) else score
        return home, away

    @property
    def kickoff(self) -> datetime:
        return datetime.fromisoformat(f"{self.row['date']} {self.row['time']}").replace(tzinfo=LONDON)

    def as_served(self, now: datetime) -> dict[str, Any]:
        served = {name: value for name, value in self.row.items() if name != "score"}
        delay = timedelta(days={"late": 7, "lost": 999}.get(self.trouble, 0), hours=2)
        if now >= self.kickoff + delay:
            return self.row
        if self.trouble == "moved" and now < self.kickoff - timedelta(hours=30):  # put right once its card is up
            served["date"] = str(self.kickoff.date() - timedelta(days=1))
        return served


class Season:
    def __init__(self, document: dict[str, Any]) -> None:
        self.chance, self.clock, self.name = random.Random(2024), Clock(), document["name"]
        troubles = ["moved"] * 15 + ["late"] * 12 + ["lost"] * 4 + [""] * 349
        self.chance.shuffle(troubles)
        self.fixtures = [Fixture(row, trouble) for row, trouble in zip(document["matches"], troubles, strict=True)]
        self.ballots: dict[tuple[str, str, int], list[tuple[int, int]]] = {}
        self.read_up_to = 0
        self.clock.move(self.fixtures[0].kickoff - timedelta(days=4) - self.clock.now())

    def answer(self, path: str) -> object:
        now = self.clock.now()
        if _OUTAGE[0] < now < _OUTAGE[1] or path != _PATH:
            return 503
        return {"name": self.name, "matches": [fixture.as_served(now) for fixture in self.fixtures]}

    def steps(self) -> list[datetime]:
        first = self.fixtures[0].kickoff.replace(hour=10, minute=1)
        mornings = [first + timedelta(days=day) for day in range(-3, 295)]
        return sorted({*mornings, *(fixture.kickoff + after for fixture in self.fixtures for after in _MOMENTS)})

    async def act(self, chat: Chat) -> None:
        """Everyone taps once for each match on a card. Results that will never come are typed when asked for."""
        for card in [message for message in chat.messages if message.text.startswith("🗓") and message.buttons]:
            for teams, keys in zip(re.findall(r"#\d+ (.+) v (.+)", card.text), card.buttons[1::2], strict=False):
                sides = {m: self.chance.randrange(3) for m in chat.members if (*teams, m.id) not in self.ballots}
                popups = await asyncio.gather(
                    *(chat.tap(m, card, keys[1 + side].data or "") for m, side in sides.items())
                )
                assert all((popup.text or "").startswith("Saved") for popup in popups), popups
                self.ballots |= {(teams[0], teams[1], member.id): [(5, side)] for member, side in sides.items()}
        unread, self.read_up_to = chat.messages[self.read_up_to :], len(chat.messages)
        for question in (message for message in unread if message.text.startswith("⏳")):
            for fixture in (f for f in self.fixtures if f.trouble == "lost"):
                if asked := re.search(r"(#\d+) " + re.escape(" v ".join(fixture.teams)), question.text):
                    chat.say(chat.members[3], f"{asked[1]} {fixture.goals[0]}-{fixture.goals[1]}", reply_to=question)


async def _replay(season: Season, database_url: str) -> None:
    clock, steps = season.clock, season.steps()
    async with StandIn(now=clock.now, history=False) as telegram, feed_server(season.answer) as feed:
        chat = new_group(telegram, 12)
        for first in range(0, len(steps), _STEPS_BETWEEN_RESTARTS):
            async with in_process(
                telegram, database_url, clock, extra_feeds=f"Premier League={feed.url}{_PATH}"
            ) as app:
                if first == 0:
                    await response(telegram, chat, chat.members[0], "/settings timezone London")
                    await response(telegram, chat, chat.members[0], "/follow Premier League all")
                for moment in steps[first : first + _STEPS_BETWEEN_RESTARTS]:
                    clock.move(moment - clock.now())
                    await app.catch_up()
                    await settle(telegram, app)
                    await season.act(chat)
                    await settle(telegram, app)
        posts = Counter(message.text[0] for message in chat.messages if message.from_bot)
        typed = sum(not message.from_bot for message in chat.messages) - 2
        async with in_process(telegram, database_url, clock):
            export = await response(telegram, chat, chat.members[0], "/export", "match of season")
    error = worst_error(export, season.ballots, {fixture.teams: fixture.goals for fixture in season.fixtures})
    print(f"{len(season.ballots) // 12} matches scored, within {error:.1e} of an exact recount; {typed} results typed")
    print(f"{len(steps) // _STEPS_BETWEEN_RESTARTS} restarts, a three-day outage, 15 matches moved, 12 results late")
    print(f"{posts.total() / 38:.1f} messages a round, edits aside; {len(season.ballots) / 12 / 38:.1f} taps a member")
    print(" ".join(f"{sign} {count / 38:.1f}" for sign, count in posts.most_common(8)))


def run(data: Path | None) -> None:
    logging.getLogger("bot.feeds").setLevel(logging.ERROR)  # the outage is meant
    if data is None:
        print("skipped: it needs real matches")
        return
    document = json.loads((data / "openfootball" / "football.json" / "2024-25" / "en.1.json").read_bytes())
    with scratch_database() as database_url:
        asyncio.run(_replay(Season(document), database_url))
