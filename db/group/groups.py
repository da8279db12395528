"""A group's life: first contact, members and removal.

On PostgreSQL every operation first locks its group's row: votes share it, everything else holds it alone.
So a vote can never slip between the lock and the forecasts that it freezes.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, or_
from sqlmodel import UTCDateTime, col, select

from db import outbox
from db.conversation import private_chats
from db.group.actor import Actor
from db.stamp import Stamp
from db.store import Tx
from db.store.prepared import Prepared
from db.tables import Group, Member
from domain.text import Refusal

_REMEMBER = Prepared(
    "INSERT INTO member (group_id, user_id, name, username, joined_at, present, is_muted)"
    " VALUES (:group_id, :user_id, :name, :username, :now, TRUE, FALSE)"
    " ON CONFLICT (group_id, user_id) DO UPDATE SET name = :name, username = :username WHERE member.present",
    now=UTCDateTime,
)
_KNOWN_AS = select(Group).where(
    or_(col(Group.chat_id) == bindparam("id"), col(Group.former_chat_id) == bindparam("id"))
)
_KNOWN_AS = _KNOWN_AS.with_for_update(key_share=True)


def find(tx: Tx, chat_id: int) -> Group | None:
    return tx.session.exec(_KNOWN_AS, params={"id": chat_id}).first()


def own_room_id(tx: Tx, user_id: int) -> int | None:
    return tx.session.exec(select(Group.id).where(Group.chat_id == user_id)).first()


def of_chats(tx: Tx, chat_ids: Collection[int]) -> Sequence[int]:
    """The ids of the groups that a message in one of these chats, private ones too, can be about."""
    of_members = select(Member.group_id).where(col(Member.user_id).in_(chat_ids))
    return tx.session.exec(
        select(Group.id).where(col(Group.chat_id).in_(chat_ids) | col(Group.id).in_(of_members))
    ).all()


def linked_chats(tx: Tx, chat_id: int) -> set[int]:
    """A group's members' private chats or, for a private chat, its member's groups."""
    here, there = (Member.user_id, Group.chat_id) if chat_id > 0 else (Group.chat_id, Member.user_id)
    return set(tx.session.exec(select(there).join_from(Group, Member).where(here == chat_id)))


def hold(tx: Tx, group_id: int) -> Group:
    return tx.session.get_one(Group, group_id, with_for_update={"key_share": True})


def enter(tx: Tx, chat_id: int, title: str, stamp: Stamp) -> Group:
    """The group that is talking to the bot, stored on first contact."""
    group = find(tx, chat_id)
    if group is None:
        new = Group(chat_id=chat_id, title=title).model_dump(exclude={"id"})
        tx.execute(tx.upsert(Group).values(new).on_conflict_do_nothing())
        return enter(tx, chat_id, title, stamp)
    if note_bot(tx, group, stamp, is_present=True):
        group.title = title
    return group


def remember(tx: Tx, group_id: int, actor: Actor) -> None:
    check_not_forgotten(tx, group_id, actor)
    person = {"group_id": group_id, "user_id": actor.user_id, "name": actor.name, "username": actor.username}
    if tx.run(_REMEMBER, person | {"now": tx.now}) == 0:
        note_member(tx, group_id, actor.user_id, actor.stamp, is_present=True)
        tx.run(_REMEMBER, person | {"now": tx.now})


def note_forgetting(tx: Tx, group_id: int | None, actor: Actor) -> None:
    """In one group or in all. Who it was is not kept, so what a few strangers sent before it is in doubt too."""
    actor.stamp.has_last_word(tx, _forgetting(group_id, actor.user_id), group_id)


def check_not_forgotten(tx: Tx, group_id: int | None, actor: Actor) -> None:
    is_earlier = actor.stamp.is_overtaken_on(tx, _forgetting(group_id, actor.user_id), _forgetting(None, actor.user_id))
    if is_earlier and not (group_id and tx.session.get(Member, (group_id, actor.user_id))):
        raise Refusal("That was sent before a /forget which may be yours, so I stored nothing. You can send it again.")


def _forgetting(group_id: int | None, user_id: int) -> str:
    """An id's last byte is shared by millions of people, yet spares nearly every stranger."""
    return f"forget in {group_id or 'all'} by one of {user_id % 256}"


def note_member(tx: Tx, group_id: int, user_id: int, stamp: Stamp, *, is_present: bool) -> None:
    """Nothing is stored of someone who does not play."""
    member = tx.session.get(Member, (group_id, user_id))
    if member and stamp.has_last_word(tx, f"member {user_id} in {group_id}", group_id, user_id):
        member.present = is_present


def bot_removed(tx: Tx, chat_id: int, stamp: Stamp | None = None) -> None:
    """Stop posting there. The history stays, for when the bot is added again."""
    group = find(tx, chat_id)
    if chat_id > 0:
        private_chats.closed(tx, chat_id)
    elif group and group.chat_id == chat_id and not note_bot(tx, group, stamp, is_present=False):
        return
    outbox.drop_answers(tx, chat_id)


def note_bot(tx: Tx, group: Group, stamp: Stamp | None, *, is_present: bool) -> bool:
    """False where later word has already come."""
    if is_latest := stamp is None or stamp.has_last_word(tx, f"bot in {group.id}", group.id):
        group.active = is_present
    return is_latest
