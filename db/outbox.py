"""Posts are written with the change that causes them, and removed once Telegram has them."""

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import JSON, and_, bindparam, case, delete, func, update
from sqlmodel import UTCDateTime, col, select

from db.notices import BallotRefresh, CardRefresh, Farewell, Notice, Priority, RoundRefresh, Superseded
from db.store import Tx
from db.store.prepared import Prepared
from db.tables import Group, Match, Post
from db.tables.columns import NOW
from db.tables.game import ShownBallot

WAITING_ANSWERS = 12
"""How many answers one member can have waiting in a chat. A flood's further answers are dropped."""
OWN_ANSWERS = 6
"""Once this many of a kind wait in a chat, as when a class asks for the table, the rest who ask share one."""
GIVE_UP_AFTER = timedelta(days=7)
_TOPIC_TRIED_EVERY = timedelta(minutes=1)

_QUEUE = Prepared(
    "INSERT INTO post (chat_id, group_id, thread_id, reply_to, replaces, kind, payload, priority, key, version,"
    " asker_id, turn, due_at) VALUES (:chat_id, :group_id, :thread_id, :reply_to, :replaces, :kind, :payload,"
    " :priority, :key, 0, :asker_id, :turn, :due_at) ON CONFLICT (chat_id, key)"
    " DO UPDATE SET version = post.version + 1, kind = excluded.kind, payload = excluded.payload,"
    " group_id = excluded.group_id",
    payload=JSON,
    due_at=UTCDateTime,
)
_REMOVE = Prepared("DELETE FROM post WHERE id = :id AND version = :version")
_IN_CHAT = col(Post.chat_id) == bindparam("chat_id")
_IS_SENDABLE = and_(
    col(Post.due_at) <= NOW,
    col(Post.held_until).is_(None) | (col(Post.held_until) <= NOW),
    ~select(Group.id).where(Group.chat_id == Post.chat_id, ~col(Group.active)).exists(),
)
_URGENCIES = select(Post.chat_id, func.min(Post.priority)).where(_IS_SENDABLE).group_by(col(Post.chat_id))
_URGENCY = _URGENCIES.where(_IN_CHAT)
_LANE = case((col(Post.priority) <= Priority.NEWS.value, 0), else_=Post.priority)
_NEXT = select(Post).where(_IN_CHAT, _IS_SENDABLE).order_by(_LANE, col(Post.turn), col(Post.id)).limit(1)
_IS_THEIRS = col(Post.asker_id) == bindparam("asker_id")
_QUEUED = select(
    func.count().filter(_IS_THEIRS),
    func.coalesce(func.max(Post.turn).filter(_IS_THEIRS), -1),
    func.count().filter(col(Post.kind) == bindparam("kind")),
).where(_IN_CHAT)
_SHOWN = select(ShownBallot, Match.group_id).join(Match).where(col(Match.id).in_(bindparam("match_ids")))
_SHOWN_TO = _SHOWN.where(ShownBallot.user_id == bindparam("user_id"))


@dataclass(frozen=True)
class Address:
    chat_id: int
    group_id: int | None = None
    """Whose language and time zone the post is written in."""
    thread_id: int | None = None
    reply_to: int | None = None
    replaces: int | None = None
    """A message to edit. Only the latest post for it is sent."""


def address_of(tx: Tx, match: Match) -> Address:
    """The match's group, in the topic where the match lives."""
    return Address(tx.session.get_one(Group, match.group_id).chat_id, match.group_id, match.thread_id)


def announce(tx: Tx, match: Match, *notices: Notice) -> None:
    address = address_of(tx, match)
    post_all(tx, [(address, notice) for notice in notices])


def refresh(tx: Tx, *matches: Match, only_for: int | None = None) -> None:
    """Bring matches' cards up to date, and everyone's private ballots or those of one member."""
    if shown := [match for match in matches if match.opened_at]:
        for match in shown:
            announce(
                tx, match, *refreshes(match.id, match.round_id if match.is_shared else None, match.card_message_id)
            )
        redraw_ballots(tx, [match.id for match in shown], only_for)


def redraw_ballots(tx: Tx, match_ids: Collection[int], only_for: int | None = None) -> None:
    rows = tx.execute(_SHOWN_TO if only_for else _SHOWN, {"match_ids": match_ids, "user_id": only_for})
    post_all(
        tx, [(Address(r.user_id, r.group_id, replaces=r.message_id), BallotRefresh(r.match_id, r.page)) for r in rows]
    )


def supersede(tx: Tx, address: Address, message_id: int | None, title: str) -> None:
    if message_id:
        post_all(tx, [(replace(address, replaces=message_id), Superseded(message_id, title))])


def refreshes(match_id: int, shared_round_id: int | None, card_message_id: int | None) -> list[Notice]:
    """What brings a match's cards up to date. One on its round's card may have been given its own as well."""
    if shared_round_id is None:
        return [CardRefresh(match_id)]
    return [RoundRefresh(shared_round_id), *([CardRefresh(match_id)] if card_message_id else [])]


def answer(tx: Tx, address: Address, notice: Notice, asker_id: int) -> None:
    which = {"chat_id": address.chat_id, "asker_id": asker_id, "kind": type(notice).__name__}
    waiting, turn, alike = tx.execute(_QUEUED, which).one()
    if waiting < WAITING_ANSWERS:
        is_own = notice.is_personal or (address.reply_to is not None and alike < OWN_ANSWERS)
        post_all(tx, [(address, notice)], asker_id=asker_id, turn=turn + 1, is_own=is_own)


def post_all(
    tx: Tx,
    posts: Iterable[tuple[Address, Notice]],
    *,
    due_at: datetime | None = None,
    asker_id: int | None = None,
    turn: int = 0,
    is_own: bool = False,
) -> None:
    """Queue posts. One that says the same as a post still waiting in its chat collapses into it."""
    rows = {}
    for address, notice in posts:
        kind, payload = type(notice).__name__, vars(notice)
        reader = asker_id if is_own else None
        sameness = address.replaces or [kind, payload, address.thread_id, address.group_id, reader]
        key = hashlib.sha256(json.dumps(sameness).encode()).hexdigest()[:32]
        rows[address.chat_id, key] = vars(address) | {
            "kind": kind,
            "payload": payload,
            "priority": notice.priority.value,
            "key": key,
            "asker_id": asker_id,
            "turn": turn,
            "due_at": due_at or tx.now,
        }
        signalled = tx.signals.posts
        signalled[address.chat_id] = min(notice.priority, signalled.get(address.chat_id, Priority.REFRESH))
    for row in rows.values():
        tx.run(_QUEUE, row)


def waiting_chats(tx: Tx, only: int | None = None) -> dict[int, int]:
    """The priority of each chat's most urgent post."""
    return dict(tx.execute(_URGENCY if only else _URGENCIES, {"now": tx.now, "chat_id": only}).all())


def next_post(tx: Tx, chat_id: int, but_for: Collection[str] = ()) -> Post | None:
    """Text in the order in which it was written, then charts, then refreshes. `but_for` are kinds."""
    due = _NEXT.where(col(Post.kind).not_in(but_for)) if but_for else _NEXT
    return tx.session.exec(due, params={"now": tx.now, "chat_id": chat_id}).first()


def same_kind(tx: Tx, post: Post) -> Sequence[Post]:
    """This post and those that can share its message, due or not. One that has failed goes alone."""
    if post.failures:
        return [post]
    alike = select(Post).where(
        Post.chat_id == post.chat_id,
        Post.kind == post.kind,
        Post.thread_id == post.thread_id,
        Post.group_id == post.group_id,
        Post.failures == 0,
    )
    return tx.session.exec(alike.order_by(col(Post.id))).all()


def remove(tx: Tx, posts: Sequence[Post]) -> None:
    for post in posts:
        tx.run(_REMOVE, {"id": post.id, "version": post.version})
        tx.signals.erased |= post.kind == Farewell.__name__


def step_back(tx: Tx, posts: Sequence[Post]) -> None:
    """Let all the chat's other posts go before these."""
    last = {"priority": Priority.REFRESH.value, "turn": Post.turn + 1}
    tx.execute(update(Post).where(col(Post.id).in_([post.id for post in posts])).values(last))


def postpone(tx: Tx, post: Post) -> None:
    """After it failed to render: by a second at first, and four times as long each time."""
    later = {"failures": post.failures + 1, "due_at": tx.now + timedelta(seconds=4**post.failures)}
    tx.execute(update(Post).where(col(Post.id) == post.id).values(later))


def wait_for_topic(tx: Tx, post: Post) -> None:
    """Put off all that waits for a closed topic together, so that it keeps its order and costs one call a minute."""
    theirs = update(Post).where(col(Post.chat_id) == post.chat_id, col(Post.thread_id) == post.thread_id)
    tx.execute(theirs.values(held_until=tx.now + _TOPIC_TRIED_EVERY))


def drop_answers(tx: Tx, chat_id: int) -> None:
    """For a chat that the bot can no longer write to. A group's news waits, in case the bot is added again."""
    theirs = delete(Post).where(col(Post.chat_id) == chat_id)
    is_group = chat_id < 0 and tx.execute(select(Group.id).where(Group.chat_id == chat_id)).first()
    tx.execute(theirs.where(col(Post.asker_id).is_not(None)) if is_group else theirs)


def drop_stale(tx: Tx) -> None:
    tx.execute(delete(Post).where(col(Post.due_at) < tx.now - GIVE_UP_AFTER))


def longest_wait(tx: Tx) -> timedelta:
    oldest = tx.session.exec(select(func.min(Post.due_at)).where(_IS_SENDABLE), params={"now": tx.now}).one()
    return tx.now - oldest if oldest else timedelta()
