"""Votes that were cast in time, and reach a match after its lock."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, update
from sqlmodel import col, select

from db import outbox
from db.game import freezing, overtaken, queries, scoring, winners
from db.group.actor import Actor
from db.notices import DayScores, MatchNews, Reveal, Scores, SharedReveal
from db.stamp import Stamp
from db.store import Tx
from db.tables import Match, Post, State
from domain.game.timetable import RESULT_DUE_AFTER

_IN_DOUBT_FOR = timedelta(seconds=10)
"""Later than this after the lock, only a clock that is as far off could date such a vote before kick-off."""


class LateVote(MatchNews):
    """Says why a reveal comes a second time."""


def locked_since(tx: Tx, group_ids: Collection[int], moment: datetime, limit: int) -> Sequence[Match]:
    """The matches that still take a vote cast at that moment, though they have locked."""
    theirs = select(Match).where(col(Match.group_id).in_(group_ids), *_was_open(tx, moment))
    return tx.session.exec(theirs.order_by(col(Match.kickoff), col(Match.number)).limit(limit)).all()


def is_in_time(tx: Tx, match_id: int, moment: datetime) -> bool:
    return tx.execute(select(Match.id).where(Match.id == match_id, *_was_open(tx, moment))).first() is not None


def _was_open(tx: Tx, moment: datetime) -> tuple[ColumnElement[bool], ...]:
    """No clock that is off lets a vote in: the reveal has Telegram's own date, and the lock that of who made it."""
    return (
        col(Match.state).in_((State.LOCKED, State.SCORED)),
        col(Match.kickoff) > moment,
        col(Match.locked_at) > moment,
        col(Match.locked_at) <= tx.now,
        func.coalesce(Match.revealed_at, Match.kickoff) > moment,
    )


def note_reveal(tx: Tx, match_ids: Collection[int], date: datetime) -> None:
    first = col(Match.id).in_(match_ids), col(Match.locked_at).is_not(None), col(Match.revealed_at).is_(None)
    tx.execute(update(Match).where(*first).values(revealed_at=date))


def may_follow_reveal(tx: Tx, match: Match, stamp: Stamp) -> bool:
    """Whether the vote may have been typed in sight of a reveal whose date Telegram has yet to give."""
    if match.revealed_at or not (match.locked_at and timedelta() <= stamp.arrived_at - match.locked_at < _IN_DOUBT_FOR):
        return False
    return _is_waiting(tx, match, Reveal, SharedReveal) and is_in_time(tx, match.id, stamp.at)


@contextmanager
def taken_in(tx: Tx, match: Match, actor: Actor) -> Iterator[None]:
    """Once a ballot has changed inside, the match is frozen, revealed and scored again."""
    scored = [match] if match.state is State.SCORED else []
    was_played = bool(queries.played(tx, [match]))
    with winners.watching(tx, scored):
        scoring.count(tx, scored, -1)
        yield
        if not _is_waiting(tx, match, Reveal, SharedReveal):
            outbox.announce(tx, match, LateVote(match.id))
        scoring.clear(tx, match)
        freezing.refreeze(tx, match)
        if match.result_by:
            scoring.settle_place_in_table(tx, match, actor)
        scoring.score(tx, scored)
    if scored and not _is_waiting(tx, match, DayScores):
        overtaken.scores(tx, match)
        outbox.announce(tx, match, Scores(match.id, match.corrections))
    if not (scored or was_played):
        match.ask_result_at = match.kickoff + RESULT_DUE_AFTER


def _is_waiting(tx: Tx, match: Match, *kinds: type[MatchNews]) -> bool:
    chat_id, names = outbox.address_of(tx, match).chat_id, [kind.__name__ for kind in kinds]
    waiting = tx.session.exec(select(Post.payload).where(Post.chat_id == chat_id, col(Post.kind).in_(names)))
    return any(about["match_id"] == match.id for about in waiting)
