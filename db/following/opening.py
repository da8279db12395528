"""Posting the cards of scheduled matches when their time comes."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from db import outbox
from db.game import factors, matches, queries
from db.group.batches import Batches
from db.notices import Card, RoundCard
from db.store import Tx
from db.tables import Group, Match, Round, State
from domain import limits

_MATCHES_AT_ONCE = 3  # each may bring the rest of its round
_SAME_ROUND_WITHIN = timedelta(days=4)


def open_due(tx: Tx, batches: Batches) -> bool:
    is_due = col(Match.opens_at) <= tx.now
    held = batches.hold_next(tx, select(Match.group_id).where(is_due), _MATCHES_AT_ONCE)
    for group in held.values():
        due = select(Match).where(is_due, Match.group_id == group.id).order_by(col(Match.kickoff), col(Match.number))
        for match in tx.session.exec(due.limit(limits.OPEN_MATCHES)).all():
            if match.state is State.SCHEDULED:
                _open(tx, group, match)
            elif match.opens_at:
                match.opens_at = None
    return bool(held)


def _open(tx: Tx, group: Group, first: Match) -> None:
    if first.kickoff <= tx.now and first.opened_at is None:
        matches.open_voting(tx, group, first)  # too late for a card, so it waits for another time
        return
    room = limits.OPEN_MATCHES - queries.count(tx, group.id, State.OPEN)
    if room <= 0:
        first.opens_at = tx.now + timedelta(minutes=30)
        return
    together = _with_its_round(tx, first)[:room]
    usual = factors.usual(tx, first, group.method)
    for match in together:
        is_new = match.opened_at is None
        matches.open_voting(tx, group, match)
        if is_new:
            factors.add_first(tx, match, usual)
    if first.is_shared and first.round_id:
        _post_round_card(tx, first, tx.session.get_one(Round, first.round_id), together)
    else:
        outbox.announce(tx, first, Card(first.id))


def _with_its_round(tx: Tx, first: Match) -> Sequence[Match]:
    if not (first.is_shared and first.round_id):
        return [first]
    others = select(Match).where(
        Match.round_id == first.round_id,
        Match.id != first.id,
        Match.is_shared,
        Match.state == State.SCHEDULED,
        col(Match.kickoff).between(tx.now, first.kickoff + _SAME_ROUND_WITHIN),
    )
    return [first, *tx.session.exec(others.order_by(col(Match.kickoff), col(Match.number)))]


def _post_round_card(tx: Tx, first: Match, round_: Round, opened: Sequence[Match]) -> None:
    """A match whose time comes late joins the card that is up. Weeks later, it gets a new one."""
    if round_.card_message_id and len(queries.open_in_round(tx, round_.id)) > len(opened):
        outbox.refresh(tx, first)
    else:
        round_.is_reminded = False
        outbox.announce(tx, first, RoundCard(round_.id))
