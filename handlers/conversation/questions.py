"""Asking one person for what is missing, and taking their answer, typed or tapped."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from markupsafe import Markup

from db import outbox
from db.conversation import prompts, subjects
from db.conversation.subjects import Subject
from db.group import groups
from db.group.actor import ANONYMOUS_ADMIN
from db.tables import About, Match, Prompt
from domain.fold import fold
from domain.text import Refusal, StaleButton, Text
from handlers.conversation.incoming import Event
from handlers.conversation.intents import Intent, Question, dump, load
from handlers.conversation.rendering import Say
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.views.message import Message, button, rows_of
from handlers.views.words import Sign, mention

Choice = tuple[str, Intent]
"""A button's label, and what it does."""

_NEVER_MIND = {"cancel", "stop", "never mind", "nevermind", "nvm", "forget it", "取消", "算了", "وازبێنە"}


class Asked(Exception):
    """Ends the handler, and keeps what it has done."""


class Lapsed(Refusal):
    def __init__(self) -> None:
        super().__init__("That question has been answered, or has lapsed.")


class Cancel(Intent):
    def run(self, request: Request) -> None:
        request.edit(Message(request.tr("Cancelled. Nothing has changed.")))


def ask(
    request: Request,
    words: Text,
    question: Question | None = None,
    choices: Sequence[Choice] = (),
    *,
    about: Match | None = None,
    columns: int = 1,
) -> NoReturn:
    """`question` takes a typed answer, and each of the `choices` is a button."""
    incoming = request.incoming
    text = Markup("{} {}").format(Sign.QUESTION, request.tr.show(words))
    if incoming.event is Event.TAP and not incoming.is_private:
        # With no message of theirs to reply to, a mention says whose question it is and opens their reply box.
        text += Markup(" ({})").format(mention(request.tr, incoming.user_id, incoming.name))
    if about:
        text += " · " + request.tr.show(f"#{about.number}")
    known = {"question": question and dump(question), "choices": [dump(intent) for _, intent in choices]}
    prompt = prompts.ask(request.tx, incoming.chat_id, incoming.user_id, known | {"html": str(text) if choices else ""})
    buttons = [button(label, "answer", prompt.id, place) for place, (label, _) in enumerate(choices)]
    subject = Subject(About.QUESTION, [about.id] if about else [], prompt.id)
    request.reply(Message(text, rows_of(columns, buttons), wants_reply=not choices, subject=subject))
    raise Asked


def confirm(request: Request, words: Text, yes: str, intent: Intent, *, about: Match | None = None) -> NoReturn:
    """Only a tap confirms: in private, whatever is typed next would pass for an answer."""
    ask(request, words, choices=[(yes, intent), (request.tr.plain("Cancel"), Cancel())], about=about)


def attempt(request: Request, intent: Intent) -> None:
    """Run an intent as a step of its own in the group: if it is refused, what came before it stands."""

    def afresh() -> Request:  # rows do not outlive a savepoint
        return replace(request, entered=groups.hold(request.tx, request.group.id))

    try:
        with request.tx.savepoint(), suppress(Asked):
            intent.run(afresh())
    except Refusal as refusal:
        afresh().tell(refusal)


class AskAgain(Refusal):
    """An answer that was refused. Its question stays open, under the message that says why."""

    def __init__(self, cause: Refusal, subject: Subject) -> None:
        super().__init__(cause.template, **cause.values)
        self.subject = subject


def typed_answer(request: Request, typed: str, prompt_id: int | None = None) -> None:
    """For the question replied to, unless another is named."""
    prompt = _take(request, prompt_id or request.subject.ref)
    if fold(typed[:40]) in _NEVER_MIND:
        request.tell(Text("All right, I have dropped that question."))
        return
    question: Question | None = _load(prompt.known, "question")
    try:
        if question is None:
            raise Refusal("Tap one of the buttons above.")
        check_length(typed, question.longest)
        question.answer(request, typed)
    except Refusal as refusal:
        raise AskAgain(refusal, Subject(About.QUESTION, request.subject.match_ids, prompt.id)) from None


def tapped_answer(request: Request, prompt_id: int, place: str) -> None:
    choices = _take(request, prompt_id).known.get("choices", [])
    intent: Intent = _load({str(n): choice for n, choice in enumerate(choices)}, place)
    intent.run(request)


def check_length(text: str, longest: int | None) -> None:
    if longest and len(text) > longest:
        raise Refusal("That is too long for me to read: I take up to {limit} characters here.", limit=longest)


def _take(request: Request, prompt_id: int) -> Prompt:
    """A refusal rolls this back, so the question stays open for another try."""
    prompt, asker = request.tx.session.get(Prompt, prompt_id), request.actor
    if prompt is None:
        raise Lapsed
    if prompt.chat_id != request.incoming.chat_id:
        raise StaleButton
    # An anonymous admin types as nobody, but taps as themselves.
    if prompt.user_id != asker.user_id and not (prompt.user_id == ANONYMOUS_ADMIN and asker.is_admin()):
        raise Refusal("That question is for someone else.")
    request.tx.session.delete(prompt)
    _take_buttons_off(request, prompt)
    return prompt


def _take_buttons_off(request: Request, prompt: Prompt) -> None:
    is_tapped, html = request.incoming.event is Event.TAP, prompt.known.get("html")
    if html and (shown := request.incoming.message_id if is_tapped else subjects.of_question(request.tx, prompt)):
        address = outbox.Address(prompt.chat_id, request.entered.id if request.entered else None, replaces=shown)
        outbox.post_all(request.tx, [(address, Say.of(Message(Markup(html))))])


def _load(stored: dict[str, Any], key: str) -> Any:
    try:
        return stored[key] and load(stored[key])
    except (LookupError, ValueError):
        raise Lapsed from None


ROUTES = Routes(taps={"answer": tapped_answer}, replies={About.QUESTION: typed_answer})
