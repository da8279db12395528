"""Votes: a tap on the card, and /vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Self

from db import notices, outbox
from db.conversation.subjects import Subject
from db.game import ballots, late_votes, queries, votes
from db.game.votes import TooLate
from db.store import Tx
from db.tables import About, Forecast, Match, State
from domain.game.forecast import Vote
from domain.game.question import Kind
from domain.teams.matcher import mentions
from domain.text import Refusal, Text
from domain.typed.exact import looks_exact, parse_exact
from domain.typed.naming import split_naming, split_number, swaps_sides
from domain.typed.result import names_in
from domain.typed.scoreline import looks_like_scoreline, parse_scoreline
from handlers.conversation import choosing, lookups
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import ballot
from handlers.game.views import votes as view
from handlers.views import words
from handlers.views.message import Message, lines, pack
from handlers.views.translator import Translator
from handlers.views.words import Sign

_CLOCKS_DIFFER_BY = timedelta(minutes=1)
_PAUSES_FOR_A_REVEAL = (0.02, 0.1, 0.4, 1.0)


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
                "Sorry, {names}: your taps on #{number} reached me only after kick-off, so they do not count.",
                names=names,
                number=match.number,
            )
        )
    return pack(rows)


def counted_late(context: RenderContext, notice: late_votes.LateVote) -> list[Message]:
    number = context.match(notice.match_id).number
    words = context.tr("A vote on #{number} was cast before kick-off and reached me late. It counts:", number=number)
    return [Message(words, is_silent=True)]


@dataclass(frozen=True)
class TypedVote(MatchIntent):
    numbers: str
    """Chances, or a scoreline with its teams."""
    is_scoreline: bool = False

    @classmethod
    def read(cls, request: Request, text: str) -> Self:
        number, text = split_number(text)
        has_names = any(map(str.isalpha, text))
        named, numbers = split_naming(
            text,
            [*choosing.to_vote_on(request), *choosing.in_state(request, *choosing.CLOSED), *_locked_since(request)]
            if has_names
            else [],
        )
        if looks_like_scoreline(text) and not looks_exact(numbers):
            return cls(Aim(number, names_in(text)), text, is_scoreline=True)
        return cls(Aim(number, named), numbers)

    def run(self, request: Request) -> None:
        match = self._match(request)
        request = request.within(match.group_id)
        if late_votes.may_follow_reveal(request.tx, match, request.actor.stamp):
            for seconds in _PAUSES_FOR_A_REVEAL:
                request.look_up(lookups.pause(request.incoming.update_id, seconds))
        confirmation = (self._save_scoreline if self.is_scoreline else self._save_exact)(request, match)
        request.remember(About.VOTE, [match])
        if request.incoming.is_private:
            ballots.focus(request.tx, request.actor.user_id, match.id)
        _confirm(request, match, confirmation)

    def _save_scoreline(self, request: Request, match: Match) -> str:
        scoreline = parse_scoreline(self.numbers, match.home, match.away, match.kind, match.method)
        saved = votes.set_scoreline(request.tx, match, request.incoming.chat_id, request.actor, scoreline)
        return view.scoreline_saved(request.tr, match, scoreline, saved)

    def _save_exact(self, request: Request, match: Match) -> str:
        named = self.aim.named
        chances = parse_exact(self.numbers, match.kind)
        if swaps_sides(named, match):
            chances = chances[2], chances[1], chances[0]
        elif match.kind is Kind.TO_QUALIFY and named and mentions(named, match.away):
            raise Refusal(
                "Whose chance comes first? Name both: /vote {home} v {away} 60 40", home=match.home, away=match.away
            )
        votes.set_exact(request.tx, match, request.actor, chances)
        return view.exact_saved(request.tr, match, chances)

    def _match(self, request: Request) -> Match:
        """In private, numbers alone are for the match that the member dealt with last."""
        in_private = request.incoming.is_private and not self.aim.named
        focused = ballots.focused_match(request.tx, request.actor.user_id) if in_private else None
        open_then = _open_when_typed(request)
        is_over = focused is not None and focused.state in (State.SCORED, State.VOID) and focused not in open_then
        likely = [focused] if focused and not is_over else open_then or choosing.to_vote_on(request)
        too_late = Text("No match is open for votes: each locks at its kick-off. /matches lists them.")
        match = choosing.which_match(request, self, likely, too_late, also=choosing.CLOSED)
        is_newer = match.state is State.OPEN and not (self.aim.named or _had_opened(request, match))
        if (is_over or is_newer) and not choosing.is_singled_out(request, self.aim, match):
            choosing.offer(request, self, [match], Text("Which match?"))  # they may mean the one that has just gone
        return match


def _open_when_typed(request: Request) -> list[Match]:
    """What the member had before them, which after an outage is not what is open now."""
    unlocked = [match for match in choosing.in_state(request, State.OPEN) if match.kickoff > request.actor.stamp.at]
    before_them = {match.id: match for match in (*choosing.replays(request), *_locked_since(request), *unlocked)}
    return [match for match in before_them.values() if _had_opened(request, match)]


def _locked_since(request: Request) -> Sequence[Match]:
    group_ids = [group.id for group in request.groups]
    return late_votes.locked_since(request.tx, group_ids, request.actor.stamp.at, choosing.SEARCHED)


def _had_opened(request: Request, match: Match) -> bool:
    return match.opened_at is not None and match.opened_at < request.actor.stamp.at + _CLOCKS_DIFFER_BY


def vote(request: Request, text: str) -> None:
    typed = TypedVote.read(request, text)
    if not (typed.is_scoreline or any(map(str.isdigit, typed.numbers))) and choosing.to_vote_on(request):
        raise Refusal("To vote, tap a card: /matches has them. Or give home, draw and away: /vote 50 30 20")
    typed.run(request)


def _confirm(request: Request, match: Match, confirmation: str) -> None:
    tr, in_private = request.tr, request.incoming.is_private
    heading = words.heading(Sign.SAVED, words.fixture(tr, match), match)
    if request.group.hides_low_scores and not in_private:  # repeated here, it would tie a name to a score
        confirmation = tr("Saved. To keep your numbers to yourself, send them to me in private.")
    text = lines(
        heading, tr.show(request.group.title) if in_private else None, words.outcomes_line(tr, match), confirmation
    )
    request.reply(Message(text, subject=Subject(About.MATCH if in_private else About.CARD, [match.id])))


def my_forecast(request: Request, match: Match) -> None:
    tx, user_id = request.tx, request.actor.user_id
    forecast = tx.session.get(Forecast, (match.id, user_id))
    summary = [ballot.own_forecast(request.tr, match, forecast)]
    if forecast and not forecast.exact:
        summary += ballot.own_votes(request.tr, match, queries.factors(tx, match), queries.ballot(tx, match, user_id))
    request.tell("\n".join(summary), alert=True)


ROUTES = Routes(
    commands={
        "vote": Command(
            vote, Text("give a score, 2-1, or chances: 50 30 20"), everyday=True, in_private=True, takes_edits=True
        )
    },
    quick_taps={"v": tap},
    taps={"mine": my_forecast},
    replies={About.VOTE: vote},
    posts={notices.MissedVote: missed, late_votes.LateVote: counted_late},
)
