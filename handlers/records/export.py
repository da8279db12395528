"""/export: locked forecasts, factor votes or grades as a spreadsheet."""

from dataclasses import dataclass, replace
from functools import partial

from db.group import members
from db.notices import Notice
from db.records import export as queries
from db.records import table
from db.records.export import ALL_REPLAYS, REAL_ONLY, Rows, Scope, Whose
from domain.heavy import InWorker
from domain.text import Refusal, Text
from handlers.conversation.links import send_to_private_chat, which_group
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records import season as seasons
from handlers.records.views import export as view
from handlers.records.views.export import Order
from handlers.records.views.season_file import SeasonFile
from handlers.views.message import Message

MOST_VOTES = 3_000_000
"""Zipped, a file of this many stays under Telegram's 50 MB."""
_FEW_ROWS, _FEW_MATCHES = 10_000, 200
"""Written in less time than the worker takes to start."""
_ROWS = {"forecasts": Rows.FORECASTS, "votes": Rows.VOTES, "vote": Rows.VOTES, "grades": Rows.GRADES}
_WHOSE = dict.fromkeys(("anonymous", "anonymously", "anon"), Whose.NOBODY) | dict.fromkeys(("mine", "me"), Whose.OWN)
_REPLAYS = {"replay", "replays"}


@dataclass(frozen=True)
class Export(Notice):
    """An `Order`, as the outbox stores it."""

    season: int
    of_votes: int
    named: int
    run: int = 0
    with_reasons: bool = False


def export(request: Request, text: str) -> None:
    words = text.casefold().replace(",", " ").split()
    advice = Text("Try /export, alone or with votes, grades, mine, anonymous, replays or season 1.")
    season = seasons.typed(" ".join(word for word in words if word not in {*_ROWS, *_WHOSE, *_REPLAYS}), advice)
    rows = {_ROWS[word] for word in words if word in _ROWS} or {Rows.FORECASTS}
    whose = {_WHOSE[word] for word in words if word in _WHOSE} or {Whose.EVERYONE}
    if len(rows) > 1 or len(whose) > 1:
        raise Refusal("I could not read that. {advice}", advice=advice)
    order = Order(season, rows.pop(), whose.pop(), 0 if _REPLAYS.isdisjoint(words) else ALL_REPLAYS)
    send(request, which_group(request, "export", *order.values, of_replays=bool(order.run)), *order)


def send(request: Request, group_id: int, season: int, rows: Rows, whose: Whose, run: int = 0) -> None:
    request, season = seasons.enter(request, group_id, season)
    order, incoming = Order(season, rows, whose, run), request.incoming
    if rows is Rows.GRADES and whose is not Whose.EVERYONE:
        raise Refusal("Grades name everyone. Send /export grades, or /export mine for your own rows.")
    if rows is Rows.GRADES and not request.actor.is_admin():
        raise Refusal("Only admins get the grades. /export mine has your own rows.")
    if order.is_private_in(request.group) and (incoming.is_private or incoming.tap_id):
        if whose is Whose.EVERYONE and not request.actor.is_admin():
            raise Refusal("In this group only admins get a file with names. Anyone can /export anonymous.")
        if not incoming.is_private:
            send_to_private_chat(request, "export", group_id, *order.values)
            return
    request.reply(Export(*order.values, with_reasons=_may_read_reasons(request, order)))


def _may_read_reasons(request: Request, order: Order) -> bool:
    if not request.incoming.is_private or order.whose is Whose.NOBODY:
        return False
    return order.whose is Whose.OWN or request.actor.is_admin()


def send_aside(request: Request, season: int, rows: int, whose: int, run: int = 0) -> None:
    send_to_private_chat(request, "export", request.group.id, season, rows, whose, run)


def build(context: RenderContext, notice: Export) -> Rendered:
    tx, tr, group, season = context.tx, context.tr, context.group, notice.season
    order = Order(season, Rows(notice.of_votes), Whose(notice.named), notice.run)
    # Checked as the file is made for a group chat: the setting may have changed since it was asked for.
    if order.is_private_in(group) and context.chat_id < 0:
        return [view.only_in_private(tr, group.id, order)]
    if not order.run and table.replays_stand_in(tx, group.id, season):
        order = order._replace(run=ALL_REPLAYS)
    scope = Scope(group.id, season, 0 if order.run == REAL_ONLY else order.run)
    matches = queries.match_count(tx, scope)
    has_others = scope.run <= 0 and queries.match_count(tx, replace(scope, run=0 if scope.run else ALL_REPLAYS)) > 0
    if not matches and season > 1:
        return [Message(tr("No match has locked in this season. For the one before: /export season {n}", n=season - 1))]
    if not matches:
        return [Message(tr("Nothing to export yet: forecasts stay hidden until their match locks."))]
    names = members.names(tx, group.id)
    most_rows = queries.vote_count(tx, scope) if order.rows is Rows.VOTES else matches * len(names)
    if order.rows is Rows.VOTES and order.whose is not Whose.OWN and most_rows > MOST_VOTES:
        return [
            Message(tr("That season has over {n:,} votes, too many for a file. /export still works.", n=MOST_VOTES))
        ]
    only_for = context.chat_id if order.whose is Whose.OWN else None
    file = SeasonFile(scope, order.rows, None if order.whose is Whose.NOBODY else names, only_for, notice.with_reasons)
    lacks_reasons = order.rows is Rows.VOTES and not notice.with_reasons and queries.has_reasons(tx, scope)
    deliver = partial(view.delivery, tr, group.id, order, has_others=has_others, lacks_reasons=lacks_reasons)
    if most_rows <= _FEW_ROWS and matches <= _FEW_MATCHES:
        return [deliver(file.write(tx.connection))]
    work = partial(file.write_from, tx.connection.engine.url.render_as_string(hide_password=False))

    async def write(in_worker: InWorker) -> list[Message]:
        return [deliver(await in_worker(work))]

    return write


ROUTES = Routes(
    commands={"export": Command(export, Text("the forecasts as a spreadsheet"), in_private=True)},
    taps={"export": send, "export aside": send_aside},
    links={"export": send},
    posts={Export: build},
)
