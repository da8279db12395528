"""Half-finished conversations. Each belongs to one person in one chat."""

from datetime import timedelta
from typing import Any

from sqlalchemy import delete
from sqlmodel import col, select

from db.store import Tx
from db.tables import Prompt

KEPT_FOR = timedelta(days=2)


def ask(tx: Tx, chat_id: int, user_id: int, topic: str, known: dict[str, Any]) -> Prompt:
    """Replaces that person's earlier question on the topic, whose buttons then stop working."""
    drop(tx, chat_id, user_id, topic)
    prompt = Prompt(chat_id=chat_id, user_id=user_id, topic=topic, known=known, asked_at=tx.now)
    tx.session.add(prompt)
    tx.session.flush()
    return prompt


def drop(tx: Tx, chat_id: int, user_id: int, topic: str) -> None:
    theirs = (col(Prompt.chat_id) == chat_id, col(Prompt.user_id) == user_id, col(Prompt.topic) == topic)
    tx.execute(delete(Prompt).where(*theirs))


def latest(tx: Tx, chat_id: int, user_id: int) -> Prompt | None:
    theirs = select(Prompt).where(Prompt.chat_id == chat_id, Prompt.user_id == user_id)
    return tx.session.exec(theirs.order_by(col(Prompt.id).desc())).first()


def forget_old(tx: Tx) -> None:
    tx.execute(delete(Prompt).where(col(Prompt.asked_at) < tx.now - KEPT_FOR))
