"""Everything that a season has locked, for a spreadsheet.

Without `named`, no id is read and rows are ordered by their own values, so nothing ties one to a member or to another.
"""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, func, literal
from sqlalchemy import select as select_columns
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from db.store import Tx
from db.tables import Factor, Forecast, Match, State, StoredVote

Rows = Sequence[tuple[Any, ...]]


def match_count(tx: Tx, group_id: int, season: int) -> int:
    return tx.session.exec(select(func.count()).where(*_locked(group_id, season))).one()


def vote_count(tx: Tx, group_id: int, season: int) -> int:
    votes = func.sum(Factor.votes_home + Factor.votes_even + Factor.votes_away)
    return tx.session.exec(select(votes).join_from(Factor, Match).where(*_locked(group_id, season))).one() or 0


def locked_matches(connection: Connection, group_id: int, season: int) -> Sequence[Match]:
    with Session(connection) as session:
        return session.exec(select(Match).where(*_locked(group_id, season)).order_by(col(Match.number))).all()


def factors(connection: Connection) -> Callable[[Match], Rows]:
    """Id, name and weight."""
    return _by_match(connection, select(Factor.id, Factor.name, Factor.weight), col(Factor.match_id))


def forecasts(connection: Connection, *, named: bool) -> Callable[[Match], Rows]:
    """Member, home, draw, away, Brier and points. The last two are 0 until the result."""
    member = col(Forecast.player_id)
    chances = (col(Forecast.p_home), col(Forecast.p_draw), col(Forecast.p_away))
    points = case((func.abs(Forecast.points) > 5e-7, Forecast.points), else_=0)  # never -0.000000
    theirs = select_columns(member if named else literal(0), *chances, func.coalesce(Forecast.brier, 0), points)
    ordered = theirs.where(member > 0).order_by(*([member] if named else chances))
    return _by_match(connection, ordered, col(Forecast.match_id))


def votes(connection: Connection, *, named: bool) -> Callable[[Match], Rows]:
    """Factor id, member, vote, and whether exact numbers replaced it: None where the member has no forecast."""
    member, vote, replaced = col(StoredVote.user_id), col(StoredVote.value), col(Forecast.exact)
    theirs = (
        select_columns(col(Factor.id), member if named else literal(0), vote, replaced)
        .join_from(Factor, StoredVote)
        # An inner join would have SQLite try every member on every factor.
        .outerjoin(Forecast, (col(Forecast.match_id) == Factor.match_id) & (col(Forecast.player_id) == member))
    )
    order = [member] if named else [vote.desc(), replaced]
    return _by_match(connection, theirs.order_by(col(Factor.id), *order), col(Factor.match_id))


def _locked(group_id: int, season: int) -> tuple[ColumnElement[bool], ...]:
    """A match has a season from its lock on, so nothing hidden is among them."""
    return col(Match.group_id) == group_id, col(Match.season) == season, col(Match.state) != State.VOID


def _by_match(
    connection: Connection, query: Select[*tuple[Any, ...]], match_id: Mapped[int]
) -> Callable[[Match], Rows]:
    """A match at a time, so that a season is never in memory. The driver's own tuples are the quickest."""
    of_one = query.where(match_id == bindparam("match"))

    def rows(match: Match) -> Rows:
        with connection.execute(of_one, {"match": match.id}) as result:
            return list(result.cursor.fetchall())

    return rows
