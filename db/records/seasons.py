"""Starting afresh. A match belongs to the season in which it locks."""

from sqlmodel import select

from db.game import lock
from db.group.actor import Actor
from db.store import Tx
from db.tables import Group, Match, State
from domain.text import Refusal


def check_may_end(tx: Tx, group: Group, actor: Actor) -> None:
    if not actor.is_admin():
        raise Refusal("This is season {season}. Only an admin can start the next.", season=group.season)
    locked = select(Match.id).where(Match.group_id == group.id, Match.season == group.season, Match.state != State.VOID)
    if tx.session.exec(locked.limit(1)).first() is None:
        raise Refusal("Season {season} is still fresh: none of its matches has kicked off.", season=group.season)


def end(tx: Tx, group: Group, actor: Actor, season: int) -> None:
    """Naming the season keeps two admins' confirmations from ending two."""
    if season != group.season:
        raise Refusal("Season {season} has already begun.", season=group.season)
    lock.lock_in(tx, [group])
    check_may_end(tx, group, actor)
    group.season += 1
