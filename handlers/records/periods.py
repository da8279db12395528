"""/table round and /table month."""

from dataclasses import dataclass
from datetime import time

from db.game import rounds, sheets
from db.group import members
from db.notices import Notice
from db.records import table
from db.tables import Round
from domain.game.timetable import at, local_day
from handlers.conversation.links import admit
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.records.season import sees_all, shows_only_top
from handlers.records.views import table as view
from handlers.views.message import Message
from handlers.views.round_titles import title


@dataclass(frozen=True)
class RoundTable(Notice):
    round_id: int
    """0 for the latest."""
    is_whole: bool = False


@dataclass(frozen=True)
class MonthTable(Notice):
    is_whole: bool = False


def show_round(request: Request, group_id: int, round_id: int = 0) -> None:
    request = admit(request, group_id)
    request.reply(RoundTable(round_id, sees_all(request)))


def show_month(request: Request, group_id: int) -> None:
    request = admit(request, group_id)
    request.reply(MonthTable(sees_all(request)))


def draw_round(context: RenderContext, notice: RoundTable) -> list[Message]:
    tx, tr, group = context.tx, context.tr, context.group
    round_ = tx.session.get(Round, notice.round_id or rounds.latest_id(tx, group.id))
    scored = sheets.of(tx, rounds.counting(tx, round_.id)) if round_ and round_.group_id == group.id else []
    if round_ is None or not sheets.counted(scored):
        return [Message(tr("No round has a result in the table yet. /matches shows what is open."))]
    return view.period(
        tr, title(tr, round_), scored, members.names(tx, group.id), shows_only_top(context, notice.is_whole)
    )


def draw_month(context: RenderContext, notice: MonthTable) -> list[Message]:
    tx, tr, group = context.tx, context.tr, context.group
    first = local_day(tx.now, group.zone).replace(day=1)
    scored = sheets.of(tx, table.counting_since(tx, group.id, at(first, time(), group.zone)))
    if not sheets.counted(scored):
        return [Message(tr("No match of this month is in the table yet. /table has the season."))]
    return view.period(
        tr, tr.month(first), scored, members.names(tx, group.id), shows_only_top(context, notice.is_whole)
    )


ROUTES = Routes(
    taps={"round table": show_round, "month table": show_month},
    posts={RoundTable: draw_round, MonthTable: draw_month},
)
