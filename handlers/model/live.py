"""/live: the chances during a match."""

from dataclasses import dataclass
from datetime import timedelta

from db.game import queries
from db.model import live as operations
from db.notices import Notice
from db.tables import Match, Reference, State
from domain.model.live.typed import match_words, parse_live
from domain.text import Text
from domain.typed.naming import names_match, split_number
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.model.views import live as view
from handlers.views.message import Message

_LONGEST_MATCH = timedelta(hours=4)


@dataclass(frozen=True)
class Live(Notice):
    match_id: int
    report_id: int | None
    """The report that this answers; None for the latest."""


@dataclass(frozen=True)
class ReportLive(MatchIntent):
    text: str

    def run(self, request: Request) -> None:
        tx, text = request.tx, self.text
        if_none = Text(
            "No match is being played; see /matches. After kick-off, send the score and the minute: /live 1-0 63'"
        )
        match = choosing.which_match(
            request, self, _likely(request), if_none, also=(State.LOCKED, State.OPEN, State.SCORED)
        )
        operations.check_in_play(tx, match)
        report_id = None
        if text and not names_match(text, match):
            previous = next(iter(operations.reports(tx, match, most=1)), None)
            report_id = operations.report(tx, match, parse_live(text, match.home, match.away, match.kind, previous))
        request.reply(Live(match.id, report_id))


def live(request: Request, text: str) -> None:
    ReportLive(Aim(*split_number(match_words(text))), split_number(text)[1]).run(request)


def _likely(request: Request) -> list[Match]:
    """Those being played. One that has waited days for its result fits only if there are none."""
    locked = choosing.in_state(request, State.LOCKED)
    return [match for match in locked if request.tx.now - match.kickoff < _LONGEST_MATCH] or locked


def show(context: RenderContext, notice: Live) -> list[Message]:
    """It starts from a forecast that the reveal has shown, so it gives away nothing of an open rematch."""
    match = context.match(notice.match_id)
    locked = {forecast.player_id: forecast.chances for forecast in queries.locked_forecasts(context.tx, match)}
    source = next((each for each in (Reference.MODEL, Reference.GROUP) if each in locked), Reference.STARTING_POINT)
    reports = operations.reports(context.tx, match, notice.report_id)
    return [view.live(context.tr, match, source, locked.get(source, match.start), reports)]


ROUTES = Routes(commands={"live": Command(live, Text("the chances during a match: 1-0 63'"))}, posts={Live: show})
