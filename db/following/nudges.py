"""Reminding members to vote, and asking for results that have not come. Each happens once."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.orm import Mapped
from sqlmodel import col, select

from db import outbox
from db.following import reminders
from db.game import rounds
from db.group import groups
from db.group.actor import Actor
from db.group.batches import Batches
from db.notices import Notice, ResultWanted
from db.store import Tx
from db.tables import Group, Match, Member, State
from domain.game.timetable import is_night, result_time
from domain.text import Refusal

_MATCHES_AT_ONCE = 100


def remind_due(tx: Tx, batches: Batches) -> bool:
    held, due = _due(tx, batches, col(Match.remind_at))
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in due:
        match.remind_at, group = None, held[match.group_id]
        is_wanted = group.active and group.reminders != "off" and not is_night(tx.now, group.zone)
        if match.state is State.OPEN and is_wanted:
            posts += reminders.remind(tx, group, match)
    outbox.post_all(tx, posts)
    return bool(due)


def ask_for_results_due(tx: Tx, batches: Batches) -> bool:
    """A day's matches are asked about together, once the last of them should be over."""
    _, due = _due(tx, batches, col(Match.ask_result_at))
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
    return bool(due)


def choose_reminders(tx: Tx, group: Group, actor: Actor, *, wanted: bool) -> None:
    if not actor.is_person:
        raise Refusal("To turn reminders off for the whole group: /settings reminders off")
    groups.remember(tx, group.id, actor)
    tx.session.get_one(Member, (group.id, actor.user_id)).is_muted = not wanted


def _due(tx: Tx, batches: Batches, column: Mapped[datetime | None]) -> tuple[dict[int, Group], Sequence[Match]]:
    held = batches.hold_next(tx, select(Match.group_id).where(column <= tx.now), _MATCHES_AT_ONCE)
    due = select(Match).where(column <= tx.now, col(Match.group_id).in_(held))
    return held, tx.session.exec(due.order_by(col(Match.kickoff), col(Match.number))).all() if held else []
