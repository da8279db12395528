"""Everything that a season or its replays have locked, for a spreadsheet.

Without `named`, no id is read and rows are ordered by their own values, so nothing ties one to a member or to another.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Numeric,
    Select,
    SQLColumnExpression,
    bindparam,
    case,
    cast,
    func,
    literal,
)
from sqlalchemy import select as select_columns
from sqlalchemy.orm import Mapped
from sqlmodel import col, select

from db.store import Tx
from db.store.prepared import Prepared
from db.tables import Factor, Forecast, Match, Member, Reason, Reference, State, StoredVote
from db.tables.game import SCORE_FIELDS, score_of
from domain.game.question import Kind, Probabilities

Tuples = Sequence[tuple[Any, ...]]

ALL_REPLAYS = -1
REAL_ONLY = -2
"""Asks for the real matches even while the replays stand in for them."""


# Buttons hold the numbers of these two.
class Rows(IntEnum):
    FORECASTS = 0
    VOTES = 1
    GRADES = 2


class Whose(IntEnum):
    NOBODY = 0
    EVERYONE = 1
    OWN = 2


@dataclass(frozen=True, slots=True)
class Scope:
    group_id: int
    season: int
    run: int
    """0 for the season's real matches, ALL_REPLAYS for its replays, or one run's id."""


class Locked(NamedTuple):
    id: int
    about: tuple[int, datetime, str, str, Kind]
    """Number, kick-off, teams and kind."""
    start: Probabilities
    outcome: str
    """Empty until the result."""


def match_count(tx: Tx, scope: Scope) -> int:
    return tx.session.exec(select(func.count()).where(*_locked(scope))).one()


def vote_count(tx: Tx, scope: Scope) -> int:
    votes = func.sum(Factor.votes_home + Factor.votes_even + Factor.votes_away)
    return tx.session.exec(select(votes).join_from(Factor, Match).where(*_locked(scope))).one() or 0


def has_reasons(tx: Tx, scope: Scope) -> bool:
    return tx.session.exec(select(Reason.user_id).join(Match).where(*_locked(scope)).limit(1)).first() is not None


def reasons(connection: Connection, scope: Scope) -> dict[tuple[int, int], str]:
    """By match id and member."""
    theirs = select(Reason.match_id, Reason.user_id, Reason.text).join(Match).where(*_locked(scope))
    return {(match_id, user_id): text for match_id, user_id, text in connection.execute(theirs)}


def grades(connection: Connection, scope: Scope) -> Tuples:
    """Member, username, matches played and missed, mean Brier and points.

    A match that nobody forecast is not missed. Whoever ran the matches and played none is no student.
    """
    counts = col(Match.run_id).is_not(None) | col(Match.is_in_table)
    scored = select(Forecast.player_id, func.count(), func.avg(Forecast.brier), func.sum(Forecast.points)).join(Match)
    scored = scored.where(*_locked(scope), Match.state == State.SCORED, counts).group_by(col(Forecast.player_id))
    totals: dict[int, Sequence[Any]] = {player_id: sums for player_id, *sums in connection.execute(scored)}
    credits = connection.execute(select(Match.creator_id, Match.result_by).where(*_locked(scope)).distinct())
    organisers, nothing = {user_id for row in credits for user_id in row}, (0, None, 0)
    matches = totals.get(Reference.GROUP, nothing)[0]
    everyone = select(Member.user_id, Member.username).where(Member.group_id == scope.group_id)
    return [
        (user_id, username, played, matches - played, brier, points)
        for user_id, username in connection.execute(everyone.order_by(col(Member.name), col(Member.user_id)))
        for played, brier, points in [totals.get(user_id, nothing)]
        if played or user_id not in organisers
    ]


def locked_matches(connection: Connection, scope: Scope) -> Iterator[Locked]:
    about = map(col, (Match.id, Match.number, Match.kickoff, Match.home, Match.away, Match.kind))
    numbers = Match.start_home, Match.start_draw, Match.start_away, *(getattr(Match, name) for name in SCORE_FIELDS)
    locked = select_columns(*about, *numbers).where(*_locked(scope)).order_by(col(Match.number))
    rows: Sequence[Any] = connection.execute(locked).all()
    for row in rows:
        score = score_of(*row[9:])
        yield Locked(row.id, row[1:6], row[6:9], score.outcome(row.kind).name.lower() if score else "")


def factors(connection: Connection) -> Callable[[Locked], Tuples]:
    """Id, name and weight."""
    return _by_match(connection, select(Factor.id, Factor.name, Factor.weight), col(Factor.match_id))


def forecasts(connection: Connection, only_for: int | None, *, named: bool) -> Callable[[Locked], Tuples]:
    """Member, the three chances as cells, and Brier and points as cells, which mean nothing until the result."""
    member = col(Forecast.player_id)
    chances = (col(Forecast.p_home), col(Forecast.p_draw), col(Forecast.p_away))
    points = case((func.abs(Forecast.points) > 5e-7, Forecast.points), else_=0)  # never -0.000000
    cells = _decimals(connection, *chances), _decimals(connection, col(Forecast.brier), points)
    theirs = select_columns(member if named else literal(0), *cells)
    ordered = theirs.where(member == only_for if only_for else member > 0).order_by(*([member] if named else chances))
    return _by_match(connection, ordered, col(Forecast.match_id))


def _decimals(connection: Connection, *numbers: SQLColumnExpression[Any]) -> ColumnElement[str]:
    """Six places each, with commas between. The database writes them in half the time that Python takes."""
    if connection.dialect.name == "sqlite":
        return func.printf(",".join(["%.6f"] * len(numbers)), *numbers)
    return func.concat_ws(",", *(cast(number, Numeric(20, 6)) for number in numbers))


def votes(connection: Connection, only_for: int | None, *, named: bool) -> Callable[[Locked], Tuples]:
    """Factor id, member, vote, and whether exact numbers replaced it: None where the member has no forecast."""
    member, vote, replaced = col(StoredVote.user_id), col(StoredVote.value), col(Forecast.exact)
    theirs = (
        select_columns(col(Factor.id), member if named else literal(0), vote, replaced)
        .join_from(Factor, StoredVote)
        # An inner join would have SQLite try every member on every factor.
        .outerjoin(Forecast, (col(Forecast.match_id) == Factor.match_id) & (col(Forecast.player_id) == member))
    )
    theirs = theirs.where(member == only_for) if only_for else theirs
    order = [member] if named else [vote.desc(), replaced]
    return _by_match(connection, theirs.order_by(col(Factor.id), *order), col(Factor.match_id))


def _locked(scope: Scope) -> tuple[ColumnElement[bool], ...]:
    """A match has a season from its lock on, so nothing hidden is among them."""
    run, locked = col(Match.run_id), (col(Match.group_id) == scope.group_id, col(Match.state) != State.VOID)
    if scope.run > 0:
        return *locked, col(Match.season).is_not(None), run == scope.run
    return *locked, col(Match.season) == scope.season, run.is_not(None) if scope.run else run.is_(None)


def _by_match(
    connection: Connection, query: Select[*tuple[Any, ...]], match_id: Mapped[int]
) -> Callable[[Locked], Tuples]:
    """A match at a time, so that a season is never in memory. The driver's own tuples are the quickest."""
    of_one = Prepared(query.where(match_id == bindparam("match")))
    return lambda match: of_one.run(connection, {"match": match.id}).fetchall()
