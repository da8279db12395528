"""A member's private reason for a forecast."""

from sqlmodel import col, delete

from db.game import votes
from db.group.actor import Actor
from db.store import Tx
from db.tables import Forecast, Match, Reason
from domain.text import Refusal


def give(tx: Tx, match: Match, actor: Actor, text: str) -> None:
    """Only before the lock, so that hindsight cannot write it. With no text, the reason is taken back."""
    votes.check_open(tx, match, actor.stamp.at)
    if tx.session.get(Forecast, (match.id, actor.user_id)) is None:
        raise Refusal("You have no forecast for #{number} yet. Vote first, then give your reason.", number=match.number)
    if text:
        tx.session.merge(Reason(match_id=match.id, user_id=actor.user_id, text=text))
    else:
        tx.execute(delete(Reason).where(col(Reason.match_id) == match.id, col(Reason.user_id) == actor.user_id))
