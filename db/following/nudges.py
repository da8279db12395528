"""Reminding members to vote, and asking for results that have not come. Each happens once."""

from collections.abc import Mapping

from sqlmodel import col

from db import outbox
from db.following import reminders
from db.game import queries, rounds
from db.group import groups
from db.group.actor import Actor
from db.notices import Notice, ResultWanted
from db.store import Tx
from db.tables import Group, Match, Member, State
from domain.game.timetable import is_night, result_time
from domain.text import Refusal


def remind(tx: Tx, held: Mapping[int, Group]) -> None:
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in queries.matching(tx, col(Match.remind_at) <= tx.now, col(Match.group_id).in_(held)):
        match.remind_at, group = None, held[match.group_id]
        is_wanted = group.active and group.reminders != "off" and not is_night(tx.now, group.zone)
        if match.state is State.OPEN and is_wanted:
            posts += reminders.remind(tx, group, match)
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
