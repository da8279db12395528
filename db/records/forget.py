"""Deleting a member. Tables are found by their columns, so a new one is covered as soon as it exists."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, Table, delete, or_, union, update
from sqlmodel import SQLModel, col, select

from db import outbox
from db.conversation import private_chats, subjects, updates
from db.game import lock, votes
from db.group import groups
from db.group.actor import Actor
from db.notices import CardRefresh
from db.records import explanations
from db.store import Tx
from db.tables import Action, Erasure, Factor, Forecast, Group, Match, Member, Post, Prompt, Standing, State, StoredVote
from domain.text import Refusal

MATCHES_AT_ONCE = 40
"""A longer record goes in steps, so that everyone's taps get their turn."""
_OWNERS = ("user_id", "player_id", "asker_id")
"""A row with a member's id in one of these columns is theirs."""
_CREDITS = (col(Match.creator_id), col(Match.result_by))
_NOBODY = "?"


def in_group(tx: Tx, group: Group, actor: Actor) -> None:
    groups.note_forgetting(tx, group.id, actor)
    _begin(tx, [group], actor)
    chats = (group.chat_id, actor.user_id)
    tx.execute(delete(Prompt).where(col(Prompt.user_id) == actor.user_id, col(Prompt.chat_id).in_(chats)))


def everywhere(tx: Tx, actor: Actor) -> None:
    user_id = actor.user_id
    groups.note_forgetting(tx, None, actor)
    traces = [select(Match.group_id).where(or_(*(credit == user_id for credit in _CREDITS)))]
    traces += [
        select(table.c.group_id).where(table.c.user_id == user_id)
        for table in _tables()
        if "user_id" in table.c and "group_id" in table.c
    ]
    group_ids = sorted(tx.execute(union(*traces)).scalars())
    _begin(tx, [groups.hold(tx, group_id) for group_id in group_ids], actor)
    tx.session.flush()
    tx.execute(delete(Group).where(col(Group.chat_id) == user_id))  # their own room, with its replays
    tx.execute(delete(Prompt).where(col(Prompt.user_id) == user_id))
    tx.execute(delete(Post).where(or_(col(Post.asker_id) == user_id, col(Post.chat_id) == user_id)))


def carry_on(tx: Tx, held: Mapping[int, Group]) -> None:
    """Take the next step with a long record."""
    for group in held.values():
        if user_id := tx.session.exec(select(Erasure.user_id).where(Erasure.group_id == group.id)).first():
            _step(tx, group, user_id)


def _begin(tx: Tx, held: Sequence[Group], actor: Actor) -> None:
    group_ids = [group.id for group in held]
    if votes.has_voted_since(tx, group_ids, actor):
        raise Refusal(
            "You have voted since you tapped that, so I have deleted nothing. To go ahead, send /forget again."
        )
    _unname_waiting_posts(tx, group_ids, actor)
    subjects.forget_chat(tx, actor.user_id)
    private_chats.forget(tx, actor.user_id)
    updates.unpark_handled(tx)
    tx.signals.erased = True
    for group in held:
        _step(tx, group, actor.user_id)


def _step(tx: Tx, group: Group, user_id: int) -> None:
    """The member's own row goes last, so every forecast that is left still has a name."""
    lock.lock_in(tx, [group])
    tx.signals.erased = True
    theirs = col(Forecast.group_id) == group.id, col(Forecast.player_id) == user_id
    left = tx.session.exec(select(Forecast.match_id).where(*theirs).limit(MATCHES_AT_ONCE + 1)).all()
    match_ids = explanations.keep(tx, left)
    _redraw_cards(tx, match_ids)
    if len(match_ids) == len(left) <= MATCHES_AT_ONCE:
        _erase(tx, group.id, user_id)
        return
    factors = select(Factor.id).where(col(Factor.match_id).in_(match_ids))
    tx.execute(delete(StoredVote).where(col(StoredVote.user_id) == user_id, col(StoredVote.factor_id).in_(factors)))
    tx.execute(delete(Forecast).where(col(Forecast.player_id) == user_id, col(Forecast.match_id).in_(match_ids)))
    tx.execute(delete(Standing).where(col(Standing.group_id) == group.id, col(Standing.player_id) == user_id))
    tx.execute(tx.upsert(Erasure).values(group_id=group.id, user_id=user_id).on_conflict_do_nothing())
    tx.signals.timetable_changed = True


def _redraw_cards(tx: Tx, match_ids: Collection[int]) -> None:
    """Cards say who is in, also after the lock. Old ones give way to all else that the chat is owed."""
    for match in tx.session.exec(select(Match).where(col(Match.id).in_(match_ids))).all():
        if match.state is State.OPEN:
            outbox.refresh(tx, match)
        elif match.card_message_id:
            outbox.post_all(tx, [(outbox.address_of(tx, match), CardRefresh(match.id))], turn=1)


def _erase(tx: Tx, group_id: int, user_id: int) -> None:
    """The group's forecasts and tallies were stored at each lock, so they stay as they are."""
    for credit in _CREDITS:
        tx.execute(update(Match).where(col(Match.group_id) == group_id, credit == user_id).values({credit: None}))
    corrected = update(Action).where(col(Action.group_id) == group_id, col(Action.result_by) == user_id)
    tx.execute(corrected.values(result_by=None))
    for table in _tables():
        owned = [table.c[name] == user_id for name in _OWNERS if name in table.c]
        if owned and (here := _within(table, group_id)) is not None:
            tx.execute(delete(table).where(or_(*owned), here))


def _unname_waiting_posts(tx: Tx, group_ids: Collection[int], actor: Actor) -> None:
    """A post about the member goes. News that only credits them is still sent."""
    known_as = select(Member.name).where(Member.user_id == actor.user_id, col(Member.group_id).in_(group_ids))
    names = [actor.name, *tx.session.exec(known_as)]
    for post in tx.session.exec(select(Post).where(col(Post.group_id).in_(group_ids))).all():
        about = post.payload
        if actor.user_id in (post.chat_id, about.get("user_id")) or about.get("name") in names:
            tx.execute(delete(Post).where(col(Post.id) == post.id))
        elif about.get("by") in names:
            tx.execute(update(Post).where(col(Post.id) == post.id).values(payload=about | {"by": _NOBODY}))


def _within(table: Table, group_id: int) -> ColumnElement[bool] | None:
    """Picks the rows that belong to the group, as a vote does through its factor and its match."""
    if "group_id" in table.c:
        return table.c.group_id == group_id
    for key in table.foreign_keys:
        if (parents := _within(key.column.table, group_id)) is not None:
            return key.parent.in_(select(key.column).where(parents))
    return None


def _tables() -> list[Table]:
    """Those that point at others come first."""
    return SQLModel.metadata.sorted_tables[::-1]
