"""Reads for reminders, rounds and follows."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from db.store import Tx
from db.tables import IS_REAL, FeedFixture, FeedLink, Follow, Match, State
from domain.game.question import Score
from domain.teams.names import team_key
from domain.teams.sameness import carried_over


def next_up(tx: Tx, group_id: int) -> Match | None:
    coming = select(Match).where(Match.group_id == group_id, col(Match.state).in_((State.SCHEDULED, State.OPEN)))
    return tx.session.exec(coming.where(Match.kickoff > tx.now, IS_REAL).order_by(col(Match.kickoff)).limit(1)).first()


def next_match(tx: Tx, follow: Follow) -> Match | None:
    theirs = select(Match).join(FeedLink, col(FeedLink.match_id) == Match.id).join(FeedFixture)
    theirs = theirs.where(
        Match.group_id == follow.group_id,
        col(Match.state).in_((State.SCHEDULED, State.WAITING, State.OPEN)),
        Match.kickoff > tx.now - timedelta(days=1),
    )
    if not follow.team:
        theirs = theirs.where(FeedFixture.competition == follow.competition)
    coming = tx.session.exec(theirs.order_by(col(Match.kickoff))).all()
    return next((m for m in coming if not follow.team or follow.team_key in map(team_key, (m.home, m.away))), None)


def feeds_score(tx: Tx, match: Match) -> Score | None:
    fixture = tx.session.exec(select(FeedFixture).join(FeedLink).where(FeedLink.match_id == match.id)).first()
    return carried_over(fixture.score, fixture, match) if fixture else None


def offers(tx: Tx, matches: Sequence[Match]) -> dict[int, Score]:
    """By match id, the scores that a feed gives and is not trusted with."""
    by_id = {match.id: match for match in matches}
    linked = select(FeedLink.match_id, FeedFixture).join(FeedFixture).where(col(FeedLink.match_id).in_(by_id))
    found = ((id_, carried_over(fixture.offer, fixture, by_id[id_])) for id_, fixture in tx.session.exec(linked))
    return {id_: score for id_, score in found if score}
