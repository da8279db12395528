"""/season, and naming a season in other commands."""

import re
from dataclasses import dataclass

from db import outbox
from db.group import members
from db.notices import Notice, Priority
from db.records import seasons, table
from domain.text import Refusal, Text
from handlers.conversation.intents import Intent
from handlers.conversation.questions import confirm
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records.views import table as view
from handlers.views.message import Message

CURRENT = -1
_SEASON = re.compile(r"(?:season|s)?\s*#?(\d{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class SeasonEnded(Notice):
    priority = Priority.NEWS
    season: int


@dataclass(frozen=True)
class Table(Notice):
    season: int
    by_brier: bool = False
    is_whole: bool = False
    """Whatever `top5` says."""


def typed(text: str, advice: Text) -> int:
    """`1` or `season 1`; nothing means the current one."""
    if not text:
        return CURRENT
    if found := _SEASON.fullmatch(text):
        return int(found[1])
    raise Refusal("I could not read that. {advice}", advice=advice)


def enter(request: Request, group_id: int, season: int) -> tuple[Request, int]:
    """The request within that group, which must have had this season."""
    request = request.within(group_id)
    latest = request.group.season
    if season != CURRENT and not 1 <= season <= latest:
        raise Refusal("There is no season {season}. This is season {latest}.", season=season, latest=latest)
    return request, latest if season == CURRENT else season


def sees_all(request: Request) -> bool:
    """Under `top5`, an admin in private does."""
    return not request.group.hides_low_scores or (request.incoming.is_private and request.actor.is_admin())


def shows_only_top(context: RenderContext, is_whole: bool) -> bool:
    """`is_whole` is what `sees_all` said when the table was asked for. It never holds in a group."""
    return context.group.hides_low_scores and not (is_whole and context.chat_id > 0)


@dataclass(frozen=True)
class EndSeason(Intent):
    season: int

    def run(self, request: Request) -> None:
        group, incoming = request.group, request.incoming
        seasons.end(request.tx, group, request.actor, self.season)
        question = outbox.Address(group.chat_id, group.id, incoming.thread_id, replaces=incoming.message_id)
        outbox.post_all(request.tx, [(question, SeasonEnded(self.season))])


def season(request: Request, text: str) -> None:
    group = request.group
    if (named := _SEASON.fullmatch(text)) and 1 <= int(named[1]) <= group.season:
        request.reply(Table(int(named[1])))
        return
    seasons.check_may_end(request.tx, group, request.actor)
    question = Text(
        "End season {season} and start everyone from zero? Its table stays readable, and matches that have "
        "kicked off still count towards it. This cannot be undone.",
        season=group.season,
    )
    yes = request.tr.plain("Yes, start season {season}", season=group.season + 1)
    confirm(request, question, yes, EndSeason(group.season))


def announce(context: RenderContext, notice: SeasonEnded) -> list[Message]:
    tx, group = context.tx, context.group
    rows = table.by_points(table.totals(tx, group.id, notice.season))
    return view.season_ended(context.tr, notice.season, rows, members.names(tx, group.id), group.hides_low_scores)


ROUTES = Routes(
    commands={"season": Command(season, Text("start the table afresh (admins)"))},
    posts={SeasonEnded: announce},
)
