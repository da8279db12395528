"""A cup's questions: who went through a tie that has no winner, and whether a typed match is a tie."""

from db.game import queries
from db.tables import Match
from db.tables.tournament import Watch
from db.tournament import listing, ties
from db.tournament.ties import IsItATie, WhoWentThrough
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


def draw_guest(context: RenderContext, notice: IsItATie) -> list[Message]:
    tx, tr, watched = context.tx, context.tr, context.tx.session.get_one(Watch, notice.watch_id)
    [match] = queries.matching(tx, Match.group_id == watched.group_id, Match.number == notice.number)
    cup, said = listing.competitions(tx, watched.group_id)[watched.competition], watched.guests[str(notice.number)]
    text = tr(
        "Is {home} v {away} a tie of {cup}, with a team that had a bye?", home=match.home, away=match.away, cup=cup
    )
    answers = (True, tr.plain("Yes, a cup tie")), (False, tr.plain("No, another match"))
    keys = [
        button(f"✓ {label}" if is_in is said else label, "guest", watched.id, match.number, int(is_in))
        for is_in, label in answers
    ]
    return [Message(text, [keys])]


def answer_guest(request: Request, watch_id: int, number: int, is_in: bool) -> None:
    ties.admit(request.tx, _watch(request, watch_id), request.actor, number, is_in=is_in)
    request.edit(IsItATie(watch_id, number))


def answer(request: Request, watch_id: int, tie: int, side: int) -> None:
    watched = _watch(request, watch_id)
    ties.send_through(request.tx, watched, request.actor, tie, side)
    request.tell(Text("Saved: {team}.", team=watched.through[tie][side]))
    request.edit(WhoWentThrough(watch_id, tie))


def _watch(request: Request, watch_id: int) -> Watch:
    group = request.group
    watched = request.tx.session.get(Watch, watch_id)
    if watched is None or watched.group_id != group.id:
        raise StaleButton
    return watched


ROUTES = Routes(taps={"went": answer, "guest": answer_guest}, posts={WhoWentThrough: draw, IsItATie: draw_guest})
