"""/vote: chances and scorelines, for one match or several."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from db.game import ballots, history, late_votes, votes
from db.tables import About, Match, State
from domain.game.question import Outcome, Probabilities
from domain.text import Refusal, Text
from domain.typed.exact import looks_exact, parse_exact
from domain.typed.naming import sides_in, split_naming, split_number
from domain.typed.result import names_in
from domain.typed.scoreline import looks_like_scoreline, parse_scoreline
from domain.typed.several import split_results
from handlers.conversation import choosing, lookups
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import votes as view
from handlers.views import words
from handlers.views.message import about, clip, lines, pack
from handlers.views.words import Sign

_TWO_NUMBERS = re.compile(r"\d\D+\d")
_CLOCKS_DIFFER_BY = timedelta(minutes=1)
_PAUSES_FOR_A_REVEAL = (0.02, 0.1, 0.4, 1.0)


@dataclass(frozen=True)
class TypedVote(MatchIntent):
    numbers: str
    """Chances, or a scoreline with its teams."""
    is_scoreline: bool = False

    @classmethod
    def read(cls, request: Request, text: str) -> Self:
        number, text = split_number(text)
        known = []
        if any(map(str.isalpha, text)):
            known = choosing.to_vote_on(request) + choosing.in_state(request, *choosing.TAKING_NO_VOTES)
            known += _locked_since(request)
        named, numbers = split_naming(text, known)
        if looks_like_scoreline(text) and not looks_exact(numbers):
            return cls(Aim(number, names_in(text)), text, is_scoreline=True)
        return cls(Aim(number, named), numbers)

    def run(self, request: Request) -> None:
        match = self._match(request)
        _confirm(request.within(match.group_id), {match.id: self.save(request, match)})

    def save(self, request: Request, match: Match, *, may_ask: bool = True) -> str:
        """Returns the confirmation."""
        request = request.within(match.group_id)
        if late_votes.may_follow_reveal(request.tx, match, request.actor.stamp):
            for seconds in _PAUSES_FOR_A_REVEAL:
                request.look_up(lookups.pause(request.incoming.update_id, seconds))
        if self.is_scoreline:
            scoreline = parse_scoreline(self.numbers, match.home, match.away, match.kind, match.method)
            saved = votes.set_scoreline(request.tx, match, request.incoming.chat_id, request.actor, scoreline)
            confirmation = view.scoreline_saved(request.tr, match, scoreline, saved)
        else:
            chances = self._home_first(request, match, may_ask=may_ask)
            votes.set_exact(request.tx, match, request.actor, chances)
            confirmation = view.exact_saved(request.tr, match, chances)
        if request.incoming.is_private:
            ballots.focus(request.tx, request.actor.user_id, match.id, is_typed=True)
        return _headed(request, match, confirmation)

    def _home_first(self, request: Request, match: Match, *, may_ask: bool) -> Probabilities:
        """The away side's name alone may only say which match is meant, or also whose chance comes first."""
        chances = parse_exact(self.numbers, match.kind)
        sides, swapped = sides_in(self.aim.named, match), chances[::-1]
        if sides == (Outcome.AWAY,) and chances != swapped:
            if not may_ask or match.kickoff <= request.tx.now:
                raise Refusal("Whose chance comes first? Name both: {home} v {away}", home=match.home, away=match.away)
            either = {
                view.by_side(request.tr, match, each): "{:f} {:f} {:f}".format(*each) for each in (swapped, chances)
            }
            choices = [(label, TypedVote(Aim(match_id=match.id), numbers)) for label, numbers in either.items()]
            ask(request, Text("Whose chance comes first?"), choices=choices, about=match)
        return swapped if sides == (Outcome.AWAY, Outcome.HOME) else chances

    def among(self, request: Request, likely: Sequence[Match], *, may_ask: bool = True) -> Match:
        none_open = Text("No match is open for votes: each locks at its kick-off. /matches lists them.")
        if request.incoming.is_private:
            none_open = Text(
                "No match is open for votes in the groups where you have played. "
                "For another group's, tap a card there first."
            )
        return choosing.which_match(request, self, likely, none_open, also=choosing.TAKING_NO_VOTES, may_ask=may_ask)

    def still_offered(self, request: Request, matches: Sequence[Match], question: Text) -> tuple[Sequence[Match], Text]:
        """Whoever chose after kick-off could see first how the match is going."""
        open_then, typed_at = _open_when_typed(request), request.actor.stamp.at
        gone = [match for match in matches if match in open_then and typed_at < match.kickoff <= request.tx.now]
        if not gone:
            return matches, question
        cause = Refusal(
            "Sorry, your vote reached me late, and I cannot tell which match it was for. "
            "It is too late now to choose {numbers}.",
            numbers=", ".join(f"#{match.number}" for match in gone),
        )
        if left := [match for match in matches if match not in gone]:
            return left, Text("{cause} If you meant another, tap it.", cause=cause)
        raise cause

    def _match(self, request: Request) -> Match:
        """In private, numbers alone are for the match that the member dealt with last."""
        in_private = request.incoming.is_private and not self.aim.named
        typed_at = request.actor.stamp.at
        focused = ballots.focused_match(request.tx, request.actor.user_id, typed_at) if in_private else None
        open_then = _open_when_typed(request)
        is_over = focused is not None and focused not in open_then and _was_over(focused, typed_at)
        likely = [focused] if focused and not is_over else open_then or choosing.to_vote_on(request)
        match = self.among(request, likely)
        if focused and not choosing.is_singled_out(request, self.aim, match):
            newer = ballots.opened_since_dealt_with(request.tx, request.actor.user_id, match, open_then)
            if rest := {other.id: other for other in (*newer, *_moved_on_to(request, match))}:
                choosing.offer(request, self, [match, *rest.values()], Text("Which match?"))
        is_newer = match.state is State.OPEN and not (self.aim.named or _had_opened(request, match))
        if (is_over or is_newer) and not choosing.is_singled_out(request, self.aim, match):
            choosing.offer(request, self, [match], Text("Which match?"))  # they may mean the one that has just gone
        return match


def _was_over(match: Match, moment: datetime) -> bool:
    return match.state is State.VOID or (match.state is State.SCORED and (match.first_result_at or moment) <= moment)


def _moved_on_to(request: Request, match: Match) -> list[Match]:
    """After typing a vote on one match, a member may be correcting it or going on to those still to do."""
    tx, user_id = request.tx, request.actor.user_id
    open_then = [each for each in _open_when_typed(request) if each.kickoff > request.actor.stamp.at]
    if not (match in open_then and ballots.has_typed_since_ballot(tx, user_id, match.id)):
        return []
    others = [other for other in open_then if not other.run_id]
    done = history.forecast_by(tx, user_id, [other.id for other in others])
    return [other for other in others if other.id not in done]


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


def read_votes(request: Request, text: str) -> list[tuple[str, TypedVote]]:
    """Each with its words: one a line, or scorelines with commas between."""
    whole = TypedVote.read(request, text)
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    if not looks_exact(whole.numbers):
        scorelines = split_results(text)
        if scorelines[1:] and all(map(looks_like_scoreline, scorelines)):
            return [(each, TypedVote.read(request, each)) for each in scorelines]
        if rows[1:] and all(map(_TWO_NUMBERS.search, rows)):
            by_row = [(row, TypedVote.read(request, row)) for row in rows]
            if not all(typed.is_scoreline for _, typed in by_row):  # else it is `1-1`, and then `pens 4-2`
                return by_row
    return [(text, whole)]


def _save_all(request: Request, several: Sequence[tuple[str, TypedVote]]) -> None:
    """All of them or none."""
    likely = _open_when_typed(request) or choosing.to_vote_on(request)
    confirmations: dict[int, str] = {}
    for line, typed in several:
        try:
            match = typed.among(request, likely, may_ask=False)
            if match.id in confirmations:
                raise Refusal("#{number} has two votes here.", number=match.number)
            confirmations[match.id] = typed.save(request, match, may_ask=False)
        except Refusal as refusal:
            raise Refusal("Nothing was saved. “{line}”: {cause}", line=clip(line, 60), cause=refusal) from None
    _confirm(request, confirmations)


def vote(request: Request, text: str) -> None:
    several = read_votes(request, text)
    if len(several) > 1:
        _save_all(request, several)
        return
    [(_, typed)] = several
    if not (typed.is_scoreline or any(map(str.isdigit, typed.numbers))) and choosing.to_vote_on(request):
        raise Refusal("To vote, tap a card: /matches has them. Or give home, draw and away: /vote 50 30 20")
    typed.run(request)


def _headed(request: Request, match: Match, confirmation: str) -> str:
    tr, in_private = request.tr, request.incoming.is_private
    heading = words.heading(Sign.SAVED, words.fixture(tr, match), match)
    if request.group.hides_low_scores and not in_private:  # repeated here, it would tie a name to a score
        confirmation = tr("Saved. To keep your numbers to yourself, send them to me in private.")
    return lines(
        heading, tr.show(request.group.title) if in_private else None, words.outcomes_line(tr, match), confirmation
    )


def _confirm(request: Request, confirmations: Mapping[int, str]) -> None:
    matches = [request.tx.session.get_one(Match, match_id) for match_id in confirmations]
    if kept := choosing.edited_away(request, About.VOTE, matches):
        request.tell(view.forecasts_stand(kept))
    request.remember(About.VOTE, matches)
    subject = About.MATCH if request.incoming.is_private else About.CARD
    for message in about(subject, matches, pack(confirmations.values())):
        request.reply(message)


ROUTES = Routes(
    commands={
        "vote": Command(
            vote, Text("give a score, 2-1, or chances: 50 30 20"), everyday=True, in_private=True, takes_edits=True
        )
    },
    replies={About.VOTE: vote},
)
