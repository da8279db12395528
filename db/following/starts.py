"""When a feed's fixture locks in one group."""

from datetime import datetime, tzinfo

from db.tables import FeedFixture, Match
from domain.following.early_lock import Start, early_lock
from domain.game.timetable import at
from domain.sources.competitions import competition_of
from domain.sources.records import Status


def start_of(fixture: FeedFixture, group_zone: tzinfo | None) -> Start | None:
    """None while it is postponed."""
    if fixture.status is Status.POSTPONED:
        return None
    if fixture.kickoff:
        return Start(fixture.kickoff)
    if fixture.clock:
        return Start(at(fixture.day, fixture.clock, group_zone))
    competition = competition_of(fixture.competition)
    return early_lock(fixture.day, group_zone if competition.is_own else competition.zone, is_rough=fixture.is_rough)


def mark(match: Match, start: Start) -> None:
    match.sqlmodel_update(marks(start))


def marks(start: Start) -> dict[str, datetime | None]:
    """The columns that say whether a match is given a kick-off, or only an early lock."""
    return {"early_lock": start.moment if start.over_by else None, "over_by": start.over_by}
