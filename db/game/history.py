"""A group's past, read as plain columns: whole rows would take ten times as long."""

from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import BindParameter, Select, bindparam, select
from sqlmodel import col

from db.store import Tx
from db.tables import IS_REAL, Factor, Forecast, Match, Reference, State
from db.tables.game import SCORE_FIELDS, score_of
from domain.game.forecast import Vote
from domain.game.question import Kind, Outcome
from domain.records.bayes import MEMORY, Example
from domain.records.group import FactorCount
from domain.records.record import Call

_CHANCES = tuple(map(col, (Forecast.p_home, Forecast.p_draw, Forecast.p_away)))
_START = tuple(map(col, (Match.start_home, Match.start_draw, Match.start_away)))
_RESULT = (Match.kind, *(getattr(Match, name) for name in SCORE_FIELDS))


def examples(tx: Tx, group_id: int, known_at: datetime | None = None) -> list[Example]:
    """What Bayes learns from, across seasons."""
    latest = _examples() if known_at is None else _examples().where(col(Match.first_result_at) <= known_at)
    return [(row[:3], row[3:6], _outcome(*row[6:])) for row in tx.execute(latest, {"group_id": group_id})]


@cache
def _examples() -> Select[*tuple[Any, ...]]:
    """Built once, since that takes longer than running it."""
    return _played(bindparam("group_id"), Reference.GROUP, *_START, *_CHANCES, *_RESULT).limit(MEMORY)


def tallies(tx: Tx, match: Match, factor_keys: list[str]) -> list[tuple[str, Vote, Outcome]]:
    """How these factors went, and what happened, in the matches that Bayes had learned from at this one's lock."""
    known = col(Match.first_result_at) <= match.locked_at, col(Match.id) != match.id
    latest = tx.execute(_played(match.group_id, Reference.GROUP, Match.id, *_RESULT).where(*known).limit(MEMORY)).all()
    outcomes = {match_id: _outcome(*result) for match_id, *result in latest}
    cannot_be_level = {match_id for match_id, kind, *_ in latest if kind is Kind.TO_QUALIFY}
    columns = map(col, (Factor.match_id, Factor.key, Factor.votes_home, Factor.votes_even, Factor.votes_away))
    voted = select(*columns).where(col(Factor.match_id).in_(outcomes), col(Factor.key).in_(factor_keys))
    return [
        (key, tally, outcomes[match_id])
        for match_id, key, *counts in tx.execute(voted).all()
        if (tally := FactorCount(key, 1, *counts).tally) is not None
        and not (tally.side is Outcome.DRAW and match_id in cannot_be_level)
    ]


def calls(tx: Tx, group_id: int, season: int, user_id: int, *, of_replays: bool = False) -> dict[int, Call]:
    """A member's scored forecasts, by match id."""
    theirs = _played(group_id, user_id, Match.id, *_CHANCES, *_START, *_RESULT, of_replays=of_replays)
    rows = tx.execute(theirs.where(col(Match.season) == season)).yield_per(500)
    return {row[0]: (row[1:4], row[4:7], row[7], _outcome(*row[7:])) for row in rows}


def played(tx: Tx, group_id: int, season: int, limit: int | None = None) -> list[int]:
    """The ids of a season's latest matches that anyone forecast, the oldest first."""
    latest = _played(group_id, Reference.GROUP, Match.id).where(col(Match.season) == season)
    return list(tx.execute(latest.limit(limit)).scalars())[::-1]


def forecast_by(tx: Tx, user_id: int, match_ids: list[int]) -> set[int]:
    """Those of these matches that a member has forecast."""
    theirs = select(col(Forecast.match_id)).where(col(Forecast.player_id) == user_id)
    return set(tx.execute(theirs.where(col(Forecast.match_id).in_(match_ids))).scalars())


def _played(
    group_id: int | BindParameter[int], player_id: int, *columns: Any, of_replays: bool = False
) -> Select[*tuple[Any, ...]]:
    """The matches in the table, or else the replays, that one player forecast, the latest first."""
    counts = ~IS_REAL if of_replays else col(Match.is_in_table)
    return (
        select(*columns)
        .join_from(Match, Forecast)
        .where(col(Match.group_id) == group_id, col(Match.state) == State.SCORED, counts)
        .where(col(Forecast.player_id) == int(player_id))
        .order_by(col(Match.kickoff).desc(), col(Match.id).desc())
    )


@lru_cache(maxsize=1024)
def _outcome(kind: Kind, *goals: int | None) -> Outcome:
    score = score_of(*goals)
    assert score is not None
    return score.outcome(kind)
