"""Counting the crashes that an update or a post has been part of."""

from sqlalchemy import bindparam, delete, text, update
from sqlmodel import UTCDateTime, col, select

from db.store import Tx
from db.tables import Attempt

_SPARED = 2_000

# Found in another process's name, it was left unfinished. A suspect is in nobody's name until its turn comes.
_BEGIN = text(
    "INSERT INTO attempt (subject, process, crashes, at) VALUES (:subject, :process, 0, :now)"
    " ON CONFLICT (subject) DO UPDATE SET at = :now,"
    " crashes = attempt.crashes + CASE WHEN attempt.process <> :process THEN 1 ELSE 0 END,"
    " process = CASE WHEN attempt.process = :process THEN attempt.process END RETURNING crashes"
).bindparams(bindparam("now", type_=UTCDateTime()))


def begin(tx: Tx, subject: str, process: str) -> int:
    """How many crashes it has been part of."""
    return int(tx.execute(_BEGIN, {"subject": subject, "process": process, "now": tx.now}).scalar_one())


def assign(tx: Tx, subject: str, process: str | None) -> None:
    tx.execute(update(Attempt).where(col(Attempt.subject) == subject).values(process=process))


def forget_old(tx: Tx) -> None:
    """By number and not by age, so that no count is lost however long the bot is down."""
    last_spared = select(Attempt.at).order_by(col(Attempt.at).desc()).offset(_SPARED).limit(1).scalar_subquery()
    tx.execute(delete(Attempt).where(col(Attempt.at) < last_spared))
