"""The end of a run of replays: its table, what its factors were worth, and its calibration."""

from dataclasses import dataclass

from db.game import queries, sheets
from db.game.unveiling import RunOver
from db.group import members
from db.notices import Notice
from db.records import runs
from db.records.table import by_points, of_replays, summed
from db.tables import Match
from domain.records.run import factor_worth, pooled_calibration
from domain.text import StaleButton
from handlers.conversation.links import send_to_private_chat
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.records.season import sees_all, shows_only_top
from handlers.records.views import run as view
from handlers.views import standings
from handlers.views.message import Message, pack


@dataclass(frozen=True)
class ReplaysTable(Notice):
    """Of one run, or else of all a season's replays."""

    season: int
    is_whole: bool
    run_id: int = 0


def sum_up(context: RenderContext, notice: RunOver) -> list[Message]:
    tr, group, played = context.tr, context.group, _played(context, notice.run_id)
    if not played:
        return []
    lessons = runs.lessons(context.tx, played)
    table = _table(context, ReplaysTable(group.season, is_whole=False, run_id=notice.run_id), played)
    summary = view.summary(tr, group, notice.run_id, table, factor_worth(lessons))
    return [*summary, view.chart(tr, pooled_calibration(lessons))]


def show_table(request: Request, first: Match) -> None:
    request = request.within(first.group_id)
    if first.run_id is None:
        raise StaleButton
    if not request.incoming.is_private:
        send_to_private_chat(request, "run", first.id)
    else:
        request.reply(ReplaysTable(request.group.season, sees_all(request), first.run_id))


def show_replays(request: Request, group_id: int) -> None:
    request = request.within(group_id)
    request.reply(ReplaysTable(request.group.season, sees_all(request)))


def draw_replays(context: RenderContext, notice: ReplaysTable) -> list[Message]:
    return pack(_table(context, notice, _played(context, notice.run_id) if notice.run_id else []))


def _table(context: RenderContext, notice: ReplaysTable, played: list[sheets.Sheet]) -> list[str]:
    """In private it also has the reader's own row."""
    tx, tr, group = context.tx, context.tr, context.group
    if notice.run_id:
        title, if_empty = tr.plain("The run's table"), tr("There are no locked forecasts to show.")
        rows = by_points(summed(call for sheet in played for call in (*sheet.members, *sheet.references.values())))
    else:
        title = tr.plain("Replays, season {season}", season=notice.season)
        if_empty = tr("No replay has been played in this season. /replay starts one.")
        rows = by_points(of_replays(tx, group.id, notice.season))
    public = standings.public(rows, shows_only_top(context, notice.is_whole))
    named = {context.chat_id, *(row.player_id for row in public)}
    shown, names = [row for row in rows if row.player_id in named], members.names(tx, group.id)
    return view.table(tr, title, rows, shown, names, is_alone=group.is_own_room) if rows else [if_empty]


def _played(context: RenderContext, run_id: int) -> list[sheets.Sheet]:
    return [sheet for sheet in sheets.of(context.tx, queries.in_run(context.tx, run_id)) if sheet.is_played]


ROUTES = Routes(
    taps={"run": show_table, "replays table": show_replays},
    links={"run": show_table},
    posts={RunOver: sum_up, ReplaysTable: draw_replays},
)
