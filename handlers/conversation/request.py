"""One update as its handler sees it: who asked, where, and the ways to answer."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from markupsafe import escape

from db import outbox
from db.game import ballots
from db.group import groups
from db.group.actor import Actor
from db.notices import Notice
from db.store import Tx
from db.tables import Group, Match
from domain.text import Refusal, StaleButton, Text
from handlers.conversation import lookups
from handlers.conversation.incoming import Event, Incoming
from handlers.conversation.rendering import Say
from handlers.conversation.services import Services
from handlers.views.message import POPUP_LIMIT, Message, clip
from handlers.views.translator import Translator, spoken

T = TypeVar("T")
_NUMBER = re.compile(r"-?[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Popup:
    """The answer to a tap. It is sent only after the commit, and not through the outbox."""

    text: str = ""
    alert: bool = False
    url: str | None = None
    if_unseen: Callable[[Tx], None] | None = None
    """What to do instead where the tap is too old to be answered."""


class Request:
    def __init__(self, tx: Tx, incoming: Incoming, services: Services, found: Mapping[Hashable, Any]) -> None:
        self.tx = tx
        self.incoming = incoming
        self.services = services
        self.command = incoming.route
        self.text = incoming.text
        """A command's arguments, a button's values, or the answer to a question."""
        self.chosen_match_id: int | None = None
        self.is_answering = False
        self.popup = Popup()
        self.actor = Actor(incoming.user_id, incoming.name, incoming.username, incoming.is_person, self._admins)
        self._found = found
        self._group: Group | None = None
        self._entered_id: int | None = None

    @property
    def group(self) -> Group:
        """The chat's own group or, in private, the one that has been entered."""
        if self._group is None:
            if self.incoming.is_private:
                raise Refusal("That works in a group. Send it there, or see /help.")
            self._group = groups.enter(self.tx, self.incoming.chat_id, self.incoming.chat_title)
        return self._group

    @property
    def tr(self) -> Translator:
        if self._group is None and self.incoming.is_private:
            return Translator(spoken(self.incoming.language_code), None, self.tx.now)
        return Translator(self.group.language, self.group.zone, self.tx.now)

    def enter(self, group_id: int) -> Group:
        """Work on a group named by a button or a link. Groups are sealed, so it must be the asker's."""
        if not self.incoming.is_private:
            if self.group.id != group_id:
                raise StaleButton
        elif ballots.is_member(self.tx, group_id, self.actor.user_id):
            self._group, self._entered_id = groups.hold(self.tx, group_id), group_id
        else:
            raise StaleButton
        return self.group

    def match(self, match_id: int) -> Match:
        match = self.tx.session.get(Match, match_id)
        if match is None:
            raise StaleButton
        self.enter(match.group_id)
        self.tx.session.refresh(match)  # it may have changed while we waited for the group
        return match

    def numbers(self, count: int) -> list[int]:
        """A button's values. Its data can be anything at all."""
        values = self.text.split(":")
        if len(values) != count or not all(map(_NUMBER.fullmatch, values)):
            raise StaleButton
        return [int(value) for value in values]

    def look_up(self, lookup: lookups.Lookup[T]) -> T:
        if lookup.key not in self._found:
            raise lookup
        if isinstance(answer := self._found[lookup.key], Refusal):
            raise answer
        return cast(T, answer)

    def run(self, command: str, text: str) -> None:
        """Go on as if this command had been typed."""
        self.command, self.text = command, text
        self.services.routes.commands[command].run(self)

    def tell(self, words: Text | str, *, alert: bool = False) -> None:
        """A short answer to the asker: a pop-up for a tap, otherwise a reply."""
        plain = self.tr.show(words) if isinstance(words, Text) else words
        if self.incoming.event is Event.TAP:
            self.popup = Popup(clip(plain, POPUP_LIMIT), alert, if_unseen=self.popup.if_unseen)
        else:
            self.reply(Message(escape(plain)))

    def reply(self, content: Message | Notice) -> None:
        typed = self.incoming.event is not Event.TAP and not self.incoming.is_private
        self._post(replace(self._here, reply_to=self.incoming.message_id if typed else None), content)

    def edit(self, content: Message | Notice) -> None:
        """Replace the message whose button was tapped."""
        self._post(replace(self._here, replaces=self.incoming.message_id), content)

    @property
    def _here(self) -> outbox.Address:
        if self.incoming.is_private:
            return outbox.Address(self.incoming.chat_id, self._entered_id)
        return outbox.Address(self.group.chat_id, self.group.id, self.incoming.thread_id)

    def _post(self, address: outbox.Address, content: Message | Notice) -> None:
        notice = Say.of(content) if isinstance(content, Message) else content
        outbox.answer(self.tx, address, notice, self.actor.user_id)

    def _admins(self) -> frozenset[int]:
        return self.look_up(lookups.admins(self.group.chat_id))

    def after_rollback(self) -> None:
        """Rows loaded before a refusal are stale, and a group seen for the first time is gone again."""
        self._group = groups.hold(self.tx, self._entered_id) if self._entered_id else None
