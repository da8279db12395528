"""A round as one conversation: one scoring message a day, and a recap on the morning after."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import and_, bindparam, update
from sqlmodel import col, select

from db import outbox
from db.game import queries
from db.notices import DayScores, Digest, Notice
from db.store import Tx
from db.tables import FeedLink, Group, Match, Post, Round, State
from db.tables.following import WEEK
from domain.game.timetable import RESULT_DUE_AFTER, at, local_day, monday_of, recap_time

_STRAGGLER_AFTER = timedelta(days=4)
"""A match that is further off than this does not hold up its round's recap."""
_BETWEEN_TAPS = timedelta(minutes=5)

_COUNTS = and_(col(Match.state) == State.SCORED, col(Match.is_in_table), queries.IS_PLAYED)
_GOES_ON = select(Match.id).where(
    Match.round_id == Round.id,
    col(Match.state).in_((State.SCHEDULED, State.OPEN)) | ((col(Match.state) == State.LOCKED) & queries.IS_PLAYED),
    Match.kickoff < bindparam("horizon"),
    ~select(FeedLink.match_id).where(FeedLink.match_id == Match.id, FeedLink.is_postponed).exists(),
)
_IS_OVER = col(Round.key).startswith(WEEK) | ~_GOES_ON.exists()
_FINISHED = select(Round).where(col(Round.id).in_(bindparam("ids")), ~col(Round.is_digested), _IS_OVER)


class Name(NamedTuple):
    group_id: int
    key: str
    competition: str
    name: str


def ids_of(tx: Tx, names: Collection[Name]) -> dict[Name, int]:
    """Rounds are stored on first mention."""
    if not names:
        return {}
    tx.execute(tx.upsert(Round).on_conflict_do_nothing(), [name._asdict() for name in dict.fromkeys(names)])
    group_ids, keys = {name.group_id for name in names}, {name.key for name in names}
    stored = select(Round.group_id, Round.key, Round.id).where(
        col(Round.group_id).in_(group_ids), col(Round.key).in_(keys)
    )
    ids = {(group_id, key): round_id for group_id, key, round_id in tx.execute(stored)}
    return {name: ids[name.group_id, name.key] for name in names}


def put_in_weeks(tx: Tx, matches: Sequence[Match]) -> None:
    """A match that has no round is summed up with the others of its week. One that was moved changes week."""
    round_ids = {match.round_id for match in matches if match.round_id}
    weeks = select(Round.id).where(col(Round.id).in_(round_ids), col(Round.key).startswith(WEEK))
    movable = {None, *(tx.session.exec(weeks) if round_ids else ())}
    named = []
    for match in (match for match in matches if match.round_id in movable):
        monday = monday_of(match.kickoff, tx.session.get_one(Group, match.group_id).zone).isoformat()
        named.append((match, Name(match.group_id, WEEK + monday, "", monday)))
    ids = ids_of(tx, [name for _, name in named])
    for match, name in named:
        match.round_id = ids[name]


def counting(tx: Tx, round_id: int) -> Sequence[Match]:
    """Its matches that are in the table."""
    return queries.matching(tx, Match.round_id == round_id, _COUNTS)


def counting_since(tx: Tx, group_id: int, since: datetime) -> Sequence[Match]:
    return queries.matching(tx, Match.group_id == group_id, Match.kickoff >= since, _COUNTS)


def latest_id(tx: Tx, group_id: int) -> int:
    """Of the last match to count, or 0."""
    theirs = select(Match.round_id).where(Match.group_id == group_id, col(Match.round_id).is_not(None), _COUNTS)
    return tx.session.exec(theirs.order_by(col(Match.kickoff).desc(), col(Match.id).desc()).limit(1)).first() or 0


def remember_card(tx: Tx, round_id: int, chat_id: int, message_id: int) -> None:
    round_ = tx.session.get_one(Round, round_id)
    if tx.session.get_one(Group, round_.group_id).chat_id == chat_id:
        title = round_.competition or round_.name
        outbox.supersede(tx, outbox.Address(chat_id, round_.group_id), round_.card_message_id, title)
        round_.card_message_id = message_id


def day_ends(tx: Tx, matches: Sequence[Match]) -> dict[int, datetime]:
    """For each match, when results are due for all of its group's that day which still lack one."""
    kickoffs = [match.kickoff for match in matches]
    pending = select(Match.group_id, Match.kickoff).where(
        col(Match.group_id).in_({match.group_id for match in matches}),
        col(Match.state).in_((State.OPEN, State.LOCKED)),
        col(Match.kickoff).between(min(kickoffs) - timedelta(days=1), max(kickoffs) + timedelta(days=1)),
    )
    by_group = defaultdict(list)
    for group_id, kickoff in tx.execute(pending):
        by_group[group_id].append(kickoff)
    ends = {}
    for match in matches:
        zone = tx.session.get_one(Group, match.group_id).zone
        start = at(local_day(match.kickoff, zone), time(), zone)
        that_day = [kickoff for kickoff in by_group[match.group_id] if start <= kickoff < start + timedelta(days=1)]
        ends[match.id] = max([tx.now, *(kickoff + RESULT_DUE_AFTER for kickoff in that_day)])
    return ends


def announce_by_day(tx: Tx, matches: Sequence[Match]) -> bool:
    """Scores wait for the day's last result, or for the time when that should have come. True if any go now."""
    ends = day_ends(tx, matches)
    by_time: dict[datetime, list[tuple[outbox.Address, Notice]]] = defaultdict(list)
    for match in matches:
        by_time[ends[match.id]].append((outbox.address_of(tx, match), DayScores(match.id)))
    for due_at, posts in by_time.items():
        outbox.post_all(tx, posts, due_at=due_at)
    return tx.now in by_time


def hold_scores(tx: Tx, group_id: int) -> None:
    """While a member taps in one result after another. The last brings them all in one message, or else time does."""
    due = update(Post).where(col(Post.group_id) == group_id, col(Post.kind) == DayScores.__name__)
    tx.execute(due.where(col(Post.due_at) <= tx.now).values(due_at=tx.now + _BETWEEN_TAPS))


def recap_finished(tx: Tx, matches: Sequence[Match]) -> None:
    """Queue the recap of each round that these matches were the last of. A week ends on Sunday, whatever is missing."""
    last = {match.round_id: match for match in matches if match.round_id}
    if not last:
        return
    finished = tx.session.exec(_FINISHED, params={"ids": list(last), "horizon": tx.now + _STRAGGLER_AFTER}).all()
    for round_ in finished:  # all before the first post, so that one statement stores them
        round_.is_digested = True
    for round_ in finished:
        due_at = recap_time(tx.now, tx.session.get_one(Group, round_.group_id).zone, round_.monday)
        outbox.post_all(tx, [(outbox.address_of(tx, last[round_.id]), Digest(round_.id))], due_at=due_at)
