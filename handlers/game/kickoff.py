"""Getting a kick-off out of a member, one question at a time."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from domain.text import Text
from domain.typed.kickoff import UnclearKickoff, ZoneNeeded, parse_kickoff
from domain.typed.when import read_when
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.group.settings import ask_for_zone


@dataclass(frozen=True)
class TimedIntent(Intent, Question):
    """One that needs a kick-off, and takes it as an answer too."""

    when: str = field(kw_only=True)

    def answer(self, request: Request, typed: str) -> None:
        earlier, later = read_when(self.when), read_when(typed)
        keeps_day = earlier and not earlier.clock and later and later.clock and not later.names_a_day
        replace(self, when=f"{self.when} {typed}" if keeps_day else typed).run(request)

    def kickoff(self, request: Request, moved_from: datetime | None = None) -> datetime:
        """The moment that `when` means. Whatever is missing is asked for, and the intent then runs again."""
        if not self.when:
            ask(request, Text("When is kick-off? For example: Sat 15:00, tomorrow 8pm or in 2h"), self)
        if (when := read_when(self.when)) and when.names_a_day and not when.clock:
            ask(request, Text("At what time? For example: 15:00 or 8pm"), self)
        try:
            return parse_kickoff(self.when, request.tx.now, request.group.zone, moved_from)
        except ZoneNeeded:
            ask_for_zone(request, then=self)
        except UnclearKickoff as unclear:
            choices = [(request.tr.moment(each), replace(self, when=each.isoformat())) for each in unclear.choices]
            ask(request, unclear, self, choices)
