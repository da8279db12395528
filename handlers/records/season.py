"""/season, and naming a season in other commands."""

import re
from dataclasses import dataclass

from db import outbox
from db.group import members
from db.notices import Notice, Priority
from db.records import seasons, table
from domain.text import Refusal, Text
from handlers.conversation.links import admit, for_group
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records.confirming import confirm, is_confirmed
from handlers.records.views import table as view
from handlers.views.message import Message

CURRENT = -1
_SEASON = re.compile(r"(?:season|s)?\s*#?(\d{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class SeasonEnded(Notice):
    priority = Priority.NEWS
    season: int


def typed(text: str, advice: Text) -> int:
    """`1` or `season 1`; nothing means the current one."""
    if not text:
        return CURRENT
    if found := _SEASON.fullmatch(text):
        return int(found[1])
    raise Refusal("I could not read that. {advice}", advice=advice)


def enter(request: Request, group_id: int, season: int) -> int:
    """Enter the group, and check that it has had this season."""
    latest = admit(request, group_id).season
    if season != CURRENT and not 1 <= season <= latest:
        raise Refusal("There is no season {season}. This is season {latest}.", season=season, latest=latest)
    return latest if season == CURRENT else season


def season(request: Request) -> None:
    group = request.group
    if (named := _SEASON.fullmatch(request.text)) and int(named[1]) <= group.season:
        for_group(request, "standings", int(named[1]))
        return
    seasons.check_may_end(request.tx, group, request.actor)
    question = Text(
        "End season {season} and start everyone from zero? Its table stays readable, and matches that have "
        "kicked off still count towards it. This cannot be undone.",
        season=group.season,
    )
    yes = request.tr.plain("Yes, start season {season}", season=group.season + 1)
    confirm(request, "season", {"season": group.season}, question, yes)


def end(request: Request, known: dict[str, int]) -> None:
    if is_confirmed(request):
        group, incoming = request.group, request.incoming
        seasons.end(request.tx, group, request.actor, known["season"])
        question = outbox.Address(group.chat_id, group.id, incoming.thread_id, replaces=incoming.message_id)
        outbox.post_all(request.tx, [(question, SeasonEnded(known["season"]))])


def announce(context: RenderContext, notice: SeasonEnded) -> list[Message]:
    tx, group = context.tx, context.group
    rows = table.by_points(table.totals(tx, group.id, notice.season))
    return view.season_ended(context.tr, notice.season, rows, members.names(tx, group.id), group.hides_low_scores)


ROUTES = Routes(
    commands={"season": Command(season, Text("start the table afresh (admins)"))},
    answers={"season": end},
    posts={SeasonEnded: announce},
)
