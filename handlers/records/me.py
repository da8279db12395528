"""/me: a member's own record."""

from dataclasses import dataclass

from markupsafe import escape

from db.game import history
from db.group import groups, members
from db.notices import Notice
from db.records import table
from db.tables import Member
from domain.records.record import record
from domain.text import Text
from handlers.conversation.links import send_to_private_chat, which_group
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records import season as seasons
from handlers.records.views import me as view
from handlers.views.message import Message, button


@dataclass(frozen=True)
class OwnRecord(Notice):
    user_id: int
    season: int
    of_replays: bool = False


def command(request: Request, text: str) -> None:
    of_replays = text.casefold() in ("replay", "replays")
    season = seasons.typed("" if of_replays else text, Text("Try /me, /me replays, or /me 1 for season 1."))
    show(request, which_group(request, "me", season, int(of_replays), of_replays=of_replays), season, of_replays)


def show(request: Request, group_id: int, season: int, of_replays: bool = False) -> None:
    request, season = seasons.enter(request, group_id, season)
    if request.incoming.tap_id and request.tx.session.get(Member, (group_id, request.actor.user_id)) is None:
        request.tell(_no_record(season), alert=True)
    elif request.incoming.tap_id and not request.incoming.is_private:
        send_to_private_chat(request, "me", request.group.id, season)
    elif request.actor.is_person:
        request.reply(OwnRecord(request.actor.user_id, season, of_replays))
    else:
        request.reply(view.only_in_private(request.tr, request.group.id, season))


def tell_log_loss(request: Request, thousandths: int) -> None:
    """The button carries the figure, so that it is that of the record above it."""
    loss = thousandths / 1000
    request.tell(Text("Log loss {loss:.3f}: like Brier, but harder on misplaced certainty.", loss=loss), alert=True)


def draw(context: RenderContext, notice: OwnRecord) -> list[Message]:
    tx, tr, group, user_id, season = context.tx, context.tr, context.group, notice.user_id, notice.season
    in_private = context.chat_id == user_id
    if group.hides_low_scores and not in_private:
        return [view.only_in_private(tr, group.id, season)]
    own_room = groups.own_room_id(tx, user_id) if in_private and not group.is_own_room else None
    alone = [[button(tr.plain("Your replays"), "me", own_room, seasons.CURRENT)]] if own_room else []
    of_replays = notice.of_replays or table.replays_stand_in(tx, group.id, season)
    calls = history.calls(tx, group.id, season, user_id, of_replays=of_replays)
    theirs = record(list(calls.values()))
    if theirs is None:
        return [Message(escape(tr.show(_no_record(season))), alone)]
    match_ids = list(calls)
    shown = {i: (context.match(match_ids[i]), calls[match_ids[i]][0]) for i in (*theirs.best, *theirs.worst)}
    totals = (table.of_replays if of_replays else table.totals)(tx, group.id, season)
    ranks = {row.player_id: row.rank for row in table.by_points(totals) if row.rank}
    title = group.title if in_private else members.names(tx, group.id)[user_id]
    title = tr.plain("{name}, replays", name=title) if of_replays and not group.is_own_room else title
    return view.own_record(tr, title, season, theirs, (ranks[user_id], len(ranks)), shown, alone)


def _no_record(season: int) -> Text:
    return Text("You have no scored forecast in season {season}. /matches shows what is open.", season=season)


ROUTES = Routes(
    commands={"me": Command(command, Text("your record, and how to do better"), everyday=True, in_private=True)},
    taps={"me": show, "log loss": tell_log_loss},
    links={"me": show},
    posts={OwnRecord: draw},
)
