"""Reports from a match in play. They are kept apart from its forecasts, which they never touch."""

from dataclasses import asdict
from typing import Any

from sqlmodel import col, select

from db.store import Tx
from db.tables import LiveReport, Match, State
from domain.game.life import check_kicked_off
from domain.model.live.moment import MatchClock, Moment, ShootOut
from domain.text import Refusal

CHARTED = 200


def check_in_play(tx: Tx, match: Match) -> None:
    check_kicked_off(match.life, tx.now)
    if match.state is State.SCORED:
        raise Refusal("#{number} is over. To correct its score: /result #{number} 2-0", number=match.number)


def report(tx: Tx, match: Match, moment: Moment) -> int:
    row = LiveReport(match_id=match.id, moment=asdict(moment))
    tx.session.add(row)
    tx.session.flush()
    return row.id


def reports(tx: Tx, match: Match, up_to: int | None = None, most: int = CHARTED) -> list[Moment]:
    """The latest, in the order in which they were sent."""
    theirs = select(LiveReport.moment).where(LiveReport.match_id == match.id)
    if up_to is not None:
        theirs = theirs.where(LiveReport.id <= up_to)
    return [_moment(**row) for row in tx.session.exec(theirs.order_by(col(LiveReport.id).desc()).limit(most))][::-1]


def _moment(goals: Any, clock: Any, reds: Any, shoot_out: Any, leg: int | None) -> Moment:
    kicks = shoot_out and ShootOut(tuple(shoot_out["scored"]), tuple(shoot_out["taken"]))
    return Moment(goals and tuple(goals), MatchClock(**clock), tuple(reds), kicks, leg)
