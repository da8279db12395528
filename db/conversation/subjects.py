"""What each message is about: stored when it is posted, and looked up by its id when someone replies to it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import JSON, bindparam, delete, func, text
from sqlmodel import UTCDateTime, col, select

from db.store import Tx
from db.tables import About, KnownMessage, Post, Prompt

KEPT_FOR = timedelta(days=400)

_REMEMBER = text(
    "INSERT INTO known_message (chat_id, message_id, about, match_ids, ref, at, is_photo)"
    " VALUES (:chat_id, :message_id, :about, :match_ids, :ref, :at, :is_photo) ON CONFLICT (chat_id, message_id)"
    " DO UPDATE SET about = excluded.about, match_ids = excluded.match_ids, ref = excluded.ref, at = excluded.at"
).bindparams(bindparam("match_ids", type_=JSON), bindparam("at", type_=UTCDateTime()))


class Subject(NamedTuple):
    about: About = About.NOTHING
    match_ids: Sequence[int] = ()
    """In the order in which the message lists them."""
    ref: int = 0
    """A question's id, a round's id, or a checksum of a member's words."""


def remember(tx: Tx, chat_id: int, message_id: int, subject: Subject, *, is_photo: bool = False) -> None:
    if subject.about is About.NOTHING and chat_id > 0:
        return  # a private chat's id is its member's, who may have asked to be forgotten
    keys = {"chat_id": chat_id, "message_id": message_id, "at": tx.now, "is_photo": is_photo}
    tx.execute(_REMEMBER, keys | subject._asdict() | {"about": str(subject.about)})


def find(tx: Tx, chat_id: int, message_id: int) -> Subject | None:
    known = tx.session.get(KnownMessage, (chat_id, message_id))
    return Subject(known.about, known.match_ids, known.ref) if known else None


def of_question(tx: Tx, prompt: Prompt) -> int | None:
    """The message that first asked it."""
    asked = KnownMessage.chat_id == prompt.chat_id, KnownMessage.about == About.QUESTION, KnownMessage.ref == prompt.id
    return tx.session.exec(select(func.min(KnownMessage.message_id)).where(*asked)).one()


def may_be_on_its_way(tx: Tx, chat_id: int, message_id: int) -> bool:
    """A reply can reach the bot before Telegram's word that the message was posted."""
    sending = select(Post.id).where(Post.chat_id == chat_id, Post.due_at <= tx.now).limit(1)
    return find(tx, chat_id, message_id) is None and tx.execute(sending).first() is not None


def forget_chat(tx: Tx, chat_id: int) -> None:
    tx.execute(delete(KnownMessage).where(col(KnownMessage.chat_id) == chat_id))


def forget_old(tx: Tx) -> None:
    tx.execute(delete(KnownMessage).where(col(KnownMessage.at) < tx.now - KEPT_FOR))
