"""Whom the bot may write to first: Telegram lets it only once they have written to it."""

from sqlalchemy import delete
from sqlmodel import col, select

from db import outbox
from db.notices import Reminder
from db.store import Tx
from db.tables import Match, Post
from db.tables.conversation import PrivateChat


def note(tx: Tx, user_id: int) -> None:
    tx.execute(tx.upsert(PrivateChat).values(user_id=user_id).on_conflict_do_nothing())


def forget(tx: Tx, user_id: int) -> None:
    tx.execute(delete(PrivateChat).where(col(PrivateChat.user_id) == user_id))


def closed(tx: Tx, user_id: int) -> None:
    """They have blocked the bot, so a reminder that was on its way goes to the group."""
    forget(tx, user_id)
    waiting = select(Post.payload).where(Post.chat_id == user_id, Post.kind == Reminder.__name__)
    for payload in tx.session.exec(waiting).all():
        reminder = Reminder(**payload)
        outbox.announce(tx, tx.session.get_one(Match, reminder.match_id), reminder)
