"""Words with no command, in reply to a match's messages. Most are banter; chances, scores and factors are taken up."""

import re
from collections.abc import Sequence
from datetime import timedelta

from db.tables import Match, State
from domain.fold import fold
from domain.game.question import Kind
from domain.text import Refusal
from domain.typed.exact import looks_exact
from domain.typed.factors import parse_factors
from domain.typed.result import has_score, names_in
from handlers.conversation import choosing
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.views.message import clip
from handlers.views.words import Sign

_OVER_AFTER = {
    Kind.MATCH: timedelta(minutes=105),
    Kind.NEUTRAL: timedelta(minutes=105),
    Kind.TO_QUALIFY: timedelta(minutes=160),
    Kind.TWO_LEGS: timedelta.max,
}
_THREE_NUMBERS = re.compile(r"\d\d?%?(?:[ /,]+\d\d?%?){2}")
_LEADS_TO_A_NUMBER = re.compile(r"\b(?:at|by|in|on|to|for|of|is|wins?|won|scores?|gets?|concedes?)$", re.IGNORECASE)
_SMALL_TALK = {
    "ok", "okay", "yes", "no", "none", "nothing", "no thanks", "thanks", "thank you", "skip", "done", "cancel", "lol",
    "好", "好的", "不用", "沒有", "謝謝", "باشە", "نەخێر", "سوپاس",
}  # fmt: skip


def to_picker(request: Request) -> None:
    if _took_vote(request) or _took_score(request, choosing.replied_about(request)):
        return
    if fold(request.text) not in _SMALL_TALK:
        request.run("factor", request.text)


def to_card(request: Request) -> None:
    if _took_vote(request) or _took_score(request, choosing.replied_about(request)):
        return
    if _is_plainly_factors(request.text):
        request.run("factor", request.text)


def to_round_card(request: Request) -> None:
    if not _took_vote(request):
        states = (State.OPEN, State.LOCKED) if names_in(request.text) else (State.OPEN,)
        _took_score(request, choosing.in_state(request, *states))


def to_locked_match(request: Request) -> None:
    _took_score(request, choosing.replied_about(request))


def _took_vote(request: Request) -> bool:
    """Chances, alone or with an open match's name or number. Any three numbers hear why they do not add up."""
    text = choosing.arguments(request)
    if not any(map(str.isdigit, text)):
        return False
    _, numbers = choosing.split_naming(text, choosing.in_state(request, State.OPEN))
    if not (looks_exact(numbers) or _THREE_NUMBERS.fullmatch(numbers)):
        return False
    request.run("vote", request.text)
    return True


def _took_score(request: Request, about: Sequence[Match]) -> bool:
    """A score is the result once the match can be over. Until then it may be commentary."""
    named = names_in(request.text)
    meant = [match for match in about if not named or choosing.names_match(named, match)]
    if not has_score(request.text) or not meant:
        return False
    if meant[0].state is State.OPEN:
        raise Refusal("A score is not a forecast here. Tap the side you favour on the card.")
    waiting = [match for match in meant if match.state is State.LOCKED]
    if waiting and all(request.tx.now - match.kickoff >= _OVER_AFTER[match.kind] for match in waiting):
        request.run("result", request.text)
    elif waiting or request.incoming.replied_to.startswith(Sign.RESULT):
        raise Refusal(
            "If that is the final score, send it with the command: /result {score}", score=clip(request.text, 60)
        )
    return True


def _is_plainly_factors(text: str) -> bool:
    """`Set pieces 2` is, and `Everton by 2` is not."""
    try:
        return all(factor.weight and not _LEADS_TO_A_NUMBER.search(factor.name) for factor in parse_factors(text))
    except Refusal:
        return False


ROUTES = Routes(
    replies={
        Sign.FACTORS: to_picker,
        Sign.CARD: to_card,
        Sign.SAVED: to_card,
        Sign.ROUND: to_round_card,
        Sign.LOCK: to_locked_match,
        Sign.CHART: to_locked_match,
        Sign.RESULT: to_locked_match,
    }
)
