"""Getting a kick-off out of a member, one question at a time."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from db.tables import Match
from domain.text import Refusal, Text
from domain.typed.boundary import names_a_day
from domain.typed.kickoff import NoKickoff, UnclearKickoff, ZoneNeeded, parse_kickoff
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.group.settings import ask_for_zone

_TRIES_KEPT = 4


@dataclass(frozen=True)
class TimedIntent(Intent, Question):
    """One that needs a kick-off, and takes it as an answer too."""

    when: str = field(kw_only=True)
    said: tuple[str, ...] = field(default=(), kw_only=True)
    """Earlier tries, which hold what the latest leaves out: `tomorrow 8`, and then `8pm`."""
    typed_at: datetime = field(kw_only=True)
    """What `tomorrow` counts from, however long a question about it stays open."""

    def answer(self, request: Request, typed: str) -> None:
        self._answered(request, typed).run(request)

    def _answered(self, request: Request, typed: str) -> Self:
        keeps_day = any(map(names_a_day, (*self.said, self.when))) and not names_a_day(typed)
        typed_at = self.typed_at if keeps_day else request.actor.stamp.at
        return replace(self, typed_at=typed_at, when=typed, said=(*self.said, self.when)[-_TRIES_KEPT:])

    def kickoff(self, request: Request, of: Match | tuple[str, str], moved_from: datetime | None = None) -> datetime:
        """The moment that `when` means. Whatever is missing is asked for, and the intent then runs again."""
        typed_at, answered_at = (min(at, request.tx.now) for at in (self.typed_at, request.actor.stamp.at))
        try:
            kickoff = parse_kickoff(self.when, typed_at, request.group.zone, moved_from, self.said)
        except ZoneNeeded:
            ask_for_zone(request, then=self)
        except UnclearKickoff as unclear:
            labels = [request.tr.moment(at) for at in unclear.choices]
            if len(set(labels)) < len(labels):  # the hour that comes twice
                zone = request.group.zone
                labels = [f"{request.tr.moment(at)} UTC{at.astimezone(zone):%z}" for at in unclear.choices]
            picked = [replace(self, when=at.isoformat(), said=()) for at in unclear.choices]
            choices = list(zip(labels, picked, strict=True))
            if isinstance(unclear, NoKickoff):
                choices = [(request.tr.weekday(day), self._answered(request, day.isoformat())) for day in unclear.days]
            match, (home, away) = (of, (of.home, of.away)) if isinstance(of, Match) else (None, of)
            question = Text("{home} v {away}: {question}", home=home, away=away, question=unclear)
            ask(request, question, self, choices, about=match, columns=2 if len(choices) > 2 else 1)
        if kickoff <= answered_at:
            raise Refusal("That kick-off is in the past. Give a later one, like tomorrow 20:00.")
        return kickoff
