"""Remembering which of Telegram's updates have had their effect, and keeping those that are slow to have it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete
from sqlmodel import UTCDateTime, col, select

from db.store import Tx
from db.store.prepared import Prepared
from db.tables import HandledUpdate, ParkedUpdate

# Longer than the day for which Telegram repeats an update; shorter than the quiet week after which
# it starts again from a random id.
REMEMBERED_FOR = timedelta(days=2)
_FORGOTTEN_AT_ONCE = 5_000

_CLAIM = Prepared(
    "INSERT INTO handled_update (id, at) VALUES (:id, :now)"
    " ON CONFLICT (id) DO UPDATE SET at = :now WHERE handled_update.at < :expired",
    now=UTCDateTime,
    expired=UTCDateTime,
)


def claim(tx: Tx, update_id: int) -> bool:
    """False if this update has been handled before."""
    return tx.run(_CLAIM, {"id": update_id, "now": tx.now, "expired": tx.now - REMEMBERED_FOR}) == 1


def park(tx: Tx, updates: Sequence[dict[str, Any]]) -> None:
    """Not those that were handled while this waited: one may be a /forget."""
    by_id = {update["update_id"]: update for update in updates}
    handled = set(tx.session.exec(select(HandledUpdate.id).where(col(HandledUpdate.id).in_(by_id))))
    if rows := [{"id": key, "content": update, "at": tx.now} for key, update in by_id.items() if key not in handled]:
        tx.execute(tx.upsert(ParkedUpdate).on_conflict_do_nothing(), rows)


def parked(tx: Tx) -> Sequence[dict[str, Any]]:
    """Those still to be handled, oldest first."""
    waiting = select(ParkedUpdate).where(~_is_over(tx)).order_by(col(ParkedUpdate.id))
    return [update.content for update in tx.session.exec(waiting)]


def unpark_handled(tx: Tx) -> None:
    """They hold names and words, perhaps of someone who has since been forgotten."""
    tx.signals.erased |= tx.execute(delete(ParkedUpdate).where(_is_over(tx))).rowcount > 0


def forget_old(tx: Tx) -> None:
    unpark_handled(tx)
    old = select(HandledUpdate.id).where(HandledUpdate.at < tx.now - REMEMBERED_FOR).limit(_FORGOTTEN_AT_ONCE)
    tx.execute(delete(HandledUpdate).where(col(HandledUpdate.id).in_(old)))


def _is_over(tx: Tx) -> ColumnElement[bool]:
    is_handled = select(HandledUpdate.id).where(HandledUpdate.id == ParkedUpdate.id).exists()
    return is_handled | (col(ParkedUpdate.at) < tx.now - REMEMBERED_FOR)
