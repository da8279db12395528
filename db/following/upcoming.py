"""A team's next fixtures in any feed, and playing one of them without following."""

from datetime import timedelta

from sqlalchemy import union
from sqlmodel import col, select

from db.following import starts
from db.game.queries import IS_FOLLOWED
from db.store import Tx
from db.tables import FeedFixture, FeedLink, Group, Match, State
from domain.following.early_lock import Start
from domain.sources.records import Status
from domain.teams.names import team_key

_AHEAD = timedelta(days=60)


def of_team(tx: Tx, group: Group, key: str) -> list[tuple[FeedFixture, Start]]:
    """Each match once, however many feeds list it."""
    today = tx.now.date()
    is_coming = col(FeedFixture.day).between(today - timedelta(days=1), today + _AHEAD)
    names = tx.execute(union(*(select(side).where(is_coming) for side in (FeedFixture.home, FeedFixture.away))))
    its = [name for (name,) in names if team_key(name) == key]
    theirs = select(FeedFixture).where(
        is_coming,
        FeedFixture.status == Status.SCHEDULED,
        col(FeedFixture.home).in_(its) | col(FeedFixture.away).in_(its),
    )
    found = {}
    for fixture in tx.session.exec(theirs.order_by(col(FeedFixture.day), col(FeedFixture.id))):
        if (start := starts.start_of(fixture, group.zone)) and start.moment > tx.now:
            found[fixture.day, team_key(fixture.home), team_key(fixture.away)] = fixture, start
    return list(found.values())


def scheduled(tx: Tx, group: Group, key: str) -> list[Match]:
    """The group's own imported ones, whose cards are not up yet."""
    theirs = select(Match).where(Match.group_id == group.id, Match.state == State.SCHEDULED, ~IS_FOLLOWED)
    soon = tx.session.exec(theirs.where(col(Match.kickoff).between(tx.now, tx.now + _AHEAD)))
    return [match for match in soon if key in (team_key(match.home), team_key(match.away))]


def link(tx: Tx, match: Match, fixture: FeedFixture, start: Start) -> None:
    """From now on the match gets the feed's changes and its result."""
    is_either = (col(FeedLink.match_id) == match.id) | (col(FeedLink.fixture_id) == fixture.id)
    if tx.session.exec(select(FeedLink).where(FeedLink.group_id == match.group_id, is_either)).first() is None:
        new = FeedLink(match_id=match.id, group_id=match.group_id, fixture_id=fixture.id, is_adopted=True)
        new.version, new.kickoff = fixture.version, start.moment
        tx.session.add(new)
    starts.mark(match, start)
