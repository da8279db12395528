"""A round's recap, and word of a winner that has changed since."""

from db.following import queries
from db.game import history, rounds, sheets, winners
from db.game.overtaken import OutdatedRecap, OutdatedWinner
from db.group import members
from db.notices import Digest, NewWinner
from db.records import table
from db.tables import About, Round
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.routes import Routes
from handlers.following.views import recap as view
from handlers.views.message import Message, about

_LONGEST_STREAK = 30


def recap(context: RenderContext, notice: Digest) -> list[Message]:
    story = _story(context, notice.round_id, is_current=True)
    if not story.played:
        return []
    message = view.recap(context.tr, context.group, story, members.names(context.tx, context.group.id))
    return about(About.RECAP, [], [message], notice.round_id)


def outdated_recap(context: RenderContext, notice: OutdatedRecap) -> Tracked:
    tx, group = context.tx, context.group
    story = _story(context, notice.round_id, is_current=rounds.latest_id(tx, group.id) == notice.round_id)
    message = view.recap(context.tr, group, story, members.names(tx, group.id), is_photo=notice.is_photo)
    return Tracked(message, notice.message_id, None)


def _story(context: RenderContext, round_id: int, *, is_current: bool) -> view.Story:
    """Once a later round has a result, the season as it stands is no part of this one's story."""
    tx, group, round_ = context.tx, context.group, context.tx.session.get_one(Round, round_id)
    played = sheets.of(tx, rounds.counting(tx, round_id))
    played = played if any(sheet.members for sheet in played) else []
    if not (played and is_current):
        return view.Story(round_, played, standings=[], movement={}, rounds_won={}, streaks={}, next_match=None)
    season = max(sheet.match.season or 0 for sheet in played)
    standings = table.by_points(table.totals(tx, group.id, season))
    latest = sheets.of(tx, map(context.match, history.played(tx, group.id, season, _LONGEST_STREAK)))
    this_season = [sheet for sheet in played if sheet.match.season == season]
    # Places can be traced back from today's table only while this round is the last thing in it.
    last = max(sheet.match.kickoff for sheet in played)
    is_last = all(match.kickoff == last for match in rounds.counting_since(tx, group.id, last))
    return view.Story(
        round_=round_,
        played=played,
        standings=standings,
        movement=table.movement(standings, table.summed(sheets.counted(this_season))) if is_last else {},
        rounds_won=winners.rounds_won(tx, group, season),
        streaks=sheets.streaks(latest),
        next_match=queries.next_up(tx, group.id),
    )


def new_winner(context: RenderContext, notice: NewWinner) -> list[Message]:
    tx, round_ = context.tx, context.tx.session.get_one(Round, notice.round_id)
    rows = table.by_points(table.of_matches(tx, [match.id for match in rounds.counting(tx, round_.id)]))
    names = members.names(tx, round_.group_id)
    message = view.new_winner(context.tr, context.group, round_, rows, names, is_first=notice.is_first)
    return about(About.WINNER, [], [message], round_.id)


def outdated_winner(context: RenderContext, notice: OutdatedWinner) -> Tracked:
    [message] = new_winner(context, NewWinner(notice.round_id, is_first=True))
    return Tracked(message, notice.message_id, None)


ROUTES = Routes(
    posts={Digest: recap, OutdatedRecap: outdated_recap, NewWinner: new_winner, OutdatedWinner: outdated_winner}
)
