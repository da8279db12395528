"""Storing the fixtures that a feed lists. Nothing is ever deleted for being absent from a reply."""

from collections.abc import Sequence
from datetime import time, timedelta
from typing import Any

from sqlalchemy import update
from sqlmodel import col, select

from db.store import Tx
from db.tables import FeedFixture, Follow
from db.tables.game import numbers_of
from domain.following.early_lock import rough_rounds
from domain.following.identity import Identity, pair_up
from domain.following.sources import Service
from domain.game.timetable import FULL_TIME_FROM, at
from domain.sources.competitions import Competition
from domain.sources.records import Fixture, Played, Status
from domain.sources.slots import slots
from domain.teams.names import display_name, team_key

Columns = dict[str, Any]

_SURELY_OVER = timedelta(hours=2, minutes=15)
_STALE_FOR = timedelta(minutes=30)
"""For so long, a reply that lacks a result may be a stale copy."""
_LONG_OVER = timedelta(days=2)
_KEPT_FOR_PAIRING = timedelta(days=200)
_SHORTEST_CLOSE_SEASON = timedelta(days=21)
_SAME_MATCH_DAYS = 3
_FIGURES = ("shots", "shots_on_target", "reds", "xg", "non_shot_xg", "adjusted_goals", "odds")


def store(
    tx: Tx, competition: Competition, service: Service, rows: Sequence[Fixture], played: Sequence[Played]
) -> tuple[list[FeedFixture], bool]:
    """The fixtures of these rows, and whether any has changed."""
    undecided, rough = slots(rows), set() if competition.is_own else rough_rounds(rows)
    figures = {(match.day, match.home, match.away): _figures(match) for match in played}
    fresh: list[Columns] = [
        _columns(tx, competition, service, row)
        | {
            "is_rough": row.round in rough and not row.kickoff,
            "figures": figures.get((row.day, row.home, row.away), {}),
        }
        for row in rows
        if row.day and undecided.keys().isdisjoint((row.home, row.away))
    ]
    first_day = min((row["day"] for row in fresh), default=tx.now.date())
    theirs = select(FeedFixture).where(FeedFixture.competition == competition.key)
    known = tx.session.exec(theirs.where(FeedFixture.day >= first_day - _KEPT_FOR_PAIRING)).all()
    before = [_identity(vars(fixture)) for fixture in known]
    pairs = pair_up([_identity(row) for row in fresh], before, season_start=first_day - _SHORTEST_CLOSE_SEASON)
    stored, changed = [], len(pairs) < len(fresh)
    for index, row in enumerate(fresh):
        if index in pairs:
            fixture = known[pairs[index]]
            changed |= _amend(tx, competition, fixture, _as_believed(tx, service, row, fixture))
        else:
            fixture = FeedFixture(competition=competition.key, **_as_believed(tx, service, row, None))
            tx.session.add(fixture)
        stored.append(fixture)
    return stored, changed


def lend_results(tx: Tx, trusted: Sequence[FeedFixture], borrower: Competition) -> bool:
    """Give another feed's fixtures of the same matches these results, or take them back. Whether any changed."""
    results = {(team_key(each.home), team_key(each.away), each.day): each for each in trusted}
    if not results:
        return False
    near = [timedelta(days=days) for days in range(-_SAME_MATCH_DAYS, _SAME_MATCH_DAYS + 1)]
    since = min(day for _, _, day in results) + near[0]
    theirs = select(FeedFixture).where(FeedFixture.competition == borrower.key, FeedFixture.day >= since)
    changed = False
    for fixture in tx.session.exec(theirs).all():
        days = ((team_key(fixture.home), team_key(fixture.away), fixture.day + apart) for apart in near)
        if (lender := next(filter(None, map(results.get, days)), None)) and (lender.goals or fixture.goals):
            result = {"goals": lender.goals, "claimed": [], "trusted_at": None, "status": lender.status}
            changed |= _amend(tx, borrower, fixture, result)
    return changed


def _figures(match: Played) -> Columns:
    values = ((name, getattr(match, name)) for name in ("competition", "national", *_FIGURES))
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values if value}


def _columns(tx: Tx, competition: Competition, service: Service, row: Fixture) -> Columns:
    """On the feed's word."""
    assert row.day
    midnight = at(row.day, time(), competition.zone)
    if competition.is_own and not (row.bare_score and row.kickoff):  # its early scores have been set aside
        is_over = True
    elif row.bare_score:  # 0-0 is also how a file shows a match that is yet to finish
        is_over = tx.now >= (row.kickoff or midnight + timedelta(days=1)) + _SURELY_OVER
    else:
        is_over = tx.now >= (row.kickoff or midnight) + (FULL_TIME_FROM if service.trusted_after else timedelta())
    score = row.score if row.status is Status.FINISHED and is_over else None
    is_postponed = row.status is Status.POSTPONED
    return {
        "source_id": row.source_id,
        "home": display_name(row.home),
        "away": display_name(row.away),
        "round": row.round,
        "kind": row.kind,
        "day": row.day,
        "kickoff": None if is_postponed else row.kickoff,
        "clock": None if is_postponed or row.kickoff or row.placeholder_time or not competition.is_own else row.time,
        "status": Status.SCHEDULED if row.status is Status.FINISHED and not score else row.status,
        "goals": list(numbers_of(score).values()) if score else [],
    }


def _as_believed(tx: Tx, service: Service, row: Columns, known: FeedFixture | None) -> Columns:
    """A score is a claim until its source is trusted with it. Meanwhile, any result that there was stands."""
    said, wait, result = row["goals"], service.trusted_after, known.goals if known else []
    no_claim: Columns = {"claimed": [], "trusted_at": None}
    if result and wait is None:  # a lesser source
        return no_claim
    if known and result and not said and row["status"] in (Status.SCHEDULED, Status.IN_PLAY):
        gone_at = (None if known.claimed else known.trusted_at) or tx.now + _STALE_FOR
        if gone_at > tx.now:
            return no_claim | {"trusted_at": gone_at}
    if not said or said == result or wait == timedelta():
        return row | no_claim
    trusted_at = None
    if wait:
        if known is None:
            trusted_at = tx.now if row["day"] < tx.now.date() - _LONG_OVER else tx.now + wait
        else:  # the same claim with no time is another source's, and two that agree need not wait
            trusted_at = (known.trusted_at or tx.now) if known.claimed == said else tx.now + wait
        if trusted_at <= tx.now:
            return row | no_claim
    status = Status.FINISHED if result else Status.SCHEDULED
    return row | {"goals": result, "status": status, "claimed": said, "trusted_at": trusted_at}


def _identity(row: Columns) -> Identity:
    home, away = team_key(row["home"]), team_key(row["away"])
    return Identity(row["source_id"], home, away, row["round"], row["day"], bool(row["goals"] or row.get("claimed")))


def _amend(tx: Tx, competition: Competition, fixture: FeedFixture, row: Columns) -> bool:
    if all(getattr(fixture, name) == value for name, value in row.items()):
        return False
    if fixture.round == row.get("round") and not competition.cup:
        for old, new in ((fixture.home, row["home"]), (fixture.away, row["away"])):
            if team_key(new) not in (team_key(fixture.home), team_key(fixture.away)):
                _rename_followed_team(tx, fixture.competition, old, new)
    fixture.sqlmodel_update(row)
    fixture.version, fixture.is_news = fixture.version + 1, True
    return True


def _rename_followed_team(tx: Tx, competition: str, old: str, new: str) -> None:
    has_new = select(Follow.group_id).where(Follow.competition == competition, Follow.team_key == team_key(new))
    theirs = update(Follow).where(col(Follow.competition) == competition, col(Follow.team_key) == team_key(old))
    tx.execute(theirs.where(col(Follow.group_id).not_in(has_new)).values(team_key=team_key(new)))
