"""A whole round on one card."""

from db import notices
from db.game import factors, queries, rounds
from db.group import members
from db.store import Tx
from db.tables import About, Round
from domain.text import Refusal, StaleButton
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.following.views import round_card
from handlers.game import own_round
from handlers.views.message import Message, about


def bring_back(request: Request, round_id: int) -> None:
    _check_open(request, round_id)
    request.reply(notices.RoundCard(round_id))


def my_round(request: Request, round_id: int) -> None:
    _check_open(request, round_id)
    own_round.show(request, request.group.id)


def _check_open(request: Request, round_id: int) -> None:
    round_ = request.tx.session.get(Round, round_id)
    if round_ is None or round_.group_id != request.group.id:
        raise StaleButton
    if not queries.open_in_round(request.tx, round_.id):
        raise Refusal("Every match on this card has locked.")


def card(context: RenderContext, notice: notices.RoundCard | notices.RoundRefresh) -> Tracked | list[Message]:
    tx, round_ = context.tx, context.tx.session.get_one(Round, notice.round_id)
    is_refresh = isinstance(notice, notices.RoundRefresh)
    if is_refresh and round_.card_message_id is None:
        return []
    matches = queries.open_in_round(tx, round_.id)
    names = members.who_is_in(tx, context.group, queries.voters(tx, *matches))
    gut_feelings, with_evidence = queries.gut_feelings(tx, matches), factors.with_evidence(tx, matches)
    message = round_card.round_card(context.tr, round_, matches, gut_feelings, names, with_evidence)
    [message] = about(About.ROUND, [], [message], round_.id)

    def remember(writing: Tx, message_id: int) -> None:
        rounds.remember_card(writing, notice.round_id, context.chat_id, message_id)

    return Tracked(message, round_.card_message_id if is_refresh else None, remember if matches else None)


ROUTES = Routes(
    taps={"round": bring_back, "my round": my_round},
    posts={
        notices.RoundCard: card,
        notices.RoundRefresh: card,
    },
)
