"""A competition as one group knows it, and the brackets that its members picked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo
from functools import cached_property
from hashlib import sha256

from sqlalchemy import func
from sqlmodel import col, select

from db.following import feeds
from db.importing import queries as importing
from db.store import Tx
from db.tables import Feed, FeedFixture, FeedLink, Follow, Group, Match, Source, State
from db.tables.game import score_of
from db.tables.tournament import Picks, Pool, SquadList
from domain.game.question import Score
from domain.game.sameness import carried_over
from domain.model.ratings import Ratings
from domain.sources.openfootball import read_squads
from domain.sources.records import Fixture, Squad, Status
from domain.teams.names import display_name
from domain.text import Refusal
from domain.tournament.bracket import Bracket
from domain.tournament.rules.layout import first_day

_Meeting = tuple[str, str, date]


@dataclass(frozen=True)
class FeedCopy:
    competition: str
    source: Source
    document: bytes
    scores: dict[_Meeting, Score]
    """The feed's that can be trusted, and else the group's. Those in the document may be stale or unfinished."""
    kickoffs: dict[_Meeting, datetime]
    """Where the group has moved a match."""

    def fixtures(self) -> list[Fixture]:
        rows = feeds.read(feeds.competition_of(self.competition), self.source, self.document).rows
        return [self._amended(replace(row, home=display_name(row.home), away=display_name(row.away))) for row in rows]

    def _amended(self, row: Fixture) -> Fixture:
        if row.day is None or row.status is Status.AWARDED:
            return row
        meeting = row.home, row.away, row.day
        score = self.scores.get(meeting)
        status = Status.FINISHED if score else Status.SCHEDULED if row.status is Status.FINISHED else row.status
        return replace(row, score=score, status=status, kickoff=self.kickoffs.get(meeting, row.kickoff))


@dataclass(frozen=True)
class Listing:
    """All that a forecast depends on. Its methods are slow, and need no database."""

    name: str
    matches: FeedCopy | Sequence[Fixture]
    zone: tzinfo | None = field(repr=False)
    ratings: Ratings = field(repr=False)
    """The same for as long as the process runs."""
    squad_list: tuple[int, bytes] | None = None

    @cached_property
    def key(self) -> bytes:
        """Equal for groups that know the same."""
        return sha256(repr(self).encode()).digest()

    @cached_property
    def fixtures(self) -> Sequence[Fixture]:
        return self.matches.fixtures() if isinstance(self.matches, FeedCopy) else self.matches

    @cached_property
    def squads(self) -> Sequence[Squad]:
        year, document = self.squad_list or (None, b"")
        return read_squads(document).rows if year == first_day(self.fixtures).year else ()


def competitions(tx: Tx, group_id: int) -> dict[str, str]:
    """The names, by key, of those that the group follows or has imported."""
    # A team is followed in some competitions just in case, which may have no fixtures.
    theirs = select(Follow.competition).join(Feed, col(Feed.competition) == Follow.competition)
    theirs = theirs.where(Follow.group_id == group_id, (col(Follow.team) == "") | col(Feed.document).is_not(None))
    followed = tx.session.exec(theirs.order_by(col(Follow.id)))
    names = {key: feeds.competition_of(key).name for key in followed}
    return names | {str(number): name for number, name in importing.competitions(tx, group_id)}


def listing(tx: Tx, group: Group, key: str) -> Listing:
    name = competitions(tx, group.id).get(key)
    if name is None:
        raise Refusal("The group no longer has that competition. /follow or /import brings it back.")
    if key.isdecimal():
        return Listing(name, importing.fixtures(tx, int(key)), group.zone, tx.model.first_ratings)
    feed, squads = tx.session.get_one(Feed, key), tx.session.get(SquadList, key)
    if feed.document is None:
        raise Refusal("The fixtures of {competition} have not arrived yet. Try again in a while.", competition=name)
    meeting = col(FeedFixture.home), col(FeedFixture.away), col(FeedFixture.day)
    stored = tx.execute(select(*meeting, FeedFixture.goals).where(FeedFixture.competition == key))
    scores = {(home, away, day): score for home, away, day, goals in stored if goals and (score := score_of(*goals))}
    kickoffs = {}
    theirs = select(Match, FeedFixture).join(FeedLink, col(FeedLink.match_id) == Match.id).join(FeedFixture)
    theirs = theirs.where(FeedLink.group_id == group.id, FeedFixture.competition == key)
    is_typed = (col(Match.state) == State.SCORED) & (col(FeedFixture.status) != Status.FINISHED)
    is_moved = col(Match.state).in_((State.SCHEDULED, State.OPEN, State.LOCKED)) & (
        col(Match.kickoff).is_distinct_from(FeedLink.kickoff)
    )
    for match, fixture in tx.session.exec(theirs.where(is_typed | is_moved).order_by(col(FeedFixture.id))):
        if typed := carried_over(match.score, match, fixture):
            scores[fixture.home, fixture.away, fixture.day] = typed
        else:
            kickoffs[fixture.home, fixture.away, fixture.day] = match.kickoff
    return Listing(
        name,
        FeedCopy(key, feed.source, feed.document, dict(sorted(scores.items())), kickoffs),
        feeds.competition_of(key).zone,
        tx.model.first_ratings,
        (squads.year, squads.document) if squads and squads.document else None,
    )


def brackets(tx: Tx, pool: Pool, user_id: int | None = None) -> dict[int, Bracket]:
    """Each member's, or just one's, as it stood at kick-off or stands now."""
    latest = select(func.max(Picks.id)).where(Picks.pool_id == pool.id).group_by(col(Picks.user_id))
    if pool.locks_at:
        latest = latest.where(Picks.at < pool.locks_at)
    if user_id is not None:
        latest = latest.where(Picks.user_id == user_id)
    rows = tx.execute(select(Picks.user_id, Picks.picks).where(col(Picks.id).in_(latest)).order_by(col(Picks.user_id)))
    return {member: Bracket(tuple(pool.teams), picks) for member, picks in rows}


def picked_late(tx: Tx, pool: Pool) -> set[int]:
    """The members who were told that a pick was saved, after what later proved to be the kick-off."""
    if pool.locks_at is None:
        return set()
    return set(tx.session.exec(select(Picks.user_id).where(Picks.pool_id == pool.id, Picks.at >= pool.locks_at)))


def bracket_of(tx: Tx, pool: Pool, user_id: int) -> Bracket:
    return brackets(tx, pool, user_id).get(user_id) or Bracket.empty(pool.teams)
