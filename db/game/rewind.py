"""A kick-off that turns out to have been earlier: what was voted after it does not count."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, update
from sqlmodel import col, select

from db import outbox
from db.game import history, lock, queries, results, standings, votes
from db.notices import Change, FeedNews, Scores
from db.store import Tx
from db.tables import Forecast, Group, Match, Reference, StoredVote, VoteRecord
from domain.records import bayes

RECORDS_KEPT_FOR = timedelta(days=120)
_FORGOTTEN_AT_ONCE = 2_000


def to_kickoff(tx: Tx, group: Group, match: Match, kickoff: datetime) -> None:
    """Put each ballot back as it stood at `kickoff`, and lock, and score, the match from those."""
    records = defaultdict(list)
    for record in tx.session.exec(
        select(VoteRecord).where(VoteRecord.match_id == match.id).order_by(col(VoteRecord.id))
    ):
        records[record.user_id].append(record)
    late = {user_id: theirs for user_id, theirs in records.items() if theirs[-1].at >= kickoff}
    match.kickoff = kickoff
    if match.locked_at and not late:
        return
    outbox.announce(tx, match, FeedNews(match.id, Change.EARLIER))
    score, season = match.score, match.season
    if score:
        standings.count(tx, [match], -1)
        tx.execute(update(Forecast).where(col(Forecast.match_id) == match.id).values(brier=None, points=None))
    for user_id, theirs in late.items():
        _restore(tx, match, user_id, theirs)
    worked_out = [player.value for player in Reference if player is not Reference.MODEL]
    tx.execute(delete(Forecast).where(col(Forecast.match_id) == match.id, col(Forecast.player_id).in_(worked_out)))
    tx.execute(delete(VoteRecord).where(col(VoteRecord.match_id) == match.id, col(VoteRecord.at) >= kickoff))
    lesson = bayes.learn(history.examples(tx, group.id, known_at=kickoff))
    lock.freeze(tx, {group.id: group}, [match], {group.id: lesson})
    match.opens_at, match.locked_at, match.season = None, kickoff, season or match.season
    if score:
        results.settle(tx, [(match, score)], by=match.result_by)
        outbox.announce(tx, match, Scores(match.id, match.corrections))


def _restore(tx: Tx, match: Match, user_id: int, records: Sequence[VoteRecord]) -> None:
    in_time = [record for record in records if record.at < match.kickoff]
    values = {record.factor_id: record.value for record in in_time}
    touched = {record.factor_id for record in records}
    for factor in queries.factors(tx, match):
        if factor.id in touched:
            tx.execute(
                delete(StoredVote).where(col(StoredVote.factor_id) == factor.id, col(StoredVote.user_id) == user_id)
            )
            if (value := values.get(factor.id)) is not None:
                tx.session.add(StoredVote(factor_id=factor.id, user_id=user_id, value=value))
    last = in_time[-1] if in_time else None
    if last and last.factor_id is None:
        votes.store(tx, match, user_id, (last.p_home or 0, last.p_draw or 0, last.p_away or 0), exact=True)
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
