"""/export: a season's locked forecasts or factor votes as a spreadsheet, with or without names."""

from dataclasses import dataclass
from functools import partial

from db.group import members
from db.notices import Notice
from db.records import export as queries
from domain.heavy import InWorker
from domain.text import Refusal, Text
from handlers.conversation.links import send_to_private_chat, which_group
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records import season as seasons
from handlers.records.views import export as view
from handlers.records.views.season_file import SeasonFile
from handlers.views.message import Message

MOST_VOTES = 3_000_000
"""Zipped, a file of this many stays under Telegram's 50 MB."""
_FEW_ROWS, _FEW_MATCHES = 10_000, 200
"""Written in less time than the worker takes to start."""
_ANONYMOUS = {"anonymous", "anonymously", "anon"}
_VOTES = {"votes", "vote"}
_OPTIONS = {*_ANONYMOUS, *_VOTES, "forecasts"}


@dataclass(frozen=True)
class Export(Notice):
    season: int
    of_votes: bool
    named: bool


def export(request: Request, text: str) -> None:
    words = text.casefold().replace(",", " ").split()
    advice = Text("Try /export, /export anonymous, /export votes or /export season 1.")
    season = seasons.typed(" ".join(word for word in words if word not in _OPTIONS), advice)
    of_votes, named = not _VOTES.isdisjoint(words), _ANONYMOUS.isdisjoint(words)
    send(request, which_group(request, "export", season, int(of_votes), int(named)), season, of_votes, named)


def send(request: Request, group_id: int, season: int, of_votes: bool, named: bool) -> None:
    request, season = seasons.enter(request, group_id, season)
    notice = Export(season, of_votes, named)
    incoming = request.incoming
    if named and request.group.hides_low_scores and (incoming.is_private or incoming.tap_id):
        if not request.actor.is_admin():
            raise Refusal("In this group only admins get a file with names. Anyone can /export anonymous.")
        if not incoming.is_private:
            send_to_private_chat(request, "export", group_id, season, int(notice.of_votes), 1)
            return
    request.reply(notice)


def send_aside(request: Request, season: int, of_votes: int, named: int) -> None:
    send_to_private_chat(request, "export", request.group.id, season, of_votes, named)


def build(context: RenderContext, notice: Export) -> Rendered:
    tx, tr, group_id, season = context.tx, context.tr, context.group.id, notice.season
    # Checked as the file is made for a group chat: the setting may have changed since it was asked for.
    if notice.named and context.group.hides_low_scores and context.chat_id < 0:
        return [view.names_are_private(tr, group_id, season, notice.of_votes)]
    matches = queries.match_count(tx, group_id, season)
    if not matches and season > 1:
        return [Message(tr("No match has locked in this season. For the one before: /export season {n}", n=season - 1))]
    if not matches:
        return [Message(tr("Nothing to export yet: forecasts stay hidden until their match locks."))]
    names = members.names(tx, group_id)
    most_rows = queries.vote_count(tx, group_id, season) if notice.of_votes else matches * len(names)
    if notice.of_votes and most_rows > MOST_VOTES:
        return [
            Message(tr("That season has over {n:,} votes, too many for a file. /export still works.", n=MOST_VOTES))
        ]
    file = SeasonFile(group_id, season, notice.of_votes, names if notice.named else None)
    deliver = partial(view.delivery, tr, group_id, season, (notice.of_votes, notice.named))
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
