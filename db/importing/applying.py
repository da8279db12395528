"""Carrying out a plan. Matches that have no card yet may be thousands, so they are written in bulk."""

from collections.abc import Sequence

from sqlalchemy import bindparam, insert, update
from sqlmodel import col, select

from db import outbox
from db.game import life, matches, results, rounds
from db.group.actor import Actor
from db.store import Tx
from db.tables import Group, Match
from db.tables.importing import ImportedCompetition
from domain.game.life import Event, Life, Move, Postpone, Reinstate, Result, Role, State, Void, after
from domain.importing.effects import Effect
from domain.importing.entries import is_timed, sorting_time
from domain.importing.plan import Plan, Step
from domain.importing.rounds import SharedRound
from domain.sources.records import Fixture
from domain.teams.sameness import carried_over

_CHANGES = (Effect.MOVED, Effect.REOPENED, Effect.POSTPONED, Effect.CANCELLED, Effect.RESULT)


def apply(tx: Tx, group: Group, actor: Actor, plan: Plan, thread_id: int | None) -> int:
    """Returns the competition's id."""
    if plan.joins:
        competition = tx.session.get_one(ImportedCompetition, plan.joins.id)
        competition.name, competition.entries = plan.name, plan.entries
    else:
        competition = ImportedCompetition(group_id=group.id, name=plan.name, entries=plan.entries)
        tx.session.add(competition)
    tx.session.flush()
    added = [step.row for step in sorted(plan.added, key=lambda step: step.number or 0)]
    add(tx, group, added, round_ids_of(tx, group, competition.id, plan.rounds), thread_id)
    changes = [(effect, step) for effect in _CHANGES for step in plan.steps[effect]]
    _change_unseen(tx, group, [(effect, step) for effect, step in changes if step.match and not step.match.has_card])
    _change_seen(tx, group, actor, [(effect, step) for effect, step in changes if step.match and step.match.has_card])
    _put_right(tx, group, plan.steps[Effect.PUT_RIGHT])
    matches.offer_to_feeds(tx, group)
    tx.signals.timetable_changed = True
    return competition.id


def round_ids_of(tx: Tx, group: Group, competition_id: int, shared: Sequence[SharedRound]) -> dict[int, int]:
    """The round of each number that is on a shared card."""
    title = tx.session.get_one(ImportedCompetition, competition_id).name
    named = {rounds.Name(group.id, f"import {competition_id} {r.key}", title, r.name): r for r in shared}
    return {number: round_id for name, round_id in rounds.ids_of(tx, named).items() for number in named[name].numbers}


def add(tx: Tx, group: Group, added: Sequence[Fixture], round_ids: dict[int, int], thread_id: int | None) -> None:
    """Under the group's next numbers."""
    rows = []
    for row in added:
        teams, kickoff = (row.home, row.away), sorting_time(row, tx.now)
        columns = matches.next_row(tx, group, teams, row.kind, kickoff, is_timed=is_timed(row))
        round_id = round_ids.pop(group.last_number, None)
        rows.append(columns | {"round_id": round_id, "is_shared": round_id is not None})
    if rows:
        tx.execute(insert(Match).values(thread_id=thread_id, method=group.method), rows)
    if round_ids:  # earlier matches of a round that has now grown
        is_free = col(Match.opened_at).is_(None), col(Match.round_id).is_(None)
        joining = [{"n": number, "round_id": round_id, "is_shared": True} for number, round_id in round_ids.items()]
        tx.execute(
            update(Match).where(col(Match.group_id) == group.id, col(Match.number) == bindparam("n"), *is_free), joining
        )


def _event(tx: Tx, effect: Effect, step: Step) -> Event:
    row, known = step.row, step.match
    assert known
    if effect is Effect.RESULT and (score := carried_over(row.score, row, known)):
        return Result(score)
    if effect is Effect.CANCELLED:
        return Void()
    if row.kickoff and is_timed(row):
        return Move(row.kickoff)
    return Postpone(None if known.has_card else sorting_time(row, tx.now))


def _change_unseen(tx: Tx, group: Group, changes: Sequence[tuple[Effect, Step]]) -> None:
    rows = [
        {"n": known.number}
        | life.without_card(
            after(Life(known.number, known.state, known.kickoff), _event(tx, effect, step), Role.FILE, tx.now),
            group,
        )
        for effect, step in changes
        if (known := step.match)
    ]
    if rows:
        tx.execute(update(Match).where(col(Match.group_id) == group.id, col(Match.number) == bindparam("n")), rows)


def _change_seen(tx: Tx, group: Group, actor: Actor, changes: Sequence[tuple[Effect, Step]]) -> None:
    by_number = {step.number: _event(tx, effect, step) for effect, step in changes}
    theirs = select(Match).where(Match.group_id == group.id, col(Match.number).in_(by_number))
    events = [(match, by_number[match.number]) for match in tx.session.exec(theirs.order_by(col(Match.number)))]
    life.apply(tx, [(match, Reinstate()) for match, _ in events if match.state is State.VOID], Role.FILE, actor)
    life.apply(tx, events, Role.FILE, actor)
    results.announce(tx, [match for match, event in events if isinstance(event, Result)])


def _put_right(tx: Tx, group: Group, steps: Sequence[Step]) -> None:
    rows = {step.number: step.row for step in steps}
    theirs = select(Match).where(Match.group_id == group.id, col(Match.number).in_(rows))
    for match in tx.session.exec(theirs).all() if rows else ():
        match.home, match.away = rows[match.number].home, rows[match.number].away
        if match.score is None:
            outbox.refresh(tx, match)
