"""A round as one conversation: one scoring message a day, and a digest at its end."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import func
from sqlmodel import col, select

from db import outbox
from db.notices import DayScores, Digest, NewWinner, Notice
from db.store import Tx
from db.tables import FeedLink, Forecast, Group, Match, Round, State
from domain.game.scoring import ranks
from domain.game.timetable import RESULT_DUE_AFTER, at, local_day

_STRAGGLER_AFTER = timedelta(days=4)
"""A match that is further off than this does not hold up its round's digest."""
_UNFINISHED = (State.SCHEDULED, State.OPEN, State.LOCKED)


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


def digest_finished(tx: Tx, matches: Sequence[Match]) -> None:
    """Sum up each round that these matches were the last of."""
    last = {match.round_id: match for match in matches if match.round_id}
    if not last:
        return
    goes_on = select(Match.id).where(
        Match.round_id == Round.id, col(Match.state).in_(_UNFINISHED), Match.kickoff < tx.now + _STRAGGLER_AFTER
    )
    is_postponed = select(FeedLink.match_id).where(FeedLink.match_id == Match.id, FeedLink.is_postponed).exists()
    goes_on = goes_on.where(~is_postponed)
    finished = tx.session.exec(
        select(Round).where(col(Round.id).in_(last), ~col(Round.is_digested), ~goes_on.exists())
    ).all()
    for round_ in finished:
        round_.is_digested = True
    outbox.post_all(tx, [(outbox.address_of(tx, last[round_.id]), Digest(round_.id)) for round_ in finished])


@contextmanager
def watching_winners(tx: Tx, matches: Sequence[Match]) -> Iterator[None]:
    """Where these matches' scores change inside, and with them a winner who has been named, say so."""
    in_rounds = {match.round_id: match for match in matches if match.round_id}
    digested = select(Round.id).where(col(Round.id).in_(in_rounds), Round.is_digested)
    named = {round_id: winners(tx, round_id) for round_id in (tx.session.exec(digested).all() if in_rounds else ())}
    yield
    for round_id, before in named.items():
        if winners(tx, round_id).keys() != before.keys():
            outbox.announce(tx, in_rounds[round_id], NewWinner(round_id))


def winners(tx: Tx, round_id: int) -> dict[int, float]:
    """The members with most points, and those points."""
    total = func.sum(Forecast.points)
    scored = select(Forecast.player_id, total).join(Match).where(Match.round_id == round_id, Match.is_in_table)
    scored = scored.where(Match.state == State.SCORED, Forecast.player_id > 0, col(Forecast.points).is_not(None))
    rows = tx.execute(scored.group_by(col(Forecast.player_id)).order_by(total.desc())).all()
    return {row[0]: row[1] for row, rank in zip(rows, ranks([row[1] for row in rows]), strict=True) if rank == 1}
