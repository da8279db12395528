"""Reading a competition as one group knows it."""

import sqlalchemy
from sqlmodel import col, select

from db.importing import queries as importing
from db.store import Tx
from db.tables import Feed, FeedFixture, FeedLink, Follow, Group, Match, State
from db.tables.following import SCORE_COLUMNS, likely_score
from db.tables.importing import ImportedCompetition
from db.tables.tournament import SquadList, Watch
from domain.forecasting.listing import FeedCopy, Listing, Meeting
from domain.game.question import Score
from domain.game.timetable import local_day
from domain.importing import entries
from domain.importing.entries import Known
from domain.sources.competitions import competition_of
from domain.sources.records import Status
from domain.teams.names import team_key
from domain.teams.sameness import carried_over
from domain.text import Refusal

_UNNAMED_OFFERED = 3


def competitions(tx: Tx, group_id: int) -> dict[str, str]:
    """The names, by key, of those that the group follows or has imported."""
    # A team is followed in some competitions just in case, which may have no fixtures.
    theirs = select(Follow.competition).join(Feed, col(Feed.competition) == Follow.competition)
    theirs = theirs.where(Follow.group_id == group_id, (col(Follow.team) == "") | col(Feed.document).is_not(None))
    followed = tx.session.exec(theirs.order_by(col(Follow.id)))
    names = {key: competition_of(key).name for key in followed}
    return names | {str(number): name for number, name in importing.labels(tx, group_id).items()}


def worth_offering(tx: Tx, group_id: int) -> dict[str, str]:
    """The same, without the older lists that have no name and that nobody has asked about."""
    watched = set(tx.session.exec(select(Watch.competition).where(Watch.group_id == group_id)))
    unnamed = select(ImportedCompetition.id).where(
        ImportedCompetition.group_id == group_id, ImportedCompetition.name == ""
    )
    older = set(map(str, sorted(tx.session.exec(unnamed))[:-_UNNAMED_OFFERED])) - watched
    return {key: name for key, name in competitions(tx, group_id).items() if key not in older}


def listing(tx: Tx, group: Group, key: str) -> Listing:
    name = competitions(tx, group.id).get(key)
    if name is None:
        raise Refusal("The group no longer has that competition. /follow or /import brings it back.")
    watched = tx.session.exec(select(Watch).where(Watch.group_id == group.id, Watch.competition == key)).first()
    verdicts, ratings = watched.verdicts if watched else (), tx.model.first_ratings
    if key.isdecimal():
        document = tx.session.get_one(ImportedCompetition, int(key)).entries
        listed = entries.load(document)
        teams = {side for entry in listed for side in (entry.fixture.home, entry.fixture.away)}
        said = watched.guests if watched else {}
        guests = tuple(int(number) for number, is_in in said.items() if is_in)
        matches = _matches(tx, group, [entry.number for entry in listed if entry.number], teams, said)
        return Listing(name, document, group.zone, ratings, None, matches, verdicts, guests)
    competition, squads = competition_of(key), tx.session.get(SquadList, key)
    links = {int(place): number for place, number in watched.slot_matches.items() if number} if watched else {}
    copy, teams = _feed_copy(tx, group, key, links)
    matches = _matches(tx, group, list(links.values()), teams) if competition.cup else ()
    squad_list = (squads.year, squads.document) if squads and squads.document else None
    return Listing(
        name, copy, group.zone if competition.is_own else competition.zone, ratings, squad_list, matches, verdicts
    )


def _matches(
    tx: Tx, group: Group, numbers: list[int], teams: set[str], guests: dict[str, bool | None] | None = None
) -> tuple[Known, ...]:
    """Those with these numbers, and those that members typed between these teams.

    A cup that takes `guests` may also have a typed match with one new team, or with two on the day of a guest.
    """
    found = importing.matches(tx, group.id, col(Match.number).in_(numbers) | col(Match.creator_id).is_not(None))
    theirs, said = set(numbers), guests or {}
    admitted = [match for match in found if said.get(str(match.number))]
    keys = set(map(team_key, teams.union(*((match.home, match.away) for match in admitted))))
    days = {local_day(match.kickoff, group.zone) for match in admitted}

    def may_be_a_tie(match: Known) -> bool:
        new = {team_key(match.home), team_key(match.away)} - keys
        if guests is None or said.get(str(match.number)) is False:
            return guests is None and not new
        return len(new) < 2 or local_day(match.kickoff, group.zone) in days

    return tuple(match for match in found if match.number in theirs or may_be_a_tie(match))


def _feed_copy(tx: Tx, group: Group, key: str, links: dict[int, int]) -> tuple[FeedCopy, set[str]]:
    """And its teams."""
    feed, competition = tx.session.get_one(Feed, key), competition_of(key)
    if feed.document is None:
        name = competition.name
        raise Refusal("The fixtures of {competition} have not arrived yet. Try again in a while.", competition=name)
    meeting = col(FeedFixture.home), col(FeedFixture.away), col(FeedFixture.day)
    stored = tx.execute(sqlalchemy.select(*meeting, *SCORE_COLUMNS).where(col(FeedFixture.competition) == key)).all()
    scores: dict[Meeting, Score] = {}
    claims: dict[Meeting, Score] = {}
    for home, away, day, goals, *claim in stored:
        if score := likely_score(competition, day, goals, *claim):
            (scores if goals else claims)[home, away, day] = score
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
    in_order = dict(sorted(scores.items())), dict(sorted(claims.items()))
    copy = FeedCopy(competition, feed.source, feed.document, *in_order, kickoffs, links)
    return copy, {team for row in stored for team in row[:2]}
