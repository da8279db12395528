"""/factor and the picker: what will decide the match."""

import re
from collections.abc import Sequence
from dataclasses import replace

from db import notices
from db.game import factors, votes
from db.tables import Factor, Match, State
from domain.fold import fold
from domain.game.factors import STARTER_SET, SUGGESTED_NAMES, SUGGESTIONS, TypedFactor, label
from domain.text import StaleButton, Text
from domain.typed.factors import parse_factors
from handlers.conversation import choosing
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import card
from handlers.game.views.matches import credited
from handlers.views import words
from handlers.views.message import Message, lines

_NAMING = re.compile(r"([^:：\n]{1,130})[:：]\s*+(?![x×]?\d\b)(.+)", re.DOTALL)
_REMOVAL = re.compile(r"(?:(?:remove|delete|لابردنی?|سڕینەوەی?)\s+|(?:[刪删移]除)\s*)(.+)", re.IGNORECASE)
_RENAMING = re.compile(r"rename\s+(.+?)\s+(?:to|->|→)\s+(.+)", re.IGNORECASE)


def factor(request: Request) -> None:
    tx, open_matches = request.tx, choosing.in_state(request, State.OPEN)
    named, text = _split_naming(request, choosing.arguments(request), open_matches)
    nothing_open = Text("No match is open. Start one: /forecast Real Madrid v Chelsea, Sat 21:00")
    match = choosing.which_match(request, open_matches, nothing_open, named=named, also=choosing.CLOSED)
    if not text:
        _offer_picker(request, match)
    elif removal := _REMOVAL.fullmatch(text):
        factors.remove(tx, match, request.actor, _read(request, removal[1])[0].name)
    elif renaming := _RENAMING.fullmatch(text):
        old, new = (_read(request, name)[0].name for name in renaming.groups())
        renamed = factors.rename(tx, match, old, new)
        request.reply(_about(request, match, factors.Changes(changed=[renamed])))
    else:
        request.reply(_about(request, match, factors.add(tx, match, _read(request, text))))


def _split_naming(request: Request, text: str, open_matches: list[Match]) -> tuple[str, str]:
    """`Chelsea: Injuries 2` names a match, where `Form: five wins` gives evidence."""
    found = _NAMING.fullmatch(text)
    if not found or fold(found[1]) in _suggested(request):
        return "", text
    matches = open_matches + choosing.in_state(request, *choosing.CLOSED)
    return (found[1], found[2]) if any(choosing.names_match(found[1], match) for match in matches) else ("", text)


def open_picker(request: Request) -> None:
    _offer_picker(request, request.match(*request.numbers(1)))


def add_suggestion(request: Request) -> None:
    match_id, index = request.numbers(2)
    if index not in range(len(SUGGESTIONS)):
        raise StaleButton
    _add_tapped(request, request.match(match_id), [SUGGESTIONS[index].typed])


def add_starter_set(request: Request) -> None:
    _add_tapped(request, request.match(*request.numbers(1)), [suggestion.typed for suggestion in STARTER_SET])


def add_last_used(request: Request) -> None:
    match = request.match(*request.numbers(1))
    _add_tapped(request, match, factors.last_used(request.tx, match))


def show_evidence(request: Request) -> None:
    tapped = request.tx.session.get(Factor, request.numbers(1)[0])
    if tapped is None:
        raise StaleButton
    request.match(tapped.match_id)
    request.tell(card.evidence(request.tr, tapped), alert=True)


def picker(context: RenderContext, notice: notices.FactorPicker) -> list[Message]:
    match = context.match(notice.match_id)
    if match.state is not State.OPEN:
        return []
    return [card.picker(context.tr, match, has_last_time=bool(factors.last_used(context.tx, match)))]


def removed(context: RenderContext, notice: notices.FactorRemoved) -> list[Message]:
    match, tr = context.match(notice.match_id), context.tr
    name, gone = credited(notice.by), label(notice.factor)
    news = tr("{name} removed {factor}. Votes on it no longer count.", name=name, factor=gone)
    return [Message(lines(words.heading("✂️", words.fixture(tr, match), match), news))]


def _offer_picker(request: Request, match: Match) -> None:
    votes.check_open(request.tx, match)
    request.reply(notices.FactorPicker(match.id))


def _add_tapped(request: Request, match: Match, wanted: Sequence[TypedFactor]) -> None:
    changes = factors.add(request.tx, match, wanted, only_new=True)
    request.tell(card.factor_changes(request.tr, changes), alert=bool(changes.overlapping))


def _about(request: Request, match: Match, changes: factors.Changes) -> Message:
    return Message(lines(f"#{match.number}: {card.factor_changes(request.tr, changes)}"))


def _read(request: Request, text: str) -> list[TypedFactor]:
    """A suggested factor is the same factor in whichever language it is typed."""
    stored = _suggested(request)
    return [replace(typed, name=stored.get(fold(typed.name), typed.name)) for typed in parse_factors(text)]


def _suggested(request: Request) -> dict[str, str]:
    return {fold(request.tr.show(shown)): name for name, shown in SUGGESTED_NAMES.items()}


ROUTES = Routes(
    commands={"factor": Command(factor, Text("add a factor: Injuries 2 - Alaba is out"), everyday=True)},
    taps={
        "picker": open_picker,
        "suggest": add_suggestion,
        "starter": add_starter_set,
        "again": add_last_used,
        "evidence": show_evidence,
    },
    posts={notices.FactorPicker: picker, notices.FactorRemoved: removed},
)
