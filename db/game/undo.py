"""Taking back a person's result, void or move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import bindparam, update
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from db import outbox
from db.game import life, matches, results, rewind
from db.group.actor import Actor
from db.notices import MatchNews, Scores
from db.store import Tx
from db.tables import Action, Match, State, VoteRecord
from domain.game.life import Role, Undo
from domain.text import Refusal

_STILL_IN_MIND = timedelta(minutes=15)
_LOOKED_THROUGH = 100
_OWN = aliased(Action)
_MOVE_ON = (
    update(Action)
    .where(col(Action.group_id) == bindparam("group"), col(Action.user_id) == bindparam("user"), col(Action.is_in_mind))
    .where(~select(_OWN.id).where(_OWN.group_id == bindparam("group"), _OWN.update_id == bindparam("update")).exists())
    .values(is_in_mind=False)
    .execution_options(synchronize_session=False)
)


class Deed(StrEnum):
    RESULT = "result"
    CORRECTION = "correction"
    VOID = "void"
    MOVE = "move"

    @classmethod
    def of(cls, action: Action) -> "Deed":
        if action.after.score != action.before.score:
            return cls.CORRECTION if action.before.score else cls.RESULT
        return cls.VOID if action.after.state is State.VOID else cls.MOVE


@dataclass(frozen=True)
class Undone(MatchNews):
    gathers = True
    by: str
    deed: str


def candidates(tx: Tx, group_id: int, actor: Actor) -> list[list[Action]]:
    """What a bare /undo can mean: the asker's latest message or, from an admin, anyone's.

    An admin who has just done something to another match may mean either.
    """
    anyones, own = latest(tx, group_id), latest(tx, group_id, by=actor.user_id)
    if anyones == own or not actor.is_admin():
        return [own] if own else []
    is_elsewhere = {action.match_id for action in own}.isdisjoint(action.match_id for action in anyones)
    return [anyones, own] if own and is_elsewhere and tx.now - own[0].at < _STILL_IN_MIND else [anyones]


def move_on(tx: Tx, group_id: int, actor: Actor) -> None:
    """They have done something. Unless that can itself be undone, a bare /undo may now be meant for it."""
    tx.execute(_MOVE_ON, {"group": group_id, "user": actor.user_id, "update": actor.stamp.update_id})


def is_last_deed(tx: Tx, action: Action, actor: Actor) -> bool:
    """Whether it is the actor's own, and they have done nothing else since, not even voted."""
    if action.user_id != actor.user_id or not actor.is_person or not action.is_in_mind:
        return False
    theirs = select(VoteRecord.id).join(Match).where(Match.group_id == action.group_id, Match.kickoff > action.at)
    since = theirs.where(VoteRecord.user_id == actor.user_id, VoteRecord.at > action.at)
    return tx.session.exec(since.limit(1)).first() is None


def latest(tx: Tx, group_id: int, *, by: int | None = None, among: Collection[int] = ()) -> list[Action]:
    """All that one message did, to any of the group's matches or to those whose ids are `among`."""
    theirs = select(Action).where(Action.group_id == group_id).order_by(col(Action.id).desc())
    if by is not None:
        theirs = theirs.where(Action.user_id == by)
    if among:
        theirs = theirs.where(col(Action.match_id).in_(among))
    last = tx.session.exec(theirs.limit(1)).first()
    return list(tx.session.exec(theirs.where(Action.user_id == last.user_id, Action.at == last.at))) if last else []


def latest_id(tx: Tx, match: Match, *deeds: Deed) -> int:
    """For the Undo button under news of one of these deeds. 0 where no person's deed stands."""
    theirs = select(Action).where(Action.match_id == match.id).order_by(col(Action.id).desc())
    action = tx.session.exec(theirs.limit(1)).first()
    return action.id if action and Deed.of(action) in deeds and not _overtaken(action, match) else 0


def changed_matches(tx: Tx, group_id: int) -> list[Match]:
    """Those of the group's latest actions."""
    theirs = select(Match).join(Action).where(Action.group_id == group_id).order_by(col(Action.id).desc())
    return list({match.id: match for match in tx.session.exec(theirs.limit(_LOOKED_THROUGH))}.values())


def checked(tx: Tx, group_id: int, action_ids: Collection[int], actor: Actor) -> Sequence[Action]:
    """These actions, if the actor can take them back."""
    actions = tx.session.exec(select(Action).where(Action.group_id == group_id, col(Action.id).in_(action_ids))).all()
    if not actions:
        raise Refusal("That has already been undone.")
    for action in actions:
        _check(tx, action, actor)
    return actions


def loses_votes(tx: Tx, action: Action) -> bool:
    """Whether it brings back a kick-off that has passed, and someone has voted since."""
    match, before = tx.session.get_one(Match, action.match_id), action.before
    return before.state is not State.WAITING and rewind.has_votes_from(tx, match, before.kickoff)


def take_back(tx: Tx, actions: Sequence[Action], actor: Actor) -> list[Match]:
    """Carry out what has been `checked`. Returns the matches."""
    undone = [tx.session.get_one(Match, action.match_id) for action in actions]
    for action, match in zip(actions, undone, strict=True):
        outbox.announce(tx, match, Undone(match.id, actor.name, Deed.of(action)))
        if action.before.is_locked:
            match.season = action.season
        life.apply(tx, [(match, Undo(action.before))], Role.MEMBER, actor)
        match.result_by = action.result_by
        if match.state is State.SCORED:
            outbox.announce(tx, match, Scores(match.id, match.corrections))
        tx.session.delete(action)
    return undone


def _check(tx: Tx, action: Action, actor: Actor) -> None:
    match = tx.session.get_one(Match, action.match_id)
    if action.user_id != actor.user_id and not actor.is_admin():
        raise Refusal("Only whoever did that, or an admin, can undo it.")
    if cause := _overtaken(action, match):
        raise cause
    if latest_id(tx, match, *Deed) != action.id:
        raise Refusal("#{number} has been changed again since. Undo that first: /undo #{number}", number=match.number)
    if Deed.of(action) in (Deed.RESULT, Deed.CORRECTION):
        results.check_allowed(tx, match, actor)
        return
    is_too_late = action.before.state is State.WAITING or action.before.kickoff <= tx.now
    if match.locked_at and not action.after.is_locked and is_too_late:
        raise Refusal("#{number} has kicked off since, so that move stands.", number=match.number)
    life.decide(tx, match, Undo(action.before), Role.MEMBER, actor)
    twin = matches.twin_of(tx, match, action.before.kickoff, among=set(State) - {State.VOID})
    if twin and ((twin.opened_at or tx.now) > action.at or not (twin.locked_at or action.before.is_locked)):
        raise Refusal("That would make it the same match as #{number}. You can /void one of them.", number=twin.number)


def _overtaken(action: Action, match: Match) -> Refusal | None:
    """The clock may have opened or locked it since, and nothing else may have happened."""
    left, now, number = action.after, match.life, match.number
    if now.state is State.VOID and left.state is not State.VOID:
        return Refusal("#{number} has been voided since.", number=number)
    if left.state is State.VOID and now.state is not State.VOID:
        return Refusal("#{number} is already back on.", number=number)
    if now.score != left.score:
        if left.score:
            return Refusal("The result of #{number} has been corrected since.", number=number)
        return Refusal("#{number} has had its result since.", number=number)
    if now.kickoff != left.kickoff or (now.state is State.WAITING) != (left.state is State.WAITING):
        return Refusal("#{number} has been moved since.", number=number)
    return None
