"""The one operation that changes a match's state, whoever speaks. The rules are in domain/game/life.py."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.game import facts, freezing, overtaken, queries, rewind, rounds, scoring, winners
from db.group import groups
from db.group.actor import Actor
from db.notices import Card, Change, FeedNews, Moved, Notice, Reinstated, RoundCard, Scores, Voided
from db.stamp import Stamp
from db.store import Tx
from db.tables import Action, Group, Match
from db.tables.tournament import Watch
from domain.game.life import (
    AdminsOnly,
    Event,
    Life,
    Lock,
    Move,
    Open,
    Postpone,
    Reinstate,
    Result,
    Role,
    State,
    Undo,
    Void,
    Withdraw,
)
from domain.game.life import after as life_after
from domain.game.timetable import RESULT_DUE_AFTER, card_time, reminder_time
from domain.text import Refusal

_WORTH_A_WORD = timedelta(hours=1)


class Step(NamedTuple):
    match: Match
    event: Event
    before: Life
    after: Life

    @property
    def matters(self) -> bool:
        """A postponed match that stays locked still stops asking for its result."""
        return self.after != self.before or (isinstance(self.event, Postpone) and self.after.state is State.LOCKED)


def apply(tx: Tx, events: Sequence[tuple[Match, Event]], role: Role, actor: Actor | None = None) -> None:
    """One event for each match. The caller announces cards, results and undos, which may share a message.

    A person speaks as `Role.MEMBER`, and is taken for the creator or an admin where they are one.
    """
    steps = [Step(match, event, match.life, decide(tx, match, event, role, actor)) for match, event in events]
    steps = [step for step in steps if step.matters]
    rescored = [step.match for step in steps if State.SCORED in (step.before.state, step.after.state)]
    rounds.put_in_weeks(tx, [step.match for step in steps if step.after.score and not step.before.score])
    with winners.watching(tx, rescored):
        scoring.count(tx, [step.match for step in steps if step.before.state is State.SCORED], -1)
        for step in steps:
            if actor and not isinstance(step.event, Open | Undo):
                _keep(tx, step, actor)
            _carry_out(tx, step, role, actor)
        freezing.freeze(tx, [step.match for step in steps if isinstance(step.event, Lock)])
        scoring.score(tx, [step.match for step in steps if step.after.state is State.SCORED])
    facts.redraw_cards(tx, rescored)
    rounds.recap_finished(tx, voided := [step.match for step in steps if step.after.state is State.VOID])
    if group_ids := {match.group_id for match in rescored + voided}:  # a cup's next ties may be decided
        tx.execute(update(Watch).where(col(Watch.group_id).in_(group_ids)).values(check_at=tx.now))


def decide(tx: Tx, match: Match, event: Event, role: Role, actor: Actor | None) -> Life:
    """What `apply` would make of it. Finding an admin takes a call to Telegram, so that comes last."""
    if actor is None or role is not Role.MEMBER:
        return life_after(match.life, event, role, tx.now)
    _check_is_latest(tx, match, actor.stamp)
    # A move or a void is judged as of when it was typed. If its kick-off has passed since, the lock follows.
    now = min(actor.stamp.at, tx.now) if isinstance(event, Move | Postpone | Void) else tx.now
    role = Role.CREATOR if actor.user_id == match.creator_id else Role.MEMBER
    try:
        return life_after(match.life, event, role, now, has_votes=bool(queries.voters(tx, match)))
    except AdminsOnly:
        if actor.is_admin():
            return life_after(match.life, event, Role.ADMIN, now)
        if match.creator_id is None and not isinstance(event, Undo):
            raise AdminsOnly("Only an admin can move or void #{number}.", number=match.number) from None
        raise


def _check_is_latest(tx: Tx, match: Match, stamp: Stamp) -> None:
    done = tx.session.exec(select(Action.at, Action.update_id).where(Action.match_id == match.id))
    if any(stamp.is_overtaken_by(*action) for action in done.all()):
        raise Refusal(
            "#{number} has been changed since you sent that, and the later change stands.", number=match.number
        )


def without_card(life: Life, group: Group) -> dict[str, Any]:
    """All that there is to store of a match that has had no card, for writing thousands at once."""
    opens_at = card_time(life.kickoff, group.zone) if life.state is State.SCHEDULED else None
    return {"state": life.state, "kickoff": life.kickoff, "opens_at": opens_at}


def _keep(tx: Tx, step: Step, actor: Actor) -> None:
    match = step.match
    if actor.is_person:
        groups.remember(tx, match.group_id, actor)
    tx.session.add(
        Action(
            group_id=match.group_id,
            match_id=match.id,
            user_id=actor.user_id,
            at=tx.now,
            update_id=actor.stamp.update_id,
            before=step.before,
            after=step.after,
            season=match.season,
            result_by=match.result_by,
        )
    )


def _carry_out(tx: Tx, step: Step, role: Role, actor: Actor | None) -> None:
    match, event, before, after = step
    match.state, match.kickoff = after.state, after.kickoff
    if after.has_card and not before.has_card:
        match.opened_at = tx.now
    if after.score != before.score:
        scoring.set_result(tx, match, after.score, actor, is_undone=isinstance(event, Undo))
    _set_alarms(tx, step)
    if before.state is State.SCORED and (after.state, after.score) != (before.state, before.score):
        overtaken.scores(tx, match)
    if isinstance(event, Open) and before.has_card:
        outbox.refresh(tx, match)
    if not isinstance(event, Open | Lock) and (actor or not isinstance(event, Result)):
        overtaken.change(tx, match)
    if isinstance(event, Open | Lock | Result):
        return
    if before.is_locked and not after.is_locked:
        freezing.thaw(tx, match)
    is_earlier = before.is_locked and after.kickoff < before.kickoff and rewind.has_votes_from(tx, match, after.kickoff)
    locks_late = after.is_locked and (is_earlier or not before.is_locked)
    outbox.announce(tx, match, *_news(step, role, actor, locks_late=locks_late))
    outbox.refresh(tx, match)
    if locks_late:
        rewind.to_kickoff(tx, match)
        if after.score:
            overtaken.scores(tx, match)
            outbox.announce(tx, match, Scores(match.id, match.corrections))


def _set_alarms(tx: Tx, step: Step) -> None:
    """The old ones never ring."""
    match, event, before, after = step
    group = tx.session.get_one(Group, match.group_id)
    match.opens_at = card_time(after.kickoff, group.zone) if after.state is State.SCHEDULED else None
    if after.state is not State.OPEN:
        match.remind_at = None
    elif before.state is not State.OPEN or match.remind_at or abs(after.kickoff - before.kickoff) > timedelta(days=1):
        match.remind_at = reminder_time(after.kickoff, tx.now, group.zone)
    is_awaited = after.state is State.LOCKED and not isinstance(event, Postpone)
    not_before = tx.now + _WORTH_A_WORD if isinstance(event, Undo | Withdraw) else after.kickoff
    match.ask_result_at = max(after.kickoff + RESULT_DUE_AFTER, not_before) if is_awaited else None
    if not isinstance(event, Lock | Result):
        tx.signals.timetable_changed = True


def _news(step: Step, role: Role, actor: Actor | None, *, locks_late: bool) -> list[Notice]:
    """A match that the group has not seen changes in silence, unless a person changes it."""
    match, event, before, after = step
    reopens = before.is_locked and after.state is State.OPEN
    card = RoundCard(match.round_id) if match.is_shared and match.round_id else Card(match.id)
    again = [card] if reopens else []
    if isinstance(event, Undo):
        return [*again]
    if actor and role is Role.MEMBER:
        is_void = after.state is State.VOID
        return [Voided(match.id, actor.name) if is_void else Moved(match.id, actor.name, reopens), *again]
    if not after.has_card or State.WAITING is before.state is after.state:
        return []
    if isinstance(event, Reinstate):
        return [Reinstated(match.id)]
    change = Change.REOPENED if reopens else Change.EARLIER if locks_late else _change(step)
    return [FeedNews(match.id, change), *again] if change else []


def _change(step: Step) -> Change | None:
    match, event, before, after = step
    if after.state is State.VOID:
        return Change.CALLED_OFF
    if isinstance(event, Withdraw):
        return Change.WITHDRAWN
    if isinstance(event, Postpone):
        return Change.POSTPONED
    if match.locked_at is None:
        return Change.MOVED
    is_far_off = after.kickoff > match.locked_at and abs(after.kickoff - before.kickoff) > _WORTH_A_WORD
    return Change.MOVED if is_far_off and after.state is State.LOCKED else None
