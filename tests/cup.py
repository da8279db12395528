"""A made-up World Cup of eight, served as openfootball serves it. It starts on Saturday 13 March 2027."""

from tests.league import League, fixture

TEAMS = ["Brazil", "Qatar", "Japan", "Norway", "Spain", "Haiti", "Ghana", "Peru"]
PATH = "/2030/worldcup.json"


class Cup(League):
    def __init__(self, world):
        super().__init__(world)
        self.squads = 404
        sides = [*TEAMS, "W1", "W2", "W3", "W4", "W5", "W6"]
        rounds = [("Quarter-finals", 13)] * 4 + [("Semi-finals", 17)] * 2 + [("Final", 20)]
        self.matches = [
            fixture(*sides[2 * n : 2 * n + 2], f"2027-03-{day}", f"{12 + n}:00 UTC+0", name) | {"num": n + 1}
            for n, (name, day) in enumerate(rounds)
        ]

    def answer(self, path):
        if path == PATH.replace(".json", ".squads.json"):
            return self.squads
        return {"name": "World Cup", "matches": self.matches} if path == PATH else 404

    async def play(self, moment, **winners):
        """Give these ties, as in `m1="Brazil"`, their results, and move the clock."""
        for name, winner in winners.items():
            match = self.matches[int(name[1:]) - 1]
            match["score"] = {"ft": [2, 0] if match["team1"] == winner else [0, 2]}
            for later in self.matches:
                later.update({side: winner for side in ("team1", "team2") if later[side] == f"W{match['num']}"})
        await self.until(moment)

    async def play_quarter_finals(self):
        await self.play("13 20:00", m1="Brazil", m2="Japan", m3="Spain", m4="Ghana")

    async def play_the_rest(self, room):
        """No later fixture shows who won the final, so that takes a member's word."""
        await self.play("17 22:00", m5="Brazil", m6="Spain")
        await self.until("19 12:00")
        await self.play("20 22:00", m7="Brazil")
        await room.press(room.people[0], room.last("⏳"), "Brazil 2–0 Spain")
        await self.world.later()
