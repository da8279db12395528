"""Votes: a tap on the card, and /vote."""

from functools import partial

from db import notices, outbox
from db.game import ballots, queries, votes
from db.game.votes import TooLate
from db.store import Tx
from db.tables import Forecast, Match, State
from domain.game.forecast import Vote
from domain.game.question import Kind
from domain.teams.names import mentions
from domain.text import Refusal, StaleButton, Text
from domain.typed.exact import parse_exact
from handlers.conversation import choosing
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Popup, Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import ballot, card
from handlers.views import words
from handlers.views.message import Message, lines, pack
from handlers.views.translator import Translator
from handlers.views.words import Sign


def tap(request: Request) -> None:
    factor_id, value = request.numbers(2)
    save(request, factor_id, read_vote(value))


def read_vote(value: int) -> Vote:
    try:
        return Vote(value)
    except ValueError:
        raise StaleButton from None


def save(request: Request, factor_id: int, vote: Vote | None) -> None:
    """Store one vote and confirm it."""
    try:
        saved = votes.cast(request.tx, request.incoming.chat_id, request.actor, factor_id, vote)
    except TooLate as late:
        request.popup = Popup(if_unseen=partial(_tell_group, notices.MissedVote(late.match_id, request.actor.name)))
        raise
    tr = Translator(saved.language, None, request.tx.now)
    request.tell(card.saved(tr, saved, vote), alert=saved.replaced_exact)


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
                "Sorry, {names}: your taps on #{number} reached me only after kick-off, so they do not count.",
                names=names,
                number=match.number,
            )
        )
    return pack(rows)


def vote(request: Request) -> None:
    text, open_matches = choosing.arguments(request), choosing.in_state(request, State.OPEN)
    if open_matches and not any(map(str.isdigit, text)):
        raise Refusal("To vote, tap a card: /matches has them. Or give home, draw and away: /vote 50 30 20")
    closed = choosing.in_state(request, *choosing.CLOSED) if any(map(str.isalpha, text)) else []
    named, numbers = choosing.split_naming(text, open_matches + closed)
    in_private = request.incoming.is_private and not named
    focused = ballots.focused_match(request.tx, request.actor.user_id) if in_private else None
    is_over = focused is not None and focused.state in (State.SCORED, State.VOID)
    if focused and not is_over:
        open_matches = [focused]
    too_late = Text("No match is open for votes: each locks at its kick-off. /matches lists them.")
    match = choosing.which_match(request, open_matches, too_late, named=named, also=choosing.CLOSED)
    if is_over and not choosing.is_singled_out(request, match):
        choosing.offer(request, [match], Text("Which match?"))  # they may have meant the one that has just gone
    chances = parse_exact(numbers, match.kind)
    if choosing.swaps_sides(named, match):
        chances = chances[2], chances[1], chances[0]
    elif match.kind is Kind.TO_QUALIFY and named and mentions(named, match.away):
        raise Refusal(
            "Whose chance comes first? Name both: /vote {home} v {away} 60 40", home=match.home, away=match.away
        )
    votes.set_exact(request.tx, match, request.actor, chances)
    tr = request.tr
    confirmation = tr(
        "Saved. Your forecast: {chances}. These exact numbers count until you tap a factor again.",
        chances=words.chances(chances, match.kind),
    )
    where = tr.show(request.group.title) if request.incoming.is_private else None
    heading = words.heading(Sign.SAVED, words.fixture(tr, match), match)
    request.reply(Message(lines(heading, where, words.outcomes_line(tr, match), confirmation)))


def my_forecast(request: Request) -> None:
    tx, user_id = request.tx, request.actor.user_id
    match = request.match(*request.numbers(1))
    forecast = tx.session.get(Forecast, (match.id, user_id))
    summary = [ballot.own_forecast(request.tr, match, forecast)]
    if forecast and not forecast.exact:
        summary += ballot.own_votes(request.tr, match, queries.factors(tx, match), queries.ballot(tx, match, user_id))
    request.tell("\n".join(summary), alert=True)


ROUTES = Routes(
    commands={"vote": Command(vote, Text("give exact numbers: 50 30 20"), everyday=True, in_private=True)},
    taps={"v": tap, "mine": my_forecast},
    posts={notices.MissedVote: missed},
)
