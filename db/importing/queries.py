"""Reading a group's imported competitions."""

from dataclasses import replace

import sqlalchemy
from sqlmodel import col, select

from db.game.queries import IS_FOLLOWED
from db.store import Tx
from db.tables import Group, Match, State
from db.tables.importing import ImportedCompetition, PendingImport
from domain.game.question import Kind
from domain.game.sameness import carried_over
from domain.importing import entries
from domain.importing.plan import Known, Situation
from domain.importing.slots import filled, slots
from domain.sources.records import Fixture, Status


def competitions(tx: Tx, group_id: int) -> list[tuple[int, str]]:
    """Ids and names, newest first. One with no name goes by the group's."""
    theirs = select(ImportedCompetition.id, ImportedCompetition.name, Group.title).join(Group)
    rows = tx.session.exec(theirs.where(Group.id == group_id).order_by(col(ImportedCompetition.id).desc()))
    return [(competition_id, name or title) for competition_id, name, title in rows]


def fixtures(tx: Tx, competition_id: int) -> list[Fixture]:
    """Every row of the latest import, with the group's own later times, ties and results laid over it."""
    competition = tx.session.get_one(ImportedCompetition, competition_id)
    group = tx.session.get_one(Group, competition.group_id)
    listed = [entry for entry in entries.load(competition.entries) if entry.is_listed]
    theirs = select(Match).where(Match.group_id == group.id, col(Match.number).in_([entry.number for entry in listed]))
    matches = {match.number: match for match in tx.session.exec(theirs)}
    rows = [_as_played(e.fixture, matches[e.number], group) if e.number in matches else e.fixture for e in listed]
    if not slots(rows):
        return rows
    typed = select(Match).where(
        Match.group_id == group.id,
        col(Match.creator_id).is_not(None),
        col(Match.kind) != Kind.TWO_LEGS,
        col(Match.state).not_in((State.VOID, State.WAITING)),
    )
    others = [match for match in tx.session.exec(typed.order_by(col(Match.number))) if match.number not in matches]
    return filled(rows, [_as_played(Fixture(match.home, match.away), match, group) for match in others])


def situation(tx: Tx, group: Group, pending: PendingImport) -> Situation:
    imported = select(ImportedCompetition.id, ImportedCompetition.name, ImportedCompetition.entries).where(
        ImportedCompetition.group_id == group.id
    )
    matches = sqlalchemy.select(
        *map(col, (Match.number, Match.home, Match.away, Match.kind, Match.kickoff)),
        sqlalchemy.type_coerce(Match.state, sqlalchemy.String),
        col(Match.opened_at).is_not(None),
        IS_FOLLOWED,
    ).where(col(Match.group_id) == group.id)
    return Situation(
        pending.name,
        pending.entries,
        pending.is_pasted,
        tuple(map(tuple, tx.execute(imported.order_by(col(ImportedCompetition.id))))),
        tuple(map(Known._make, tx.execute(matches.order_by(col(Match.number))).all())),
        group.last_number,
    )


def _as_played(fixture: Fixture, match: Match, group: Group) -> Fixture:
    """Voiding only takes a match out of the game: it may still be played."""
    if match.state in (State.VOID, State.WAITING):
        return fixture
    if match.kickoff != fixture.kickoff:
        local = match.kickoff.astimezone(group.zone or match.kickoff.tzinfo)
        fixture = replace(fixture, day=local.date(), time=local.time(), kickoff=match.kickoff, placeholder_time=False)
    if match.state is State.SCORED:
        score = carried_over(match.score, match, fixture)
        fixture = replace(fixture, status=Status.FINISHED, score=score, bare_score=False)
    return fixture
