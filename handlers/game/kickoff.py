"""Getting a kick-off out of a member, one question at a time."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from db.tables import Match
from domain.text import Text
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

    def answer(self, request: Request, typed: str) -> None:
        self._answered(typed).run(request)

    def _answered(self, typed: str) -> Self:
        return replace(self, when=typed, said=(*self.said, self.when)[-_TRIES_KEPT:])

    def kickoff(self, request: Request, of: Match | tuple[str, str], moved_from: datetime | None = None) -> datetime:
        """The moment that `when` means. Whatever is missing is asked for, and the intent then runs again."""
        typed_at = min(request.actor.stamp.at, request.tx.now)
        try:
            return parse_kickoff(self.when, typed_at, request.group.zone, moved_from, self.said)
        except ZoneNeeded:
            ask_for_zone(request, then=self)
        except UnclearKickoff as unclear:
            choices = [(request.tr.moment(at), replace(self, when=at.isoformat(), said=())) for at in unclear.choices]
            if isinstance(unclear, NoKickoff):
                choices = [(request.tr.weekday(day), self._answered(day.isoformat())) for day in unclear.days]
            match, (home, away) = (of, (of.home, of.away)) if isinstance(of, Match) else (None, of)
            question = Text("{home} v {away}: {question}", home=home, away=away, question=unclear)
            ask(request, question, self, choices, about=match, columns=2 if len(choices) > 2 else 1)
