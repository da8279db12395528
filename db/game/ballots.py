"""Who may open a private ballot, and which one they have open."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlmodel import col, select

from db.store import Tx
from db.tables import Factor, Focus, Forecast, Group, Match, Member, State, StoredVote
from db.tables.game import ShownBallot

_IN_MIND_FOR = timedelta(hours=6)


def focus(tx: Tx, user_id: int, match_id: int, *, is_typed: bool = False) -> None:
    values = {"match_id": match_id, "is_typed": is_typed, "at": tx.now}
    insert = tx.upsert(Focus).values(user_id=user_id, **values)
    tx.execute(insert.on_conflict_do_update(index_elements=["user_id"], set_=values))


def has_typed_since_ballot(tx: Tx, user_id: int, match_id: int) -> bool:
    """Whether exact numbers or a scoreline are the last that a member did in private, and still stand."""
    if not tx.session.exec(select(Focus.is_typed).where(Focus.user_id == user_id, Focus.match_id == match_id)).first():
        return False
    theirs = select(StoredVote.value).join(Factor).where(Factor.match_id == match_id, StoredVote.user_id == user_id)
    scoreline = tx.execute(theirs.where(col(StoredVote.goals_home).is_not(None))).first()
    forecast = tx.session.get(Forecast, (match_id, user_id))
    return scoreline is not None or (forecast is not None and forecast.exact)


def show(tx: Tx, user_id: int, match_id: int, message_id: int, page: int) -> int | None:
    """Note which message is the member's ballot. Returns the one that was, if it is another."""
    earlier = tx.session.get(ShownBallot, (match_id, user_id))
    replaced = earlier.message_id if earlier and earlier.message_id != message_id else None
    tx.session.merge(ShownBallot(match_id=match_id, user_id=user_id, message_id=message_id, page=page))
    return replaced


def focused_match(tx: Tx, user_id: int, at: datetime) -> Match | None:
    """Even once it has locked, been put off or been voided: numbers meant for it must not land on another match."""
    theirs = select(Match).join(Focus).where(Focus.user_id == user_id)
    is_current = col(Match.state).not_in((State.SCORED, State.VOID)) | (col(Match.kickoff) > at - _IN_MIND_FOR)
    return tx.session.exec(theirs.where(is_current)).first()


def opened_since_dealt_with(tx: Tx, user_id: int, match: Match, others: Iterable[Match]) -> list[Match]:
    """Those whose cards came after the member last turned to this match in private, or else after its own."""
    theirs = select(Focus.at).where(Focus.user_id == user_id, Focus.match_id == match.id)
    since = tx.session.exec(theirs).first() or match.opened_at
    return [other for other in others if other.id != match.id and since and other.opened_at and other.opened_at > since]


def groups_of(tx: Tx, user_id: int, *, or_left: bool = False) -> list[Group]:
    theirs = select(Group).join(Member).where(Member.user_id == user_id, Group.chat_id != user_id)
    return list(tx.session.exec(theirs.where(or_left or Member.present).order_by(col(Group.id))))


def is_member(tx: Tx, group_id: int, user_id: int) -> bool:
    member = tx.session.get(Member, (group_id, user_id))
    return member is not None and member.present
