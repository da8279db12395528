"""Votes that are tapped on a card."""

from functools import partial

from db import notices, outbox
from db.game import late_votes, queries, votes
from db.game.votes import TooLate
from db.store import Tx
from db.tables import Forecast, Match
from domain.game.forecast import Vote
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.views import ballot
from handlers.game.views import votes as view
from handlers.views import words
from handlers.views.message import Message, pack
from handlers.views.translator import Translator


def tap(request: Request, factor_id: int, vote: Vote) -> None:
    save(request, factor_id, vote)


def save(request: Request, factor_id: int, vote: Vote | None) -> None:
    """Store one vote and confirm it."""
    try:
        saved = votes.cast(request.tx, request.incoming.chat_id, request.actor, factor_id, vote)
    except TooLate as late:
        request.popup.if_unseen = partial(_tell_group, notices.MissedVote(late.match_id, request.actor.name))
        raise
    tr = Translator(saved.language, None, request.tx.now)
    request.tell(view.saved(tr, saved, vote), alert=saved.replaced_exact)


def _tell_group(notice: notices.MissedVote, tx: Tx) -> None:
    """A tap that an outage held up is past answering, so its sender is told in the group."""
    outbox.announce(tx, tx.session.get_one(Match, notice.match_id), notice)


def missed(context: RenderContext, missed_votes: list[notices.MissedVote]) -> list[Message]:
    tr = context.tr
    rows = []
    for match in map(context.match, dict.fromkeys(vote.match_id for vote in missed_votes)):
        names = words.roll_call(tr, [vote.name for vote in missed_votes if vote.match_id == match.id], room=3000)
        rows.append(
            tr(
                "Sorry, {names}: your taps on #{number} reached me only after it locked, so they do not count.",
                names=names,
                number=match.number,
            )
        )
    return pack(rows)


def counted_late(context: RenderContext, notice: late_votes.LateVote) -> list[Message]:
    number = context.match(notice.match_id).number
    words = context.tr("A vote on #{number} was cast in time and reached me late. It counts:", number=number)
    return [Message(words, is_silent=True)]


def my_forecast(request: Request, match: Match) -> None:
    tx, user_id = request.tx, request.actor.user_id
    forecast = tx.session.get(Forecast, (match.id, user_id))
    summary = [ballot.own_forecast(request.tr, match, forecast)]
    if forecast and not forecast.exact:
        summary += ballot.own_votes(request.tr, match, queries.factors(tx, match), queries.ballot(tx, match, user_id))
    request.tell("\n".join(summary), alert=True)


ROUTES = Routes(
    quick_taps={"v": tap},
    taps={"mine": my_forecast},
    posts={notices.MissedVote: missed, late_votes.LateVote: counted_late},
)
