"""Leads a newcomer through one match, then a league's round. It reads the chat, so it keeps up with what they do."""

import re
from collections.abc import Container

from bot.practice.standin import Chat, Message, Person, Popup
from bot.practice.standin.wire import Json
from domain.game.forecast import Vote
from handlers.views.words import Sign

HOME, EVEN, AWAY = Vote.HOME, Vote.EVEN, Vote.AWAY
FORECAST = re.compile(r"\d+\W*/\W*\d+")  # as a pop-up shows one, in any language
FOLLOWING, RECAP, EVIDENCE = "📅", "🏅", "💬"
MATCH = "/forecast Real Madrid v Chelsea, in 2h"
FACTORS = "/factor Team news - Alaba is out\nCoach 2 - Chelsea have a new one"
RESULT = "/result 2-1"
LEAGUE = "/follow Premier League all"
# For each member: the coach's words, and their votes on the card's first rows.
BALLOTS = (
    ("One tap on the card is a whole forecast: home / draw / away.", (HOME,)),
    ("More taps sharpen a forecast. Only the voter sees the pop-up.", (AWAY, AWAY, EVEN)),
    ("The card shows who is in. Votes stay hidden, so nobody can copy.", (HOME, EVEN, AWAY)),
)
ROUND_VOTES = ((HOME, AWAY, HOME), (Vote.STRONGLY_HOME, EVEN, AWAY), (AWAY, HOME, EVEN))
FULL_TIME = 4 + len(BALLOTS)
STEPS = FULL_TIME + 4
TO_TRY = ("table", "why", "me", "export", "settings", "help")


class Coach:
    def __init__(self, group: Chat, commands: Container[str]) -> None:
        self._group = group
        self._admin, self._second, *_ = (member.first_name for member in group.members)
        self._tries = [{"label": f"/{name}", "say": f"/{name}"} for name in TO_TRY if name in commands]
        self._voted: set[tuple[Person, Message]] = set()

    def notice(self, person: Person, card: Message, popup: Popup) -> None:
        if FORECAST.search(popup.text):
            self._voted.add((person, card))

    def advice(self, match_open: bool) -> Json:
        """The step to show. Each of its actions is something that a member could do on the page."""
        if any(" · " in recap.text.partition("\n")[0] for recap in self._posted(RECAP)):  # a league's, not a week's
            words = "For a real group, run “touchline setup”. Or play on here."
            return _step(STEPS + 1, "That’s the game", words, *self._tries)
        if self._posted(FOLLOWING):
            return self._in_the_league()
        if self._posted(Sign.RESULT):
            words = "Now a league, where matches and results come by themselves."
            follow = {"label": "Follow a league", "member": self._admin, "zone": True, "say": LEAGUE}
            return _step(FULL_TIME + 1, "That’s one match", words, *self._tries[:2], follow)
        return self._in_the_match(match_open)

    def _in_the_match(self, match_open: bool) -> Json:
        admin, card = self._admin, self._open_card()
        if not match_open and self._posted(Sign.LOCK):
            words = "The forecasts are locked and revealed. The result scores them."
            return _step(FULL_TIME, "Full time", words, {"label": "Enter 2-1", "member": admin, "say": RESULT})
        if not card:
            words = "This is the real bot, in a made-up group. Play one match."
            return _step(1, "Start a match", words, {"label": "Create it", "member": admin, "say": MATCH})
        if not self._voted and not any(EVIDENCE in row[0].text for row in card.buttons):
            words, add = (
                "Anyone can add a factor, with a weight and evidence.",
                {"label": "Add factors", "say": FACTORS},
            )
            return _step(2, "What will decide it?", words, add | {"member": self._second})
        for number, (member, (words, votes)) in enumerate(zip(self._group.members, BALLOTS, strict=True), 3):
            if action := self._vote(member, card, votes):
                return _step(number, f"{member.first_name} votes", words, action)
        words, go = (
            "At kick-off the bot locks the votes and reveals them.",
            {"label": "Go to kick-off", "kickoff": True},
        )
        return _step(FULL_TIME - 1, "Everyone is in", words, go | {"member": admin})

    def _in_the_league(self) -> Json:
        on = {"label": "Skip ahead", "member": self._admin, "next": True}
        since = self._posted(FOLLOWING)[0].id
        if not any(card.id > since for sign in (Sign.CARD, Sign.ROUND) for card in self._posted(sign)):
            words = "This is a past season with new dates. Cards come two days before kick-off."
            return _step(STEPS - 2, "Wait for the round", words, on)
        card = self._open_card()
        for member, votes in zip(self._group.members, ROUND_VOTES, strict=True):
            if card and (action := self._vote(member, card, votes)):
                return _step(
                    STEPS - 1, "The round is open", "Tap for as many as you like. A miss costs nothing.", action
                )
        return _step(STEPS, "Match day", "The bot reveals, fetches the results, and names the round’s winner.", on)

    def _vote(self, member: Person, card: Message, votes: tuple[Vote, ...]) -> Json | None:
        taps = [row[vote] for row, vote in zip(_ballot(card), votes, strict=False) if vote in row]
        if not taps or (member, card) in self._voted:
            return None
        return {"label": f"Vote as {member.first_name}", "member": member.first_name, "card": card.id, "taps": taps}

    def _open_card(self) -> Message | None:
        return next((card for sign in (Sign.ROUND, Sign.CARD) for card in self._posted(sign) if _ballot(card)), None)

    def _posted(self, sign: str) -> list[Message]:
        return [message for message in self._group.messages if message.from_bot and sign in message.text[:2]]


def _ballot(card: Message) -> list[dict[int, str]]:
    """For each factor or match on a card, its buttons' data by the vote that they cast."""
    rows: dict[str, dict[int, str]] = {}
    for data in (key.data for row in card.buttons for key in row):
        if vote := re.fullmatch(r"v:(\d+):(-?\d+)", data):
            rows.setdefault(vote[1], {})[int(vote[2])] = data
    return list(rows.values())


def _step(number: int, title: str, text: str, *actions: object) -> Json:
    return {"step": number, "steps": STEPS, "title": title, "text": text, "actions": actions}
