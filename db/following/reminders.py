"""Reminding each member at most once a round: in private where the bot may write there, else in the group."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete
from sqlmodel import col, select

from db import outbox
from db.following import queries
from db.notices import Notice, Reminder
from db.store import Tx
from db.tables import IS_REAL, Group, Match, Member, State
from db.tables.conversation import PrivateChat
from db.tables.following import Reminded
from domain.game.timetable import local_day

_ROUND_LASTS = timedelta(days=6)
"""A match of the round that is played later than this was put off, and deserves its own reminder."""
_STILL_PLAYING = timedelta(days=10)
_LATEST_MATCHES = 2


def remind(tx: Tx, group: Group, match: Match) -> list[tuple[outbox.Address, Notice]]:
    """Those who lack this match. One message in the group also does for those who lack a later one of its round."""
    occasion = f"round {match.round_id}" if match.round_id else local_day(match.kickoff, group.zone).isoformat()
    tx.execute(delete(Reminded).where(col(Reminded.group_id) == group.id, col(Reminded.at) < tx.now - _ROUND_LASTS))
    done = select(Reminded.user_id).where(Reminded.group_id == group.id, Reminded.occasion == occasion)
    players = remindable(tx, group.id) - set(tx.session.exec(done))
    reachable = set(tx.session.exec(select(PrivateChat.user_id).where(col(PrivateChat.user_id).in_(players))))
    absent = lacking(tx, players, [match])
    if absent - reachable:
        absent |= lacking(tx, players - reachable, still_open(tx, [match]))
    tx.session.add_all(Reminded(group_id=group.id, user_id=each, occasion=occasion, at=tx.now) for each in absent)
    tx.session.flush()
    in_group = outbox.address_of(tx, match)
    return [
        (outbox.Address(user_id, group.id) if user_id in reachable else in_group, Reminder(match.id, user_id))
        for user_id in sorted(absent)
    ]


def still_open(tx: Tx, matches: Sequence[Match]) -> Sequence[Match]:
    """These and the others of their rounds, as far as they take votes. The first to lock comes first."""
    ids, round_ids = [match.id for match in matches], [match.round_id for match in matches if match.round_id]
    theirs = select(Match).where(col(Match.id).in_(ids) | col(Match.round_id).in_(round_ids))
    theirs = theirs.where(Match.state == State.OPEN, Match.kickoff > tx.now)
    return tx.session.exec(theirs.order_by(col(Match.kickoff), col(Match.number))).all()


def lacking(tx: Tx, user_ids: set[int], matches: Sequence[Match]) -> set[int]:
    """Those of these members who have no forecast in one of the matches."""
    return user_ids - user_ids.intersection(*(queries.in_matches(tx, [match.id]) for match in matches))


def remindable(tx: Tx, group_id: int) -> set[int]:
    """Someone who has sat out two weekends has stopped playing, and is left in peace. A break counts for nothing."""
    carded = select(Match.id, Match.kickoff).where(Match.group_id == group_id, IS_REAL)
    past = carded.where(col(Match.state).in_((State.LOCKED, State.SCORED)))
    latest = tx.session.exec(past.order_by(col(Match.kickoff).desc()).limit(_LATEST_MATCHES)).all()
    since = min(latest[-1][1], latest[0][1] - _STILL_PLAYING) if latest else tx.now
    current = col(Match.state).in_((State.OPEN, State.LOCKED, State.SCORED))
    lately = [match_id for match_id, _ in tx.session.exec(carded.where(current, Match.kickoff >= since))]
    willing = select(Member.user_id).where(Member.group_id == group_id, Member.present, ~col(Member.is_muted))
    return queries.in_matches(tx, lately) & set(tx.session.exec(willing))
