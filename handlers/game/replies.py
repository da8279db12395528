"""Words with no command, in reply to a match's messages. Most are banter; chances, scores and factors are taken up."""

import re
from dataclasses import dataclass
from datetime import timedelta

from db.conversation import prompts
from db.game import late_votes
from db.tables import About, State
from domain import limits
from domain.game.question import Kind
from domain.game.timetable import FULL_TIME_FROM
from domain.text import Refusal
from domain.typed.exact import looks_exact
from domain.typed.naming import names_match, split_number
from domain.typed.result import has_score, names_in, score_in_few_words
from domain.typed.scoreline import is_a_time, looks_like_scoreline
from domain.typed.several import split_results
from domain.typed.words import is_a_question, without_doubt
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.questions import typed_answer
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.bare_factors import take_or_offer
from handlers.game.results import TypedResult, result
from handlers.game.typed_votes import TypedVote, read_votes, vote
from handlers.views.message import clip

_OVER_AFTER = {
    Kind.MATCH: FULL_TIME_FROM,
    Kind.NEUTRAL: FULL_TIME_FROM,
    Kind.TO_QUALIFY: timedelta(minutes=160),
    Kind.TWO_LEGS: timedelta.max,
}
_THREE_NUMBERS = re.compile(r"\d\d?%?(?:[ /,]+\d\d?%?){2}")


@dataclass(frozen=True)
class BareScore(MatchIntent):
    """A vote or a result, as its match turns out to be open or not."""

    score: str

    def restated(self, request: Request) -> str:
        return self.score

    def run(self, request: Request) -> None:
        match = choosing.which_match(request, self, [], choosing.WHICH_OF_ALL)
        typed = TypedVote.read(request, self.score) if match.state is State.OPEN else TypedResult.read(self.score)
        typed.at(match).run(request)


def to_card(request: Request, text: str) -> None:
    if not (_took_vote(request, text) or _took_score(request, text)):
        take_or_offer(request, text)


def to_round_card(request: Request, text: str) -> None:
    if not _took_vote(request, text):
        _took_score(request, text)


def to_locked_match(request: Request, text: str) -> None:
    _took_score(request, text)


def to_anything_else(request: Request, text: str) -> None:
    """In a group it is chat. In private everything is meant for the bot."""
    incoming = request.incoming
    if not incoming.is_private:
        return
    if len(text) <= limits.COMMAND and (looks_exact(text) or looks_like_scoreline(text)):
        vote(request, text)
    elif prompt_id := prompts.latest(request.tx, incoming.chat_id, incoming.user_id):
        typed_answer(request, text, prompt_id)
    elif not _took_vote(request, text):
        raise Refusal("Here you can tap a ballot, or send your chances, like 50 30 20. /help lists the rest.")


def to_forgotten(request: Request, text: str) -> None:
    """The message is not on record, so whatever is taken up is asked about."""
    if request.incoming.is_private or len(text) > limits.COMMAND:
        to_anything_else(request, text)
    elif not _took_vote(request, text) and has_score(text):
        number, score = split_number(text)
        named, typed = names_in(score), BareScore(Aim(number), score)
        known = choosing.with_recent(request, choosing.in_state(request, State.OPEN))
        if len(split_results(text)) > 1:
            result(request, text)
        elif number is not None:
            typed.run(request)
        elif meant := [match for match in known if not named or names_match(named, match)]:
            choosing.offer(request, typed, meant, choosing.WHICH_OF_ALL)


def _took_vote(request: Request, text: str) -> bool:
    """Chances, alone or with a match's name or number. Any three numbers hear why they do not add up."""
    if len(text) > limits.COMMAND or not any(map(str.isdigit, text)):
        return False
    numbers = [typed.numbers for _, typed in read_votes(request, text) if not typed.is_scoreline]
    if not any(looks_exact(each) or _THREE_NUMBERS.fullmatch(each) for each in numbers):
        return False
    vote(request, text)
    return True


def _took_score(request: Request, text: str) -> bool:
    """A score is a vote before kick-off, and the result once the match can be over. Between, it may be commentary."""
    if len(text) > limits.COMMAND or is_a_time(text) or not has_score(text):
        return False
    number, score = split_number(text)
    named, replied = names_in(score), choosing.replied_about(request)
    meant = [match for match in replied if number in (None, match.number) and (not named or names_match(named, match))]
    is_plain = bool(meant) and "/" not in text  # 2/10 is a mark for the match
    if not is_plain:  # other words make it chat, but whoever says little else may think that it has counted
        if number is not None or not (text := score_in_few_words(text)):
            return False
        meant = replied
    typed_at = request.actor.stamp.at
    open_then = [m for m in meant if m.state is State.OPEN or late_votes.is_in_time(request.tx, m.id, typed_at)]
    waiting = [match for match in meant if match.state is State.LOCKED and match not in open_then]
    shown = clip(without_doubt(text), 60)
    if open_then:
        if waiting:
            raise Refusal("Is that a forecast or a result? Send /vote {score} or /result {score}", score=shown)
        if not is_plain or is_a_question(text):
            raise Refusal("If that is your forecast, send it with the command: /vote {score}", score=shown)
        vote(request, text)
    elif is_plain and waiting and all(typed_at - match.kickoff >= _OVER_AFTER[match.kind] for match in waiting):
        result(request, text)
    elif waiting or any(match.state is State.SCORED for match in meant):
        raise Refusal("If that is the final score, send it with the command: /result {score}", score=shown)
    return bool(meant)


ROUTES = Routes(
    replies={
        About.FACTORS: to_card,
        About.CARD: to_card,
        About.ROUND: to_round_card,
        About.LOCK: to_locked_match,
        About.SCORES: to_locked_match,
        About.CHANGE: to_locked_match,
        About.MATCH: to_anything_else,
        About.NOTHING: to_anything_else,
        About.UNKNOWN: to_forgotten,
    }
)
