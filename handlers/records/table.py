"""/table, for a season, a round or a month, and the chart of the race."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from db.game import history, rounds, sheets, winners
from db.group import members
from db.notices import Notice
from db.records import table
from db.tables import Match, Round
from domain.game.timetable import at, local_day
from domain.text import Refusal, Text
from handlers.conversation.links import admit, send_to_private_chat, which_group
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records import run
from handlers.records import season as seasons
from handlers.records.season import Table
from handlers.records.views import table as view
from handlers.views.message import Message
from handlers.views.round_titles import title


@dataclass(frozen=True)
class Race(Notice):
    season: int


class FullTable(Table):
    """With every reference row, and what each means."""


@dataclass(frozen=True)
class RoundTable(Notice):
    round_id: int
    """0 for the latest."""
    is_whole: bool = False


@dataclass(frozen=True)
class MonthTable(Notice):
    is_whole: bool = False


def command(request: Request, text: str = "") -> None:
    if text.casefold() in ("round", "week"):
        show_round(request, which_group(request, "round table"))
    elif text.casefold() == "month":
        show_month(request, which_group(request, "month table"))
    elif text.casefold() in ("replay", "replays"):
        run.show_replays(request, which_group(request, "replays table", of_replays=True))
    else:
        season = seasons.typed(text, Text("Try /table, /table round, /table month, or /table 1 for season 1."))
        show(request, which_group(request, "standings", season), season)


def show(request: Request, group_id: int, season: int) -> None:
    request, season = seasons.enter(request, group_id, season)
    request.reply(Table(season, is_whole=seasons.sees_all(request)))


def show_round(request: Request, group_id: int, round_id: int = 0) -> None:
    request = admit(request, group_id)
    request.reply(RoundTable(round_id, seasons.sees_all(request)))


def show_month(request: Request, group_id: int) -> None:
    request = admit(request, group_id)
    request.reply(MonthTable(seasons.sees_all(request)))


def show_whole(request: Request, group_id: int, season: int) -> None:
    """For an admin who has never played, and whose groups a private chat therefore does not know."""
    request, season = seasons.enter(request, group_id, season)
    if not request.actor.is_admin():
        raise Refusal("Only an admin sees the whole table. My record has your own place.")
    send_to_private_chat(request, "standings", group_id, season)


def reorder(request: Request, group_id: int, season: int, by_brier: bool) -> None:
    request, season = seasons.enter(request, group_id, season)
    request.edit(Table(season, by_brier, seasons.sees_all(request)))


def show_in_full(request: Request, group_id: int, season: int, by_brier: bool) -> None:
    request, season = seasons.enter(request, group_id, season)
    request.edit(FullTable(season, by_brier, seasons.sees_all(request)))


def show_race(request: Request, group_id: int, season: int) -> None:
    request, season = seasons.enter(request, group_id, season)
    request.reply(Race(season))


def draw(context: RenderContext, notice: Table) -> list[Message]:
    tx, group = context.tx, context.group
    totals = table.totals(tx, group.id, notice.season)
    if not totals and table.replays_stand_in(tx, group.id, notice.season):
        return run.draw_replays(context, run.ReplaysTable(notice.season, notice.is_whole))
    if not totals:
        return [view.empty(context.tr, has_results=table.has_results(tx, group.id, notice.season))]
    rows = table.by_brier(totals) if notice.by_brier else table.by_points(totals)
    latest = history.played(tx, group.id, notice.season, view.FORM_MATCHES)
    form = table.points_by_match(tx, group.id, latest)
    movement = {} if notice.by_brier else table.movement(rows, table.of_matches(tx, latest[-1:]))
    season = view.Season(notice.season, rows, form, movement, winners.rounds_won(tx, group, notice.season))
    names, in_full = members.names(tx, group.id), isinstance(notice, FullTable)
    only_top = seasons.shows_only_top(context, notice.is_whole)
    return view.table(context.tr, group, season, names, by_brier=notice.by_brier, in_full=in_full, only_top=only_top)


def draw_round(context: RenderContext, notice: RoundTable) -> list[Message]:
    tx, tr = context.tx, context.tr
    round_ = tx.session.get(Round, notice.round_id or rounds.latest_id(tx, context.group.id))
    if round_ and round_.group_id == context.group_id and (matches := rounds.counting(tx, round_.id)):
        return _period(context, title(tr, round_), matches, notice.is_whole)
    return [Message(tr("No round has a result in the table yet. /matches shows what is open."))]


def draw_month(context: RenderContext, notice: MonthTable) -> list[Message]:
    tx, tr, group = context.tx, context.tr, context.group
    first = local_day(tx.now, group.zone).replace(day=1)
    if matches := rounds.counting_since(tx, group.id, at(first, time(), group.zone)):
        return _period(context, tr.month(first), matches, notice.is_whole)
    return [Message(tr("No match of this month is in the table yet. /table has the season."))]


def _period(context: RenderContext, heading: str, matches: Sequence[Match], is_whole: bool) -> list[Message]:
    names, only_top = members.names(context.tx, context.group.id), seasons.shows_only_top(context, is_whole)
    return view.period(context.tr, heading, sheets.of(context.tx, matches), names, only_top)


def draw_race(context: RenderContext, notice: Race) -> list[Message]:
    tx, group = context.tx, context.group
    runners = view.runners(table.by_points(table.totals(tx, group.id, notice.season)), group.hides_low_scores)
    if not runners:
        return [view.empty(context.tr, has_results=table.has_results(tx, group.id, notice.season))]
    points = table.points_by_match(tx, group.id, history.played(tx, group.id, notice.season), runners)
    return [view.race(context.tr, notice.season, points, members.names(tx, group.id), group.hides_low_scores)]


ROUTES = Routes(
    commands={"table": Command(command, Text("who is winning"), everyday=True, in_private=True)},
    taps={
        "table": command,
        "standings": show,
        "order": reorder,
        "full table": show_in_full,
        "race": show_race,
        "round table": show_round,
        "month table": show_month,
        "whole table": show_whole,
    },
    links={"standings": show},
    posts={Table: draw, FullTable: draw, Race: draw_race, RoundTable: draw_round, MonthTable: draw_month},
)
