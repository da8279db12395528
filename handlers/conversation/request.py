"""One update as its handler sees it: who asked, where, and the ways to answer."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar, cast
from zlib import crc32

from markupsafe import escape

from db import outbox
from db.conversation import subjects
from db.conversation.subjects import Subject
from db.game import ballots
from db.group import groups
from db.group.actor import Actor
from db.notices import Notice
from db.store import Tx
from db.tables import About, Group, Match, Member
from domain.text import Refusal, StaleButton, Text
from handlers.conversation import lookups
from handlers.conversation.incoming import Event, Incoming
from handlers.conversation.rendering import Say
from handlers.conversation.services import Services
from handlers.views.message import POPUP_LIMIT, Message, clip
from handlers.views.translator import Translator, spoken

T = TypeVar("T")


@dataclass(slots=True)
class Popup:
    """The answer to a tap. It is sent only after the commit, and not through the outbox."""

    text: str = ""
    alert: bool = False
    url: str | None = None
    if_unseen: Callable[[Tx], None] | None = None
    """What to do instead where the tap is too old to be answered."""


class OnlyInGroups(Refusal):
    def __init__(self) -> None:
        super().__init__("That works in a group. Send it there, or see /help.")


class NoGroup(Refusal):
    def __init__(self, request: "Request") -> None:
        if ballots.groups_of(request.tx, request.incoming.user_id, or_left=True):
            super().__init__(
                "You or I have left the groups where you played. In a group that we are both in, tap a match's card."
            )
        else:
            super().__init__("You have not played in any group yet. Tap a match's card there, and you are in.")


@dataclass(frozen=True)
class Request:
    tx: Tx
    incoming: Incoming
    services: Services
    found: Mapping[Hashable, Any]
    """The answers to what this update has had looked up so far."""
    popup: Popup
    subject: Subject
    """What the message that was replied to, or edited, is about."""
    entered: Group | None
    """The chat's own group. A private chat has one only `within` it."""

    @property
    def group(self) -> Group:
        if self.entered is None:
            raise OnlyInGroups
        return self.entered

    @cached_property
    def groups(self) -> list[Group]:
        """Those that the asker may mean: the chat's own or, in private, all of theirs."""
        if self.entered:
            return [self.entered]
        ever = ballots.groups_of(self.tx, self.incoming.user_id, or_left=True)  # word of a return may be on its way
        return [group for group in ever if self._belongs_to(group)]

    @cached_property
    def group_ids(self) -> list[int]:
        """Where a match that is meant may be: in `groups` or, in private, in the asker's own room."""
        own_room = None if self.entered else groups.own_room_id(self.tx, self.incoming.user_id)
        return [group.id for group in self.groups] + ([own_room] if own_room else [])

    @cached_property
    def _played_in(self) -> list[Group]:
        return ballots.groups_of(self.tx, self.incoming.user_id)

    @cached_property
    def actor(self) -> Actor:
        def admins() -> frozenset[int]:
            chat_id = self.group.chat_id
            return frozenset([chat_id]) if self.group.is_own_room else self.look_up(lookups.admins(chat_id))

        asker = self.incoming
        return Actor(asker.user_id, asker.name, asker.username, asker.is_person, admins, asker.stamp)

    @property
    def tr(self) -> Translator:
        """In private, a language that the member's groups have chosen goes before their client's."""
        if self.entered:
            return Translator(self.entered.language, self.entered.zone, self.tx.now)
        chosen = {group.language for group in self._played_in} - {"en"}
        zones = {group.zone for group in self._played_in}
        language = chosen.pop() if len(chosen) == 1 else spoken(self.incoming.language_code)
        return Translator(language, zones.pop() if len(zones) == 1 else None, self.tx.now)

    def within(self, group_id: int) -> Self:
        """This request in a group that a button or a link names. Groups are sealed, so it must be the asker's."""
        if self.entered and self.entered.id == group_id:
            return self
        if not self.incoming.is_private:
            raise StaleButton
        if (group := self.tx.session.get(Group, group_id)) is None or not self._belongs_to(group):
            raise Refusal(
                "That is only for the members of its group, while I am in it. If you are one, tap its button there."
            )
        return replace(self, entered=groups.hold(self.tx, group_id))

    def is_in_chat(self, group: Group) -> bool | None:
        """Telegram's word on the asker. None where it gives none."""
        if group.is_own_room:
            return group.chat_id == self.incoming.user_id
        member = self.tx.session.get(Member, (group.id, self.incoming.user_id))
        only_for = self.incoming.update_id if member and not member.present else None  # they may only just have left
        try:
            return self.look_up(lookups.membership(group.chat_id, self.incoming.user_id, only_for=only_for))
        except Refusal:
            return None

    def _belongs_to(self, group: Group) -> bool:
        """Anyone can be handed a link, and not every departure is announced."""
        user_id, is_in_chat = self.incoming.user_id, group.active and self.is_in_chat(group)
        if is_in_chat is None:
            return ballots.is_member(self.tx, group.id, user_id)
        if is_in_chat and not ballots.is_member(self.tx, group.id, user_id):
            groups.note_member(self.tx, group.id, user_id, self.incoming.stamp, is_present=True)
        return is_in_chat

    def match(self, match_id: int) -> Match:
        """One of the asker's groups' matches."""
        match = self.tx.session.get(Match, match_id)
        if match is None:
            raise StaleButton
        if self.within(match.group_id) is not self:
            self.tx.session.refresh(match)  # it may have changed while we waited for the group
        return match

    def look_up(self, needed: lookups.Needed[T]) -> T:
        if needed.key not in self.found:
            raise needed
        if isinstance(answer := self.found[needed.key], Refusal):
            raise answer
        return cast(T, answer)

    def tell(self, words: Text | str, *, alert: bool = False) -> None:
        """A short answer to the asker: a pop-up for a tap, otherwise a reply."""
        plain = self.tr.show(words) if isinstance(words, Text) else words
        if self.incoming.event is Event.TAP:
            self.popup.text, self.popup.alert = clip(plain, POPUP_LIMIT), alert
        else:
            self.reply(Message(escape(plain)))

    def reply(self, content: Message | Notice) -> None:
        is_typed = self.incoming.event is not Event.TAP and not self.incoming.is_private
        self._post(replace(self._here, reply_to=self.incoming.message_id if is_typed else None), content)

    def edit(self, content: Message | Notice) -> None:
        """Replace the message whose button was tapped."""
        self._post(replace(self._here, replaces=self.incoming.message_id), content)

    def remember(self, about: About, matches: Sequence[Match]) -> None:
        """Note what the member's own message did, so that an edit of it goes to the same matches."""
        if self.incoming.event is not Event.TAP:
            subject = Subject(about, [match.id for match in matches], checksum(self.incoming))
            subjects.remember(self.tx, self.incoming.chat_id, self.incoming.message_id, subject)

    @property
    def _here(self) -> outbox.Address:
        if self.incoming.is_private or self.entered is None:
            return outbox.Address(self.incoming.chat_id, self.entered.id if self.entered else None)
        return outbox.Address(self.entered.chat_id, self.entered.id, self.incoming.thread_id)

    def _post(self, address: outbox.Address, content: Message | Notice) -> None:
        notice = Say.of(content) if isinstance(content, Message) else content
        outbox.answer(self.tx, address, notice, self.incoming.user_id)


def checksum(incoming: Incoming) -> int:
    return crc32(incoming.text.encode(errors="replace"))
