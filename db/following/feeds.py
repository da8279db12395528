"""When each competition is fetched, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, update
from sqlmodel import col, select

from db.following import fixtures
from db.store import Tx
from db.store.engine import AdvisoryLock
from db.tables import Feed, FeedFixture, FeedLink, Follow, Group, Match, State
from db.tables.columns import NOW
from db.tables.tournament import Watch
from domain.following.sources import SERVICES, Source, Sources
from domain.sources.competitions import Competition, competition_named, competition_of
from domain.sources.own_feed import without_early_scores
from domain.sources.records import Fixture, Played, Reading

_RESULTS_EXPECTED_FOR = timedelta(hours=6)
_WHILE_QUIET = timedelta(hours=1)
_LEARNED_WITHIN = timedelta(seconds=30)
_UNFOLLOWED, _UNFOLLOWED_OWN, _UNPUBLISHED = timedelta(days=1), timedelta(hours=6), timedelta(days=7)
_UNSETTLED_FOR = timedelta(days=30)

_FOLLOWED = select(Follow.id).join(Group).where(Follow.competition == Feed.competition, Group.active)
_LINKED = select(FeedLink.match_id).join(FeedFixture).join(Match, col(Match.id) == FeedLink.match_id)
_UNSETTLED = _LINKED.where(col(Match.state).in_((State.OPEN, State.LOCKED)), Match.kickoff > bindparam("since"))
_IS_NEEDED = _FOLLOWED.exists() | _UNSETTLED.where(FeedFixture.competition == Feed.competition).exists()
_WANTED = select(Feed.competition).where(Feed.due_at <= NOW, _IS_NEEDED).order_by(col(Feed.due_at))


@dataclass(frozen=True, slots=True)
class Reply:
    source: Source
    document: bytes
    reading: Reading[Fixture]
    played: Sequence[Played] = ()
    """Where it has more to learn from than goals."""


def hold(tx: Tx) -> None:
    """Keep the fixtures still, or work done from the old ones could cross off the new ones. Comes before any group."""
    if tx.on_postgresql:
        tx.execute(select(func.pg_advisory_xact_lock(AdvisoryLock.FIXTURES.value)))


def add(tx: Tx, competition: Competition) -> None:
    new = Feed(competition=competition.key, due_at=tx.now)
    tx.execute(tx.upsert(Feed).values(new.model_dump()).on_conflict_do_nothing())


def wanted(tx: Tx) -> list[Competition]:
    """Those that are due and that some group still needs, the longest overdue first."""
    due = tx.execute(_WANTED, {"now": tx.now, "since": tx.now - _UNSETTLED_FOR})
    return list(map(competition_of, due.scalars()))


def stale(tx: Tx, sources: Sources) -> list[Competition]:
    """Those to fetch though nobody follows them: for the ratings, the cards' facts, and to know what can be had."""
    tries = {key: rest for key, *rest in tx.execute(select(Feed.competition, Feed.tried_at, Feed.absent_from))}

    def is_stale(competition: Competition) -> bool:
        tried_at, absent_from = tries.get(competition.key, (None, []))
        if tried_at is None or absent_from not in ([], sources.of(competition)):
            return True
        pause = _UNFOLLOWED_OWN if competition.is_own else _UNPUBLISHED if absent_from else _UNFOLLOWED
        return bool(tx.now - tried_at >= pause)

    return list(filter(is_stale, sources.competitions))


def to_ask(tx: Tx, competition: Competition, sources: Sources) -> list[Source]:
    """In turn, until one answers. None while one must rest.

    A source that has answered is not given up for a worse one, whose older times would move matches back.
    """
    serving = select(Feed.source).where(Feed.competition == competition.key, col(Feed.document).is_not(None))
    last, theirs = tx.session.exec(serving).first(), sources.of(competition)
    theirs = theirs[: theirs.index(Source(last)) + 1] if last in theirs else theirs
    for source in (source for source in theirs if SERVICES[source].spacing):
        covered = [each.key for each in sources.competitions if SERVICES[source].covers(each)]
        tried_at = tx.session.exec(select(func.max(Feed.tried_at)).where(col(Feed.competition).in_(covered))).one()
        if tried_at and tx.now - tried_at < SERVICES[source].spacing:
            return []
    return theirs


def make_all_due(tx: Tx) -> None:
    """At start-up. One that was tried a moment ago waits, so that a crash loop cannot hammer a service."""
    tx.execute(update(Feed).where(col(Feed.tried_at) < tx.now - timedelta(seconds=10)).values(due_at=tx.now))


def failed(tx: Tx, competition: Competition, absent_from: Sequence[Source], at_least: timedelta) -> None:
    """`absent_from` is all of its sources if none of them publishes it, and else empty."""
    feed = _held(tx, competition)
    pause = min(timedelta(minutes=2 ** min(feed.failures, 10)), _WHILE_QUIET)
    feed.tried_at, feed.due_at, feed.failures = tx.now, tx.now + max(pause, at_least), feed.failures + 1
    feed.absent_from = list(absent_from)
    _plan_again(tx, competition, only_unreported=True)


def arrived(tx: Tx, competition: Competition, reply: Reply) -> bool:
    """Whether anything changed."""
    feed, service = _held(tx, competition), SERVICES[reply.source]
    document = reply.document
    if competition.is_own:
        document = without_early_scores(reply.reading.rows, feed.document, _zones(tx, competition), tx.now)
    listed, changed = fixtures.store(tx, competition, service, reply.reading.rows, reply.played)
    if competition.is_own and (namesake := _lacking_results(tx, competition.name)):
        changed |= fixtures.lend_results(tx, listed, namesake)
    is_busy = any(_is_busy(fixture, tx.now) for fixture in listed)
    feed.tried_at, feed.due_at = tx.now, tx.now + (service.while_busy if is_busy else _WHILE_QUIET)
    tx.signals.timetable_changed |= changed
    if changed or document != feed.document:
        tx.execute(update(Watch).where(col(Watch.competition) == competition.key).values(check_at=tx.now))
    feed.failures, feed.absent_from, feed.source, feed.document = 0, [], reply.source, document
    _plan_again(tx, competition, only_unreported=not changed, after=_LEARNED_WITHIN if changed else timedelta())
    return changed


def learned(tx: Tx, competition: Competition) -> None:
    """Plans wait for this after a change: the ratings choose the biggest matches, and the model plays them."""
    hold(tx)
    _plan_again(tx, competition, only_unreported=False)


def _held(tx: Tx, competition: Competition) -> Feed:
    hold(tx)
    add(tx, competition)
    return tx.session.get_one(Feed, competition.key)


def _zones(tx: Tx, competition: Competition) -> set[tzinfo]:
    """Of the groups that play it."""
    following = select(Follow.group_id).where(Follow.competition == competition.key)
    linked = select(FeedLink.group_id).join(FeedFixture).where(FeedFixture.competition == competition.key)
    theirs = select(Group.timezone).where(col(Group.id).in_(following) | col(Group.id).in_(linked))
    return {ZoneInfo(name) if name else UTC for name in tx.session.exec(theirs.distinct())}


def _lacking_results(tx: Tx, name: str) -> Competition | None:
    """The competition of this name, if its own source is not trusted with scores."""
    known = competition_named(name)
    source = known and tx.session.exec(select(Feed.source).where(Feed.competition == known.key)).first()
    return known if source and SERVICES[Source(source)].trusted_after is None else None


def _is_busy(fixture: FeedFixture, now: datetime) -> bool:
    """Late changes of time matter just before a match, and results just after."""
    is_near = fixture.kickoff is not None and -_WHILE_QUIET < now - fixture.kickoff < _RESULTS_EXPECTED_FOR
    is_near |= fixture.clock is not None and abs((fixture.day - now.date()).days) <= 1  # in whichever zone
    return fixture.trusted_at is not None or (is_near and not (fixture.goals or fixture.claimed))


def _plan_again(tx: Tx, competition: Competition, *, only_unreported: bool, after: timedelta = timedelta()) -> None:
    theirs = update(Follow).where(col(Follow.competition) == competition.key).values(plan_at=tx.now + after)
    await_report = select(Follow.group_id).where(~col(Follow.is_reported)).correlate(None)
    if tx.execute(theirs.where(col(Follow.group_id).in_(await_report)) if only_unreported else theirs).rowcount:
        tx.signals.timetable_changed = True
