"""Getting a kick-off out of a member, one question at a time."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from domain.text import Text
from domain.typed.kickoff import UnclearKickoff, ZoneNeeded, parse_kickoff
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
        replace(self, when=typed, said=(*self.said, self.when)[-_TRIES_KEPT:]).run(request)

    def kickoff(self, request: Request, moved_from: datetime | None = None) -> datetime:
        """The moment that `when` means. Whatever is missing is asked for, and the intent then runs again."""
        try:
            return parse_kickoff(self.when, request.tx.now, request.group.zone, moved_from, self.said)
        except ZoneNeeded:
            ask_for_zone(request, then=self)
        except UnclearKickoff as unclear:
            choices = [(request.tr.moment(at), replace(self, when=at.isoformat(), said=())) for at in unclear.choices]
            ask(request, self.worded(unclear), self, choices, columns=2 if len(choices) > 2 else 1)

    def worded(self, question: Text) -> Text:
        """A question about the kick-off, with whatever else has been understood."""
        return question
