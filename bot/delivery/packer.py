"""From a post to its parcel: the words, any heavy work, and the charts."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from bot.crashes import CrashGuard, SetAside, apologise
from bot.delivery.sending import Part, Posted
from bot.worker.sharing import Worker
from db import outbox
from db.conversation import subjects
from db.game import late_votes
from db.notices import Priority
from db.outbox import Address
from db.store import Store, StoreUnavailable, Tx
from db.tables import About, Post
from domain.text import Text
from handlers.conversation import rendering
from handlers.conversation.rendering import Rendered, Say, Tracked
from handlers.conversation.router import Router
from handlers.views.message import Message

log = logging.getLogger(__name__)

_TRIES_FOR_AN_ANSWER = 3  # five seconds, since someone is waiting
_TRIES_FOR_NEWS = 11  # four days, in which the operator may mend the fault


@dataclass(frozen=True, slots=True)
class Parcel:
    """A chat's next post, rendered and ready to go."""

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
        return _address_of(self.posts[0])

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


class Packer:
    def __init__(self, store: Store, router: Router, worker: Worker, guard: CrashGuard) -> None:
        self._store = store
        self._router = router
        self._worker = worker
        self._guard = guard
        self._chart_thread = ThreadPoolExecutor(1, thread_name_prefix="charts")

    async def pack(self, post: Post, step_aside: Callable[[], None]) -> Parcel | None:
        """None if the post has gone, or has failed and been dealt with. `step_aside` is called before a long wait."""
        try:
            return await self._pack(post, step_aside)
        except StoreUnavailable:
            raise
        except SetAside:
            log.error("A %s has brought the process down twice, and was set aside", post.kind)
            is_last = True
        except Exception:
            is_last = post.failures + 1 >= (_TRIES_FOR_AN_ANSWER if post.asker_id else _TRIES_FOR_NEWS)
            log.exception("A %s could not be written, and %s", post.kind, "was set aside" if is_last else "waits")
        await self._store.write(partial(_set_aside if is_last else outbox.postpone, post=post))
        return None

    async def _pack(self, post: Post, step_aside: Callable[[], None]) -> Parcel | None:
        subject, render = f"post {post.id}", partial(self._render, post_id=post.id)
        posts, rendered = await self._guard.run(subject, partial(self._store.read, render), step_aside)
        if not posts:
            return None
        if isinstance(rendered, Tracked):
            part = Part(rendered.message)
            if part.message.chart:
                [part] = await self._guard.run(subject, partial(self._draw, [part.message]))
            part = replace(part, edits=rendered.message_id, post_if_gone=bool(rendered.remember))
            return Parcel(posts, [part], rendered.remember)
        if callable(rendered):
            step_aside()
            rendered = await rendered(self._worker.on_behalf_of(post.group_id or post.chat_id))
        if any(message.chart for message in rendered):
            return Parcel(posts, await self._guard.run(subject, partial(self._draw, rendered)))
        # Only a lone text can take the place of the message whose button was tapped.
        is_lone_text = len(rendered) == 1 and not (rendered[0].file or rendered[0].wants_reply)
        return Parcel(posts, [Part(message, edits=post.replaces if is_lone_text else None) for message in rendered])

    def _render(self, tx: Tx, post_id: int) -> tuple[Sequence[Post], Rendered]:
        """The post is read again, so that one which was withdrawn meanwhile says nothing."""
        if (post := tx.session.get(Post, post_id)) is None:
            return [], []
        renderers = self._router.routes.posts
        posts = outbox.same_kind(tx, post) if rendering.kind_of(post, renderers).gathers else [post]
        return posts, rendering.render(tx, renderers, self._router.services, posts)

    async def _draw(self, messages: Sequence[Message]) -> list[Part]:
        loop = asyncio.get_running_loop()
        return [Part(m, m.chart and await loop.run_in_executor(self._chart_thread, m.chart)) for m in messages]


def _address_of(post: Post) -> Address:
    return Address(post.chat_id, post.group_id, post.thread_id, post.reply_to)


def _set_aside(tx: Tx, post: Post) -> None:
    outbox.remove(tx, [post])
    if post.kind != Say.__name__:  # as the apology is
        words = Text(
            "I could not write one of my messages for this chat, and have set it aside. Votes and scores are safe."
        )
        apologise(tx, _address_of(post), words)
