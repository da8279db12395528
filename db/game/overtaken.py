"""Reveals, scoring messages, news and recaps that no longer hold."""

from collections import defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from db import outbox
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import About, KnownMessage, Match

REVEAL, CHART = 1, 2
"""The `ref` that tells these from the other messages about a lock."""


@dataclass(frozen=True)
class Outdated(Notice):
    """One message of a posting that may have taken several."""

    priority = Priority.REFRESH

    message_id: int
    about: str
    match_ids: list[int]
    part: int
    parts: int
    is_photo: bool = False
    is_renamed: bool = False
    """Whether all but a name still holds."""


@dataclass(frozen=True)
class OutdatedRecap(Notice):
    priority = Priority.REFRESH

    message_id: int
    round_id: int
    is_photo: bool


class OutdatedWinner(OutdatedRecap):
    pass


_OF_A_ROUND = {About.RECAP: OutdatedRecap, About.WINNER: OutdatedWinner}


def recap(tx: Tx, match: Match) -> None:
    """That of the match's round is drawn again, and so is any word of a changed winner."""
    address = outbox.address_of(tx, match)
    known = select(KnownMessage).where(KnownMessage.chat_id == address.chat_id, KnownMessage.ref == match.round_id)
    redraws = [
        _OF_A_ROUND[each.about](each.message_id, each.ref, each.is_photo)
        for each in tx.session.exec(known.where(col(KnownMessage.about).in_(_OF_A_ROUND)))
    ]
    outbox.post_all(tx, [(replace(address, replaces=each.message_id), each) for each in redraws])


def reveal(tx: Tx, match: Match) -> None:
    for ref in REVEAL, CHART:
        _retire(tx, match, col(KnownMessage.about) == About.LOCK, col(KnownMessage.ref) == ref)


def scores(tx: Tx, match: Match) -> None:
    _retire(tx, match, col(KnownMessage.about) == About.SCORES)


def change(tx: Tx, match: Match) -> None:
    """The news that someone moved or voided it, or took something back."""
    _retire(tx, match, col(KnownMessage.about) == About.CHANGE)


def names(tx: Tx, match: Match) -> None:
    about, ref = col(KnownMessage.about), col(KnownMessage.ref)
    locks = [(about == About.LOCK) & (ref == each) for each in (REVEAL, CHART)]
    for kind in *locks, about == About.SCORES, about == About.FACTORS:
        _retire(tx, match, kind, is_renamed=True)


def _retire(tx: Tx, match: Match, *kind: ColumnElement[bool], is_renamed: bool = False) -> None:
    """Its latest posting, as earlier ones were retired in their turn, and any that it shares, which are redrawn."""
    if match.opened_at is None:
        return
    address = outbox.address_of(tx, match)
    known = select(KnownMessage).where(
        KnownMessage.chat_id == address.chat_id, KnownMessage.at >= match.opened_at, *kind
    )
    postings = defaultdict(list)
    for message in tx.session.exec(known.order_by(col(KnownMessage.message_id))):
        if match.id in message.match_ids:
            postings[message.at].append(message)
    latest = max(postings, default=None)
    outbox.post_all(
        tx,
        [
            (
                replace(address, replaces=each.message_id),
                Outdated(each.message_id, each.about, each.match_ids, part, len(posting), each.is_photo, is_renamed),
            )
            for at, posting in postings.items()
            for part, each in enumerate(posting)
            if at == latest or len(each.match_ids) > 1
        ],
    )
