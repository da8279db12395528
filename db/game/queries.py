"""Reading matches, with their factors, votes and forecasts."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, func, tuple_
from sqlmodel import col, select

from db.store import Tx
from db.tables import IS_REAL, Factor, FeedLink, Forecast, Match, Reference, State, StoredVote
from domain import limits
from domain.game.factors import GUT_FEELING
from domain.game.forecast import Vote

IS_FOLLOWED = select(FeedLink.match_id).where(FeedLink.match_id == Match.id).exists()
IS_PLAYED = (
    select(Forecast.match_id).where(Forecast.match_id == Match.id, Forecast.player_id == Reference.GROUP.value).exists()
)
"""It was locked with a member's forecast."""
_SHOWN_TOGETHER = 40
IN_ORDER = select(Match).order_by(col(Match.kickoff), col(Match.number))

# What most commands run is built once, since that takes longer than running it.
_IN_GROUPS, _OF_MATCHES = col(Match.group_id).in_(bindparam("ids")), col(Forecast.match_id).in_(bindparam("ids"))
_ANY = select(Match.id).limit(1)
_NUMBERED = select(Match).where(_IN_GROUPS, col(Match.number).in_(bindparam("numbers"))).order_by(col(Match.number))
_IN_STATE = select(Match).where(_IN_GROUPS, Match.state == bindparam("wanted"), IS_REAL)
_NEXT = _IN_STATE.order_by(col(Match.kickoff), col(Match.number)).limit(bindparam("limit"))
_LAST = _IN_STATE.order_by(col(Match.kickoff).desc(), col(Match.number)).limit(bindparam("limit"))
_SCORED = _IN_STATE.where(col(Match.first_result_at) > bindparam("since")).order_by(col(Match.first_result_at).desc())
_FACTORS = select(Factor).where(Factor.match_id == bindparam("id")).order_by(col(Factor.id))
_VOTERS = select(Forecast.player_id).where(_OF_MATCHES, Forecast.player_id > 0)
_PLAYED = select(Forecast.match_id).where(_OF_MATCHES, Forecast.player_id == Reference.GROUP.value)


def matching(tx: Tx, *conditions: ColumnElement[bool] | bool) -> Sequence[Match]:
    """In order of kick-off."""
    return tx.session.exec(IN_ORDER.where(*conditions)).all()


def exists(tx: Tx, *conditions: ColumnElement[bool] | bool) -> bool:
    return tx.execute(_ANY.where(*conditions)).first() is not None


def numbered(tx: Tx, group_ids: Collection[int], numbers: Collection[int]) -> Sequence[Match]:
    return tx.session.exec(_NUMBERED, params={"ids": list(group_ids), "numbers": list(numbers)}).all()


def in_state(tx: Tx, group_ids: Collection[int], state: State, limit: int) -> Sequence[Match]:
    """Those nearest to now first: the next to kick off, or the last that did."""
    nearest = _NEXT if state in (State.SCHEDULED, State.WAITING, State.OPEN) else _LAST
    return tx.session.exec(nearest, params={"ids": list(group_ids), "wanted": state, "limit": limit}).all()


def open_with_replay(tx: Tx, group_id: int) -> list[Match]:
    """All that can be voted on: the replay that is on, and then the real matches."""
    replays = [match for match in replays_since(tx, [group_id], tx.now) if match.state is State.OPEN]
    return [*replays, *in_state(tx, [group_id], State.OPEN, limits.OPEN_MATCHES)]


def latest_replay(tx: Tx, group_id: int) -> Match | None:
    theirs = select(Match).where(Match.group_id == group_id, ~IS_REAL)
    return tx.session.exec(theirs.order_by(col(Match.number).desc()).limit(1)).first()


def replays_since(tx: Tx, group_ids: Collection[int], moment: datetime) -> list[Match]:
    """Each group's latest replay, if it locks after that moment."""
    is_on = col(Match.state).in_((State.OPEN, State.SCORED))
    recent = matching(tx, col(Match.group_id).in_(group_ids), is_on, Match.kickoff > moment, ~IS_REAL)
    return list({match.group_id: match for match in sorted(recent, key=lambda match: match.number)}.values())


def in_run(tx: Tx, run_id: int) -> Sequence[Match]:
    return tx.session.exec(select(Match).where(Match.run_id == run_id).order_by(col(Match.number))).all()


def in_round(tx: Tx, round_id: int) -> Sequence[Match]:
    return matching(tx, Match.round_id == round_id, col(Match.opened_at).is_not(None))


def open_in_round(tx: Tx, round_id: int) -> Sequence[Match]:
    return matching(tx, Match.round_id == round_id, Match.is_shared, Match.state == State.OPEN)


def gut_feelings(tx: Tx, matches: Sequence[Match]) -> dict[int, int]:
    """The id of that factor in each match that has it."""
    theirs = select(Factor.match_id, Factor.id).where(col(Factor.match_id).in_([match.id for match in matches]))
    return dict(tx.session.exec(theirs.where(Factor.key == GUT_FEELING.key)).all())


def scored_since(tx: Tx, group_id: int, since: datetime) -> Sequence[Match]:
    return tx.session.exec(_SCORED, params={"ids": [group_id], "wanted": State.SCORED, "since": since}).all()


def has_later_result(tx: Tx, match: Match) -> bool:
    """Whether a match with forecasts was scored after it. Results that come together go by their numbers."""
    scored = Match.group_id == match.group_id, Match.state == State.SCORED, IS_REAL, IS_PLAYED
    order = tuple_(col(Match.first_result_at), col(Match.number))
    return exists(tx, *scored, order > (match.first_result_at, match.number))


def names_used(tx: Tx, group_id: int, names: Collection[str]) -> set[str]:
    """Those of the names under which a team has had a match in the group."""
    kept = Match.group_id == group_id, Match.state != State.VOID, IS_REAL
    sides = (select(side).where(*kept, col(side).in_(names)).distinct() for side in (Match.home, Match.away))
    return {name for side in sides for name in tx.session.exec(side)}


def count(tx: Tx, group_id: int, state: State) -> int:
    return tx.session.exec(select(func.count()).where(Match.group_id == group_id, Match.state == state, IS_REAL)).one()


def factors(tx: Tx, match: Match) -> Sequence[Factor]:
    return tx.session.exec(_FACTORS, params={"id": match.id}).all()


def voters(tx: Tx, *matches: Match) -> set[int]:
    """Who is in any of them: all that may be shown of other members before the lock."""
    return set(tx.execute(_VOTERS, {"ids": [match.id for match in matches]}).scalars())


def played(tx: Tx, matches: Sequence[Match]) -> set[int]:
    """The ids of those that were locked with a forecast."""
    return set(tx.execute(_PLAYED, {"ids": [match.id for match in matches]}).scalars())


def ballot(tx: Tx, match: Match, user_id: int) -> dict[int, Vote]:
    """One member's votes by factor id."""
    theirs = select(StoredVote.factor_id, StoredVote.value).join(Factor)
    rows = tx.session.exec(theirs.where(Factor.match_id == match.id, StoredVote.user_id == user_id))
    return {factor_id: Vote(value) for factor_id, value in rows}


def locked_forecasts(tx: Tx, match: Match) -> Sequence[Forecast]:
    """Every player's forecast. Before the lock there are none to be had."""
    if match.locked_at is None:
        return []
    return tx.session.exec(select(Forecast).where(Forecast.match_id == match.id)).all()


def shared_between(tx: Tx, first: Match, last: Match) -> Sequence[Match]:
    """Those on rounds' cards that have locked, from one kick-off to another."""
    theirs = select(Match).where(Match.group_id == first.group_id, col(Match.state).in_((State.LOCKED, State.SCORED)))
    theirs = theirs.where(Match.is_shared, col(Match.kickoff).between(first.kickoff, last.kickoff))
    return tx.session.exec(theirs.order_by(col(Match.kickoff).desc()).limit(_SHOWN_TOGETHER)).all()


def is_first_played(tx: Tx, match: Match, *states: State) -> bool:
    """Whether no earlier match of the group had forecasts and reached one of these states."""
    alike = Match.group_id == match.group_id, col(Match.state).in_(states), ~IS_REAL if match.run_id else IS_REAL
    return not exists(
        tx, *alike, IS_PLAYED, tuple_(col(Match.kickoff), col(Match.number)) < (match.kickoff, match.number)
    )
