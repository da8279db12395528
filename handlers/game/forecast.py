"""/forecast: a new match, on one line or question by question."""

from typing import Any

from db.game import matches, queries
from db.tables import State
from domain.game.question import Kind
from domain.text import Text
from domain.typed.match import names_two_teams, parse_match
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.kickoff import read_kickoff
from handlers.game.matches import MatchList


def forecast(request: Request) -> None:
    if request.text:
        typed = parse_match(request.text)
        request.text = typed.kickoff
        with_kickoff(request, {"home": typed.home, "away": typed.away, "kind": typed.kind})
    elif queries.count(request.tx, request.group.id, State.OPEN):
        request.reply(MatchList())
    else:
        ask_for_teams(request)


def ask_for_teams(request: Request) -> None:
    ask(
        request,
        "teams",
        {},
        Text("Who is playing, and when? Home side first: Real Madrid v Chelsea, Sat 21:00"),
    )


def with_teams(request: Request, _known: dict[str, Any]) -> None:
    forecast(request)


def answered_kickoff(request: Request, known: dict[str, Any]) -> None:
    """A whole new match in place of the time is a change of mind."""
    if names_two_teams(request.text):
        forecast(request)
    else:
        with_kickoff(request, known)


def with_kickoff(request: Request, known: dict[str, Any]) -> None:
    kickoff = read_kickoff(request, request.text, "kickoff", known)
    teams = known["home"], known["away"]
    matches.create(
        request.tx,
        request.group,
        request.actor,
        teams,
        Kind(known["kind"]),
        kickoff,
        request.incoming.thread_id,
    )


ROUTES = Routes(
    commands={"forecast": Command(forecast, Text("start a match"), everyday=True)},
    taps={"new": ask_for_teams},
    answers={"teams": with_teams, "kickoff": answered_kickoff},
)
