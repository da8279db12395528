"""A seeded state machine: random members, commands, taps, clock moves, corrections and restarts.

Set RANDOM_PLAY_SEEDS to a number to run more seeds than `make test-long` does.
"""

import os
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from tests.harness import rows_in

TEAMS = ["Arsenal", "Chelsea", "Spurs", "Red Lion", "<Old> & Bold", "چێڵسی", "Year 9"]
KINDS = ["", "", "", "neutral", "two legs", "to qualify"]
FACTORS = ["Form", "Coach", "Fans", "Rain"]
SCORES = ["1-0", "0-0", "0-2", "1-1 pens 4-2", "2-2 aet 2-3"]
LOOKS = ["/table", "/why", "/me", "/matches", "/odds Arsenal v Chelsea", "/live 1-0 63'", "/export votes", "/ratings"]
NUMBERS = re.compile(r"Your forecast: (\d+(?: / \d+)+)")


@dataclass
class Game:
    """What the members of one group have been told about one match."""

    room: object
    card: object
    kickoff: datetime
    creator: object
    earlier_reveals: int = 0
    buttons: list = field(default_factory=list)
    shown: dict = field(default_factory=dict)
    frozen: dict | None = None
    is_void: bool = False

    @property
    def reveals(self):
        return [post for post in self.room.posts if re.match(rf"🔒.* #{self.number}$", post.text.splitlines()[0])]

    def __post_init__(self):
        self.number = self.card.text.splitlines()[0].rpartition("#")[2]


class Machine:
    def __init__(self, world, rooms, seed):
        self.world, self.rooms, self.chance, self.games = world, rooms, random.Random(seed), []

    def pick(self):
        game = self.chance.choice(self.games[-5:])
        game.buttons = [key.data for row in game.card.buttons if len(row) == 4 for key in row[1:]] or game.buttons
        return game, self.chance.choice(game.room.people)

    def is_open(self, game):
        return not game.is_void and self.world.clock.now() < game.kickoff

    def note(self, game, person, answer):
        """A vote is accepted only while its match is open, and what it shows is what must be locked."""
        if "Saved" in answer:
            assert self.is_open(game)
            game.shown[str(person.id)] = NUMBERS.search(answer)[1]

    async def answer(self, game, person, text):
        return "\n".join(post.text for post in await game.room.confirm(person, text))

    def soon(self):
        return (self.world.clock.now() + timedelta(minutes=self.chance.randrange(7, 300))).replace(microsecond=0)

    async def create(self):
        room, kickoff = self.chance.choice(self.rooms), self.soon()
        typed = "{} v {}, {}".format(
            *self.chance.sample(TEAMS, 2), f"{self.chance.choice(KINDS)} {kickoff.isoformat()}"
        )
        creator = self.chance.choice(room.people)
        for post in await room.say(creator, f"/forecast {typed}"):
            if post.text.startswith("⚽"):
                self.games.append(Game(room, post, kickoff, creator))

    async def tap(self):
        game, person = self.pick()
        if game.buttons:
            self.note(game, person, (await game.room.tap(person, game.card, self.chance.choice(game.buttons))).text)

    async def tap_in_the_wrong_group(self):
        game, person = self.pick()
        other = next(room for room in self.rooms if room is not game.room)
        if game.buttons:
            assert "Sorry" in (await other.tap(person, other.posts[0], self.chance.choice(game.buttons))).text

    async def type_numbers(self):
        game, person = self.pick()
        home = self.chance.randrange(80)
        numbers = self.chance.choice([f"{home} 20 {80 - home}", f"{home} {100 - home}"])
        self.note(game, person, await self.answer(game, person, f"/vote #{game.number} {numbers}"))

    async def add_factor(self):
        game, person = self.pick()
        await game.room.say(person, f"/factor #{game.number} {self.chance.choice(FACTORS)} {self.chance.randint(1, 5)}")

    async def enter_result(self):
        game, person = self.pick()
        await game.room.confirm(person, f"/result #{game.number} {self.chance.choice(SCORES)}")

    async def move(self):
        (game, person), kickoff = self.pick(), self.soon()
        answer = await self.answer(game, person, f"/move #{game.number} {kickoff.isoformat()}")
        if "reopened it" in answer:
            assert person is game.room.people[0]
            game.kickoff, game.frozen, game.earlier_reveals = kickoff, None, len(game.reveals)
        elif "moved it" in answer:
            assert self.is_open(game)
            game.kickoff = kickoff

    async def void(self):
        game, person = self.pick()
        game.is_void |= "voided it" in await self.answer(game, person, f"/void #{game.number}")

    async def change_method(self):
        room = self.chance.choice(self.rooms)
        setting = self.chance.choice(["method count", "method standard", "start model", "start base"])
        await room.say(room.people[0], f"/settings {setting}")

    async def look(self):
        game, person = self.pick()
        for post in await game.room.say(person, self.chance.choice(LOOKS)):
            if post.document:
                assert not {row["match_id"] for row in rows_in(post)} & self.open_numbers(game.room)

    async def wait(self):
        # The clock is kept clear of every kick-off, where either answer would be right.
        self.world.clock.move(timedelta(minutes=self.chance.randrange(90)))
        while any(abs(game.kickoff - self.world.clock.now()) < timedelta(seconds=60) for game in self.games):
            self.world.clock.move(timedelta(seconds=61))

    async def repeat_an_update(self):
        self.world.telegram.repeat()
        await self.world.settle()

    async def restart(self):
        await self.world.restart()

    def open_numbers(self, room):
        return {game.number for game in self.games if game.room is room and self.is_open(game)}

    async def check(self, room):
        await self.world.later()
        [export] = await room.say(room.people[0], "/export")
        rows = rows_in(export) if export.document else []
        by_match, totals = defaultdict(dict), defaultdict(list)
        made_up = (game for game in self.games if game.room is room and game.creator is not room.people[0])
        played_alone = {game.number for game in made_up if game.shown.keys() == {str(game.creator.id)}}
        for row in rows:
            by_match[row["match_id"]][row["user_id"]] = [float(row[f"p_{side}"]) for side in ("home", "draw", "away")]
            if row["outcome"]:
                if row["match_id"] not in played_alone:
                    totals[row["name"]].append((float(row["points"]), float(row["brier"])))
                happened = [side == row["outcome"] for side in ("home", "draw", "away")]
                chances = by_match[row["match_id"]][row["user_id"]]
                assert float(row["brier"]) == pytest.approx(
                    sum((p - h) ** 2 for p, h in zip(chances, happened, strict=True)), abs=1e-5
                )
        for game in (game for game in self.games if game.room is room):
            self.check_match(game, by_match.pop(game.number, {}))
        assert not by_match  # nothing of the other group's

        table = await room.ask(room.people[0], "/table")
        listed = re.findall(r"^\d+\. (\S+) · (\S+) · (\d+)\D*?  (\w+)", table, re.MULTILINE)
        assert {name for *_, name in listed} == totals.keys()
        for points, brier, played, name in listed:
            assert int(played) == len(totals[name])
            assert int(points.replace("−", "-")) == pytest.approx(sum(p for p, _ in totals[name]), abs=0.501)
            assert float(brier) == pytest.approx(sum(b for _, b in totals[name]) / int(played), abs=0.00051)

    def check_match(self, game, locked):
        reveals = game.reveals
        if self.is_open(game) or game.is_void:
            assert not locked and (game.is_void or len(reveals) == game.earlier_reveals)
            return
        assert len(reveals) == game.earlier_reveals + 1 and locked.keys() == game.shown.keys()
        for user_id, shown in game.shown.items():
            told = [int(number) / 100 for number in shown.split(" / ")]
            assert locked[user_id] == pytest.approx(told if len(told) == 3 else [told[0], 0, told[1]], abs=0.01)
        game.frozen = game.frozen or locked
        assert locked == game.frozen


ODDS = {
    Machine.create: 4,
    Machine.tap: 14,
    Machine.tap_in_the_wrong_group: 1,
    Machine.type_numbers: 4,
    Machine.add_factor: 3,
    Machine.enter_result: 8,
    Machine.move: 2,
    Machine.void: 0.7,
    Machine.change_method: 1,
    Machine.look: 3,
    Machine.wait: 5,
    Machine.repeat_an_update: 1,
    Machine.restart: 0.5,
}


@pytest.mark.faults  # a repeated tap has been answered already
@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PLAY_SEEDS", "2"))))
async def test_hidden_before_the_lock_frozen_after_it_sealed_and_equal_to_a_recount(world, room, seed, caplog):
    machine = Machine(world, [room, await world.group(*reversed(room.people))], seed)
    await machine.create()
    for step in range(1, 161):
        await machine.chance.choices(list(ODDS), ODDS.values())[0](machine)
        if step % 40 == 0:
            for each in machine.rooms:
                await machine.check(each)
    assert any(game.frozen for game in machine.games)
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
