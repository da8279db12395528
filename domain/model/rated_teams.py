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
from domain.teams.names import spelling, spellings, team_key

Answers = Mapping[str, str | None]
"""By a name's spelling, what a group says that it means: a rated team's key, NEITHER, or None if nobody has said."""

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
    def __init__(self, ratings: Ratings, directory: Directory | None = None) -> None:
        self.ratings = ratings
        clubs_first = sorted(ratings.teams.values(), key=lambda team: team.national)
        self.directory = directory or Directory({team.key: team.name for team in clubs_first})
        self._after = lru_cache(_REPLAYS_KEPT)(partial(_after, ratings))

    def after(self, played: Iterable[Played]) -> "RatedTeams":
        ratings = self.ratings.after(played)
        return RatedTeams(ratings, self.directory if ratings.states.keys() == self.ratings.states.keys() else None)

    def side(self, name: str, answers: Answers) -> Side:
        certain, said = self.directory.certain(name), self.said(name, answers)
        meant = certain if said is None else said
        if meant and meant in self.ratings.states:
            return Side(name, meant, True)
        key = spelling(name) if certain else team_key(name)
        return Side(name, f"{key} own" if key in self.ratings.states else key, False)

    def sides(self, home: str, away: str, answers: Answers) -> tuple[Side, Side]:
        """Each name read in the light of the other, unless the group has said what it means."""
        first, second = self.side(home, answers), self.side(away, answers)
        return (
            self._facing(first, second) if self.said(home, answers) is None else first,
            self._facing(second, first) if self.said(away, answers) is None else second,
        )

    def said(self, name: str, answers: Answers) -> str | None:
        """A word on Rangers says nothing of Glasgow Rangers. One on a name with no rating covers all its spellings."""
        said = answers.get(spelling(name))
        return answers.get(team_key(name)) if said is None and not self.directory.certain(name) else said

    def candidates(self, name: str) -> tuple[str, ...]:
        """The rated teams that a name may mean, if that is not certain."""
        return self.directory.find(name).candidates

    def options(self, name: str) -> tuple[str, ...]:
        """The rated teams that a group may say that a name means."""
        certain = self.directory.certain(name)
        return (certain, *self._namesakes(name)) if certain else self.candidates(name)

    def read_as(self, teams: tuple[str, str], fixture: tuple[str, str]) -> tuple[str, str]:
        """Where one name is plainly a side of this fixture, a doubtful other that may be its opponent is."""
        known = {team_key(name): name for name in fixture}
        for sure, other in (0, 1), (1, 0):
            if team_key(teams[sure]) in known and team_key(teams[other]) not in known:
                for key in known.keys() & set(self.candidates(teams[other])) - {team_key(teams[sure])}:
                    return (teams[0], known[key]) if other else (known[key], teams[1])
        return teams

    def worth_asking(self, home: str, away: str, answers: Answers, *, is_typed: bool) -> list[str]:
        """The names to ask a group about: each only once, and only if an answer could change the model's part.

        Many local sides sound like famous ones. A group that has let two questions pass, and never
        chosen a team, is asked again only about the opponent of a rated team.
        """
        sides = self.sides(home, away, answers)
        borrowed = [side.name for side in sides if side.rated and spelling(side.name) in spellings().borrowed]
        unsure = [side.name for side in sides if not side.rated]
        if len(borrowed) + len(unsure) < len(sides) or not is_typed:  # against Arsenal, Wolves are no pub side
            borrowed = []
        asked = sum(not self.directory.certain(name) for name in answers) if len(unsure) == len(sides) else 0
        is_hopeless = any(self.said(name, answers) == NEITHER or not self.candidates(name) for name in unsure)
        if is_hopeless or (asked >= _PATIENCE and not any(answers.values())):
            unsure = []
        return [name for name in borrowed + unsure if spelling(name) not in answers]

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
        """Against a country, Monaco is not the club, and against Grêmio, Inter are not Milan's."""
        if not opponent.rated:
            return side
        teams, theirs = self.ratings.teams, self.ratings.teams[opponent.key]
        if theirs.national:
            keys = [key for key in {team_key(side.name, national=True)} - {team_key(side.name)} if key in teams]
        else:
            keys = [key for key in self._namesakes(side.name) if teams[key].league == theirs.league]
        return next((Side(side.name, key, True) for key in keys if key != opponent.key), side)

    def _namesakes(self, name: str) -> list[str]:
        return [key for key in spellings().namesakes.get(spelling(name), ()) if key in self.ratings.teams]


def _after(ratings: Ratings, results: tuple[Result, ...]) -> Ratings:
    return ratings.after(Played(day, home, away, goals, neutral=neutral) for day, home, away, goals, neutral in results)
