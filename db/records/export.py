"""Everything that a season has locked, for a spreadsheet.

Without `named`, no id is read and rows are ordered by their own values, so nothing ties one to a member or to another.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Select, func, literal
from sqlalchemy import select as select_columns
from sqlmodel import col, select

from db.store import Tx
from db.tables import Factor, Forecast, Match, State, StoredVote

Rows = Iterator[tuple[Any, ...]]


def locked_matches(tx: Tx, group_id: int, season: int) -> Sequence[Match]:
    return tx.session.exec(select(Match).where(*_locked(group_id, season))).all()


def locked_factors(tx: Tx, group_id: int, season: int) -> Rows:
    """Id, match id, name and weight."""
    theirs = select(Factor.id, Factor.match_id, Factor.name, Factor.weight).join(Match)
    return iter([tuple(row) for row in tx.execute(theirs.where(*_locked(group_id, season)))])


def vote_count(tx: Tx, group_id: int, season: int) -> int:
    votes = func.sum(Factor.votes_home + Factor.votes_even + Factor.votes_away)
    return tx.session.exec(select(votes).join_from(Factor, Match).where(*_locked(group_id, season))).one() or 0


def locked_forecasts(tx: Tx, group_id: int, season: int, *, named: bool) -> Rows:
    """Match id, member, home, draw, away, Brier and points, all as floats. The last two are 0 until the result."""
    member = col(Forecast.player_id)
    chances = (col(Forecast.p_home), col(Forecast.p_draw), col(Forecast.p_away))
    scores = (func.coalesce(Forecast.brier, 0), func.coalesce(Forecast.points, 0))
    theirs = (
        select_columns(col(Match.id), member if named else literal(0), *chances, *scores)
        .join_from(Match, Forecast)
        .where(*_locked(group_id, season), member > 0)
    )
    return _held(tx, theirs.order_by(col(Match.number), *([member] if named else chances)), "d")


def locked_votes(tx: Tx, group_id: int, season: int, *, named: bool) -> Rows:
    """Factor id, member, vote, and whether exact numbers replaced it."""
    member, vote, replaced = col(StoredVote.user_id), col(StoredVote.value), col(Forecast.exact)
    theirs = (
        select_columns(col(Factor.id), member if named else literal(0), vote, replaced)
        .join_from(Match, Factor)
        .join(StoredVote)
        .join(Forecast, (col(Forecast.match_id) == Match.id) & (col(Forecast.player_id) == member))
        .where(*_locked(group_id, season))
    )
    order = [member] if named else [vote.desc(), replaced]
    return _held(tx, theirs.order_by(col(Match.number), col(Factor.id), *order), "q")


def _locked(group_id: int, season: int) -> tuple[ColumnElement[bool], ...]:
    """A match has a season from its lock on, so nothing hidden is among them."""
    return col(Match.group_id) == group_id, col(Match.season) == season, col(Match.state) != State.VOID


def _held(tx: Tx, query: Select[*tuple[Any, ...]], typecode: str) -> Rows:
    """Rows that outlive the transaction, at eight bytes a value."""
    values = iter(array(typecode, chain.from_iterable(tx.execute(query.execution_options(yield_per=10_000)))))
    return zip(*[values] * len(query.selected_columns), strict=True)
