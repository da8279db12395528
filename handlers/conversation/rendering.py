"""From a row of the outbox to the messages that say it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from markupsafe import Markup, escape

from db.conversation.subjects import Subject
from db.notices import Notice
from db.store import Tx
from db.tables import About, Group, Match, Post
from domain.heavy import Heavy, InWorker
from domain.text import Refusal
from handlers.conversation.services import Services
from handlers.views.message import Button, Message
from handlers.views.translator import Translator


@dataclass(frozen=True, slots=True)
class Tracked:
    """A message that the bot keeps up to date, such as a card."""

    message: Message
    message_id: int | None
    """The message to edit; None to post it."""
    remember: Callable[[Tx, int], None] | None
    """Stores the id of a new posting. Without it, a message that has been deleted stays deleted."""


Rendered = Sequence[Message] | Tracked | Heavy[Sequence[Message]]
"""The chat's other posts do not wait for a heavy one. A Refusal that it raises is posted in its place."""


@dataclass(frozen=True, slots=True)
class RenderContext:
    """What a renderer has: a read-only transaction, and the chat that it writes for."""

    tx: Tx
    tr: Translator
    services: Services
    chat_id: int
    group_id: int | None

    @property
    def group(self) -> Group:
        return self.tx.session.get_one(Group, self.group_id)

    def match(self, match_id: int) -> Match:
        return self.tx.session.get_one(Match, match_id)


Renderer = Callable[[RenderContext, Any], Rendered]
"""Takes one notice, or a list of them if their kind gathers."""


@dataclass(frozen=True)
class Say(Notice):
    """Words that were chosen when the update was handled."""

    is_personal = True

    html: str
    keyboard: list[list[list[str]]]
    wants_reply: bool
    subject: Sequence[Any] | None = None

    @classmethod
    def of(cls, message: Message) -> Self:
        keyboard = [[list(key) for key in row] for row in message.keyboard]
        return cls(str(message.text), keyboard, message.wants_reply, message.subject)


def say(_context: RenderContext, notice: Say) -> list[Message]:
    keyboard = [[Button(*key) for key in row] for row in notice.keyboard]
    subject = Subject(About(notice.subject[0]), *notice.subject[1:]) if notice.subject else None
    return [Message(Markup(notice.html), keyboard, notice.wants_reply, subject=subject)]


def kind_of(post: Post, renderers: Mapping[type[Notice], Renderer]) -> type[Notice]:
    return next(kind for kind in renderers if kind.__name__ == post.kind)


def render(tx: Tx, renderers: Mapping[type[Notice], Renderer], services: Services, posts: Sequence[Post]) -> Rendered:
    first = posts[0]
    kind = kind_of(first, renderers)
    group = tx.session.get(Group, first.group_id) if first.group_id else None
    tr = Translator(group.language, group.zone, tx.now) if group else Translator("en", None, tx.now)
    notices = [kind(**post.payload) for post in posts]
    context = RenderContext(tx, tr, services, first.chat_id, first.group_id)
    rendered = renderers[kind](context, notices if kind.gathers else notices[0])
    return partial(_or_refusal, rendered, tr) if callable(rendered) else rendered


async def _or_refusal(write: Heavy[Sequence[Message]], tr: Translator, in_worker: InWorker) -> Sequence[Message]:
    try:
        return await write(in_worker)
    except Refusal as refusal:
        return [Message(escape(tr.show(refusal)))]


def subject_of(message: Message, posts: Sequence[Post]) -> Subject:
    """Unless it says more, a message is about the matches that its notices name."""
    match_ids = [post.payload["match_id"] for post in posts if "match_id" in post.payload]
    return message.subject or Subject(About.MATCH if match_ids else About.NOTHING, match_ids)
