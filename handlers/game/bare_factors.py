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
_USUAL = {"injuries", "suspensions", "weather", "referee", "pitch", "travel", "fatigue", "tactics", "morale"}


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
    are_words = are_weighted and all(_is_a_heading(each, match, most_words=1) for each in read)
    are_headings = are_weighted and all(_is_a_heading(each, match, most_words=2) and not each.evidence for each in read)
    has_its_parts = any(each.evidence or (each.weight and are_short) for each in read)
    if _are_familiar(request, match, read) or (are_words and (is_in_full or read[1:])):
        factor(request, text)
    elif are_headings or (is_invited and has_its_parts) or (are_weighted and (is_in_full or read[1:])):
        _offer(request, match, text, read)


def _is_a_heading(typed: TypedFactor, match: Match, most_words: int) -> bool:
    """Like `Set pieces`, and unlike `lol`, `Llego a las` or `Hull by`. `See you` is one too, for all that we know."""
    words = typed.name.split()
    is_brief = (len(typed.name) > 3 or bool(re.match(CHINESE, typed.name))) and len(words) <= most_words
    return is_brief and not typed.name[0].islower() and not any(names_match(word, match) for word in words)


def _are_familiar(request: Request, match: Match, read: list[TypedFactor]) -> bool:
    new = {fold(each.name) for each in read} - suggested(request).keys() - _USUAL
    return not new or new <= factors.names_used(request.tx, match.group_id)


def _offer(request: Request, match: Match, text: str, read: list[TypedFactor]) -> None:
    try:
        check_may_add(request.group, request.actor)
    except Refusal:
        return  # it may be chat, which earns no rebuke
    if match.state is State.OPEN:
        question = Text("Add “{name}” as a factor?", name=", ".join(each.name for each in read))
        ask(request, question, choices=[(request.tr.plain("Add it"), ChangeFactors(Aim(match_id=match.id), text))])
