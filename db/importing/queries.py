"""Reading a group's imported competitions."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta

import sqlalchemy
from sqlmodel import col, select

from db.game.queries import IS_FOLLOWED
from db.store import Tx
from db.tables import IS_REAL, Group, Match
from db.tables.game import score_of
from db.tables.importing import ImportedCompetition, PendingImport
from db.tables.tournament import Watch
from domain.game.life import State
from domain.importing.entries import Known, earliest
from domain.importing.plan import Situation, Stored

_MARGIN = timedelta(days=10)
"""A match that is played up to a week before a row's day may still be that row's."""


def labels(tx: Tx, group_id: int) -> dict[int, str]:
    """By id, newest first. One with no name goes by the group's, and namesakes are numbered."""
    theirs = select(ImportedCompetition.id, ImportedCompetition.name, Group.title).join(Group)
    found, seen = {}, Counter[str]()
    for key, name, title in tx.session.exec(theirs.where(Group.id == group_id).order_by(col(ImportedCompetition.id))):
        seen[label := name or title] += 1
        found[key] = f"{label} ({seen[label]})" if seen[label] > 1 else label
    return dict(reversed(found.items()))


def matches(tx: Tx, group_id: int, *which: sqlalchemy.ColumnElement[bool]) -> tuple[Known, ...]:
    goals = Match.goals_home, Match.goals_away, Match.extra_time_home, Match.extra_time_away
    theirs = sqlalchemy.select(
        *map(col, (Match.number, Match.home, Match.away, Match.kind, Match.kickoff, Match.state)),
        col(Match.opened_at).is_not(None),
        IS_FOLLOWED,
        col(Match.creator_id).is_not(None),
        *map(col, (*goals, Match.penalties_home, Match.penalties_away)),
    ).where(col(Match.group_id) == group_id, IS_REAL, *which)
    return tuple(
        Known._make((*row[:-6], score_of(*row[-6:]))) for row in tx.execute(theirs.order_by(col(Match.number)))
    )


def situation(tx: Tx, group: Group, pending: PendingImport) -> Situation:
    known_as = labels(tx, group.id)
    verdicts = {
        each.competition: each.verdicts for each in tx.session.exec(select(Watch).where(Watch.group_id == group.id))
    }
    imported = select(ImportedCompetition).where(ImportedCompetition.group_id == group.id)
    stored = tuple(
        Stored(each.id, each.name, known_as[each.id], each.entries, verdicts.get(str(each.id), ()))
        for each in tx.session.exec(imported.order_by(col(ImportedCompetition.id)))
    )
    rows = pending.name, pending.entries, pending.is_pasted
    known = matches(tx, group.id, _may_matter([pending.entries, *(each.entries for each in stored)]))
    return Situation(*rows, stored, known, group.last_number, group.zone)


def _may_matter(lists: list[bytes]) -> sqlalchemy.ColumnElement[bool]:
    """All but the matches that were over before any of these lists begins, and are on none of them."""
    day, number = earliest(lists)
    if day is None:
        return sqlalchemy.true()
    return sqlalchemy.or_(
        col(Match.state).not_in((State.SCORED, State.VOID)),
        col(Match.kickoff) >= datetime.combine(day, time(), UTC) - _MARGIN,
        col(Match.number) >= number if number else sqlalchemy.false(),
    )
