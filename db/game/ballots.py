"""Who may open a private ballot, and which one they have open."""

from datetime import timedelta

from sqlmodel import col, select

from db.store import Tx
from db.tables import Focus, Group, Match, Member, State
from db.tables.game import ShownBallot

_IN_MIND_FOR = timedelta(hours=6)


def focus(tx: Tx, user_id: int, match_id: int) -> None:
    insert = tx.upsert(Focus).values(user_id=user_id, match_id=match_id)
    tx.execute(insert.on_conflict_do_update(index_elements=["user_id"], set_={"match_id": match_id}))


def show(tx: Tx, user_id: int, match_id: int, message_id: int, page: int) -> int | None:
    """Note which message is the member's ballot. Returns the one that was, if it is another."""
    earlier = tx.session.get(ShownBallot, (match_id, user_id))
    replaced = earlier.message_id if earlier and earlier.message_id != message_id else None
    tx.session.merge(ShownBallot(match_id=match_id, user_id=user_id, message_id=message_id, page=page))
    return replaced


def focused_match(tx: Tx, user_id: int) -> Match | None:
    """Even once it has locked, been put off or been voided: numbers meant for it must not land on another match."""
    theirs = select(Match).join(Focus).where(Focus.user_id == user_id)
    is_current = col(Match.state).not_in((State.SCORED, State.VOID)) | (col(Match.kickoff) > tx.now - _IN_MIND_FOR)
    return tx.session.exec(theirs.where(is_current)).first()


def groups_of(tx: Tx, user_id: int) -> list[Group]:
    theirs = select(Group).join(Member).where(Member.user_id == user_id, Member.present, Group.chat_id != user_id)
    return sorted(tx.session.exec(theirs), key=lambda group: group.id)


def is_member(tx: Tx, group_id: int, user_id: int) -> bool:
    member = tx.session.get(Member, (group_id, user_id))
    return member is not None and member.present
