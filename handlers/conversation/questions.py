"""Asking one person for what is missing, and taking their answer, typed or tapped."""

from collections.abc import Sequence
from typing import Any, NoReturn

from markupsafe import Markup

from db.conversation import prompts
from db.group.actor import ANONYMOUS_ADMIN
from db.tables import Match, Prompt
from domain.fold import fold
from domain.text import Refusal, StaleButton, Text
from domain.typed.exact import looks_exact
from handlers.conversation.incoming import Event
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.views.message import Message, button
from handlers.views.words import Sign, mention

_NEVER_MIND = {"cancel", "stop", "never mind", "nevermind", "nvm", "forget it", "取消", "算了", "وازبێنە"}


class Asked(Exception):
    """Ends the handler, and keeps what it has done."""


def ask(
    request: Request,
    topic: str,
    known: dict[str, Any],
    question: Text,
    choices: Sequence[tuple[str, object]] = (),
    about: Match | None = None,
) -> NoReturn:
    """`choices` are buttons, as label and value. The topic's handler gets the answer as `request.text`."""
    incoming = request.incoming
    prompt = prompts.ask(request.tx, incoming.chat_id, incoming.user_id, topic, known)
    words = Markup("{} {}").format(Sign.QUESTION, request.tr.show(question))
    if incoming.event is Event.TAP and not incoming.is_private:
        # With no message of theirs to reply to, a mention says whose question it is and opens their reply box.
        words += Markup(" ({})").format(mention(request.tr, incoming.user_id, incoming.name))
    if about:
        words += " · " + request.tr.show(f"#{about.number}")
    keyboard = [[button(label, "answer", prompt.id, value)] for label, value in choices]
    request.reply(Message(words, keyboard, wants_reply=not choices))
    raise Asked


def typed_answer(request: Request) -> None:
    incoming = request.incoming
    prompt = prompts.latest(request.tx, incoming.chat_id, request.actor.user_id)
    if incoming.is_private and looks_exact(request.text):
        request.run("vote", request.text)
    elif prompt is None and incoming.is_private:
        raise Refusal("Here you can tap a ballot, or send your chances, like 50 30 20. /help lists the rest.")
    elif prompt is None:
        raise Refusal("I have no question open for you. /forecast starts a match, and /help lists the rest.")
    elif fold(request.text) in _NEVER_MIND:
        request.tx.session.delete(prompt)
        request.tell(Text("All right, I have dropped that question."))
    else:
        _resume(request, prompt)


def tapped_answer(request: Request) -> None:
    request.text, _, value = request.text.partition(":")
    prompt = request.tx.session.get(Prompt, request.numbers(1)[0])
    if prompt is None:
        raise Refusal("That question has been answered, or has lapsed.")
    if prompt.chat_id != request.incoming.chat_id:
        raise StaleButton
    # An anonymous admin types as nobody, but taps as themselves.
    if prompt.user_id != request.actor.user_id and not (prompt.user_id == ANONYMOUS_ADMIN and request.actor.is_admin()):
        raise Refusal("That question is for someone else.")
    request.text = value
    _resume(request, prompt)


def _resume(request: Request, prompt: Prompt) -> None:
    """A refusal rolls this back, so the question stays open for another try."""
    topic, known = prompt.topic, prompt.known
    request.is_answering = True
    request.tx.session.delete(prompt)
    request.services.routes.answers[topic](request, known)


ROUTES = Routes(taps={"answer": tapped_answer}, replies={Sign.QUESTION: typed_answer})
