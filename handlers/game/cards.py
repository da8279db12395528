"""The card of a match, from its posting to the lock."""

from db import notices, outbox
from db.game import facts, matches, queries, votes
from db.group import members
from db.store import Tx
from db.tables import About, Match, Replay, State
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.views import card
from handlers.views.message import Message, about


def bring_back(request: Request, match: Match) -> None:
    """Post a card again at the foot of the chat."""
    votes.check_open(request.tx, match)
    request.reply(notices.Card(match.id))


def new_card(context: RenderContext, notice: notices.Card) -> Tracked:
    return _card(context, context.match(notice.match_id), message_id=None)


def refreshed_card(context: RenderContext, notice: notices.CardRefresh) -> Tracked | list[Message]:
    match = context.match(notice.match_id)
    return _card(context, match, match.card_message_id) if match.card_message_id else []


def _card(context: RenderContext, match: Match, message_id: int | None) -> Tracked:
    names = members.who_is_in(context.tx, context.group, queries.voters(context.tx, match))
    factors = queries.factors(context.tx, match)
    known, replay = facts.of_match(context.tx, match, factors), context.tx.session.get(Replay, match.id)
    drawn = card.card(context.tr, match, factors, names, known, replay, is_alone=context.group.is_own_room)
    [message] = about(About.CARD, [match], [drawn])

    def remember(tx: Tx, posted_id: int) -> None:
        outbox.supersede(tx, outbox.address_of(tx, match), match.card_message_id, f"#{match.number}")
        matches.remember_card(tx, match.id, context.chat_id, posted_id)

    return Tracked(message, message_id, remember if match.state is State.OPEN else None)


def superseded(context: RenderContext, notice: notices.Superseded) -> Tracked:
    words = context.tr("{title} has been posted again, further down.", title=notice.title)
    return Tracked(Message("⬇️ " + words), notice.message_id, None)


ROUTES = Routes(
    taps={"card": bring_back},
    posts={
        notices.Card: new_card,
        notices.CardRefresh: refreshed_card,
        notices.Superseded: superseded,
    },
)
