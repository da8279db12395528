"""A chat's next post, rendered and ready to go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from db import outbox
from db.conversation import subjects
from db.game import late_votes
from db.notices import Priority
from db.outbox import Address
from db.store import Tx
from db.tables import About, Post
from handlers.conversation import rendering
from handlers.views.message import Message


@dataclass(frozen=True, slots=True)
class Part:
    message: Message
    picture: bytes | None = None
    edits: int | None = None
    post_if_gone: bool = True


class Posted(NamedTuple):
    message_id: int
    date: datetime
    """By Telegram's clock."""
    is_photo: bool


@dataclass(frozen=True, slots=True)
class Parcel:
    posts: Sequence[Post]
    parts: Sequence[Part]
    remember: Callable[[Tx, int], None] | None = None
    """Stores the id of a new posting."""

    @property
    def kind(self) -> str:
        return self.posts[0].kind

    @property
    def priority(self) -> Priority:
        return Priority(self.posts[0].priority)

    @property
    def address(self) -> Address:
        return address_of(self.posts[0])

    def remove(self, tx: Tx) -> None:
        outbox.remove(tx, self.posts)

    def record_sent(self, tx: Tx, sent: Sequence[tuple[Part, Posted | None]]) -> None:
        """Each part comes with its new message, unless it edited one."""
        for part, posted in sent:
            if posted:
                subject = rendering.subject_of(part.message, self.posts)
                subjects.remember(tx, self.address.chat_id, posted.message_id, subject, is_photo=posted.is_photo)
                if subject.about is About.LOCK:
                    late_votes.note_reveal(tx, subject.match_ids, posted.date)
                if self.remember:
                    self.remember(tx, posted.message_id)
        self.remove(tx)


def address_of(post: Post) -> Address:
    return Address(post.chat_id, post.group_id, post.thread_id, post.reply_to)
