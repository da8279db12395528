"""A World Cup's squad lists, which are kept once they have been fetched."""

from datetime import date, timedelta

from db.store import Tx
from db.tables.tournament import SquadList
from domain.tournament.forecast import SQUADS_NAMED

_ASK_AGAIN_AFTER = timedelta(days=1)


def are_wanted(tx: Tx, competition: str, first_day: date) -> bool:
    """From when squads are named. Lists that are absent are asked for daily until the first match."""
    if first_day - tx.now.date() > SQUADS_NAMED:
        return False
    stored = tx.session.get(SquadList, competition)
    if stored is None or stored.year != first_day.year:
        return True
    is_early = stored.tried_at.date() < first_day
    return stored.document is None and is_early and tx.now - stored.tried_at >= _ASK_AGAIN_AFTER


def keep(tx: Tx, competition: str, first_day: date, document: bytes | None) -> None:
    tx.session.merge(SquadList(competition=competition, year=first_day.year, tried_at=tx.now, document=document))
