"""A member's own round, in private: every open match, with their picks ticked."""

from dataclasses import dataclass

from db import outbox
from db.game import ballots, queries, votes
from db.game.facts import FactFinder, of_stored_match
from db.notices import Notice
from db.tables import About, Factor, Forecast
from domain.game.forecast import Vote
from domain.text import StaleButton
from handlers.conversation.links import admit, send_to_private_chat
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.views import own_round as view
from handlers.game.votes import save
from handlers.views.message import Message, about, rows_of


@dataclass(frozen=True)
class OwnRound(Notice):
    """Only ever posted to a private chat, whose id is the member's."""

    page: int = 0


def show(request: Request, group_id: int) -> None:
    request = admit(request, group_id)
    if request.incoming.is_private:
        request.reply(OwnRound())
    else:
        send_to_private_chat(request, "picks", group_id)


def turn_page(request: Request, group_id: int, page: int) -> None:
    if not request.incoming.is_private:
        raise StaleButton
    request.within(group_id).edit(OwnRound(page))


def tap(request: Request, factor_id: int, vote: Vote, page: int) -> None:
    factor = request.tx.session.get(Factor, factor_id)
    match = request.match(factor.match_id if factor else 0)
    turn_page(request, match.group_id, page)
    try:
        save(request, factor_id, vote)
    except votes.TooLate as late:  # nothing was stored, and the match leaves the list
        request.tell(late, alert=True)
        return
    ballots.focus(request.tx, request.actor.user_id, match.id)
    outbox.redraw_ballots(request.tx, [match.id], request.actor.user_id)


def draw(context: RenderContext, notice: OwnRound, opening: str | None = None) -> list[Message]:
    tx, group, user_id = context.tx, context.group, context.chat_id
    matches = [m for m in queries.open_with_replay(tx, group.id) if m.kickoff > tx.now]
    own = {m.id: forecast for m in matches if (forecast := tx.session.get(Forecast, (m.id, user_id)))}
    pages = rows_of(view.MATCHES_A_PAGE, matches) or [[]]
    page, finder = min(max(notice.page, 0), len(pages) - 1), FactFinder(tx, group.id, tx.now)
    entries = [
        view.Entry(
            match,
            queries.factors(tx, match),
            of_stored_match(tx, match.id)
            if match.run_id
            else finder.about(match.home, match.away, match.kind, match.kickoff),
            queries.ballot(tx, match, user_id),
            own.get(match.id),
        )
        for match in pages[page]
    ]
    missing = [match for match in matches if match.id not in own]
    message = view.own_round(context.tr, group, entries, missing, (page, len(pages)), opening)
    return about(About.MATCH, pages[page], [message])


ROUTES = Routes(
    taps={"picks": show, "picks page": turn_page, "pick": tap},
    links={"picks": show},
    posts={OwnRound: draw},
)
