"""What had really happened by the morning of a day. Nothing else in the package reads a score."""

from dataclasses import dataclass, replace
from datetime import date

from domain.game.question import Goals, Score
from domain.sources.records import Fixture, Status
from domain.teams.names import team_key
from domain.tournament.rules.layout import Layout
from domain.tournament.rules.tree import Legs, first_day
from domain.tournament.structure import Round, Tie


@dataclass(frozen=True, slots=True)
class Facts:
    numbers: dict[str, int]
    """The teams' numbers."""
    as_of: date | None
    """None for all that the fixtures say."""

    def is_past(self, day: date | None) -> bool:
        return self.as_of is None or (day is not None and day < self.as_of)

    def score(self, fixture: Fixture) -> Score | None:
        settled = fixture.status in (Status.FINISHED, Status.AWARDED)
        return fixture.score if settled and self.is_past(fixture.day) else None

    def is_cancelled(self, fixture: Fixture) -> bool:
        return fixture.status is Status.CANCELLED and self.is_past(fixture.day)

    def with_real_ties(self, rounds: list[Round], listed: list[list[Legs]], layout: Layout) -> list[Round]:
        """The rounds with the pairings that were known. A team that is named again went through."""
        known: list[list[Legs]] = []
        reached = all(self.is_past(fixture.day) for fixture in layout.table)
        for round_, ties in zip(rounds, listed, strict=True):
            matches = [leg for legs in ties for leg in legs]
            # No file says when a draw was made, only that it was by the round's first day.
            drawn = not round_.pots or self.as_of is None or first_day(matches) <= self.as_of
            known.append([legs for legs in ties if (reached and drawn) or self.is_past(legs[0].day)])
            reached = reached and all(self.is_past(match.day) for match in matches)

        named_later: set[int] = set()
        result = []
        for round_, ties in reversed(list(zip(rounds, known, strict=True))):
            named = [legs for legs in ties if {legs[0].home, legs[0].away} <= self.numbers.keys()]
            real = [self.tie(legs, round_.legs, away_goals=round_.away_goals) for legs in named]
            if not round_.for_third_place:
                real = [_sent_through(tie, named_later) for tie in real]
                named_later |= {team for tie in real for team in (tie.first, tie.second)}
            result.append(replace(round_, ties=tuple(real)))
        return result[::-1]

    def tie(self, legs: Legs, to_play: int, *, away_goals: bool = False) -> Tie:
        def turned(goals: Goals, leg: Fixture) -> Goals:
            return goals if leg.home == legs[0].home else (goals[1], goals[0])

        scores = [(score, leg) for leg in legs if (score := self.score(leg))]
        played = tuple(turned(score.goals, leg) for score, leg in scores)
        teams = {team_key(side): self.numbers[side] for side in (legs[0].home, legs[0].away)}
        said = teams.get(team_key(legs[-1].through)) if legs[-1].through and self.is_past(legs[-1].day) else None
        tie = Tie(self.numbers[legs[0].home], self.numbers[legs[0].away], played, said)
        if len(scores) < to_play:
            return tie
        last, leg = scores[-1]
        goals = [*played[:-1], turned(last.extra_time or last.goals, leg)]
        penalties = turned(last.penalties or (0, 0), leg)
        margin = (
            sum(first - second for first, second in goals)
            or (away_goals and len(goals) == 2 and goals[1][0] - goals[0][1])
            or penalties[0] - penalties[1]
        )
        return replace(tie, winner=tie.first if margin > 0 else tie.second) if margin else tie


def _sent_through(tie: Tie, named_later: set[int]) -> Tie:
    named = named_later & {tie.first, tie.second}
    return replace(tie, winner=named.pop()) if len(named) == 1 else tie
