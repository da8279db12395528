"""Scheduled work goes through the groups a few at a time, so that everyone's taps get their turn."""

from sqlalchemy import Select
from sqlmodel import col, select

from db.store import Tx
from db.tables import Group


class Batches:
    """One pass over the groups that have some work due. A fault in one group's work holds up no other's."""

    def __init__(self) -> None:
        self.left_out: list[int] = []
        self._latest: list[int] = []
        self._is_wary = False

    def hold_next(self, tx: Tx, due: Select[int], at_once: int) -> dict[int, Group]:
        """The groups whose ids are the first rows of `due`."""
        self._latest = []
        due = due.where(due.selected_columns[0].not_in(self.left_out)).limit(1 if self._is_wary else at_once)
        self._latest = list(set(tx.execute(due, {"now": tx.now}).scalars()))  # before the lock, which may fail
        if not self._latest:
            return {}
        # Always in one order, so that two processes cannot each wait for the other.
        theirs = select(Group).where(col(Group.id).in_(self._latest)).order_by(col(Group.id))
        return {group.id: group for group in tx.session.exec(theirs.with_for_update(key_share=True))}

    def go_around_fault(self) -> bool:
        """After a batch has failed: take its groups one by one, and leave out one that fails alone.

        False if no group can be to blame.
        """
        failed, self._latest = self._latest, []
        self._is_wary = len(failed) > 1
        if len(failed) == 1:
            self.left_out += failed
        return bool(failed)
