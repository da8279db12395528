"""A round's recap, and word of a winner that has changed since."""

from db.following import queries
from db.game import history, rounds, sheets
from db.group import members
from db.notices import Digest, NewWinner
from db.records import table
from db.tables import Round
from handlers.conversation.rendering import RenderContext
from handlers.conversation.routes import Routes
from handlers.following.views import recap as view
from handlers.views.message import Message

_LONGEST_STREAK = 30


def recap(context: RenderContext, notice: Digest) -> list[Message]:
    tx, group = context.tx, context.group
    played = sheets.of(tx, rounds.counting(tx, notice.round_id))
    if not any(sheet.members for sheet in played):
        return []
    season = max(sheet.match.season or 0 for sheet in played)
    standings = table.by_points(table.totals(tx, group.id, season))
    latest = sheets.of(tx, map(context.match, history.played(tx, group.id, season, _LONGEST_STREAK)))
    story = view.Story(
        round_=tx.session.get_one(Round, notice.round_id),
        played=played,
        standings=standings,
        movement=table.movement(standings, sheets.counted(s for s in played if s.match.season == season)),
        rounds_won=rounds.won(tx, group.id, season),
        streaks=sheets.streaks(latest),
        next_match=queries.next_up(tx, group.id),
    )
    return [view.recap(context.tr, group, story, members.names(tx, group.id))]


def new_winner(context: RenderContext, notice: NewWinner) -> list[Message]:
    tx, round_ = context.tx, context.tx.session.get_one(Round, notice.round_id)
    rows = table.by_points(table.summed(sheets.counted(sheets.of(tx, rounds.counting(tx, round_.id)))))
    return [view.new_winner(context.tr, context.group, round_, rows, members.names(tx, round_.group_id))]


ROUTES = Routes(posts={Digest: recap, NewWinner: new_winner})
