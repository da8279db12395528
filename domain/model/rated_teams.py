"""Rated teams under the names that people type, and a group's own teams beside them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache, partial
from typing import NamedTuple

from domain.game.question import Goals
from domain.model.ratings import Ratings
from domain.sources.records import Played
from domain.teams.directory import Directory
from domain.teams.names import team_key

Answers = Mapping[str, str | None]
"""By a name's key, what a group says that it means: a rated team's key, NEITHER, or None if nobody has said."""

NEITHER = ""
_PATIENCE = 2
_REPLAYS_KEPT = 16


class Side(NamedTuple):
    name: str
    key: str
    rated: bool
    """False for a team that only a group's own results can rate."""


class Result(NamedTuple):
    """One of a group's matches, after 90 minutes."""

    day: date
    home: str
    away: str
    goals: Goals
    neutral: bool


class RatedTeams:
    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        clubs_first = sorted(ratings.teams.values(), key=lambda team: team.national)
        self.directory = Directory({team.key: team.name for team in clubs_first})
        self._after = lru_cache(_REPLAYS_KEPT)(partial(_after, ratings))

    def side(self, name: str, answers: Answers) -> Side:
        key = team_key(name)
        meant = self.directory.certain(name) or answers.get(key)
        if meant and meant in self.ratings.states:
            return Side(name, meant, True)
        return Side(name, f"{key} own" if key in self.ratings.states else key, False)

    def sides(self, home: str, away: str, answers: Answers) -> tuple[Side, Side]:
        """Each name read in the light of the other: against a country, Monaco is not the club."""
        first, second = self.side(home, answers), self.side(away, answers)
        return self._facing(first, second), self._facing(second, first)

    def candidates(self, name: str) -> tuple[str, ...]:
        """The rated teams that a name may mean, if that is not certain."""
        return self.directory.find(name).candidates

    def read_as(self, teams: tuple[str, str], fixture: tuple[str, str]) -> tuple[str, str]:
        """Where one name is plainly a side of this fixture, a doubtful other that may be its opponent is."""
        known = {team_key(name): name for name in fixture}
        for sure, other in (0, 1), (1, 0):
            if team_key(teams[sure]) in known and team_key(teams[other]) not in known:
                for key in known.keys() & set(self.candidates(teams[other])) - {team_key(teams[sure])}:
                    return (teams[0], known[key]) if other else (known[key], teams[1])
        return teams

    def meanings(self, name: str, answers: Answers) -> set[str]:
        """Every key that a name has, or could be given by an answer."""
        keys = {self.side(name, answers).key, self.side(name, {}).key, team_key(name, national=True)}
        return keys.union(self.candidates(name))

    def worth_asking(self, home: str, away: str, answers: Answers) -> list[str]:
        """The names to ask a group about: each only once, and only if answers could let the model play.

        Many local sides sound like famous ones. A group that has let two questions pass, and never
        chosen a team, is asked again only about the opponent of a rated team.
        """
        sides = self.sides(home, away, answers)
        unsure = [side.name for side in sides if not side.rated]
        if any(answers.get(team_key(name)) == NEITHER or not self.candidates(name) for name in unsure):
            return []
        if len(unsure) == len(sides) and len(answers) >= _PATIENCE and not any(answers.values()):
            return []
        return [name for name in unsure if team_key(name) not in answers]

    def with_own(self, results: Iterable[Result], answers: Answers) -> Ratings:
        """The ratings after those of a group's results that involve a team of its own."""
        sides = cache(lambda home, away: self.sides(home, away, answers))
        own = []
        names: dict[str, str] = {}
        for result in results:
            home, away = sides(result.home, result.away)
            if not (home.rated and away.rated) and home.key != away.key:
                own.append(result._replace(home=home.key, away=away.key))
                names.update((side.key, side.name) for side in (home, away) if not side.rated)
        if not own:
            return self.ratings
        ratings = self._after(tuple(own))
        named = {key: replace(ratings.states[key], name=name) for key, name in names.items() if key in ratings.states}
        return replace(ratings, states={**ratings.states, **named})

    def _facing(self, side: Side, opponent: Side) -> Side:
        teams = self.ratings.teams
        if opponent.rated and teams[opponent.key].national:
            country = team_key(side.name, national=True)
            if country != team_key(side.name) and country in teams:
                return Side(side.name, country, True)
        return side


def _after(ratings: Ratings, results: tuple[Result, ...]) -> Ratings:
    return ratings.after(Played(day, home, away, goals, neutral=neutral) for day, home, away, goals, neutral in results)
