"""The lecture of docs/class.md, with sixty students, under Telegram's rates in a time that runs ten times faster.

The bot's own work is not sped up, so each wait is overstated. A card's time is given unscaled.
"""

import asyncio
import csv
import io
import random
import re
import statistics
from dataclasses import astuple, dataclass
from pathlib import Path
from time import monotonic

from bot.clock import Clock
from bot.delivery.pacing import TELEGRAM, Rates
from bot.practice.standin import Chat, Message, Person, StandIn
from tests.rig.bot import ROOT, in_process, new_group, posted, response, scratch_database, settle

STUDENTS, MATCHES, FASTER = 60, 10, 10
_VOTING, _TALK = 150, 60
"""Seconds."""
_ABSENT = 0.03


@dataclass
class Lecture:
    telegram: StandIn
    chat: Chat
    chance: random.Random

    async def privately(self, person: Person, text: str, containing: str) -> Message:
        return await response(self.telegram, self.telegram.private(person), person, text, containing)

    async def press(self, message: Message, label: str, containing: str) -> tuple[Message, float]:
        """The lecturer's tap: the post that it brings, and the seconds until then."""
        since, start = len(self.chat.messages), monotonic()
        data = next(key.data or "" for row in message.buttons for key in row if label in key.text)
        await self.chat.tap(self.chat.members[0], message, data)
        return await posted(self.telegram, self.chat, containing, since), monotonic() - start

    async def forecast(self, student: Person, card: Message, place: int) -> None:
        await asyncio.sleep(self.chance.uniform(0, _VOTING) / FASTER)
        if place in (7, 8):
            home = self.chance.randrange(20, 65, 5)
            await self.privately(student, f"/vote {home} 25 {75 - home}", "Saved")
            return
        for row in (row for row in card.buttons if len(row) == 4):
            popup = await self.chat.tap(student, card, self.chance.choice(row[1:]).data or "")
            assert popup.text.startswith("Saved"), popup.text
        if place in (3, 4):
            await self.privately(student, "/why", "Your forecast")
        if place in (9, 10):
            await self.privately(student, "/reason Their form flatters them", "Saved")


async def _lecture(database_url: str) -> None:
    settings = re.findall(r"^    (/settings .*)", (ROOT / "docs/class.md").read_text(encoding="utf-8"), re.MULTILINE)
    rates = Rates(*(seconds / FASTER for seconds in astuple(TELEGRAM)))
    async with StandIn() as telegram, in_process(telegram, database_url, Clock(), rates) as app:
        chat = new_group(telegram, STUDENTS + 1)
        lecture, (lecturer, *students) = Lecture(telegram, chat, random.Random(1)), chat.members
        for setting in settings:
            await response(telegram, chat, lecturer, setting)
        await asyncio.sleep(_TALK / FASTER)
        start, played = monotonic(), dict.fromkeys((student.id for student in students), 0)
        card = await response(telegram, chat, lecturer, f"/replay {MATCHES}", "⚽")
        cards, locks = [monotonic() - start], []
        for place in range(1, MATCHES + 1):
            if place in (5, 6):
                await response(telegram, chat, lecturer, "/factor Home ground 3, Fans 1", "Added")
                await telegram.until(lambda: sum(len(row) == 4 for row in card.buttons) == 5)  # noqa: B023
            present = [student for student in students if place == 1 or lecture.chance.random() > _ABSENT]
            await asyncio.gather(*(lecture.forecast(student, card, place) for student in present))
            played |= {student.id: played[student.id] + 1 for student in present}
            scores, seconds = await lecture.press(card, "Lock and reveal", "🏁")
            locks.append(seconds)
            if place in (5, 6):
                await lecture.press(next(m for m in chat.messages[::-1] if "🔒" in m.text), "Why?", "🔍")
            await asyncio.sleep(_TALK / FASTER)
            if place < MATCHES:
                card, seconds = await lecture.press(scores, "Next", "⚽")
                cards.append(seconds)
        await posted(telegram, chat, "95% band")
        minutes = (monotonic() - start) * FASTER / 60
        await _after_the_run(lecture, played)
        await settle(telegram, app)
    sent = [at for at, method, params in telegram.calls if _is_post(method, params, chat)]
    busiest = max(sum(first <= at < first + 60 / FASTER for at in sent) for first in sent)
    print(f"{MATCHES} replays in {minutes:.1f} minutes, with {_VOTING} s to vote and {_TALK} s to talk for each")
    print(f"lock to scores: median {statistics.median(locks) * FASTER:.1f} s, most {max(locks) * FASTER:.1f} s")
    print(f"a card, unscaled: median {statistics.median(cards) * 1000:.0f} ms, the first {cards[0] * 1000:.0f} ms")
    print(f"the group's busiest minute: {busiest} messages and edits, of Telegram's 20")


async def _after_the_run(lecture: Lecture, played: dict[int, int]) -> None:
    lecturer, *students = lecture.chat.members
    for student in students:
        await lecture.privately(student, "/me", "95% interval")
        own = _rows(await lecture.privately(student, "/export mine", "My forecasts"))
        assert [int(row["user_id"]) for row in own] == [student.id] * played[student.id]
    grades = _rows(await lecture.privately(lecturer, "/export grades", "Grades"))
    assert {int(row["user_id"]): (int(row["played"]), int(row["missed"])) for row in grades} == {
        user_id: (count, MATCHES - count) for user_id, count in played.items()
    }
    votes = _rows(await lecture.privately(lecturer, "/export votes", "Factor votes"))
    assert {row["match_id"] for row in votes if row["reason"]} == {"9", "10"}


def _is_post(method: str, params: dict[str, object], chat: Chat) -> bool:
    return method.startswith(("send", "edit")) and str(params.get("chat_id")) == str(chat.id)


def _rows(message: Message) -> list[dict[str, str]]:
    assert message.document
    return list(csv.DictReader(io.StringIO(message.document[1].decode("utf-8-sig"))))


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        asyncio.run(_lecture(database_url))
