"""One update, one transaction: its effect and its answers are committed together, once."""

import logging
from collections.abc import Hashable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from markupsafe import escape

from db import outbox
from db.conversation import updates
from db.game import lock
from db.group import groups
from db.store import Tx
from db.store.store import is_outage
from domain.text import Refusal, StaleButton, Text
from handlers.conversation.incoming import Event, Incoming
from handlers.conversation.lookups import Lookup
from handlers.conversation.questions import Asked, typed_answer
from handlers.conversation.rendering import Say
from handlers.conversation.request import Popup, Request
from handlers.conversation.routes import Handler
from handlers.conversation.services import Services
from handlers.views.message import Message, lines
from handlers.views.translator import Translator, spoken
from handlers.views.words import Sign

log = logging.getLogger(__name__)


def handle(tx: Tx, incoming: Incoming, services: Services, found: Mapping[Hashable, Any]) -> Popup:
    if not updates.claim(tx, incoming.update_id):
        return Popup()
    if not _is_allowed(tx, incoming, services.allowed_chats):
        return _turn_away(tx, incoming)
    request = Request(tx, incoming, services, found)
    try:
        with tx.savepoint(), suppress(Asked):
            _route(request)
    except Refusal as refusal:
        _refuse(request, refusal)
    except Exception as error:
        if isinstance(error, Lookup) or is_outage(error):
            raise
        log.exception("Update %d (%s %.32r) failed", incoming.update_id, incoming.event.name, incoming.route)
        _refuse(request, Text("Sorry, something went wrong on my side, and nothing was changed."))
    return request.popup


def _route(request: Request) -> None:
    incoming, routes = request.incoming, request.services.routes
    if incoming.event is Event.TAP:
        routes.taps.get(incoming.route, _stale)(request)
        return
    if incoming.event is Event.COMMAND:
        handler = _command(request)
    elif incoming.event is Event.REPLY:
        handler = typed_answer if incoming.is_private else routes.replies.get(incoming.replied_to[:1])
    elif incoming.event is Event.BOT_UNMUTED:
        groups.bot_unmuted(request.tx, incoming.chat_id)
        return
    else:
        routes.events[incoming.event](request)
        return
    if handler is not None:
        if not incoming.is_private:
            lock.lock_in(request.tx, [request.group])  # the clock decides, even if the alarm has not rung yet
        handler(request)


def _command(request: Request) -> Handler | None:
    command = request.services.routes.commands.get(request.command)
    if command is None:
        is_mistyped = get_close_matches(request.command, request.services.routes.commands, cutoff=0.85)
        if request.incoming.is_addressed or is_mistyped:
            raise Refusal("I don't know that command. /help lists them.")
        return None
    if request.incoming.is_private and not command.in_private:
        raise Refusal("That works in a group. Send it there, or see /help.")
    return command.run


def _stale(_request: Request) -> None:
    raise StaleButton


def _refuse(request: Request, reason: Text) -> None:
    request.after_rollback()
    incoming = request.incoming
    if incoming.event is Event.REPLY and request.is_answering:
        again = lines(f"{Sign.QUESTION} {request.tr.show(reason)}")
        request.reply(Message(again, wants_reply=True))
    else:
        request.tell(reason, alert=True)


def _is_allowed(tx: Tx, incoming: Incoming, allowed: frozenset[int]) -> bool:
    if not allowed or incoming.is_private or incoming.chat_id in allowed:
        return True
    group = groups.find(tx, incoming.chat_id)  # an upgrade to a supergroup must not shut a group out
    return group is not None and not allowed.isdisjoint((group.chat_id, group.former_chat_id))


def _turn_away(tx: Tx, incoming: Incoming) -> Popup:
    """Nothing is stored of the chat. It is told its id, which is what its operator needs."""
    tr = Translator(spoken(incoming.language_code), None, tx.now)
    words = tr.plain(
        "This bot is private. Its operator can add this chat's id, {id}, to ALLOWED_CHATS.",
        id=incoming.chat_id,
    )
    if incoming.event is Event.BOT_ADDED or (incoming.event is Event.COMMAND and incoming.route in ("start", "help")):
        log.info("Chat %d is not in ALLOWED_CHATS", incoming.chat_id)
        address = outbox.Address(incoming.chat_id, thread_id=incoming.thread_id)
        outbox.answer(tx, address, Say.of(Message(escape(words))), incoming.user_id)
    return Popup(words, alert=True)
