"""/matches, /move and /void."""

import re
from dataclasses import dataclass

from db import notices
from db.game import matches, queries
from db.tables import Match, State
from domain import limits
from domain.text import Refusal, Text
from domain.typed.match import split_kickoff
from domain.typed.naming import split_number
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.kickoff import TimedIntent
from handlers.game.views import matches as view
from handlers.views.message import Message

_BEFORE_THE_TIME = re.compile(r"(?:(?:^| )(?:postponed|delayed|moved|to|until))+$", re.IGNORECASE)
_PUT_OFF = re.compile(r"\b(?:postponed|delayed|until)\b", re.IGNORECASE)
_LISTED = {State.OPEN: limits.OPEN_MATCHES, State.LOCKED: 40, State.SCHEDULED: 40, State.WAITING: 20}


class MatchList(notices.Notice):
    pass


def list_matches(request: Request, _text: str) -> None:
    request.reply(MatchList())


def listing(context: RenderContext, _notice: MatchList) -> list[Message]:
    tx, group_id = context.tx, context.group.id
    listed = {state: queries.in_state(tx, [group_id], state, most) for state, most in _LISTED.items()}
    return view.listing(context.tr, listed, {state: queries.count(tx, group_id, state) for state in listed})


@dataclass(frozen=True)
class Move(MatchIntent, TimedIntent):
    is_put_off: bool

    def run(self, request: Request) -> None:
        match = choosing.which_match(
            request,
            self,
            choosing.in_state(request, State.OPEN),
            Text("No match is open, and a locked one cannot move. It waits for its /result, or you can /void it."),
            also=(State.WAITING, State.SCHEDULED, State.LOCKED),
        )
        matches.check_movable(request.tx, match, request.actor)
        kickoff = self.at(match).kickoff(request, moved_from=match.kickoff)
        if self.is_put_off and kickoff < match.kickoff:
            raise Refusal("That is before its present kick-off. Give the date too, like 12 Apr 21:00.")
        matches.move(request.tx, match, request.actor, kickoff)


def move(request: Request, text: str) -> None:
    number, text = split_number(text)
    named, when = split_kickoff(text)
    Move(Aim(number, _BEFORE_THE_TIME.sub("", named)), bool(_PUT_OFF.search(named)), when=when).run(request)


class Void(MatchIntent):
    def run(self, request: Request) -> None:
        match = choosing.which_match(
            request,
            self,
            choosing.in_state(request, State.OPEN, State.LOCKED),
            Text("No match is open or waiting for a result. To void an older one, give its number: /void #12"),
            also=(State.WAITING, State.SCHEDULED),
        )
        matches.void(request.tx, match, request.actor)


def void(request: Request, text: str) -> None:
    Void(Aim.of(text)).run(request)


def moved(context: RenderContext, notice: notices.Moved) -> list[Message]:
    match = context.tx.session.get(Match, notice.match_id)  # one that has had no card goes with its follow
    return [view.moved(context.tr, match, notice.by)] if match else []


def voided(context: RenderContext, notice: notices.Voided) -> list[Message]:
    return [view.voided(context.tr, context.match(notice.match_id), notice.by)]


ROUTES = Routes(
    commands={
        "matches": Command(list_matches, Text("what is open or waiting for a result"), everyday=True),
        "move": Command(move, Text("change a kick-off")),
        "void": Command(void, Text("cancel a match")),
    },
    posts={MatchList: listing, notices.Moved: moved, notices.Voided: voided},
)
