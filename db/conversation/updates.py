"""Remembering which of Telegram's updates have had their effect."""

from datetime import timedelta

from sqlalchemy import bindparam, delete, text
from sqlmodel import UTCDateTime, col, select

from db.store import Tx
from db.tables import HandledUpdate

# Longer than the day for which Telegram repeats an update; shorter than the quiet week after which
# it starts again from a random id.
REMEMBERED_FOR = timedelta(days=2)
_FORGOTTEN_AT_ONCE = 5_000

_CLAIM = text(
    "INSERT INTO handled_update (id, at) VALUES (:id, :now)"
    " ON CONFLICT (id) DO UPDATE SET at = :now WHERE handled_update.at < :expired"
).bindparams(bindparam("now", type_=UTCDateTime()), bindparam("expired", type_=UTCDateTime()))


def claim(tx: Tx, update_id: int) -> bool:
    """False if this update has been handled before."""
    claimed = tx.execute(_CLAIM, {"id": update_id, "now": tx.now, "expired": tx.now - REMEMBERED_FOR})
    return claimed.rowcount == 1


def forget_old(tx: Tx) -> None:
    old = select(HandledUpdate.id).where(HandledUpdate.at < tx.now - REMEMBERED_FOR).limit(_FORGOTTEN_AT_ONCE)
    tx.execute(delete(HandledUpdate).where(col(HandledUpdate.id).in_(old)))
