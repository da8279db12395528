"""What the model knows in one group."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Executable, and_, bindparam, or_
from sqlmodel import col, select

from db.store import Tx
from db.store.prepared import Prepared
from db.tables import IS_REAL, Match, OwnMatch, State, TeamName
from domain.game.question import Kind
from domain.model.rated_teams import Answers, Result, Side
from domain.model.ratings import Ratings
from domain.teams.names import spelling

REPLAYED = 500
"""How many of a group's latest results rate its own teams, so that a long history costs no more."""
YET_TO_LOCK = and_(
    col(Match.state).in_((State.OPEN, State.WAITING, State.SCHEDULED)), col(Match.opened_at).is_not(None), IS_REAL
)
"""Open, or postponed since it opened: such a match keeps its votes and the model's forecast."""
_ANSWERS = Prepared(select(TeamName.key, TeamName.meant).where(TeamName.group_id == bindparam("group_id")))


def answers(tx: Tx, group_id: int | None) -> Answers:
    if group_id is None:
        return {}
    return dict(tx.rows(_ANSWERS, {"group_id": group_id}))


def team_name(tx: Tx, group_id: int, typed: str) -> TeamName | None:
    return tx.session.exec(
        select(TeamName).where(TeamName.group_id == group_id, TeamName.key == spelling(typed))
    ).first()


def ratings_for(tx: Tx, group_id: int | None, sides: Sequence[Side], said: Answers) -> Ratings:
    """A group's results count only where one of its own teams is involved."""
    if group_id is None or all(side.rated for side in sides):
        return tx.model.ratings
    return own_ratings(tx, group_id, said)


def own_ratings(tx: Tx, group_id: int, said: Answers) -> Ratings:
    """Replayed from the results as they stand, so a corrected or voided one leaves no trace."""
    results = [
        Result(kickoff.date(), home, away, (scored, conceded), neutral=kind is not Kind.MATCH)
        for kickoff, home, away, kind, scored, conceded in tx.execute(_own_results(), {"group_id": group_id})
    ]
    return tx.model.teams.with_own(results, said)


@cache
def _own_results() -> Executable:
    """Built once, since that takes longer than running it."""
    # Where only the score after extra time was given it is stored as both, and says nothing of the 90 minutes.
    after_90_minutes = or_(
        col(Match.extra_time_home).is_(None),
        col(Match.extra_time_home) != Match.goals_home,
        col(Match.extra_time_away) != Match.goals_away,
        and_(col(Match.goals_home) == 0, col(Match.goals_away) == 0),
    )
    return (
        select(Match.kickoff, Match.home, Match.away, Match.kind)
        .add_columns(col(Match.goals_home), col(Match.goals_away))
        .join(OwnMatch)
        .where(col(Match.group_id) == bindparam("group_id"), col(Match.state) == State.SCORED)
        .where(col(Match.kind) != Kind.TWO_LEGS, after_90_minutes)
        .order_by(col(Match.kickoff).desc(), col(Match.id).desc())
        .limit(REPLAYED)
    )
