"""A dozen scripted members play a real matchday through `touchline run`, on the real clock and Telegram's rates."""

import asyncio
import csv
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.rig.audit import worst_error
from bot.practice.standin import Chat, StandIn
from tests.rig.bot import bot_process, new_group, posted, response, scratch_database

_FIRST_KICKOFF = timedelta(seconds=140)  # thirty posts must first go out, at twenty a minute
_BETWEEN_KICKOFFS = timedelta(seconds=3)
_WEIGHTS = {"Gut feeling": 5, "This season": 2, "Form": 1, "Head-to-head": 1}


async def _play(database_url: str, rows: list[dict[str, str]]) -> Chat:
    chance, ballots = random.Random(2022), {}
    slots = list(dict.fromkeys((row["Date"], row["Time"]) for row in rows))
    async with StandIn(enforce_rates=True) as telegram, bot_process(telegram, database_url):
        chat, first = new_group(telegram, 12), datetime.now(UTC).replace(microsecond=0) + _FIRST_KICKOFF
        for row in rows:
            kickoff = first + slots.index((row["Date"], row["Time"])) * _BETWEEN_KICKOFFS
            typed = f"/forecast {row['HomeTeam']} v {row['AwayTeam']}, {kickoff.isoformat()}"
            await response(telegram, chat, chat.members[0], typed, "🧩")
        cards = [message for message in chat.messages if message.text.startswith("⚽")]
        for row, card in zip(rows, cards, strict=True):
            odds = [1 / float(row[f"Avg{side}"]) for side in "HDA"]
            for member in chance.sample(chat.members, k=chance.randint(9, 12)):
                factors = [keys for keys in card.buttons if len(keys) == 4][: chance.randint(1, 4)]
                votes = [(keys, chance.choices(range(3), odds)[0]) for keys in factors]
                popups = await asyncio.gather(
                    *(chat.tap(member, card, keys[1 + side].data or "") for keys, side in votes)
                )
                assert all((popup.text or "").startswith("Saved") for popup in popups), popups
                weighted = [(_WEIGHTS[keys[0].text.partition(" ×")[0]], side) for keys, side in votes]
                ballots[row["HomeTeam"], row["AwayTeam"], member.id] = weighted
        for row in rows:
            await posted(telegram, chat, f"🔒 {row['HomeTeam']}", timeout=200)
        for row in rows:
            typed = f"/result {row['HomeTeam']} {row['FTHG']}-{row['FTAG']} {row['AwayTeam']}"
            await response(telegram, chat, chance.choice(chat.members), typed, "🏁")
        await response(telegram, chat, chat.members[0], "/table", "🏆")
        export = await response(telegram, chat, chat.members[0], "/export", "match of season")
    goals = {(row["HomeTeam"], row["AwayTeam"]): (int(row["FTHG"]), int(row["FTAG"])) for row in rows}
    refused = sum(code == 429 for _, code, _ in telegram.refusals)
    print(f"{len(rows)} matches at {len(slots)} kick-offs, {len(ballots)} forecasts, {refused} posts refused with 429")
    print(f"the export differs from an exact recount by at most {worst_error(export, ballots, goals):.1e}")
    return chat


def run(data: Path | None) -> None:
    if data is None:
        print("skipped: it needs real matches")
        return
    with (data / "clubs" / "E0-2022-23-untouched.csv").open() as file, scratch_database() as database_url:
        chat = asyncio.run(_play(database_url, list(csv.DictReader(file))[:10]))
    for sign in "⚽🔒🏁🏆":
        print("\n" + next(message.text for message in chat.messages if message.text.startswith(sign)))
