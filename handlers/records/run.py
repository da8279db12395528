"""The end of a run of replays: its table, what its factors were worth, and its calibration."""

from dataclasses import dataclass

from db.game import queries, sheets
from db.game.unveiling import RunOver
from db.group import members
from db.notices import Notice
from db.records import runs
from db.records.table import Row, by_points, of_replays, summed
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
class RunTable(Notice):
    run_id: int
    is_whole: bool


@dataclass(frozen=True)
class ReplaysTable(Notice):
    """Of all a season's replays."""

    season: int
    is_whole: bool


def sum_up(context: RenderContext, notice: RunOver) -> list[Message]:
    tr, group, played = context.tr, context.group, _played(context, notice.run_id)
    if not played:
        return []
    lessons = runs.lessons(context.tx, played)
    table = _run_table(context, played, is_whole=False)
    summary = view.summary(tr, group, notice.run_id, table, factor_worth(lessons))
    return [*summary, view.chart(tr, pooled_calibration(lessons))]


def show_table(request: Request, first: Match) -> None:
    request = request.within(first.group_id)
    if first.run_id is None:
        raise StaleButton
    if not request.incoming.is_private:
        send_to_private_chat(request, "run", first.id)
    else:
        request.reply(RunTable(first.run_id, sees_all(request)))


def draw_table(context: RenderContext, notice: RunTable) -> list[Message]:
    played = _played(context, notice.run_id)
    if not played:
        return [Message(context.tr("There are no locked forecasts to show."))]
    return pack(_run_table(context, played, is_whole=notice.is_whole))


def show_replays(request: Request, group_id: int) -> None:
    request = request.within(group_id)
    request.reply(ReplaysTable(request.group.season, sees_all(request)))


def draw_replays(context: RenderContext, notice: ReplaysTable) -> list[Message]:
    tr, rows = context.tr, by_points(of_replays(context.tx, context.group.id, notice.season))
    if not rows:
        return [Message(tr("No replay has been played in this season. /replay starts one."))]
    return pack(
        _table(context, tr.plain("Replays, season {season}", season=notice.season), rows, is_whole=notice.is_whole)
    )


def _run_table(context: RenderContext, played: list[sheets.Sheet], *, is_whole: bool) -> list[str]:
    rows = by_points(summed(call for sheet in played for call in (*sheet.members, *sheet.references.values())))
    return _table(context, context.tr.plain("The run's table"), rows, is_whole=is_whole)


def _table(context: RenderContext, title: str, rows: list[Row], *, is_whole: bool) -> list[str]:
    """In private it also has the reader's own row."""
    tr, names = context.tr, members.names(context.tx, context.group.id)
    named = {row.player_id for row in standings.public(rows, shows_only_top(context, is_whole))} | {context.chat_id}
    shown = [row for row in rows if row.player_id in named]
    return view.table(tr, title, rows, shown, names, is_alone=context.group.is_own_room)


def _played(context: RenderContext, run_id: int) -> list[sheets.Sheet]:
    return [sheet for sheet in sheets.of(context.tx, queries.in_run(context.tx, run_id)) if sheet.is_played]


ROUTES = Routes(
    taps={"run": show_table, "replays table": show_replays},
    links={"run": show_table},
    posts={RunOver: sum_up, RunTable: draw_table, ReplaysTable: draw_replays},
)
