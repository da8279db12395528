"""A reply to a card or the picker that may be a factor. Chat has that shape too, in any language: `llego a las 5`."""

import re

from db.game import factors
from db.game.matches import check_may_add
from db.tables import About, Match, State
from domain.fold import CHINESE, fold
from domain.game.factors import TypedFactor
from domain.text import Refusal, Text
from domain.typed.factors import parse_factors
from domain.typed.naming import names_match
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.game.factors import ChangeFactors, factor, suggested

_WEIGHT_AND_DASH = re.compile(r"\d(?: ?[-–—]+ |[—－：])")
_MOST_WORDS = 3


def take_or_offer(request: Request, text: str) -> None:
    """It is taken if it can be nothing else, offered if it may well be a factor, and otherwise left as chat."""
    is_invited, is_in_full = request.subject.about is About.FACTORS, bool(_WEIGHT_AND_DASH.search(text))
    try:
        read = parse_factors(text)
    except Refusal:
        numbers = len(re.findall(r"\d+", text))
        if is_invited and (is_in_full or numbers > 1 or (numbers and len(text.split()) <= _MOST_WORDS)):
            raise  # the picker has asked for a name and a weight, so this is a slip
        return
    are_weighted, replied = all(each.weight for each in read), choosing.replied_about(request)
    if not replied or not (are_weighted or is_invited):
        return
    match, are_short = replied[0], all(len(each.name.split()) <= _MOST_WORDS for each in read)
    are_headings = are_weighted and all(_is_a_heading(each, match) for each in read)
    has_its_parts = any(each.evidence or (each.weight and are_short) for each in read)
    is_a_list = len(read) > 1 and (are_headings or "\n" in text)
    # A script without capitals has no way to mark a heading, so there it must be one word, apart from its weight.
    is_marked = read[0].name[0].isupper() or len(text.split()) == 2
    if (
        (are_weighted and (is_a_list or (is_in_full and are_short)))
        or (is_invited and are_headings and is_marked)
        or _are_familiar(request, match, read)
    ):
        factor(request, text)
    elif are_headings or (is_invited and has_its_parts) or (are_weighted and is_in_full):
        _offer(request, match, text, read)


def _is_a_heading(typed: TypedFactor, match: Match) -> bool:
    """Like `Set pieces`, and unlike `lol`, `Llego a las` or `Hull by`."""
    words = typed.name.split()
    is_a_word = len(typed.name) > 3 or bool(re.match(CHINESE, typed.name))
    is_brief = is_a_word and len(words) < _MOST_WORDS and not typed.evidence
    return is_brief and not typed.name[0].islower() and not any(names_match(word, match) for word in words)


def _are_familiar(request: Request, match: Match, read: list[TypedFactor]) -> bool:
    new = {fold(each.name) for each in read} - suggested(request).keys()
    return not new or new <= factors.names_used(request.tx, match.group_id)


def _offer(request: Request, match: Match, text: str, read: list[TypedFactor]) -> None:
    try:
        check_may_add(request.group, request.actor)
    except Refusal:
        return  # it may be chat, which earns no rebuke
    if match.state is State.OPEN:
        question = Text("Add “{name}” as a factor?", name=", ".join(each.name for each in read))
        ask(request, question, choices=[(request.tr.plain("Add it"), ChangeFactors(Aim(match_id=match.id), text))])
