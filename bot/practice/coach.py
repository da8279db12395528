"""Leads a newcomer through one match. It reads the chat, so it keeps up with whatever they do by hand."""

import re
from collections.abc import Container

from bot.practice.standin import Chat, Message, Person, Popup
from bot.practice.standin.wire import Json
from handlers.views.words import Sign

HOME, EVEN, AWAY = 1, 2, 3  # a vote's place in a row of the card
FORECAST = re.compile(r"\d+\W*/\W*\d+")  # as a pop-up shows one, in any language
MATCH = "/forecast Real Madrid v Chelsea, in 2h"
FACTORS = "/factor Team news - Alaba is out\nCoach 2 - Chelsea have a new one"
RESULT = "/result 2-1"
# For each member: the coach's words, and their votes on the card's first rows.
BALLOTS = (
    ("One tap on the card is a whole forecast: home / draw / away.", (HOME,)),
    ("More taps sharpen a forecast. Only the voter sees the pop-up.", (AWAY, AWAY, EVEN)),
    ("The card shows who is in. Votes stay hidden, so nobody can copy.", (HOME, EVEN, AWAY)),
)
STEPS = 4 + len(BALLOTS)
TO_TRY = ("table", "why", "me", "export", "settings", "help")


class Coach:
    def __init__(self, group: Chat, commands: Container[str]) -> None:
        self._group = group
        self._to_try = [f"/{name}" for name in TO_TRY if name in commands]
        self._voted: set[Person] = set()

    def notice(self, person: Person, popup: Popup) -> None:
        if FORECAST.search(popup.text):
            self._voted.add(person)

    def advice(self, match_open: bool) -> Json:
        """The step to show. Each of its actions is something that a member could do on the page."""
        admin, second, *_ = (member.first_name for member in self._group.members)
        if self._posted(Sign.RESULT):
            tries = [{"label": command, "say": command} for command in self._to_try]
            return _step(STEPS + 1, "That’s the game", "Try one of these, or start a match of your own.", *tries)
        card = next((card for card in self._posted(Sign.CARD) if card.buttons), None)
        if not match_open and self._posted(Sign.LOCK):
            words = "The forecasts are locked and revealed. The result scores them."
            return _step(STEPS, "Full time", words, {"label": "Enter 2-1", "member": admin, "say": RESULT})
        if not card:
            words = "This is the real bot, in a made-up group. Play one match."
            return _step(1, "Start a match", words, {"label": "Create it", "member": admin, "say": MATCH})
        rows = [row for row in card.buttons if len(row) == AWAY + 1]
        if not any("💬" in row[0].text for row in rows) and not self._voted:
            words = "Anyone can add a factor, with a weight and evidence."
            return _step(2, "What will decide it?", words, {"label": "Add factors", "member": second, "say": FACTORS})
        for number, (member, (words, votes)) in enumerate(zip(self._group.members, BALLOTS, strict=True), 3):
            if rows and member not in self._voted:
                name = member.first_name
                taps = [row[vote].data for row, vote in zip(rows, votes, strict=False)]
                action = {"label": f"Vote as {name}", "member": name, "card": card.id, "taps": taps}
                return _step(number, f"{name} votes", words, action)
        words = "At kick-off the bot locks the votes and reveals them."
        return _step(STEPS - 1, "Everyone is in", words, {"label": "Go to kick-off", "member": admin, "kickoff": True})

    def _posted(self, sign: Sign) -> list[Message]:
        return [message for message in self._group.messages if message.from_bot and sign in message.text[:2]]


def _step(number: int, title: str, text: str, *actions: object) -> Json:
    return {"step": number, "steps": STEPS, "title": title, "text": text, "actions": actions}
