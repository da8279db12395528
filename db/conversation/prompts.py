"""Open questions. Each belongs to one person in one chat."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete
from sqlmodel import col, select

from db.store import Tx
from db.tables import Prompt

KEPT_FOR = timedelta(days=2)
_OPEN_AT_ONCE = 10


def ask(tx: Tx, chat_id: int, user_id: int, known: dict[str, Any]) -> Prompt:
    """A person's oldest questions lapse, so that unanswered ones cannot pile up."""
    prompt = Prompt(chat_id=chat_id, user_id=user_id, known=known, asked_at=tx.now)
    tx.session.add(prompt)
    theirs = select(Prompt.id).where(Prompt.chat_id == chat_id, Prompt.user_id == user_id)
    tx.execute(delete(Prompt).where(col(Prompt.id).in_(theirs.order_by(col(Prompt.id).desc()).offset(_OPEN_AT_ONCE))))
    return prompt


def latest(tx: Tx, chat_id: int, user_id: int, since: datetime | None = None) -> int | None:
    theirs = select(Prompt.id).where(Prompt.chat_id == chat_id, Prompt.user_id == user_id)
    if since:
        theirs = theirs.where(Prompt.asked_at > since)
    return tx.session.exec(theirs.order_by(col(Prompt.id).desc())).first()


def forget_old(tx: Tx) -> None:
    tx.execute(delete(Prompt).where(col(Prompt.asked_at) < tx.now - KEPT_FOR))
