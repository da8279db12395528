"""A group's life: first contact, members and removal.

On PostgreSQL every operation first locks its group's row: votes share it, everything else holds it alone.
So a vote can never slip between the lock and the forecasts that it freezes.
"""

from sqlalchemy import bindparam, or_, text
from sqlmodel import UTCDateTime, col, select

from db import outbox
from db.group.actor import Actor
from db.store import Tx
from db.tables import Group, Member

_REMEMBER = text(
    "INSERT INTO member (group_id, user_id, name, username, joined_at, present, is_muted)"
    " VALUES (:group_id, :user_id, :name, :username, :now, TRUE, FALSE)"
    " ON CONFLICT (group_id, user_id) DO UPDATE SET name = :name, username = :username, present = TRUE"
).bindparams(bindparam("now", type_=UTCDateTime()))


def find(tx: Tx, chat_id: int) -> Group | None:
    known_as = or_(col(Group.chat_id) == chat_id, col(Group.former_chat_id) == chat_id)
    return tx.session.exec(select(Group).where(known_as).with_for_update(key_share=True)).first()


def hold(tx: Tx, group_id: int) -> Group:
    return tx.session.get_one(Group, group_id, with_for_update={"key_share": True})


def enter(tx: Tx, chat_id: int, title: str) -> Group:
    """The group that is talking to the bot, stored on first contact."""
    group = find(tx, chat_id)
    if group is None:
        new = Group(chat_id=chat_id, title=title).model_dump(exclude={"id"})
        tx.execute(tx.upsert(Group).values(new).on_conflict_do_nothing())
        return enter(tx, chat_id, title)
    group.title = title
    group.active = True
    return group


def remember(tx: Tx, group_id: int, actor: Actor) -> None:
    person = {"user_id": actor.user_id, "name": actor.name, "username": actor.username}
    tx.execute(_REMEMBER, person | {"group_id": group_id, "now": tx.now})


def member_left(tx: Tx, chat_id: int, user_id: int) -> None:
    if (group := find(tx, chat_id)) and (member := tx.session.get(Member, (group.id, user_id))):
        member.present = False


def bot_removed(tx: Tx, chat_id: int) -> None:
    """Stop posting there. The history stays, for when the bot is added again."""
    group = find(tx, chat_id)
    if group and group.chat_id == chat_id:
        group.active = False
    outbox.drop_answers(tx, chat_id)


def bot_unmuted(tx: Tx, chat_id: int) -> None:
    if group := find(tx, chat_id):
        group.active = True
