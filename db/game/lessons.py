"""What Bayes has learned of each group."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import bindparam, text, update
from sqlmodel import col, select

from db.game import history
from db.store import Tx
from db.tables import StoredLesson
from domain.records.bayes import Lesson, learn

_OUTDATE = text(
    "INSERT INTO lesson (group_id, is_stale, trust, lean_home, lean_draw, lean_away)"
    " VALUES (:group_id, TRUE, 0, 0, 0, 0) ON CONFLICT (group_id) DO UPDATE SET is_stale = TRUE"
)
_LEARN = update(StoredLesson).where(col(StoredLesson.group_id) == bindparam("id")).values(is_stale=False)


def outdate(tx: Tx, group_ids: Collection[int]) -> None:
    """A result has come, changed or gone. Learning waits a moment, so that scoring many groups stays quick."""
    tx.execute(_OUTDATE, [{"group_id": group_id} for group_id in group_ids])


def relearn(tx: Tx, group_ids: Collection[int]) -> None:
    """Start again from the results as they stand, so that a corrected or voided one leaves no trace."""
    rows = []
    for group_id in group_ids:
        lesson = learn(history.examples(tx, group_id))
        leans = dict(zip(("lean_home", "lean_draw", "lean_away"), lesson.usual_lean, strict=True))
        rows.append(leans | {"id": group_id, "trust": lesson.trust})
    tx.execute(_LEARN, rows)


def of_groups(tx: Tx, group_ids: Collection[int]) -> defaultdict[int, Lesson]:
    lessons = defaultdict[int, Lesson](Lesson)
    for row in tx.execute(select(StoredLesson).where(col(StoredLesson.group_id).in_(group_ids))).all():
        stored = Lesson(row.trust, (row.lean_home, row.lean_draw, row.lean_away))
        lessons[row.group_id] = learn(history.examples(tx, row.group_id)) if row.is_stale else stored
    return lessons
