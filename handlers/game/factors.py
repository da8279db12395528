"""/factor and the picker: what will decide the match."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from db import notices
from db.game import factors, facts, queries, votes
from db.game.matches import check_may_add
from db.tables import About, Factor, Match, State
from domain.facts.findings import NO_FACTS
from domain.fold import fold
from domain.game.factors import SUGGESTED_NAMES, SUGGESTIONS, WITH_FACTS, TypedFactor, label, starter_set
from domain.text import StaleButton, Text
from domain.typed.factors import holds_name, parse_factors
from domain.typed.naming import names_match, split_number
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.lookups import SlowRead
from handlers.conversation.questions import Cancel, Choice, ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import card
from handlers.game.views.evidence import popup
from handlers.game.views.matches import credited
from handlers.views import words
from handlers.views.message import Message, about, lines

_NAMING = re.compile(r"([^:：\n]{1,130})[:：]\s*+(?![x×]?\d\b)(.+)", re.DOTALL)
_REMOVAL = re.compile(r"(?:(?:remove|delete|لابردنی?|سڕینەوەی?)\s+|(?:[刪删移]除)\s*)(.+)", re.IGNORECASE)
_RENAMING = re.compile(r"rename\s+(.+?)\s+(?:to|->|→)\s+(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class ChangeFactors(MatchIntent):
    text: str
    is_sure: bool = False
    """Whether the asker has said that these are new factors."""

    def run(self, request: Request) -> None:
        check_may_add(request.group, request.actor)
        tx, open_matches = request.tx, [match for match in choosing.to_vote_on(request) if match.state is State.OPEN]
        nothing_open = Text("No match is open. Start one: /forecast Real Madrid v Chelsea, Sat 21:00")
        match = choosing.which_match(request, self, open_matches, nothing_open, also=choosing.TAKING_NO_VOTES)
        if not self.text:
            offer_picker(request, match)
        elif removal := _REMOVAL.fullmatch(self.text):
            factors.remove(tx, match, request.actor, _read(request, removal[1])[0].name)
        elif renaming := _RENAMING.fullmatch(self.text):
            old, new = (_read(request, name)[0].name for name in renaming.groups())
            renamed = factors.rename(tx, match, old, new)
            request.reply(_about(request, match, factors.Changes(changed=[renamed])))
        else:
            wanted = _read(request, self.text)
            if not self.is_sure:
                self._check_are_new(request, match, wanted)
            request.reply(_about(request, match, factors.add(tx, match, wanted)))

    def _check_are_new(self, request: Request, match: Match, wanted: Sequence[TypedFactor]) -> None:
        """Other words beside the name of one on the card may be an order, in any language: `quitar Form`."""
        votes.check_open(request.tx, match)
        tr, present = request.tr, queries.factors(request.tx, match)
        known = {each.key for each in present} | set(map(fold, SUGGESTED_NAMES))
        for new, old in product((each.name for each in wanted if fold(each.name) not in known), present):
            if holds_name(new, old.name) or holds_name(new, tr.show(old.label)):
                choices: list[Choice] = [(tr.plain("Add it"), replace(self.at(match), is_sure=True))]
                if len(wanted) == 1:
                    removal = replace(self.at(match), text=f"remove {old.name}")
                    choices.append((tr.plain("Remove {factor}", factor=old.label), removal))
                question = Text("{factor} is on the card. Add “{name}” beside it?", factor=old.label, name=new)
                ask(request, question, choices=[*choices, (tr.plain("Cancel"), Cancel())], about=match)


def factor(request: Request, text: str) -> None:
    number, text = split_number(text)
    named, text = _split_naming(request, text)
    ChangeFactors(Aim(number, named), text).run(request)


def _split_naming(request: Request, text: str) -> tuple[str, str]:
    """`Chelsea: Injuries 2` names a match, where `Form: five wins` gives evidence."""
    found = _NAMING.fullmatch(text)
    if not found or fold(found[1]) in suggested(request):
        return "", text
    matches = choosing.in_state(request, State.OPEN, *choosing.TAKING_NO_VOTES)
    return (found[1], found[2]) if any(names_match(found[1], match) for match in matches) else ("", text)


def offer_picker(request: Request, match: Match) -> None:
    check_may_add(request.group, request.actor)
    votes.check_open(request.tx, match)
    request.reply(notices.FactorPicker(match.id))


def add_suggestion(request: Request, match: Match, index: int) -> None:
    if index not in range(len(SUGGESTIONS)):
        raise StaleButton
    _add_tapped(request, match, [SUGGESTIONS[index].typed])


def add_starter_set(request: Request, match: Match) -> None:
    _add_tapped(request, match, starter_set(match.method))


def add_last_used(request: Request, match: Match) -> None:
    _add_tapped(request, match, factors.last_used(request.tx, match))


def show_evidence(request: Request, factor_id: int) -> None:
    tapped = request.tx.session.get(Factor, factor_id)
    if tapped is None:
        raise StaleButton
    match = request.match(tapped.match_id)
    known, match_id = NO_FACTS, match.id
    if tapped.key in WITH_FACTS:
        known = request.look_up(SlowRead(("facts", match_id), lambda tx: facts.of_stored_match(tx, match_id)))
    tr = request.within(match.group_id).tr
    request.tell(popup(tr, card.weighted(tr, tapped), match, tapped, known), alert=True)


def picker(context: RenderContext, notice: notices.FactorPicker) -> list[Message]:
    match = context.match(notice.match_id)
    if match.state is not State.OPEN:
        return []
    on_card, last_time = queries.factors(context.tx, match), factors.last_used(context.tx, match)
    return about(About.FACTORS, [match], [card.picker(context.tr, match, on_card, last_time)])


def removed(context: RenderContext, notice: notices.FactorRemoved) -> list[Message]:
    match, tr = context.match(notice.match_id), context.tr
    name, gone = credited(notice.by), label(notice.factor)
    news = tr("{name} removed {factor}. Votes on it no longer count.", name=name, factor=gone)
    return [Message(lines(words.heading("✂️", words.fixture(tr, match), match), news))]


def _add_tapped(request: Request, match: Match, wanted: Sequence[TypedFactor]) -> None:
    check_may_add(request.group, request.actor)
    changes = factors.add(request.tx, match, wanted, only_new=True)
    request.tell(card.factor_changes(request.tr, changes), alert=bool(changes.overlapping))


def _about(request: Request, match: Match, changes: factors.Changes) -> Message:
    return Message(lines(f"#{match.number}: {card.factor_changes(request.tr, changes)}"))


def _read(request: Request, text: str) -> list[TypedFactor]:
    """A suggested factor is the same factor in whichever language it is typed."""
    stored = suggested(request)
    read = parse_factors(text)
    return [replace(typed, name=stored.get(fold(typed.name), typed.name)) for typed in read]


def suggested(request: Request) -> dict[str, str]:
    return {fold(request.tr.show(shown)): name for name, shown in SUGGESTED_NAMES.items()}


ROUTES = Routes(
    commands={"factor": Command(factor, Text("add a factor: Injuries 2 - Alaba is out"), everyday=True, longest=None)},
    taps={
        "picker": offer_picker,
        "suggest": add_suggestion,
        "starter": add_starter_set,
        "again": add_last_used,
        "evidence": show_evidence,
    },
    posts={notices.FactorPicker: picker, notices.FactorRemoved: removed},
)
