"""/undo and its button."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from db.conversation import prompts
from db.following import changes
from db.game import undo
from db.tables import About, Action, Match
from domain.text import Refusal, Text
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.incoming import Event
from handlers.conversation.intents import Intent
from handlers.conversation.questions import Cancel, ask, confirm
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views import undo as view
from handlers.views.message import Message, about

_LONG_AGO = timedelta(days=2)


@dataclass(frozen=True)
class TakeBack(Intent):
    action_ids: tuple[int, ...]
    is_sure: bool = False
    """Whether the asker has heard that it costs votes."""

    @classmethod
    def of(cls, actions: list[Action]) -> Self:
        return cls(tuple(action.id for action in actions))

    def run(self, request: Request) -> None:
        tx, actions = request.tx, undo.checked(request.tx, request.group.id, self.action_ids, request.actor)
        for action in actions:
            if not self.is_sure and undo.loses_votes(tx, action):
                question = view.costs_votes(request.tr, request.match(action.match_id), action)
                confirm(request, question, request.tr.plain("Undo"), replace(self, is_sure=True))
        for match in undo.take_back(tx, actions, request.actor):
            changes.catch_up(tx, match)
        if request.incoming.event is Event.TAP:
            request.tell(Text("Undone."))


class UndoInMatch(MatchIntent):
    def restated(self, request: Request) -> str:
        return "/undo"

    def run(self, request: Request) -> None:
        tx, group_id = request.tx, request.group.id
        match = choosing.which_match(request, self, undo.changed_matches(tx, group_id), _nothing())
        if not (actions := undo.latest(tx, group_id, among=[match.id])):
            raise Refusal(
                "I have nothing on record to undo for #{number}. "
                "I cannot take back what was done before I had /undo, or by a feed or a file.",
                number=match.number,
            )
        TakeBack.of(actions).run(request)


def command(request: Request, text: str) -> None:
    subject = request.subject
    if text:
        UndoInMatch(Aim.of(text)).run(request)
    elif subject.about in (About.SCORES, About.CHANGE) and subject.ref:
        TakeBack((subject.ref,)).run(request)
    elif subject.about is About.RESULT and subject.match_ids:
        TakeBack.of(undo.latest(request.tx, request.group.id, among=subject.match_ids)).run(request)
    elif choosing.replied_about(request):
        UndoInMatch(Aim()).run(request)
    else:
        _latest(request)


def _latest(request: Request) -> None:
    """It asks first where the asker may mean something else: a later deed, an open question, what they reply to."""
    tx, tr = request.tx, request.tr
    candidates = undo.candidates(tx, request.group.id, request.actor)
    if not candidates:
        raise _nothing()
    named = [view.named(tr, request.match(actions[0].match_id), actions) for actions in candidates]
    intents = list(map(TakeBack.of, candidates))
    if len(candidates) > 1:
        ask(request, Text("Undo which?"), choices=[*zip(named, intents, strict=True), (tr.plain("Cancel"), Cancel())])
    action = candidates[0][0]
    is_fresh = tx.now - action.at <= _LONG_AGO and undo.is_last_deed(tx, action, request.actor)
    is_asked = prompts.latest(tx, request.incoming.chat_id, request.actor.user_id, since=action.at)
    is_plain = is_fresh and not (is_asked or request.incoming.replied_to)
    if not (is_plain or undo.loses_votes(tx, action)):  # which has its own question
        undo.checked(tx, request.group.id, intents[0].action_ids, request.actor)
        question = Text("Undo this, from {time}? {what}", time=action.at, what=named[0])
        confirm(request, question, tr.plain("Undo"), intents[0])
    intents[0].run(request)


def _nothing() -> Refusal:
    return Refusal("There is nothing for you to undo. /undo takes back a result, a void or a move.")


def tapped(request: Request, _match: Match, action_id: int) -> None:
    TakeBack((action_id,)).run(request)


def undone(context: RenderContext, notices: list[undo.Undone]) -> list[Message]:
    found = ((context.tx.session.get(Match, notice.match_id), notice) for notice in notices)
    news = [(match, notice) for match, notice in found if match]  # one that has had no card goes with its follow
    return about(About.CHANGE, [match for match, _ in news], view.undone(context.tr, news)) if news else []


ROUTES = Routes(
    commands={"undo": Command(command, Text("take back a result, a void or a move"))},
    taps={"undo": tapped},
    posts={undo.Undone: undone},
)
