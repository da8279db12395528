"""Storing what a feed said. Nothing is ever deleted for being absent from a reply."""

from collections.abc import Collection, Sequence
from datetime import datetime, time, timedelta
from typing import Any

from sqlalchemy import func, or_, update
from sqlmodel import col, select

from db.store import Tx
from db.store.engine import AdvisoryLock
from db.tables import Feed, FeedFixture, FeedLink, Follow, Group, Match, Source, State
from db.tables.tournament import Watch
from domain.following.identity import Identity, pair_up
from domain.game.question import Kind
from domain.game.timetable import at
from domain.sources.cells.slots import slots
from domain.sources.competitions import COMPETITIONS, Competition, SeasonShape
from domain.sources.feed import read_feed
from domain.sources.records import Fixture, Played, Reading, Status
from domain.teams.names import display_name, team_key

_FULL_TIME = timedelta(hours=2, minutes=15)
_RESULTS_EXPECTED_FOR = timedelta(hours=6)
_WHILE_BUSY = {Source.FOOTBALL_DATA: timedelta(minutes=3), Source.OPENFOOTBALL: timedelta(minutes=15)}
_WHILE_QUIET = timedelta(hours=1)
_KEPT_FOR_PAIRING = timedelta(days=200)
_SHORTEST_CLOSE_SEASON = timedelta(days=21)
_LEARNED_WITHIN = timedelta(seconds=30)


def hold(tx: Tx) -> None:
    """Keep the fixtures still, or work done from the old ones could cross off the new ones. Comes before any group."""
    if tx.on_postgresql:
        tx.execute(select(func.pg_advisory_xact_lock(AdvisoryLock.FIXTURES.value)))


def competition_of(key: str) -> Competition:
    return next(competition for competition in COMPETITIONS if competition.key == key)


def source_for(competition: Competition, configured: Collection[Source]) -> Source | None:
    if Source.FOOTBALL_DATA in configured and competition.football_data_code:
        return Source.FOOTBALL_DATA
    return Source.OPENFOOTBALL if Source.OPENFOOTBALL in configured else None


def read(competition: Competition, source: Source, document: bytes) -> Reading[Fixture]:
    return read_feed(document, competition, is_football_data=source is Source.FOOTBALL_DATA)


def wanted(tx: Tx) -> Sequence[str]:
    """Feeds that are due and that some group still needs, the longest overdue first."""
    followed = select(Follow.id).join(Group).where(Follow.competition == Feed.competition, Group.active)
    unsettled = select(FeedLink.match_id).join(FeedFixture).join(Match, col(Match.id) == FeedLink.match_id)
    unsettled = unsettled.where(
        FeedFixture.competition == Feed.competition,
        col(Match.state).in_((State.OPEN, State.LOCKED)),
        Match.kickoff > tx.now - timedelta(days=30),
    )
    due = select(Feed.competition).where(Feed.due_at <= tx.now, or_(followed.exists(), unsettled.exists()))
    return tx.session.exec(due.order_by(col(Feed.due_at))).all()


def make_all_due(tx: Tx) -> None:
    """At start-up. One that was tried a moment ago waits, so that a crash loop cannot hammer a service."""
    tx.execute(update(Feed).where(col(Feed.tried_at) < tx.now - timedelta(seconds=10)).values(due_at=tx.now))


def last_tried(tx: Tx, source: Source) -> datetime | None:
    return tx.session.exec(select(func.max(Feed.tried_at)).where(Feed.source == source)).one()


def failed(tx: Tx, competition: Competition, source: Source, at_least: timedelta) -> None:
    hold(tx)
    feed = tx.session.get_one(Feed, competition.key)
    pause = min(timedelta(minutes=2 ** min(feed.failures, 10)), _WHILE_QUIET)
    feed.tried_at, feed.due_at, feed.failures = tx.now, tx.now + max(pause, at_least), feed.failures + 1
    if feed.document is None:
        feed.source = source
    _plan_again(tx, competition, only_unreported=True)


def arrived(tx: Tx, competition: Competition, source: Source, document: bytes, rows: Sequence[Fixture]) -> bool:
    """Whether anything changed."""
    hold(tx)
    undecided = slots(rows)
    fresh = [
        _columns(tx, competition, row) for row in rows if row.day and undecided.keys().isdisjoint((row.home, row.away))
    ]
    first_day = min((row["day"] for row in fresh), default=tx.now.date())
    theirs = select(FeedFixture).where(FeedFixture.competition == competition.key)
    known = tx.session.exec(theirs.where(FeedFixture.day >= first_day - _KEPT_FOR_PAIRING)).all()
    before = [_identity(vars(fixture)) for fixture in known]
    pairs = pair_up([_identity(row) for row in fresh], before, season_start=first_day - _SHORTEST_CLOSE_SEASON)
    changed = len(pairs) < len(fresh)
    for index, row in enumerate(fresh):
        if index not in pairs:
            tx.session.add(FeedFixture(competition=competition.key, **row))
        elif _amend(tx, known[pairs[index]], row):
            changed = True

    feed = tx.session.get_one(Feed, competition.key)
    # Late changes of time matter just before a match, and results just after.
    is_busy = any(
        not row["goals"] and row["kickoff"] and -_WHILE_QUIET < tx.now - row["kickoff"] < _RESULTS_EXPECTED_FOR
        for row in fresh
    )
    feed.tried_at, feed.due_at = tx.now, tx.now + (_WHILE_BUSY[source] if is_busy else _WHILE_QUIET)
    if changed or document != feed.document:
        tx.execute(update(Watch).where(col(Watch.competition) == competition.key).values(check_at=tx.now))
    feed.failures, feed.source, feed.document = 0, source, document
    _plan_again(tx, competition, only_unreported=not changed, after=_LEARNED_WITHIN if changed else timedelta())
    return changed


def learned(tx: Tx, competition: Competition) -> None:
    """Plans wait for this after a change: the ratings choose the biggest matches, and the model plays them."""
    hold(tx)
    _plan_again(tx, competition, only_unreported=False)


def edition(tx: Tx) -> int:
    """Goes up whenever any fixture changes."""
    return int(tx.session.exec(select(func.coalesce(func.sum(FeedFixture.version), 0))).one())


def results(tx: Tx) -> list[Played]:
    """Everything that the feeds have said was played, for the ratings."""
    finished = tx.session.exec(select(FeedFixture).where(FeedFixture.status == Status.FINISHED))
    return [
        Played(
            fixture.day,
            fixture.home,
            fixture.away,
            fixture.score.goals,
            competition_of(fixture.competition).name,
            neutral=fixture.kind is Kind.NEUTRAL,
            national=competition_of(fixture.competition).shape is SeasonShape.WORLD_CUP,
        )
        for fixture in finished
        if fixture.score
    ]


def _columns(tx: Tx, competition: Competition, row: Fixture) -> dict[str, Any]:
    assert row.day
    # A bare 0-0 is also how a file shows a match that is yet to finish.
    if row.bare_score:
        latest_kickoff = row.kickoff or at(row.day + timedelta(days=1), time(), competition.zone)
        is_over = tx.now >= latest_kickoff + _FULL_TIME
    else:
        is_over = tx.now >= (row.kickoff or at(row.day, time(), competition.zone))
    score = row.score if row.status is Status.FINISHED and is_over else None
    return {
        "source_id": row.source_id,
        "home": display_name(row.home),
        "away": display_name(row.away),
        "round": row.round,
        "kind": row.kind,
        "day": row.day,
        "kickoff": None if row.status is Status.POSTPONED else row.kickoff,
        "status": Status.SCHEDULED if row.status is Status.FINISHED and not score else row.status,
        "goals": [*score.goals, *(score.extra_time or (None, None)), *(score.penalties or (None, None))]
        if score
        else [],
    }


def _identity(row: dict[str, Any]) -> Identity:
    home, away = team_key(row["home"]), team_key(row["away"])
    return Identity(row["source_id"], home, away, row["round"], row["day"], bool(row["goals"]))


def _amend(tx: Tx, fixture: FeedFixture, row: dict[str, Any]) -> bool:
    if all(getattr(fixture, name) == value for name, value in row.items()):
        return False
    if fixture.goals and not row["goals"] and row["status"] in (Status.SCHEDULED, Status.IN_PLAY):
        return False  # a stale copy of the file
    for old, new in ((fixture.home, row["home"]), (fixture.away, row["away"])):
        if (
            team_key(new) not in (team_key(fixture.home), team_key(fixture.away))
            and fixture.round == row["round"]
            and not competition_of(fixture.competition).cup
        ):
            _rename_followed_team(tx, fixture.competition, old, new)
    fixture.sqlmodel_update(row)
    fixture.version, fixture.is_news = fixture.version + 1, True
    return True


def _rename_followed_team(tx: Tx, competition: str, old: str, new: str) -> None:
    has_new = select(Follow.group_id).where(Follow.competition == competition, Follow.team_key == team_key(new))
    theirs = update(Follow).where(col(Follow.competition) == competition, col(Follow.team_key) == team_key(old))
    tx.execute(theirs.where(col(Follow.group_id).not_in(has_new)).values(team_key=team_key(new)))


def _plan_again(tx: Tx, competition: Competition, *, only_unreported: bool, after: timedelta = timedelta()) -> None:
    theirs = update(Follow).where(col(Follow.competition) == competition.key).values(plan_at=tx.now + after)
    await_report = select(Follow.group_id).where(~col(Follow.is_reported)).correlate(None)
    tx.execute(theirs.where(col(Follow.group_id).in_(await_report)) if only_unreported else theirs)
    tx.signals.timetable_changed = True
