"""The private ballot: five steps a factor, in the member's own chat."""

from db import outbox
from db.game import ballots, facts, queries, votes
from db.notices import Ballot, BallotRefresh
from db.store import Tx
from db.tables import Factor, Forecast, Match
from db.tables.game import ShownBallot
from domain.game.forecast import Vote
from domain.text import StaleButton
from handlers.conversation.links import admit_to_match, send_to_private_chat
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.views import ballot
from handlers.game.votes import save
from handlers.views.message import Message


def invite(request: Request, match: Match) -> None:
    votes.check_open(request.tx, match)
    send_to_private_chat(request, "ballot", match.id)


def open_ballot(request: Request, match_id: int) -> None:
    request, match = admit_to_match(request, match_id)
    ballots.focus(request.tx, request.actor.user_id, match.id)
    request.reply(Ballot(match.id))


def turn_page(request: Request, match: Match, page: int) -> None:
    _check_private(request)
    ballots.focus(request.tx, request.actor.user_id, match.id)
    _redraw(request, match, page)


def tap(request: Request, factor_id: int, value: int, page: int) -> None:
    _check_private(request)
    factor = request.tx.session.get(Factor, factor_id)
    match = request.match(factor.match_id if factor else 0)
    if value not in (ballot.SKIP, *Vote):
        raise StaleButton
    try:
        save(request, factor_id, None if value == ballot.SKIP else Vote(value))
        ballots.focus(request.tx, request.actor.user_id, match.id)
    except votes.TooLate as late:  # nothing was stored, and the ballot loses its buttons
        request.tell(late, alert=True)
    _redraw(request, match, page)


def _redraw(request: Request, match: Match, page: int) -> None:
    _note_shown(request.tx, request.actor.user_id, match, request.incoming.message_id, page)
    request.within(match.group_id).edit(BallotRefresh(match.id, page))


def _note_shown(tx: Tx, user_id: int, match: Match, message_id: int, page: int) -> None:
    earlier = ballots.show(tx, user_id, match.id, message_id, page)
    outbox.supersede(tx, outbox.Address(user_id, match.group_id), earlier, f"#{match.number}")


def _check_private(request: Request) -> None:
    """A ballot shows its owner's votes, so it is never drawn in a group."""
    if not request.incoming.is_private:
        raise StaleButton


def post(context: RenderContext, notice: Ballot) -> Tracked:
    match = context.match(notice.match_id)
    return Tracked(_draw(context, notice), None, lambda tx, posted: _note_shown(tx, context.chat_id, match, posted, 0))


def redraw(context: RenderContext, notice: BallotRefresh) -> Tracked | list[Message]:
    """One that its member has deleted stays deleted."""
    shown = context.tx.session.get(ShownBallot, (notice.match_id, context.chat_id))
    return Tracked(_draw(context, notice), shown.message_id, None) if shown else []


def _draw(context: RenderContext, notice: Ballot) -> Message:
    tx, match, user_id = context.tx, context.match(notice.match_id), context.chat_id
    own_votes, forecast = queries.ballot(tx, match, user_id), tx.session.get(Forecast, (match.id, user_id))
    factors = queries.factors(tx, match)
    known = facts.of_match(tx, match, factors)
    return ballot.ballot(context.tr, context.group.title, match, factors, own_votes, forecast, notice.page, known)


ROUTES = Routes(
    taps={"private": invite, "ballot": open_ballot, "b": tap, "page": turn_page},
    links={"ballot": open_ballot},
    posts={Ballot: post, BallotRefresh: redraw},
)
