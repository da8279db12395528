"""Posting the cards of scheduled matches when their time comes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta

from sqlalchemy import func
from sqlmodel import col, select

from db import outbox
from db.game import factors, matches, queries
from db.notices import Card, Notice, RoundCard
from db.store import Tx
from db.tables import IS_REAL, Group, Match, Round, State
from domain import limits

MATCHES_AT_ONCE = 60  # each may bring the rest of its round
_SAME_ROUND_WITHIN = timedelta(days=4)


def open_due(tx: Tx, held: Mapping[int, Group]) -> None:
    is_due, theirs = col(Match.opens_at) <= tx.now, col(Match.group_id).in_(held)
    counts = select(Match.group_id, func.count()).where(theirs, Match.state == State.OPEN, IS_REAL)
    already_open = dict(tx.session.exec(counts.group_by(col(Match.group_id))).all())
    due = queries.IN_ORDER.where(is_due, theirs)
    cards = _gather(tx, tx.session.exec(due.limit(MATCHES_AT_ONCE)).all(), Counter(already_open))

    opening = [match for card in cards for match in card]
    one_of_each = {match.group_id: match for match in opening}
    usual = {key: factors.usual(tx, match, held[key].method) for key, match in one_of_each.items()}
    matches.open_voting(tx, opening, usual)
    opened = [card for card in cards if card[0].state is State.OPEN]  # one whose kick-off has gone waits for another
    outbox.post_all(tx, [(outbox.address_of(tx, card[0]), notice) for card in opened for notice in _notices(tx, card)])


def _gather(tx: Tx, due: Sequence[Match], open_by_group: Counter[int]) -> list[Sequence[Match]]:
    """The matches to open, card by card, as far as their groups have room."""
    cards: list[Sequence[Match]] = []
    taken: set[int] = set()
    for first in (match for match in due if match.id not in taken):
        room = limits.OPEN_MATCHES - open_by_group[first.group_id]
        if first.state is not State.SCHEDULED:
            first.opens_at = None
        elif first.kickoff <= tx.now and first.opened_at is None:
            cards.append([first])
        elif room <= 0:
            first.opens_at = tx.now + timedelta(minutes=30)
        else:
            cards.append([match for match in _with_its_round(tx, first) if match.id not in taken][:room])
            taken.update(match.id for match in cards[-1])
            open_by_group[first.group_id] += len(cards[-1])
    return cards


def _with_its_round(tx: Tx, first: Match) -> Sequence[Match]:
    if not (first.is_shared and first.round_id):
        return [first]
    is_near = col(Match.kickoff).between(tx.now, first.kickoff + _SAME_ROUND_WITHIN)
    others = Match.round_id == first.round_id, Match.id != first.id, Match.is_shared, Match.state == State.SCHEDULED
    return [first, *queries.matching(tx, *others, is_near)]


def _notices(tx: Tx, opened: Sequence[Match]) -> list[Notice]:
    """A match whose time comes late joins its round's card. Weeks later, it gets a new one."""
    first = opened[0]
    if not (first.is_shared and first.round_id):
        return [Card(first.id)]
    round_ = tx.session.get_one(Round, first.round_id)
    if round_.card_message_id and len(queries.open_in_round(tx, round_.id)) > len(opened):
        outbox.refresh(tx, first)
        return []
    return [RoundCard(round_.id)]
