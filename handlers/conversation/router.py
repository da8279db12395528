"""One update, one transaction: its effect and its answers are committed together, once."""

import logging
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from markupsafe import escape

from db import outbox
from db.conversation import private_chats, subjects, updates
from db.conversation.subjects import Subject
from db.game import lock, undo
from db.group import groups
from db.records import supergroup
from db.store import Tx
from db.store.store import is_outage
from db.tables import About
from domain.text import Refusal, Text
from handlers.conversation.buttons import press
from handlers.conversation.incoming import Event, Incoming
from handlers.conversation.lookups import Needed
from handlers.conversation.questions import AskAgain, Asked, check_length
from handlers.conversation.rendering import Say
from handlers.conversation.request import OnlyInGroups, Popup, Request, checksum
from handlers.conversation.routes import Routes
from handlers.conversation.services import Services
from handlers.views.message import Message, lines
from handlers.views.translator import Translator, spoken
from handlers.views.words import Sign

log = logging.getLogger(__name__)

_SLIP_SECONDS = 600
"""For this long, mending a message that did nothing is as good as sending it again."""
_SIGNS_OF_LIFE = (Event.COMMAND, Event.REPLY, Event.TAP, Event.FLOOD)
_LEAVE_UNDO_ALONE = {"undo", "table", "me", "why", "numbers", "export", "matches", "odds", "ratings", "live", "help"}
"""After any other command, tap or reply, a bare /undo asks first."""


@dataclass(frozen=True, slots=True)
class Router:
    routes: Routes
    services: Services
    allowed_chats: frozenset[int]
    """Empty where any group may play."""

    def handle(self, tx: Tx, incoming: Incoming, found: Mapping[Hashable, Any]) -> Popup:
        popup, is_spoken_to = Popup(), incoming.event in _SIGNS_OF_LIFE
        is_quick = incoming.event is Event.TAP and incoming.route in self.routes.quick_taps

        def request(*, with_group: bool = True) -> Request:
            is_in_group = with_group and is_spoken_to and not incoming.is_private
            group = groups.enter(tx, incoming.chat_id, incoming.chat_title, incoming.stamp) if is_in_group else None
            return Request(tx, incoming, self.services, found, popup, _subject(tx, incoming), group)

        if not updates.claim(tx, incoming.update_id):
            return popup
        if not self._is_allowed(tx, incoming):
            return _turn_away(tx, incoming)
        try:
            if incoming.is_private and incoming.event is Event.COMMAND:
                groups.check_not_forgotten(tx, None, request().actor)
                private_chats.note(tx, incoming.user_id)  # outside the savepoint: a refused command counts too
            with tx.savepoint(), suppress(Asked):
                asked = request(with_group=not is_quick)
                if asked.entered:
                    groups.check_not_forgotten(tx, asked.entered.id, asked.actor)
                self._route(asked)
                if asked.entered and incoming.route not in _LEAVE_UNDO_ALONE:
                    undo.move_on(tx, asked.entered.id, asked.actor)
        except Refusal as refusal:
            _refuse(request(), refusal)
        except Exception as error:
            if isinstance(error, Needed) or is_outage(error):
                raise
            log.exception("Update %d (%s %.32r) failed", incoming.update_id, incoming.event.name, incoming.route)
            _refuse(request(), Text("Sorry, something went wrong on my side, and nothing was changed."))
        return popup

    def _route(self, request: Request) -> None:
        incoming, routes = request.incoming, self.routes
        if incoming.event is Event.TAP:
            handler = routes.quick_taps.get(incoming.route) or routes.taps.get(incoming.route)
            press(handler, request, incoming.text.split(":") if incoming.text else [])
        elif incoming.event not in (Event.COMMAND, Event.REPLY):
            routes.events[incoming.event](request)
        elif incoming.edited_after is None or self._takes_edit(request, incoming.edited_after):
            if request.entered:
                # The clock decides, even if the alarm has not rung yet.
                lock.lock_in(request.tx, [request.group], by=incoming.stamp.at)
            if incoming.event is Event.COMMAND:
                self._command(request)
            elif reply := routes.replies.get(request.subject.about):
                reply(request, incoming.text)

    def _command(self, request: Request) -> None:
        incoming, routes = request.incoming, self.routes
        link, *values = incoming.text.split("_")
        if incoming.is_private and incoming.route == "start" and link in routes.links:
            press(routes.links[link], request, values)
        elif command := routes.commands.get(incoming.route):
            if incoming.is_private and not command.in_private:
                raise OnlyInGroups
            check_length(incoming.text, command.longest)
            command.run(request, incoming.text)
        elif incoming.is_addressed or get_close_matches(incoming.route[:32], routes.commands, cutoff=0.85):
            raise Refusal("I don't know that command. /help lists them.")

    def _takes_edit(self, request: Request, edited_after: int) -> bool:
        """Only votes and results can be edited. Telegram also reports edits that leave the words as they were."""
        incoming = request.incoming
        command = self.routes.commands.get(incoming.route)
        takes, is_recent = bool(command and command.takes_edits), edited_after <= _SLIP_SECONDS
        is_told = is_recent and bool(command and command.answers_edits)
        if earlier := subjects.find(request.tx, incoming.chat_id, incoming.message_id):
            is_reworded = earlier.ref != checksum(incoming)
            if is_reworded and is_told:
                raise Refusal("That edit has changed nothing. Send /move for a new kick-off, or /void or /undo.")
            return is_reworded and (takes or not incoming.route)
        if is_told or (takes and not is_recent):
            raise Refusal("That edit has changed nothing. Send it as a new message.")
        return takes

    def _is_allowed(self, tx: Tx, incoming: Incoming) -> bool:
        allowed = self.allowed_chats
        if not allowed or incoming.is_private or incoming.chat_id in allowed:
            return True
        group = groups.find(tx, incoming.chat_id)  # an upgrade to a supergroup must not shut a group out
        return group is not None and not allowed.isdisjoint((group.chat_id, group.former_chat_id))


def _subject(tx: Tx, incoming: Incoming) -> Subject:
    edited = None if incoming.edited_after is None else incoming.message_id
    for message_id in filter(None, (edited, incoming.replied_to)):
        if subject := subjects.find(tx, incoming.chat_id, message_id):
            return subject
    return Subject(About.UNKNOWN if incoming.replied_to else About.NOTHING)


def _refuse(request: Request, reason: Text) -> None:
    if isinstance(reason, AskAgain):
        again = lines(f"{Sign.QUESTION} {request.tr.show(reason)}")
        request.reply(Message(again, wants_reply=True, subject=reason.subject))
    else:
        request.tell(reason, alert=True)


def _turn_away(tx: Tx, incoming: Incoming) -> Popup:
    """Nothing is stored of the chat. It is told its id, which is what its operator needs."""
    tr = Translator(spoken(incoming.language_code), None, tx.now)
    words = tr.plain(
        "This bot is private. Its operator can add this chat's id, {id}, to ALLOWED_CHATS.",
        id=incoming.chat_id,
    )
    asks = incoming.route == "help" or (incoming.route == "start" and not incoming.text)  # a link's /start has a value
    if incoming.event is Event.BOT_ADDED or (incoming.event is Event.COMMAND and asks):
        log.info("Chat %d is not in ALLOWED_CHATS", incoming.chat_id)
        address = outbox.Address(incoming.chat_id, thread_id=incoming.thread_id)
        supergroup.greet(tx, address, incoming.chat_title, Say.of(Message(escape(words))), incoming.user_id)
    return Popup(words, alert=True)
