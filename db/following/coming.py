"""One competition's recent and coming fixtures, read once for many groups."""

from collections import defaultdict
from collections.abc import Collection, Set
from datetime import timedelta

from sqlmodel import col, select

from db.store import Tx
from db.tables import FeedFixture, Match
from domain.importing.rounds import week_of
from domain.sources.competitions import competition_of
from domain.sources.records import Status
from domain.teams.names import team_key
from domain.teams.sameness import Sides

AHEAD = timedelta(days=7)
_SAME_FIXTURE_DAYS = 3
_LEGS_APART = timedelta(days=45)


class ComingFixtures:
    def __init__(self, tx: Tx, competition: str) -> None:
        is_cup, today = competition_of(competition).cup, tx.now.date()
        theirs = select(FeedFixture).where(
            FeedFixture.competition == competition, FeedFixture.day >= today - (_LEGS_APART if is_cup else AHEAD)
        )
        fixtures = tx.session.exec(
            theirs.order_by(col(FeedFixture.day), col(FeedFixture.kickoff), col(FeedFixture.id))
        ).all()
        self._legs = _legs(fixtures) if is_cup else {}
        self._by_team: dict[str, list[FeedFixture]] = defaultdict(list)
        self._by_round: dict[str, list[FeedFixture]] = defaultdict(list)
        for fixture in (fixture for fixture in fixtures if fixture.day >= today - AHEAD):
            for team in _teams(fixture):
                self._by_team[team].append(fixture)
            self._by_round[self.round_of(fixture)].append(fixture)
        self._tx = tx
        self._coming = [fixture for fixture in fixtures if self._is_coming(fixture)]
        self._weeks: dict[str, list[FeedFixture]] = {}
        self._ranked: dict[str, list[tuple[int, frozenset[str], bool, FeedFixture]]] = {}

    def round_of(self, fixture: FeedFixture) -> str:
        """Each leg is played as a round of its own. Where the feed names none, a week is a round."""
        name = f"Round {fixture.round}" if fixture.round.isdecimal() else fixture.round or str(week_of(fixture.day))
        return f"{name}, leg {self._legs[fixture.id]}" if fixture.id in self._legs else name

    def fixture_of(self, match: Match) -> FeedFixture | None:
        """People mistake who is at home, or the day. But the same clubs may meet in a cup a few days apart."""
        for fixture in (fixture for team in _teams(match) for fixture in self._by_team.get(team, ())):
            apart = abs((fixture.day - match.kickoff.date()).days)
            if apart <= _SAME_FIXTURE_DAYS:
                meant = self._tx.model.teams.read_as((match.home, match.away), (fixture.home, fixture.away))
                is_likely = apart <= 1 or (team_key(meant[0]) == team_key(fixture.home) and self._is_coming(fixture))
                if is_likely and set(map(team_key, meant)) == _teams(fixture):
                    return fixture
        return None

    def next_week(self, team: str) -> list[FeedFixture]:
        """From the next match on, so that a group sees what is coming even during a break."""
        if team not in self._weeks:
            theirs = [f for f in self._coming if not team or team in _teams(f)]
            self._weeks[team] = [fixture for fixture in theirs if fixture.day <= theirs[0].day + AHEAD]
        return self._weeks[team]

    def biggest(self, round_name: str, count: int, linked: Set[int], followed: Set[str]) -> list[FeedFixture]:
        """The round's biggest matches still to come, as many as the group lacks.

        The match of a `followed` team comes on top, unless it is one of the biggest.
        """
        if round_name not in self._ranked:
            whole = sorted(self._by_round[round_name], key=self._size, reverse=True)
            self._ranked[round_name] = [(each.id, _teams(each), self._is_coming(each), each) for each in whole]
        has, free = 0, []
        for place, (fixture_id, teams, is_coming, fixture) in enumerate(self._ranked[round_name]):
            if fixture_id in linked:
                has += place < count or not followed & teams
            elif is_coming:
                free.append(fixture)
        return free[: max(count - has, 0)]

    def _size(self, fixture: FeedFixture) -> tuple[bool, float]:
        """Two good teams make a bigger match than a great one and a poor one."""
        weaker, stronger = sorted(self._tx.model.strength(team) or 0 for team in (fixture.home, fixture.away))
        return fixture.kickoff is not None, 2 * weaker + stronger

    def _is_coming(self, fixture: FeedFixture) -> bool:
        now = self._tx.now
        is_ahead = fixture.kickoff > now if fixture.kickoff else fixture.day >= now.date()
        return is_ahead and fixture.status is Status.SCHEDULED and not fixture.claimed


def _teams(match: Sides) -> frozenset[str]:
    return frozenset((team_key(match.home), team_key(match.away)))


def _legs(fixtures: Collection[FeedFixture]) -> dict[int, int]:
    """By fixture id, 1 or 2 where two teams meet twice in a round."""
    ties = defaultdict(list)
    for fixture in fixtures:
        ties[fixture.round, _teams(fixture)].append(fixture.id)
    return {id_: leg for (name, _), ids in ties.items() if name and len(ids) == 2 for leg, id_ in enumerate(ids, 1)}
