"""A chat's next post, rendered and ready to go."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from db import outbox
from db.conversation import subjects
from db.notices import Priority
from db.outbox import Address
from db.store import Tx
from db.store.store import is_outage
from db.tables import Post
from handlers.conversation import rendering
from handlers.conversation.rendering import Rendered, Tracked
from handlers.conversation.router import Router
from handlers.views.message import Message

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Part:
    message: Message
    picture: bytes | None = None
    edits: int | None = None
    post_if_gone: bool = True


@dataclass(frozen=True, slots=True)
class Parcel:
    posts: Sequence[Post]
    rendered: Rendered

    @property
    def kind(self) -> str:
        return self.posts[0].kind

    @property
    def priority(self) -> Priority:
        return Priority(self.posts[0].priority)

    @property
    def address(self) -> Address:
        post = self.posts[0]
        return Address(post.chat_id, post.group_id, post.thread_id, post.reply_to)

    def remove(self, tx: Tx) -> None:
        outbox.remove(tx, self.posts)

    def record_sent(self, tx: Tx, sent: Sequence[tuple[Part, int | None]]) -> None:
        """Each part comes with the id of its new message, unless it edited one."""
        for part, posted_id in sent:
            if posted_id:
                subjects.remember(tx, self.address.chat_id, posted_id, rendering.subject_of(part.message, self.posts))
                if isinstance(self.rendered, Tracked) and self.rendered.remember:
                    self.rendered.remember(tx, posted_id)
        self.remove(tx)

    async def parts(self, chart_thread: Executor, workshop: Executor) -> list[Part]:
        """Does the slow work: simulations and charts."""
        rendered, loop = self.rendered, asyncio.get_running_loop()
        if isinstance(rendered, Tracked):
            return [Part(rendered.message, edits=rendered.message_id, post_if_gone=bool(rendered.remember))]
        messages = await loop.run_in_executor(workshop, rendered) if callable(rendered) else rendered
        parts = [Part(m, m.chart and await loop.run_in_executor(chart_thread, m.chart)) for m in messages]
        # Only a lone text can take the place of the message whose button was tapped.
        if len(parts) == 1 and not (parts[0].picture or parts[0].message.file or parts[0].message.wants_reply):
            return [Part(parts[0].message, edits=self.posts[0].replaces)]
        return parts


def next_parcel(tx: Tx, router: Router, chat_id: int) -> Parcel | None:
    post = outbox.next_post(tx, chat_id)
    if post is None:
        return None
    posts: Sequence[Post] = [post]
    try:
        if rendering.kind_of(post, router.routes.posts).gathers:
            posts = outbox.same_kind(tx, post)
        return Parcel(posts, rendering.render(tx, router.routes.posts, router.services, posts))
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("A %s could not be written, and was dropped", post.kind)
        return Parcel(posts, [])
