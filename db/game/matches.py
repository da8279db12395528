"""Creating, opening, moving and voiding a match."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, insert, update
from sqlmodel import col, select

from db import outbox
from db.game import life, overtaken, queries
from db.group.actor import Actor
from db.model import player as model
from db.notices import Card, FactorPicker
from db.store import Tx
from db.tables import IS_REAL, Factor, Follow, Group, Match, State
from domain import limits
from domain.fold import fold
from domain.game.factors import GUT_FEELING, TypedFactor, starter_set
from domain.game.forecast import Method
from domain.game.life import Life, Move, Open, Postpone, Role, Void
from domain.game.question import Kind, Outcome
from domain.teams.names import team_key
from domain.teams.sameness import SAME_FIXTURE_WITHIN, is_same_fixture
from domain.text import Refusal
from domain.typed.match import check_length

_TO_PLAY = (State.SCHEDULED, State.WAITING, State.OPEN)
_NEARBY = select(Match, queries.IS_FOLLOWED).where(
    Match.group_id == bindparam("id"),
    IS_REAL,
    col(Match.state).in_(bindparam("among")),
    col(Match.kickoff).between(bindparam("first"), bindparam("last")) | (Match.state == State.WAITING),
)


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
    check_may_add(group, actor)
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
        raise Refusal(
            "#{number} is locked, though it was put off. An admin can reopen it: /move #{number} Sat 15:00",
            number=locked.number,
        )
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
        life.apply(tx, [(match, Move(kickoff))], Role.MEMBER, actor)
    match.thread_id = thread_id
    is_new = match.opened_at is None
    tx.session.flush()
    defaults = starter_set(group.method) if group.method is Method.STANDARD else []  # the lecture's methods have none
    open_voting(tx, [match], {group.id: defaults})
    if is_new:  # so that a vote typed just after it, during an outage, can mean it
        match.opened_at = min(actor.stamp.at, tx.now)
    outbox.announce(tx, match, Card(match.id), FactorPicker(match.id))
    return match


def check_may_add(group: Group, actor: Actor) -> None:
    if group.matches == "admins" and not actor.is_admin():
        raise Refusal("In this group only admins create matches and factors.")


def schedule(
    tx: Tx, group: Group, teams: tuple[str, str], kind: Kind, kickoff: datetime, *, is_timed: bool = True
) -> Match:
    """A match whose card opens by itself, two days before, or else one that waits for its time."""
    match = Match(**next_row(tx, group, teams, kind, kickoff, is_timed=is_timed))
    tx.session.add(match)
    return match


def next_row(
    tx: Tx, group: Group, teams: tuple[str, str], kind: Kind, kickoff: datetime, *, is_timed: bool
) -> dict[str, Any]:
    """The columns of the group's next match, which the caller stores."""
    group.last_number += 1
    tx.signals.timetable_changed = True
    home, away = teams
    columns = life.without_card(Life.new(group.last_number, kickoff, is_timed=is_timed), group)
    return {"group_id": group.id, "number": group.last_number, "home": home, "away": away, "kind": kind} | columns


def store_rows(tx: Tx, rows: Sequence[Mapping[str, Any]]) -> list[int]:
    """Many new matches at once, at a fraction of the cost of as many objects. Returns their ids."""
    if not rows:
        return []
    stored = tx.execute(insert(Match).returning(col(Match.group_id), col(Match.number), col(Match.id)), rows)
    ids = {(group_id, number): match_id for group_id, number, match_id in stored}
    return [ids[row["group_id"], row["number"]] for row in rows]


def offer_to_feeds(tx: Tx, group: Group) -> None:
    """A new match may be one that the group follows, which the next planning finds out."""
    tx.execute(update(Follow).where(col(Follow.group_id) == group.id).values(plan_at=tx.now))


def open_voting(tx: Tx, matches: Sequence[Match], factors_by_group: Mapping[int, Sequence[TypedFactor]]) -> None:
    """Fix the method, the starting point and the first factors: what members are shown is what is locked."""
    new = [match for match in matches if match.opened_at is None]  # others are back after a postponement, with votes
    life.apply(tx, [(match, Open()) for match in matches], Role.CLOCK)
    new = [match for match in new if match.state is State.OPEN]
    rows = []
    for match in new:
        match.method = tx.session.get_one(Group, match.group_id).method
        match.start_home, match.start_draw, match.start_away = match.kind.base_rate
        gut = [TypedFactor(str(GUT_FEELING.name), GUT_FEELING.weight, None)] if match.method is Method.STANDARD else []
        for each in (*gut, *factors_by_group.get(match.group_id, ())):
            rows.append({"match_id": match.id, "name": each.name, "key": fold(each.name), "weight": each.weight or 1})
    model.join(tx, [match for match in new if not match.run_id])
    if rows:
        tx.execute(insert(Factor), rows)


def remember_card(tx: Tx, match_id: int, chat_id: int, message_id: int) -> None:
    match = tx.session.get_one(Match, match_id)
    if tx.session.get_one(Group, match.group_id).chat_id == chat_id:
        match.card_message_id = message_id


def check_movable(tx: Tx, match: Match, actor: Actor) -> None:
    """Before asking for a time."""
    life.decide(tx, match, Move(max(match.kickoff, tx.now) + timedelta(days=1)), Role.MEMBER, actor)


def move(tx: Tx, match: Match, actor: Actor, kickoff: datetime | None) -> None:
    """With no time it is put aside."""
    if kickoff and (twin := twin_of(tx, match, kickoff)):
        raise Refusal("That would make it the same match as #{number}. You can /void one of them.", number=twin.number)
    life.apply(tx, [(match, Move(kickoff) if kickoff else Postpone())], Role.MEMBER, actor)


def rename(tx: Tx, match: Match, actor: Actor, side: Outcome, name: str) -> str:
    """For whoever may void it. Returns the old name."""
    if match.creator_id is None or match.run_id:
        raise Refusal("#{number} was not typed here, so its names are not mine to change.", number=match.number)
    check_voidable(tx, match, actor)
    old, other = (match.home, match.away) if side is Outcome.HOME else (match.away, match.home)
    check_length(name)
    if team_key(name) == team_key(other):
        raise Refusal("{team} can't play itself. Name two different teams.", team=other)
    match.home, match.away = (name, other) if side is Outcome.HOME else (other, name)
    if twin := twin_of(tx, match, match.kickoff):
        raise Refusal("That would make it the same match as #{number}. You can /void one of them.", number=twin.number)
    model.think_again(tx, match)
    overtaken.names(tx, match)
    return old


def check_voidable(tx: Tx, match: Match, actor: Actor) -> None:
    life.decide(tx, match, Void(), Role.MEMBER, actor)


def void(tx: Tx, match: Match, actor: Actor) -> None:
    life.apply(tx, [(match, Void())], Role.MEMBER, actor)


def twin_of(tx: Tx, match: Match, kickoff: datetime, among: Collection[State] = _TO_PLAY) -> Match | None:
    group = tx.session.get_one(Group, match.group_id)
    return same_fixture(tx, group, (match.home, match.away), match.kind, kickoff, other_than=match, among=among)


def same_fixture(
    tx: Tx,
    group: Group,
    teams: tuple[str, str],
    kind: Kind,
    kickoff: datetime,
    other_than: Match | None = None,
    among: Collection[State] = _TO_PLAY,
) -> Match | None:
    near = {"first": kickoff - SAME_FIXTURE_WITHIN, "last": kickoff + SAME_FIXTURE_WITHIN}
    for match, is_followed in tx.session.exec(_NEARBY, params=near | {"id": group.id, "among": list(among)}):
        waits = match.state is State.WAITING
        meant = tx.model.teams.read_as(teams, (match.home, match.away)) if is_followed else teams
        if match is not other_than and is_same_fixture(
            match, meant, kind, kickoff, waits=waits, is_followed=is_followed
        ):
            return match
    return None
