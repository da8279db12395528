"""A group's life: first contact, members and removal.

On PostgreSQL every operation first locks its group's row: votes share it, everything else holds it alone.
So a vote can never slip between the lock and the forecasts that it freezes.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, or_, text
from sqlmodel import UTCDateTime, col, select

from db import outbox
from db.conversation import private_chats
from db.group.actor import Actor
from db.stamp import Stamp
from db.store import Tx
from db.store.prepared import Prepared
from db.tables import Group, Member
from db.tables.group import Presence

_REMEMBER = Prepared(
    text(
        "INSERT INTO member (group_id, user_id, name, username, joined_at, present, is_muted)"
        " VALUES (:group_id, :user_id, :name, :username, :now, TRUE, FALSE)"
        " ON CONFLICT (group_id, user_id) DO UPDATE SET name = :name, username = :username WHERE member.present"
    ).bindparams(bindparam("now", type_=UTCDateTime()))
)


def find(tx: Tx, chat_id: int) -> Group | None:
    known_as = or_(col(Group.chat_id) == chat_id, col(Group.former_chat_id) == chat_id)
    return tx.session.exec(select(Group).where(known_as).with_for_update(key_share=True)).first()


def own_room_id(tx: Tx, user_id: int) -> int | None:
    return tx.session.exec(select(Group.id).where(Group.chat_id == user_id)).first()


def of_chats(tx: Tx, chat_ids: Collection[int]) -> Sequence[int]:
    """The ids of the groups that a message in one of these chats, private ones too, can be about."""
    of_members = select(Member.group_id).where(col(Member.user_id).in_(chat_ids))
    return tx.session.exec(
        select(Group.id).where(col(Group.chat_id).in_(chat_ids) | col(Group.id).in_(of_members))
    ).all()


def hold(tx: Tx, group_id: int) -> Group:
    return tx.session.get_one(Group, group_id, with_for_update={"key_share": True})


def enter(tx: Tx, chat_id: int, title: str, stamp: Stamp) -> Group:
    """The group that is talking to the bot, stored on first contact."""
    group = find(tx, chat_id)
    if group is None:
        new = Group(chat_id=chat_id, title=title).model_dump(exclude={"id"})
        tx.execute(tx.upsert(Group).values(new).on_conflict_do_nothing())
        return enter(tx, chat_id, title, stamp)
    if _takes(group, stamp):
        group.title, group.active = title, True
    return group


def remember(tx: Tx, group_id: int, actor: Actor) -> None:
    person = {"user_id": actor.user_id, "name": actor.name, "username": actor.username}
    if tx.run(_REMEMBER, person | {"group_id": group_id, "now": tx.now}) == 0:
        member = tx.session.get_one(Member, (group_id, actor.user_id))
        if _takes(member, actor.stamp):
            member.name, member.username, member.present = actor.name, actor.username, True


def note_member(tx: Tx, group_id: int, user_id: int, stamp: Stamp, *, is_present: bool) -> None:
    """Nothing is stored of someone who does not play."""
    if (member := tx.session.get(Member, (group_id, user_id))) and _takes(member, stamp):
        member.present = is_present


def bot_removed(tx: Tx, chat_id: int, stamp: Stamp | None = None) -> None:
    """Stop posting there. The history stays, for when the bot is added again."""
    group = find(tx, chat_id)
    if group and group.chat_id == chat_id and not group.is_own_room:
        if stamp and not _takes(group, stamp):
            return
        group.active = False
    if chat_id > 0:
        private_chats.closed(tx, chat_id)
    outbox.drop_answers(tx, chat_id)


def bot_unmuted(tx: Tx, chat_id: int, stamp: Stamp) -> None:
    if (group := find(tx, chat_id)) and _takes(group, stamp):
        group.active = True


def _takes(known: Presence, stamp: Stamp) -> bool:
    """False where later word has already come."""
    if stamp.is_overtaken_by(known.presence_at, known.presence_update_id):
        return False
    known.presence_at, known.presence_update_id = stamp.at, stamp.update_id
    return True
