"""Fixtures and ratings in, each team's chances out; and how such forecasts moved and scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from math import log
from statistics import fmean

from domain.game.question import Kind
from domain.model.ratings import Ratings, Strengths, learn
from domain.sources.competitions import competition_named
from domain.sources.records import Fixture, Played, Squad, Status
from domain.teams.names import team_key
from domain.text import Refusal, Text
from domain.tournament.certainty import LEAST_CHANCE
from domain.tournament.engine.simulator import RUNS, Chances, simulate
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.tree import first_day
from domain.tournament.strengths import strengths_of, with_squads
from domain.tournament.structure import Tournament

SQUADS_NAMED = timedelta(days=7)
"""Squads are taken to be known from this long before the first match."""


class LateRatings(Refusal):
    """The ratings know what happened on or after the day to forecast from."""


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a simulation needs."""

    tournament: Tournament
    strengths: Strengths
    notes: tuple[Text, ...] = field(default=(), compare=False)
    """What the forecast assumes or leaves out, for the reader."""

    def chances(self, runs: int = RUNS, seed: int = 0) -> Chances:
        return simulate(self.tournament, self.strengths, runs, seed)


def set_up(
    fixtures: Sequence[Fixture],
    name: str,
    ratings: Ratings,
    as_of: date | None = None,
    squads: Sequence[Squad] = (),
) -> Setup:
    """The competition and its teams' strengths on the morning of `as_of`, or after every listed result.

    The ratings learn the competition's own results that they lack. They are set aside if they know under
    half of the teams: a pub side called Arsenal is not Arsenal.
    """
    tournament = recognise(fixtures, name, as_of)
    teams = tournament.teams
    rated = [ratings.team(key) for key in map(team_key, teams) if key in ratings.states]
    local = 2 * len(rated) < len(teams)
    national = not local and 2 * sum(team.national for team in rated) > len(rated)
    if local:
        ratings = learn([])
    elif as_of and ratings.as_of >= as_of:
        raise LateRatings(
            "The ratings include results up to {rated}, so they cannot forecast from {day}.",
            rated=ratings.as_of.isoformat(),
            day=as_of.isoformat(),
        )
    competition = name if national or competition_named(name) else ""
    ratings = ratings.after(
        Played(f.day, f.home, f.away, f.score.goals, competition, f.kind is Kind.NEUTRAL, national)
        for f in fixtures
        if f.status is Status.FINISHED and f.score and f.day and f.day < (as_of or date.max)
    )

    start = first_day(fixtures)
    day = as_of or max(ratings.as_of, start if start < date.max else date.min)
    strengths = strengths_of(teams, ratings, day)
    blended = with_squads(strengths, teams, squads if start - day <= SQUADS_NAMED else (), ratings, day)
    notes = [tournament.caveat] if tournament.caveat else []
    if blended != strengths:
        notes.append(Text("A quarter of a team's rating comes from its players' clubs, where enough are rated."))
    if local:
        notes.append(Text("Most of these teams have no rating, so they are judged on these results alone."))
    elif unrated := [team for team in teams if team_key(team) not in ratings.states]:
        notes.append(Text("Taken as outsiders, for want of a rating: {teams}.", teams=", ".join(unrated)))
    if not tournament.table and (local or national):
        blended = replace(blended, home_advantage=0)  # being named first says nothing of the ground
    return Setup(tournament, blended, tuple(notes))


def movers(before: Chances, after: Chances, stage: str) -> list[tuple[str, float]]:
    """Each team's change in its chance of a stage, the largest either way first."""
    both = (team for team in before.teams if team in after.teams)
    changes = ((team, after.teams[team][stage] - before.teams[team][stage]) for team in both)
    return sorted(changes, key=lambda change: -abs(change[1]))


def log_loss(past: Chances, outcome: Chances) -> float:
    """The mean over teams and stages of −ln(the chance given to what happened). Lower is better.

    `outcome` is the forecast made once the tournament is over.
    """
    return fmean(
        -log(max(LEAST_CHANCE, chance if outcome.teams[team][stage] > 0.5 else 1 - chance))
        for team, row in past.teams.items()
        for stage, chance in row.items()
    )


def equal_chances(outcome: Chances) -> Chances:
    """The forecast that shares each stage's places equally among the teams."""
    rows = list(outcome.teams.values())
    shares = {stage: fmean(row[stage] for row in rows) for stage in rows[0]}
    return Chances(dict.fromkeys(outcome.teams, shares), {})
