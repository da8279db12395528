"""Lists that have been read, and wait for an admin's tap."""

from sqlalchemy import delete
from sqlmodel import col, select

from db.group.actor import Actor
from db.store import Tx
from db.tables import Group
from db.tables.importing import PendingImport
from domain.text import Refusal

_KEPT = 5


def check_may_import(actor: Actor) -> None:
    if not actor.is_admin():
        raise Refusal("Only an admin can import matches. Anyone can start one with /forecast.")


def keep(tx: Tx, pending: PendingImport) -> None:
    """A group's oldest previews lapse, so that unanswered ones cannot pile up."""
    tx.session.add(pending)
    theirs = col(PendingImport.group_id) == pending.group_id
    latest = select(PendingImport.id).where(theirs).order_by(col(PendingImport.id).desc()).limit(_KEPT)
    tx.execute(delete(PendingImport).where(theirs, col(PendingImport.id).not_in(latest)))


def take(tx: Tx, group: Group, actor: Actor, pending_id: int) -> PendingImport:
    pending = tx.session.get(PendingImport, pending_id)
    if pending is None or pending.group_id != group.id:
        raise Refusal("That import has been done, or has lapsed. /matches shows what is here.")
    check_may_import(actor)
    tx.session.delete(pending)
    return pending
