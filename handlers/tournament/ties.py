"""Who went through a tie that has no winner."""

from db.tables.tournament import Watch
from db.tournament import ties
from db.tournament.ties import WhoWentThrough
from domain.text import StaleButton, Text
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.views.message import Message, button, lines


def draw(context: RenderContext, notice: WhoWentThrough) -> list[Message]:
    tr, watched = context.tr, context.tx.session.get_one(Watch, notice.watch_id)
    home, away, winner = watched.through[notice.tie]
    if winner:
        text = tr("{home} v {away}: {team} went through.", home=home, away=away, team=winner)
    else:
        text = lines(
            tr("Who went through, {home} or {away}?", home=home, away=away),
            tr("The cup waits for this. If they are yet to play, /forecast the match with its new time."),
        )
    sides = enumerate(f"✓ {team}" if team == winner else team for team in (home, away))
    return [Message(text, [[button(team, "went", watched.id, notice.tie, side) for side, team in sides]])]


def answer(request: Request, watch_id: int, tie: int, side: int) -> None:
    group = request.group
    watched = request.tx.session.get(Watch, watch_id)
    if watched is None or watched.group_id != group.id:
        raise StaleButton
    ties.send_through(request.tx, watched, request.actor, tie, side)
    request.tell(Text("Saved: {team}.", team=watched.through[tie][side]))
    request.edit(WhoWentThrough(watch_id, tie))


ROUTES = Routes(taps={"went": answer}, posts={WhoWentThrough: draw})
