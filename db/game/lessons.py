"""What Bayes has learned of each group."""

from collections import defaultdict
from collections.abc import Collection

from sqlmodel import col, select

from db.game import history
from db.store import Tx
from db.tables import StoredLesson
from domain.records.bayes import Lesson, learn


def outdate(tx: Tx, group_ids: Collection[int]) -> None:
    """A result has come, changed or gone. Learning waits a moment, so that scoring many groups stays quick."""
    insert = tx.upsert(StoredLesson).on_conflict_do_update(index_elements=["group_id"], set_={"is_stale": True})
    tx.execute(insert, [{"group_id": group_id, "is_stale": True} for group_id in group_ids])


def relearn(tx: Tx, group_ids: Collection[int]) -> None:
    """Start again from the results as they stand, so that a corrected or voided one leaves no trace."""
    stale = select(StoredLesson).where(StoredLesson.is_stale, col(StoredLesson.group_id).in_(group_ids))
    learned = [(stored, learn(history.examples(tx, stored.group_id))) for stored in tx.session.exec(stale).all()]
    for stored, lesson in learned:
        stored.is_stale, stored.trust = False, lesson.trust
        stored.lean_home, stored.lean_draw, stored.lean_away = lesson.usual_lean


def of_groups(tx: Tx, group_ids: Collection[int]) -> defaultdict[int, Lesson]:
    lessons = defaultdict[int, Lesson](Lesson)
    for row in tx.execute(select(StoredLesson).where(col(StoredLesson.group_id).in_(group_ids))).all():
        stored = Lesson(row.trust, (row.lean_home, row.lean_draw, row.lean_away))
        lessons[row.group_id] = learn(history.examples(tx, row.group_id)) if row.is_stale else stored
    return lessons
