"""A kick-off that turns out to have been earlier: what was voted after it does not count."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import col, select

from db.game import freezing, queries, scoring, votes
from db.store import Tx
from db.tables import Match, StoredVote, VoteRecord

RECORDS_KEPT_FOR = timedelta(days=120)
_FORGOTTEN_AT_ONCE = 2_000


def has_votes_from(tx: Tx, match: Match, moment: datetime) -> bool:
    late = select(VoteRecord.id).where(VoteRecord.match_id == match.id, VoteRecord.at >= moment)
    return tx.session.exec(late.limit(1)).first() is not None


def to_kickoff(tx: Tx, match: Match) -> None:
    """Put each ballot back as it stood at kick-off, and freeze the match on those."""
    records, kickoff = defaultdict(list), match.kickoff
    for record in tx.session.exec(
        select(VoteRecord).where(VoteRecord.match_id == match.id).order_by(col(VoteRecord.id))
    ):
        records[record.user_id].append(record)
    scoring.clear(tx, match)
    for user_id, theirs in records.items():
        if any(record.at >= kickoff for record in theirs):
            _restore(tx, match, user_id, theirs)
    tx.execute(delete(VoteRecord).where(col(VoteRecord.match_id) == match.id, col(VoteRecord.at) >= kickoff))
    freezing.refreeze(tx, match)
    match.locked_at = kickoff


def _restore(tx: Tx, match: Match, user_id: int, records: Sequence[VoteRecord]) -> None:
    in_time = [record for record in records if record.at < match.kickoff]
    latest = {record.factor_id: record for record in in_time}
    touched = {record.factor_id for record in records}
    for factor in queries.factors(tx, match):
        if factor.id in touched:
            tx.execute(
                delete(StoredVote).where(col(StoredVote.factor_id) == factor.id, col(StoredVote.user_id) == user_id)
            )
            if (record := latest.get(factor.id)) and record.value is not None:
                tx.session.add(StoredVote(**record.model_dump(include=set(StoredVote.model_fields))))
    last = in_time[-1] if in_time else None
    if last and last.factor_id is None:
        votes.store(tx, match, user_id, last.chances, exact=True)
    else:
        votes.from_ballot(tx, match, user_id)


def forget_old(tx: Tx) -> None:
    cutoff, by_age = tx.now - RECORDS_KEPT_FOR, select(VoteRecord.id).order_by(col(VoteRecord.id))
    oldest = tx.session.exec(select(VoteRecord.at).order_by(col(VoteRecord.id)).limit(1)).first()
    if oldest and oldest < cutoff:
        tx.execute(
            delete(VoteRecord).where(
                col(VoteRecord.id).in_(by_age.limit(_FORGOTTEN_AT_ONCE)), col(VoteRecord.at) < cutoff
            )
        )
