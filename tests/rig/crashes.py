"""SIGKILL at random moments while groups vote, lock and score; then an audit of what was promised."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field

from sqlmodel import Session, select

from bot.practice.standin import Chat, Person, Popup, StandIn
from db.store.engine import open_engine
from db.tables import Factor, Forecast, Group, Match, State, StoredVote
from tests.rig.bot import bot_process, new_group, posted, response, vote_buttons

_GROUPS_AT_ONCE = 6
_VOTING_SECONDS = 2


@dataclass
class Players:
    """Groups that each play one match on the real clock, tapping up to and past its kick-off."""

    telegram: StandIn
    chance: random.Random
    chats: list[Chat] = field(default_factory=list)
    taps: list[tuple[Person, str, asyncio.Future[Popup]]] = field(default_factory=list)
    go_on: bool = True

    async def play(self) -> None:
        async def one_group_after_another() -> None:
            await self._play_match()
            while self.go_on:
                await self._play_match()

        await asyncio.gather(*(one_group_after_another() for _ in range(_GROUPS_AT_ONCE)))

    async def _play_match(self) -> None:
        chat = new_group(self.telegram, members=30)
        await asyncio.sleep(self.chance.random() / 2)
        self.chats.append(chat)
        while not any(message.text.startswith("⚽") for message in chat.messages):  # it may be read after kick-off
            await response(self.telegram, chat, chat.members[0], f"/forecast A v B, in {_VOTING_SECONDS + 1}s")
        card = await posted(self.telegram, chat, "⚽")
        buttons = vote_buttons(card)
        for person in chat.members if buttons else ():
            data = self.chance.choice(buttons)
            self.taps.append((person, data, chat.tap(person, card, data)))
            await asyncio.sleep(self.chance.random() * 2.2 * _VOTING_SECONDS / len(chat.members))
        await posted(self.telegram, chat, "🔒")
        await response(self.telegram, chat, chat.members[1], "/result 1-0", "🏁")

    def has_saved(self) -> bool:
        return any(popup.done() and "Saved" in (popup.result().text or "") for _, _, popup in self.taps)

    def audit(self, database_url: str) -> Counter[str]:
        engine = open_engine(database_url)
        with Session(engine) as session:
            stored = {(v.user_id, f"v:{v.factor_id}:{v.value}") for v in session.exec(select(StoredVote))}
            scored = {f.player_id for f in session.exec(select(Forecast)) if f.brier is not None}
            counted = sum(len(factor.locked_votes) for factor in session.exec(select(Factor)))
            matches = Counter(session.exec(select(Group.chat_id).join(Match).where(Match.state == State.SCORED)))
            matches_in_all = len(session.exec(select(Match.id)).all())
        engine.dispose()
        found = Counter({"matches": len(self.chats)})
        for person, data, popup in self.taps:
            answer = (popup.result().text or "") if popup.done() else ""
            counts = (person.id, data) in stored and person.id in scored
            found["saved"] += answer.startswith("Saved")
            found["refused"] += answer.startswith("Too late")
            found["faults"] += (answer.startswith("Saved") and not counts) or (answer.startswith("Too late") and counts)
        found["faults"] += counted != len(stored) or matches_in_all != len(self.chats)
        for chat in self.chats:
            found["faults"] += matches[chat.id] != 1
            found["set aside"] += sum("set it aside" in message.text for message in chat.messages)
            found["repeats"] += sum(sum(m.text.startswith(sign) for m in chat.messages) - 1 for sign in "🔒🏁")
        return found


async def survive(database_url: str, kills: int, seed: int = 1) -> Counter[str]:
    """Returns only once every reveal and scoring message has arrived."""
    async with StandIn(latency=0.01) as telegram:
        players = Players(telegram, random.Random(seed))
        playing = asyncio.create_task(players.play())
        for life in range(1, kills + 1):
            async with bot_process(telegram, database_url) as process:
                await asyncio.sleep(
                    players.chance.uniform(*((0.2, 1.5) if life % 10 else (6, 15)))
                )  # some get past warming up
                process.kill()
        async with bot_process(telegram, database_url):
            await telegram.until(players.has_saved, timeout=60)  # on a slow machine, every vote so far may be late
            players.go_on = False
            await playing
            await telegram.until(lambda: not telegram.unconfirmed)
    return players.audit(database_url)
