"""Creating, opening, moving and voiding a match."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.game import queries, rounds, standings
from db.group.actor import Actor
from db.model import player as model
from db.notices import Card, FactorPicker, Moved, Voided
from db.store import Tx
from db.tables import Factor, Follow, Group, Match, State
from domain import limits
from domain.game.factors import GUT_FEELING
from domain.game.forecast import Method
from domain.game.question import Kind
from domain.game.sameness import SAME_FIXTURE_WITHIN, is_same_fixture
from domain.game.timetable import card_time, reminder_time
from domain.text import Refusal

LAST_HOUR = timedelta(hours=1)


def create(
    tx: Tx,
    group: Group,
    actor: Actor,
    teams: tuple[str, str],
    kind: Kind,
    kickoff: datetime,
    thread_id: int | None,
) -> Match:
    """Post the card of a match that a member typed, and ask for its factors."""
    match = same_fixture(tx, group, teams, kind, kickoff)
    if match and match.state is State.OPEN:
        raise Refusal(
            "{home} v {away} is already here as #{number}, and /matches has its card. "
            "To change its time: /move #{number} Sat 15:00",
            home=match.home,
            away=match.away,
            number=match.number,
        )
    locked = same_fixture(tx, group, teams, kind, kickoff, among=[State.LOCKED])
    if locked and locked.kickoff > tx.now:  # put off since its lock
        raise _locked(locked)
    if queries.count(tx, group.id, State.OPEN) >= limits.OPEN_MATCHES:
        raise Refusal(
            "A group can have {limit} open matches. Wait for one to lock, or /void one.",
            limit=limits.OPEN_MATCHES,
        )
    if match is None:
        match = schedule(tx, group, teams, kind, kickoff)
        match.creator_id = actor.user_id
        offer_to_feeds(tx, group)
    elif match.state is State.WAITING:
        check_movable(tx, match, actor)
        match.kickoff = kickoff
    match.thread_id = thread_id
    open_voting(tx, group, match)
    outbox.announce(tx, match, Card(match.id), FactorPicker(match.id))
    return match


def schedule(tx: Tx, group: Group, teams: tuple[str, str], kind: Kind, kickoff: datetime) -> Match:
    """A match whose card opens by itself, two days before."""
    group.last_number += 1
    home, away = teams
    match = Match(group_id=group.id, number=group.last_number, home=home, away=away, kind=kind, kickoff=kickoff)
    match.opens_at = card_time(kickoff, group.zone)
    tx.session.add(match)
    tx.signals.timetable_changed = True
    return match


def offer_to_feeds(tx: Tx, group: Group) -> None:
    """A new match may be one that the group follows, which the next planning finds out."""
    tx.execute(update(Follow).where(col(Follow.group_id) == group.id).values(plan_at=tx.now))


def open_voting(tx: Tx, group: Group, match: Match) -> None:
    """Fix the method and the starting point: what members are shown is what is locked."""
    match.state, match.opens_at = State.OPEN, None
    match.remind_at = reminder_time(match.kickoff, tx.now, group.zone)
    tx.signals.timetable_changed = True
    if match.opened_at:  # back after a postponement, with its votes
        return
    match.opened_at, match.method = tx.now, group.method
    match.start_home, match.start_draw, match.start_away = match.kind.base_rate
    tx.session.flush()
    model.join(tx, group, match)
    if match.method is Method.STANDARD:
        tx.session.add(
            Factor(match_id=match.id, name=str(GUT_FEELING.name), key=GUT_FEELING.key, weight=GUT_FEELING.weight)
        )


def remember_card(tx: Tx, match_id: int, chat_id: int, message_id: int) -> None:
    match = tx.session.get_one(Match, match_id)
    if tx.session.get_one(Group, match.group_id).chat_id == chat_id:
        match.card_message_id = message_id


def check_movable(tx: Tx, match: Match, actor: Actor) -> None:
    has_begun = match.locked_at or (match.state is State.OPEN and match.kickoff <= tx.now)
    if has_begun and match.state is not State.VOID:
        raise _locked(match)
    _check_may_change(tx, match, actor)


def move(tx: Tx, match: Match, actor: Actor, kickoff: datetime) -> None:
    check_movable(tx, match, actor)
    if kickoff == match.kickoff and match.state is not State.WAITING:
        raise Refusal("#{number} already kicks off then.", number=match.number)
    group = tx.session.get_one(Group, match.group_id)
    twin = same_fixture(tx, group, (match.home, match.away), match.kind, kickoff, other_than=match)
    if twin:
        raise Refusal("That would make it the same match as #{number}. You can /void one of them.", number=twin.number)
    # Otherwise its creator could shut the others out by bringing the lock forward to now.
    if kickoff < min(match.kickoff, tx.now + LAST_HOUR) and queries.has_votes(tx, match) and not actor.is_admin():
        raise Refusal("Someone has voted, so only an admin can bring kick-off to under an hour away.")
    reschedule(tx, match, kickoff)
    outbox.announce(tx, match, Moved(match.id, actor.name))


def reschedule(tx: Tx, match: Match, kickoff: datetime) -> None:
    """A new time for a match that has not locked. Its votes stay, and its old alarms never ring."""
    zone = tx.session.get_one(Group, match.group_id).zone
    if match.state is not State.OPEN:
        match.state, match.opens_at = State.SCHEDULED, card_time(kickoff, zone)
    elif match.remind_at or abs(kickoff - match.kickoff) > timedelta(days=1):
        match.remind_at = reminder_time(kickoff, tx.now, zone)
    match.kickoff = kickoff
    tx.signals.timetable_changed = True
    outbox.refresh(tx, match)


def suspend(tx: Tx, match: Match) -> None:
    """Wait for a time. A match that has locked stays locked."""
    match.opens_at = match.remind_at = match.ask_result_at = None
    if match.locked_at is None:
        match.state = State.WAITING
        outbox.refresh(tx, match)


def void(tx: Tx, match: Match, actor: Actor) -> None:
    _check_may_change(tx, match, actor)
    annul(tx, match)
    outbox.announce(tx, match, Voided(match.id, actor.name))


def annul(tx: Tx, match: Match) -> None:
    if match.state is State.SCORED:
        standings.count(tx, [match], -1)
    match.state = State.VOID
    match.opens_at = match.remind_at = match.ask_result_at = None
    outbox.refresh(tx, match)
    rounds.digest_finished(tx, [match])


def _locked(match: Match) -> Refusal:
    return Refusal(
        "#{number} is locked, and its forecasts stay as they are. It waits for its /result, or you can /void it.",
        number=match.number,
    )


def _check_may_change(tx: Tx, match: Match, actor: Actor) -> None:
    if match.state is State.VOID:
        raise Refusal("#{number} was voided.", number=match.number)
    if match.creator_id != actor.user_id:
        if not actor.is_admin():
            if match.creator_id is None:
                raise Refusal("Only an admin can move or void #{number}.", number=match.number)
            raise Refusal("Only its creator or an admin can move or void #{number}.", number=match.number)
    elif match.kickoff - tx.now < LAST_HOUR and queries.has_votes(tx, match) and not actor.is_admin():
        raise Refusal("From an hour before kick-off, only an admin can move or void a match that has votes.")


def same_fixture(
    tx: Tx,
    group: Group,
    teams: tuple[str, str],
    kind: Kind,
    kickoff: datetime,
    other_than: Match | None = None,
    among: Collection[State] = (State.SCHEDULED, State.WAITING, State.OPEN),
) -> Match | None:
    nearby = select(Match, queries.IS_FOLLOWED).where(
        Match.group_id == group.id,
        col(Match.state).in_(among),
        col(Match.kickoff).between(kickoff - SAME_FIXTURE_WITHIN, kickoff + SAME_FIXTURE_WITHIN)
        | (Match.state == State.WAITING),
    )
    for match, is_followed in tx.session.exec(nearby):
        waits = match.state is State.WAITING
        meant = tx.model.teams.read_as(teams, (match.home, match.away)) if is_followed else teams
        if match is not other_than and is_same_fixture(
            match, meant, kind, kickoff, waits=waits, is_followed=is_followed
        ):
            return match
    return None
