"""Moving a group's records to its new chat id when it becomes a supergroup."""

from datetime import timedelta

from sqlalchemy import String, Table, UniqueConstraint, cast, delete, exists, update
from sqlmodel import col, select

from db import outbox
from db.game import scoring
from db.group.groups import find
from db.notices import Card, Notice, RoundCard
from db.store import Tx
from db.tables import Group, Match, Post, Prompt, Round, State

_SUPERGROUP_IDS = -1_000_000_000_000
"""A supergroup's id is below this, and a basic group's above."""
_ANNOUNCED_WITHIN = timedelta(seconds=10)


def greet(tx: Tx, address: outbox.Address, title: str, greeting: Notice, adder_id: int) -> None:
    """An upgrade also reports the bot as joining, perhaps before it is announced. So a namesake's greeting waits."""
    basic = select(Group.id).where(Group.title == title, Group.chat_id > _SUPERGROUP_IDS, Group.active)
    if address.chat_id < _SUPERGROUP_IDS and tx.session.exec(basic).first():
        outbox.post_all(tx, [(address, greeting)], due_at=tx.now + _ANNOUNCED_WITHIN, asker_id=adder_id)
    else:
        outbox.answer(tx, address, greeting, adder_id)


def upgrade(tx: Tx, old_chat_id: int, new_chat_id: int) -> None:
    """Follow a group to its new chat id. Telegram says so up to three times, in any order."""
    group = find(tx, old_chat_id)
    if group and group.chat_id != new_chat_id:
        greetings = col(Post.chat_id) == new_chat_id, col(Post.asker_id).is_not(None), col(Post.due_at) > tx.now
        tx.execute(delete(Post).where(*greetings))
    # The key changes so that it cannot clash with a post already waiting for the new chat.
    moved = {"chat_id": new_chat_id, "reply_to": None, "replaces": None, "key": cast(Post.id, String)}
    tx.execute(update(Post).where(col(Post.chat_id) == old_chat_id).values(moved))
    if group is None or group.chat_id == new_chat_id:
        return
    if newcomer := find(tx, new_chat_id):
        _absorb(tx, group, newcomer)
    group.former_chat_id, group.chat_id, group.active = old_chat_id, new_chat_id, True
    tx.execute(delete(Prompt).where(col(Prompt.chat_id) == old_chat_id))
    # The old chat's messages can no longer be edited, and their ids mean other messages here.
    for table in (Match, Round):
        tx.execute(update(table).where(col(table.group_id) == group.id).values(card_message_id=None))
    for match in tx.session.exec(select(Match).where(Match.group_id == group.id, Match.state == State.OPEN)):
        outbox.announce(tx, match, RoundCard(match.round_id) if match.is_shared and match.round_id else Card(match.id))


def _absorb(tx: Tx, group: Group, newcomer: Group) -> None:
    """The new chat spoke before the upgrade was announced, and was taken for a new group."""
    theirs = col(Match.group_id) == newcomer.id
    tx.execute(update(Match).where(theirs, col(Match.season).is_not(None)).values(season=group.season))
    tx.execute(update(Match).where(theirs).values(group_id=group.id, number=Match.number + group.last_number))
    group.last_number += newcomer.last_number
    kept = dict(tx.session.exec(select(Round.key, Round.id).where(Round.group_id == group.id)).all())
    for key, round_id in tx.session.exec(select(Round.key, Round.id).where(Round.group_id == newcomer.id)).all():
        tx.execute(update(Match).where(col(Match.round_id) == round_id).values(round_id=kept.get(key, round_id)))
    for table in Group.metadata.sorted_tables:
        if "group_id" in table.c:
            _hand_over(tx, table, newcomer.id, group.id)
    tx.session.delete(newcomer)
    scoring.recount(tx, group.id)


def _hand_over(tx: Tx, table: Table, from_id: int, to_id: int) -> None:
    """Where both groups have a row for the same thing, the older group's stays."""
    theirs, older = table.c.group_id == from_id, table.alias()
    for key in (table.primary_key, *(each for each in table.constraints if isinstance(each, UniqueConstraint))):
        if "group_id" in key.columns:
            same = [older.c[column.name] == column for column in key.columns if column.name != "group_id"]
            tx.execute(delete(table).where(theirs, exists().where(older.c.group_id == to_id, *same)))
    tx.execute(update(table).where(theirs).values(group_id=to_id))
