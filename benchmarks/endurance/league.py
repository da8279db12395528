"""The Premier League 2022-23 through the real bot: twelve scripted members, and one who types the closing odds."""

import asyncio
import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.rig.voters import NOISE, View, votes_on_facts
from bot.clock import Clock
from bot.practice.standin import Chat, Message, Person, StandIn
from domain.game.forecast import Vote
from domain.sources.records import Played
from domain.sources.results import read_results
from tests.rig.bot import in_process, response, scratch_database, settle

_LONDON = ZoneInfo("Europe/London")
_FACTS = ("This season", "Form", "Head-to-head")
_STYLES = ("one tap", "facts", "favourite", "typing")
_BOOKMAKER = "Closing odds"


@dataclass(frozen=True, slots=True)
class Fixture:
    played: Played
    kickoff: datetime
    facts: Sequence[Vote]


async def _vote(chat: Chat, member: Person, card: Message, fixture: Fixture, random: Random) -> None:
    assert fixture.played.odds
    voter, _, style = member.first_name.partition(", ")
    view = View.of(fixture.played.odds, random.gauss(0, NOISE.get(voter, 0)))
    if voter == _BOOKMAKER or style == "typing":
        chances = fixture.played.odds if voter == _BOOKMAKER else view.typed
        chat.say(member, " ".join(f"{100 * chance:.2f}" for chance in chances), reply_to=card)
        return
    votes = {"Gut feeling": view.favourite if style == "favourite" else view.gut_feeling}
    if style != "one tap":
        votes |= dict(zip(_FACTS, fixture.facts if style == "facts" else [view.favourite] * len(_FACTS), strict=True))
    popups = await asyncio.gather(*(chat.tap(member, card, _button(card, *each)) for each in votes.items()))
    assert all((popup.text or "").startswith("Saved") for popup in popups), popups


def _button(card: Message, factor: str, vote: Vote) -> str:
    """Found as a member finds it: in the factor's row, or for a strong vote in the row beneath."""
    [place] = [place for place, row in enumerate(card.buttons) if row[0].text.startswith(f"{factor} ×")]
    key = card.buttons[place + 1][vote < 0] if vote.is_strong else card.buttons[place][1 + vote.side]
    return key.data or ""


def _fixtures(data: Path) -> list[Fixture]:
    """The voters' facts come from the seasons before, too."""
    with (data / "clubs" / "E0-2022-23-untouched.csv").open(encoding="utf-8-sig") as file:
        kickoffs = {
            (row["HomeTeam"], row["AwayTeam"]): datetime.strptime(
                f"{row['Date']} {row['Time']}", "%d/%m/%Y %H:%M"
            ).replace(tzinfo=_LONDON)
            for row in csv.DictReader(file)
        }
    played = sorted(read_results((data / "clubs" / "top5-2005-2023.csv").read_bytes()).rows, key=lambda each: each.day)
    fixtures = [
        Fixture(match, kickoff, facts)
        for match, facts in zip(played, votes_on_facts(played), strict=True)
        if (kickoff := kickoffs.get((match.home, match.away))) and kickoff.date() == match.day
    ]
    return sorted(fixtures, key=lambda fixture: fixture.kickoff)


async def _play_out(fixtures: Sequence[Fixture], database_url: str) -> None:
    clock, random = Clock(), Random(2022)
    clock.move(fixtures[0].kickoff - timedelta(days=1) - clock.now())
    async with StandIn(now=clock.now, history=False) as telegram, in_process(telegram, database_url, clock) as app:
        names = [f"{voter}, {style}" for voter in NOISE for style in _STYLES] + [_BOOKMAKER]
        people = [telegram.person(name) for name in names]
        chat, admin = telegram.group("Friends", members=people, admins=people[:1]), people[0]
        chat.bot_status = "member"
        await response(telegram, chat, admin, "/settings timezone London")
        for _, day in groupby(fixtures, lambda fixture: fixture.played.day):
            todays, cards = list(day), []
            clock.move(todays[0].kickoff - timedelta(minutes=30) - clock.now())
            for fixture in todays:
                typed = f"/forecast {fixture.played.home} v {fixture.played.away}, {fixture.kickoff.isoformat()}"
                cards.append(card := await response(telegram, chat, admin, typed, "⚽"))
                await settle(telegram, app)
                await asyncio.gather(*(_vote(chat, member, card, fixture, random) for member in people))
                await settle(telegram, app)
            clock.move(todays[-1].kickoff + timedelta(hours=2) - clock.now())
            await app.catch_up()
            for fixture, card in zip(todays, cards, strict=True):
                chat.say(admin, "/result {}-{}".format(*fixture.played.goals), reply_to=card)
                await settle(telegram, app)
        _print_table(await response(telegram, chat, admin, "/export", "match of season"))


def _print_table(export: Message) -> None:
    assert export.document
    points: dict[str, float] = {}
    brier: dict[str, float] = {}
    played: Counter[str] = Counter()
    for row in csv.DictReader(export.document[1].decode("utf-8-sig").splitlines()):
        name = row["name"]
        points[name] = points.get(name, 0) + float(row["points"])
        brier[name] = brier.get(name, 0) + float(row["brier"])
        played[name] += 1
    print(f"{'':24}{'matches':>8}{'points':>8}{'a match':>9}{'Brier':>8}")
    for rank, name in enumerate(sorted(points, key=lambda name: -points[name]), 1):
        n = played[name]
        print(f"{rank:2}  {name:20}{n:8}{points[name]:8.0f}{points[name] / n:9.2f}{brier[name] / n:8.4f}")


def run(data: Path | None) -> None:
    if data is None:
        print("skipped: it needs real matches")
        return
    with scratch_database() as database_url:
        asyncio.run(_play_out(_fixtures(data), database_url))
