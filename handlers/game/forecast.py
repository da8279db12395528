"""/forecast: a new match, on one line or question by question."""

from dataclasses import dataclass

from db.game import matches, queries
from db.tables import State
from domain.game.question import Kind
from domain.text import Text
from domain.typed.match import names_two_teams, parse_match
from handlers.conversation.intents import Question
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.kickoff import TimedIntent
from handlers.game.matches import MatchList


@dataclass(frozen=True)
class NewMatch(TimedIntent):
    teams: tuple[str, str]
    kind: Kind

    def run(self, request: Request) -> None:
        kickoff, thread_id = self.kickoff(request), request.incoming.thread_id
        matches.create(request.tx, request.group, request.actor, self.teams, self.kind, kickoff, thread_id)

    def answer(self, request: Request, typed: str) -> None:
        """A whole new match in place of the time is a change of mind."""
        if names_two_teams(typed):
            forecast(request, typed)
        else:
            super().answer(request, typed)


class WhoIsPlaying(Question):
    def answer(self, request: Request, typed: str) -> None:
        forecast(request, typed)


def forecast(request: Request, text: str) -> None:
    if text:
        typed = parse_match(text)
        NewMatch((typed.home, typed.away), typed.kind, when=typed.kickoff).run(request)
    elif queries.count(request.tx, request.group.id, State.OPEN):
        request.reply(MatchList())
    else:
        ask_for_teams(request)


def ask_for_teams(request: Request) -> None:
    ask(request, Text("Who is playing, and when? Home side first: Real Madrid v Chelsea, Sat 21:00"), WhoIsPlaying())


ROUTES = Routes(
    commands={"forecast": Command(forecast, Text("start a match"), everyday=True)}, taps={"new": ask_for_teams}
)
