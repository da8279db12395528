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
_USUAL = {"injuries", "傷兵", "پێکان", "suspensions", "weather", "referee", "pitch", "travel", "fatigue", "tactics"}


def take_or_offer(request: Request, text: str) -> None:
    """It is taken if its name is a known factor's, offered if it may well be a factor, and otherwise left as chat."""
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
    has_its_parts = any(each.evidence or (each.weight and are_short) for each in read)
    is_written_out = is_in_full or len(read) > 1 or _is_a_heading(read[0], match)
    if _are_familiar(request, match, read):
        factor(request, text)
    elif (is_invited and has_its_parts) or (are_weighted and is_written_out):
        _offer(request, match, text, read)


def _is_a_heading(typed: TypedFactor, match: Match) -> bool:
    """Like `Set pieces` or `See you`, and unlike `lol`, `Llego a las` or `Hull by`."""
    words = typed.name.split()
    is_a_word = len(typed.name) > 3 or bool(re.match(CHINESE, typed.name))
    is_brief = is_a_word and len(words) < _MOST_WORDS and not typed.evidence
    return is_brief and not typed.name[0].islower() and not any(names_match(word, match) for word in words)


def _are_familiar(request: Request, match: Match, read: list[TypedFactor]) -> bool:
    new = {fold(each.name) for each in read} - suggested(request).keys() - set(map(fold, _USUAL))
    return not new or new <= factors.names_used(request.tx, match.group_id)


def _offer(request: Request, match: Match, text: str, read: list[TypedFactor]) -> None:
    try:
        check_may_add(request.group, request.actor)
    except Refusal:
        return  # it may be chat, which earns no rebuke
    if match.state is State.OPEN:
        question = Text("Add “{name}” as a factor?", name=", ".join(each.name for each in read))
        adding = ChangeFactors(Aim(match_id=match.id), text, is_sure=True)
        ask(request, question, choices=[(request.tr.plain("Add it"), adding)])
