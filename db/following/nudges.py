"""Reminding members to vote, and asking for results that have not come. Each happens once.

A member gets at most one reminder a round: in private where the bot may write there, else in the group.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from sqlalchemy import delete
from sqlmodel import col, select

from db import outbox
from db.game import queries, rounds
from db.group import groups
from db.group.actor import Actor
from db.notices import Notice, Reminder, ResultWanted
from db.store import Tx
from db.tables import IS_REAL, Group, Match, Member, State
from db.tables.conversation import PrivateChat
from db.tables.following import Reminded
from domain.game.timetable import is_night, local_day, result_time
from domain.text import Refusal

_ROUND_LASTS = timedelta(days=6)
"""A match of the round that is played later than this was put off, and deserves its own reminder."""
_STILL_PLAYING = timedelta(days=10)
_LATEST_MATCHES = 2


def remind(tx: Tx, held: Mapping[int, Group]) -> None:
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in queries.matching(tx, col(Match.remind_at) <= tx.now, col(Match.group_id).in_(held)):
        match.remind_at, group = None, held[match.group_id]
        is_wanted = group.active and group.reminders != "off" and not is_night(tx.now, group.zone)
        if match.state is State.OPEN and is_wanted:
            posts += _reminders(tx, group, match)
    outbox.post_all(tx, posts)


def ask_for_results(tx: Tx, held: Mapping[int, Group]) -> None:
    """A day's matches are asked about together, once the last of them should be over."""
    due = queries.matching(tx, col(Match.ask_result_at) <= tx.now, col(Match.group_id).in_(held))
    ends = rounds.day_ends(tx, due) if due else {}
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in due:
        end = max(
            ends[match.id],
            match.over_by if match.is_untimed and match.over_by else result_time(match.kickoff, match.kind),
        )
        match.ask_result_at = end if end > tx.now else None
        if match.ask_result_at is None and match.state is State.LOCKED:
            posts.append((outbox.address_of(tx, match), ResultWanted(match.id)))
    outbox.post_all(tx, posts)


def choose_reminders(tx: Tx, group: Group, actor: Actor, *, wanted: bool) -> None:
    if not actor.is_person:
        raise Refusal("To turn reminders off for the whole group: /settings reminders off")
    groups.remember(tx, group.id, actor)
    tx.session.get_one(Member, (group.id, actor.user_id)).is_muted = not wanted


def _reminders(tx: Tx, group: Group, match: Match) -> list[tuple[outbox.Address, Notice]]:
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
    is_theirs = col(Match.id).in_(ids) | col(Match.round_id).in_(round_ids)
    return queries.matching(tx, is_theirs, Match.state == State.OPEN, Match.kickoff > tx.now)


def lacking(tx: Tx, user_ids: set[int], matches: Sequence[Match]) -> set[int]:
    """Those of these members who have no forecast in one of the matches."""
    return user_ids - user_ids.intersection(*(queries.voters(tx, match) for match in matches))


def remindable(tx: Tx, group_id: int) -> set[int]:
    """Someone who has sat out two weekends has stopped playing, and is left in peace. A break counts for nothing."""
    carded = select(Match).where(Match.group_id == group_id, IS_REAL)
    past = carded.where(col(Match.state).in_((State.LOCKED, State.SCORED)))
    latest = tx.session.exec(past.order_by(col(Match.kickoff).desc()).limit(_LATEST_MATCHES)).all()
    since = min(latest[-1].kickoff, latest[0].kickoff - _STILL_PLAYING) if latest else tx.now
    current = col(Match.state).in_((State.OPEN, State.LOCKED, State.SCORED))
    lately = tx.session.exec(carded.where(current, Match.kickoff >= since)).all()
    willing = select(Member.user_id).where(Member.group_id == group_id, Member.present, ~col(Member.is_muted))
    return queries.voters(tx, *lately) & set(tx.session.exec(willing))
