"""When two descriptions are of one match, so that it is not played twice."""

from datetime import datetime, timedelta
from typing import Protocol

from domain.game.question import Kind, Score
from domain.teams.names import team_key

SAME_FIXTURE_WITHIN = timedelta(hours=36)


class Sides(Protocol):
    @property
    def home(self) -> str: ...
    @property
    def away(self) -> str: ...


class Described(Sides, Protocol):
    @property
    def kind(self) -> Kind: ...
    @property
    def kickoff(self) -> datetime: ...


def same_question(one: Kind, other: Kind) -> bool:
    return one is other or {one, other} == {Kind.MATCH, Kind.NEUTRAL}


def is_same_fixture(
    match: Described, teams: tuple[str, str], kind: Kind, kickoff: datetime, *, waits: bool, is_followed: bool = False
) -> bool:
    """A match that `waits` for a time fits any.

    Local teams may play home and away in a day, so swapped sides need the very same kick-off. A feed's teams never do.
    """
    keys, theirs = (team_key(teams[0]), team_key(teams[1])), (team_key(match.home), team_key(match.away))
    is_near = abs(match.kickoff - kickoff) <= SAME_FIXTURE_WITHIN
    may_be_swapped = is_near if is_followed else match.kickoff == kickoff
    same_teams = (keys == theirs and (waits or is_near)) or (keys == theirs[::-1] and may_be_swapped)
    return same_teams and same_question(match.kind, kind)


def carried_over(score: Score | None, source: Sides, target: Sides) -> Score | None:
    """One description's score in the other's order of sides. One name is enough, since the other may have changed."""
    is_swapped = team_key(source.home) == team_key(target.away) or team_key(source.away) == team_key(target.home)
    return score.swapped() if score and is_swapped else score
