"""The Championship 2025-26 from openfootball's real file, many of whose scores are false.

The true scores are read from `clubs/E1-2025-26.csv`, as football-data.co.uk publishes it. Without that file they are
made up for the span in which the feed is known to be false, so that about as many differ.
"""

import asyncio
import json
import random
import re
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from sqlmodel import select

from bot.clock import Clock
from bot.practice.standin import Chat, Message, StandIn
from db.store import Tx
from db.tables import Match, State
from domain.game.question import Goals
from domain.sources.competitions import competition_of, may_be_false
from domain.sources.openfootball import read_openfootball
from domain.sources.results import read_results
from domain.teams.names import team_key
from tests.rig.bot import in_process, new_group, response, scratch_database, settle
from tests.rig.feed_server import feed_server

Teams = tuple[str, str]

_LEAGUE, _PATH = competition_of("en.2"), "/2025-26/en.2.json"
_FALSE_SHARE = 0.4


def _teams(home: str, away: str) -> Teams:
    return team_key(home), team_key(away)


class Season:
    def __init__(self, document: bytes, true_scores: Path) -> None:
        self.clock, self.chance, self.done = Clock(), random.Random(2025), Counter[str]()
        self.listed: list[dict[str, Any]] = json.loads(document)["matches"]
        rows = [row for row in read_openfootball(document, _LEAGUE).rows if row.score and row.day]
        self.days = {_teams(row.home, row.away): row.day for row in rows if row.day}
        self.fed = {_teams(row.home, row.away): row.score.goals for row in rows if row.score}
        if true_scores.exists():
            self.true = {_teams(m.home, m.away): m.goals for m in read_results(true_scores.read_bytes()).rows}
        else:
            self.true = {teams: self._made_up(goals, self.days[teams]) for teams, goals in self.fed.items()}
            self.true[_teams("Coventry", "West Brom")] = 3, 2  # as it really ended
        self._seen: set[object] = set()

    def _made_up(self, fed: Goals, day: date) -> Goals:
        if not may_be_false(_LEAGUE, day) or self.chance.random() > _FALSE_SHARE:
            return fed
        return self.chance.choice([(home, away) for home in range(4) for away in range(4) if (home, away) != fed])

    def answer(self, path: str) -> object:
        """At its most dangerous: each score is there from the day of its match."""
        today = str(self.clock.now().date())
        matches = [match if match["date"] <= today else match | {"score": {}} for match in self.listed]
        return {"matches": matches} if path == _PATH else 404

    def moments(self) -> list[datetime]:
        """Each day with matches, early and late, and the day before it."""
        mornings = {datetime(day.year, day.month, day.day, 11, tzinfo=_LEAGUE.zone) for day in self.days.values()}
        return sorted({morning + timedelta(hours=hours) for morning in mornings for hours in (-24, 0, 12.5)})

    async def act(self, chat: Chat) -> None:
        for message in [message for message in chat.messages if message.from_bot]:
            if message.text.startswith("🗓"):
                await self._vote(chat, message)
            elif message.text.startswith("⏳") and message.id not in self._seen:
                self._seen.add(message.id)
                await self._answer(chat, message)

    async def _vote(self, chat: Chat, card: Message) -> None:
        for number, keys in zip(re.findall(r"#\d+", card.text), card.buttons[1::2], strict=False):
            if number not in self._seen:
                self._seen.add(number)
                await asyncio.gather(*(chat.tap(m, card, self.chance.choice(keys).data or "") for m in chat.members))

    async def _answer(self, chat: Chat, question: Message) -> None:
        """Members tap the scores that are right, and type the rest."""
        offers = {key.text.split()[0]: key for row in question.buttons for key in row}
        typed = []
        for number, home, away in re.findall(r"^(#\d+) (.+) v (.+)$", question.text, re.MULTILINE):
            if (goals := self.true.get(_teams(home, away))) is None:
                continue
            if number in offers and "{}–{}".format(*goals) in offers[number].text:
                await chat.tap(chat.members[1], question, offers[number].data or "")
                self.done["tapped"] += 1
            else:
                typed.append("{} {}-{}".format(number, *goals))
        if typed:
            chat.say(chat.members[2], "\n".join(typed), reply_to=question)
        self.done["typed"] += len(typed)


def _scored(tx: Tx) -> dict[Teams, Goals]:
    matches = tx.session.exec(select(Match).where(Match.state == State.SCORED))
    return {_teams(match.home, match.away): match.score.goals for match in matches if match.score}


async def _replay(season: Season, database_url: str) -> None:
    clock, moments = season.clock, season.moments()
    clock.move(moments[0] - timedelta(days=3) - clock.now())
    async with StandIn(now=clock.now, history=False) as telegram, feed_server(season.answer) as feed:
        chat = new_group(telegram, 3)
        async with in_process(telegram, database_url, clock, openfootball_url=feed.url) as app:
            await response(telegram, chat, chat.members[0], "/settings timezone London")
            await response(telegram, chat, chat.members[0], "/follow Championship all")
            for moment in moments:
                clock.move(moment - clock.now())
                await app.catch_up()
                await settle(telegram, app)
                await season.act(chat)
                await settle(telegram, app)
            table = await app.store.read(_scored)
    false, disputes = [t for t in table if table[t] != season.true[t]], sum("⚖️" in m.text for m in chat.messages)
    print(f"the feed has {len(season.fed)} scores, {sum(season.fed[t] != season.true[t] for t in season.fed)} false")
    print(f"{len(table)} matches scored: {season.done['tapped']} by a tap, {season.done['typed']} typed")
    print(f"{len(false)} false scores in the table, {disputes} disputes")
    assert not false and not disputes and table.keys() == season.fed.keys(), (false, season.fed.keys() ^ table.keys())


def run(data: Path | None) -> None:
    if data is None:
        print("skipped: it needs real matches")
        return
    true_scores = data / "clubs" / "E1-2025-26.csv"
    print("true scores:", true_scores.name if true_scores.exists() else "made up from November on")
    season = Season((data / "openfootball" / "football.json" / _PATH[1:]).read_bytes(), true_scores)
    with scratch_database() as database_url:
        asyncio.run(_replay(season, database_url))
