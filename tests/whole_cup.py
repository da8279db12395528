"""A cup played through the chat from its draw to its pool's winner, against a count that is kept apart from the bot."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import select

from db.tables import Match, State
from tests.cup import Cup
from tests.harness import NOW
from tests.rig.feed_server import feed_server

WAYS = ("one sheet", "numbered sheet", "moved", "TBD", "a sheet a round", "pasted", "typed", "fed")
SIZES = (8, 12, 16)
_TEAMS = "Ash Birch Cedar Dale Elm Fir Glen Holly Ivy Juniper Kiln Larch Maple Nettle Oak Pine"
_ROUNDS = {16: "Round of 16", 8: "Quarter-finals", 4: "Semi-finals", 2: "Final"}
_SLOTS = {8: "R16-", 4: "QF", 2: "SF"}


@dataclass
class Tie:
    number: int
    teams_left: int
    kickoff: datetime
    sides: list  # each a team, or the tie whose winner it is
    winner: str = ""

    @property
    def teams(self):
        return [side if isinstance(side, str) else side.winner for side in self.sides]


class WholeCup:
    def __init__(self, room, size, way, seed):
        self.room, self.world, self.way, self.chance = room, room.world, way, random.Random(seed)
        self.admin, self.feed, self.picks, self.invitations = room.people[0], None, {}, 0
        field = self.chance.sample(_TEAMS.split(), size)
        if size == 12:
            field = field[:8] + [side for team in field[8:] for side in (team, "BYE")]
        self.ties, day = [], NOW.replace(hour=10) + timedelta(days=3)
        while len(field) > 1:
            pairs = [field[n : n + 2] for n in range(0, len(field), 2)]
            times = [day + timedelta(hours=self.chance.choice((0, 0, 2))) for _ in pairs]
            made = [Tie(len(self.ties) + n + 1, len(field), times[n], pair) for n, pair in enumerate(pairs)]
            for tie in made:
                tie.winner = tie.teams[0] if "BYE" in tie.sides else self.chance.choice(tie.teams)
            self.ties += made
            field, day = self.chance.sample(made, len(made)), day + timedelta(days=4)

    async def play(self):
        """The names that the bot gives the pool to, and those who should have it."""
        self.feed = Cup(self.world)
        async with feed_server(self.feed.answer) as server:
            if self.way == "fed":
                self.world.variables["openfootball_url"] = server.url
                await self.world.restart()
            first, *later = sorted({tie.teams_left for tie in self.ties}, reverse=True)
            await self._enter(first)
            await self.room.say(self.admin, "/bracket")
            await self._play_round(first)
            if self.way == "moved":
                for tie in self._round(*later):
                    tie.kickoff += timedelta(weeks=2)
                await self._send(self._sheet(self.listed))
            for teams_left in later:
                await self._enter_later(self._round(teams_left))
                await self._play_round(teams_left)
            announced = self.room.last("The pool goes to").text.splitlines()[1]
            await self.world.stop()
        points = {name: self.earned.get(name, 0) + self._points(picks) for name, picks in self.picks.items()}
        best = {name for name, total in points.items() if total == max(points.values())}
        return {name for name in points if name in announced}, best

    def _round(self, *teams_left):
        return [tie for tie in self.ties if tie.teams_left in teams_left]

    def _shuffled(self, ties):
        return self.chance.sample(ties, len(ties))

    async def _enter(self, first):
        self.listed, self.earned = self._shuffled(self.ties), {}
        if self.way == "fed":
            self._publish(played=99)
            await self.feed.follow(self.room, "World Cup")
        elif self.way in ("one sheet", "numbered sheet", "moved", "TBD"):
            await self._send(self._sheet(self.listed))
        elif self.way == "typed":
            await self._send(self._sheet(self._shuffled(self._round(first))))
        else:  # those with a bye are first heard of in the next round
            await self._enter_later([tie for tie in self._round(first) if "BYE" not in tie.sides])

    async def _enter_later(self, ties):
        ties = self._shuffled(ties)
        lines = [f"{' v '.join(self._shuffled(tie.teams))}, {tie.kickoff:%d %b %H:%M}" for tie in ties]
        if self.way == "a sheet a round":
            await self._send(self._sheet(ties, named=True))
        elif self.way == "pasted":
            await self._confirm(*await self.room.say(self.admin, "/import " + "\n".join(lines)))
        elif self.way in ("typed", "TBD"):
            for line in lines:
                await self.room.say(self.admin, f"/forecast {line}")
        await self.world.later(minutes=3)

    def _sheet(self, ties, named=False):
        def side(each):
            if isinstance(each, str) or named:
                return getattr(each, "winner", each)
            if self.way == "numbered sheet":
                return f"Winner Match {each.number}"
            place = [tie for tie in ties if tie.teams_left == each.teams_left].index(each) + 1
            return "TBD" if self.way == "TBD" else f"Winner {_SLOTS[each.teams_left // 2]}{place}"

        def name(tie):
            return "Round 1" if named and tie.teams_left == 16 else _ROUNDS[tie.teams_left]

        rows = [f"{t.number},{name(t)},{t.kickoff:%Y-%m-%d,%H:%M},{','.join(map(side, t.sides))}" for t in ties]
        return "\n".join([f"{'Match No' if self.way == 'numbered sheet' else 'Note'},Round,Date,Time,Home,Away", *rows])

    def _publish(self, played):
        """As openfootball does: with no byes, and with a team in a slot once it is through."""

        def side(each):
            is_known = isinstance(each, str) or each.teams_left >= played or "BYE" in each.sides
            return getattr(each, "winner", each) if is_known else f"W{each.number}"

        self.feed.matches = [
            {"num": tie.number, "round": _ROUNDS[tie.teams_left], "date": f"{tie.kickoff:%Y-%m-%d}"}
            | {"time": f"{tie.kickoff:%H:%M} UTC+0", "team1": side(tie.sides[0]), "team2": side(tie.sides[1])}
            | ({"score": {"ft": [1, 0] if tie.winner == tie.teams[0] else [0, 1]}} if tie.teams_left >= played else {})
            for tie in self.listed
            if "BYE" not in tie.sides
        ]

    async def _send(self, sheet):
        upload = self.room.chat.say(self.admin, "", document=("cup.csv", sheet.encode()))
        await self._confirm(*await self.room.say(self.admin, "/import", reply_to=upload))

    async def _confirm(self, preview):
        assert (await self.room.tap(self.admin, preview, preview.buttons[0][0].data)).text == "Imported."

    async def _until(self, moment):
        await self.world.later(seconds=max((moment - self.world.clock.now()).total_seconds(), 0))

    async def _play_round(self, teams_left):
        ties = [tie for tie in self._round(teams_left) if "BYE" not in tie.sides]
        start = min(tie.kickoff for tie in ties)
        await self._until(start - timedelta(hours=12))
        await self._pick_if_invited()
        await self._until(start + timedelta(hours=6))
        if self.way == "fed":
            self._publish(played=teams_left)
            await self.world.later(minutes=61)
            if teams_left == 2:  # no later fixture shows who won the final
                await self.room.press(self.admin, self.room.last("⏳"), ties[0].winner)
                await self.world.later()
            return
        locked = await self.world.app.store.read(
            lambda tx: tx.session.exec(
                select(Match.number, Match.home, Match.away).where(Match.state == State.LOCKED)
            ).all()
        )
        numbers, level = {frozenset(teams): number for number, *teams in locked}, self.chance.choice(ties)
        results = [f"#{numbers[frozenset(t.teams)]} {'1-1' if t is level else t.winner + ' 2-0'}" for t in ties]
        await self.room.say(self.admin, "/result " + "\n".join(results))
        await self.world.later()
        await self.room.press(self.admin, self.room.last("Who went through"), level.winner)
        await self.world.later()

    async def _pick_if_invited(self):
        if self.invitations == self.room.count("Pick the winner of all"):
            return
        self.invitations, invitation = self.room.count("Pick the winner of all"), self.room.last("Pick the winner")
        for person in self.room.people:
            link = (await self.room.press(person, invitation, "bracket")).url
            private = self.world.private(person)
            [bracket] = await private.say(person, f"/start {link.partition('=')[2]}")
            while "Champion:" not in bracket.text:
                teams = [key for row in bracket.buttons for key in row if key.data.startswith("through")]
                await private.tap(person, bracket, self.chance.choice(teams).data)
            if earlier := self.picks.get(person.first_name):  # its first round was the one before the byes came in
                picked = earlier.partition("Semi-finals: ")[2].splitlines()[0].split(", ")
                self.earned[person.first_name] = sum(tie.winner in picked for tie in self._round(16))
            self.picks[person.first_name] = bracket.text

    def _points(self, summary):
        """From a member's own summary, in which each round's line lists the teams that play in it."""
        lines = dict(line.partition(": ")[::2] for line in summary.splitlines())
        later = [lines[name] for name in ("Quarter-finals", "Semi-finals", "Final", "Champion") if name in lines]
        return sum(
            (tie.winner in picked.split(", ")) << index
            for index, picked in enumerate(later)
            for tie in self._round(2 << len(later) - 1 - index)
        )
