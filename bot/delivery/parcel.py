"""A chat's next post, rendered and ready to go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from db import outbox
from db.conversation import subjects
from db.notices import Priority
from db.outbox import Address
from db.store import Tx
from db.tables import Post
from handlers.conversation import rendering
from handlers.views.message import Message


@dataclass(frozen=True, slots=True)
class Part:
    message: Message
    picture: bytes | None = None
    edits: int | None = None
    post_if_gone: bool = True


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

    def record_sent(self, tx: Tx, sent: Sequence[tuple[Part, int | None]]) -> None:
        """Each part comes with the id of its new message, unless it edited one."""
        for part, posted_id in sent:
            if posted_id:
                subjects.remember(tx, self.address.chat_id, posted_id, rendering.subject_of(part.message, self.posts))
                if self.remember:
                    self.remember(tx, posted_id)
        self.remove(tx)


def address_of(post: Post) -> Address:
    return Address(post.chat_id, post.group_id, post.thread_id, post.reply_to)
