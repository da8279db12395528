"""Ratings as the chat and the simulator use them: read-only, and quick to ask."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from math import sqrt
from statistics import fmean

from domain.fold import fold
from domain.game.question import Kind, Probabilities
from domain.model.grid import Rates, chances
from domain.model.history.divisions import division_of
from domain.model.history.evidence import Progress, evidence_from, unwatched
from domain.model.history.sort import Sort
from domain.model.learning.elo import NEW_TEAM
from domain.model.learning.learner import Learner
from domain.model.learning.outlook import age_league, age_team, forecast_rates, rates_at, settings_for
from domain.model.learning.seating import ELO_PER_STRENGTH, LEAGUE_SD, USUAL_TEMPO
from domain.model.learning.settings import TUNING
from domain.model.learning.stakes import stakes
from domain.model.learning.state import League, Team
from domain.sources.records import Played
from domain.teams.names import display_name

NATIONAL_TEAMS = "National teams"
_IDLE_NATION_DAYS = 4 * 365
_IDLE_CLUB_DAYS = 120
_CAUTION_OF_DRAWING = 2.5
"""The caution that a simulator gets by drawing strengths at random."""


@dataclass(frozen=True, slots=True)
class TeamRating:
    key: str
    name: str
    league: str
    """A confederation for a national team; empty for a team known only from a group's results."""
    national: bool
    attack: float
    """The goals it would score against an average side on neutral ground."""
    defence: float
    """The goals it would concede there."""
    elo: float
    uncertainty: float
    """The standard deviation of the log of either rate, after its last match."""
    last_played: date


@dataclass(frozen=True, slots=True)
class Strengths:
    """log home rate = level + home_advantage + attack[home] − defence[away]

    log away rate = level − home_advantage + attack[away] − defence[home]

    A team's errors in attack and defence go together: draw one `strength_sd` error and add it to
    both, then one `tempo_sd` error, added to attack and taken from defence.
    """

    attack: list[float]
    defence: list[float]
    strength_sd: list[float]
    tempo_sd: list[float]
    level: float
    home_advantage: float


@dataclass(frozen=True)
class Ratings:
    states: Mapping[str, Team]
    leagues: Mapping[str, League]

    @classmethod
    def learned(cls, learner: Learner) -> "Ratings":
        """What a learner knows, with the average club and the average national team at strength 0."""
        teams = {key: replace(team, name=display_name(team.name)) for key, team in learner.teams.items()}
        unlinked = {
            name: replace(league, strength=league.strength - league.mean)
            for name, league in learner.leagues.items()
            if league.strength_var >= LEAGUE_SD**2  # only its mean can be placed, where it was assumed to be
        }
        raw, totals = cls(teams, learner.leagues | unlinked), defaultdict(list)
        for key, team in teams.items():
            league = raw.leagues[team.league]
            if league.league_day and raw.is_current(key):
                totals[league.sort].append(team.strength + league.strength)
        middles = {sort: fmean(strengths) for sort, strengths in totals.items()}
        leagues = {
            name: replace(league, strength=league.strength - middles.get(league.sort, 0))
            for name, league in raw.leagues.items()
        }
        return cls(teams, leagues)

    def __reduce__(self) -> tuple[Callable[[bytes], "Ratings"], tuple[bytes]]:
        """The same ratings go to the worker with every job, so they are packed once and unpacked once."""
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.states, self.leagues))

    @cached_property
    def as_of(self) -> date:
        """The day of the latest result. A team's own is its `last_played`."""
        return date.fromordinal(max((team.day for team in self.states.values()), default=1))

    @cached_property
    def teams(self) -> Mapping[str, TeamRating]:
        """By key, strongest first."""
        rated = sorted(map(self.team, self.states), key=lambda team: team.defence / team.attack)
        return {team.key: team for team in rated}

    def team(self, key: str) -> TeamRating:
        team = self.states[key]
        league = self.leagues[team.league]
        settings = settings_for(league, TUNING)
        strength = settings.stretch * (team.strength + league.strength)
        attack, defence = rates_at(strength, team.tempo + league.tempo + USUAL_TEMPO, settings)
        elo = team.elo
        if league.sort is Sort.CLUBS:  # too few matches cross leagues for Elo to place them by itself
            elo += NEW_TEAM - league.mean_elo + ELO_PER_STRENGTH * (league.strength + league.mean)
        uncertainty = sqrt(team.strength_var + team.tempo_var)
        national, played = league.sort is Sort.NATIONS, date.fromordinal(team.day)
        return TeamRating(key, team.name, team.league, national, attack, defence, elo, uncertainty, played)

    def league_names(self) -> list[str]:
        """Those that `league` lists, strongest first. Pools of clubs seen only in cups are left out."""
        listed = [(name, league) for name, league in self.leagues.items() if league.league_day]
        listed.sort(key=lambda item: (item[1].sort, -item[1].strength - item[1].mean))
        nations = any(league.sort is Sort.NATIONS for league in self.leagues.values())
        return [name for name, _ in listed] + [NATIONAL_TEAMS] * nations

    def league(self, name: str) -> list[TeamRating]:
        """Its present teams, strongest first; none if no league has this name. "" is a group's own teams."""
        wanted = {fold(name), fold(division_of(name, False).name)}
        names = {each for each in self.leagues if fold(each) in wanted}
        if fold(NATIONAL_TEAMS) in wanted:
            names = {each for each, league in self.leagues.items() if league.sort is Sort.NATIONS}
        return [team for team in self.teams.values() if team.league in names and self.is_current(team.key)]

    def is_current(self, key: str) -> bool:
        """Whether the team was still in its league when that league's results end."""
        team = self.states[key]
        league = self.leagues[team.league]
        if league.sort is Sort.NATIONS:
            return league.day - team.day < _IDLE_NATION_DAYS
        return league.league_day - team.league_day < _IDLE_CLUB_DAYS

    def knows(self, home: str, away: str) -> bool:
        """Whether both are rated, and on one scale: a club is not compared with a country or a school."""
        if home not in self.states or away not in self.states:
            return False
        first, second = (self.leagues[self.states[key].league] for key in (home, away))
        linked = any(each.sort is Sort.LOCAL and each.strength_var < LEAGUE_SD**2 for each in (first, second))
        return first.sort is second.sort or linked

    def rates(self, home: str, away: str, day: date, neutral: bool = False) -> Rates:
        home_team, home_league = self._on(home, day)
        settings = settings_for(home_league, TUNING)
        edge = 0 if neutral else settings.stakes * stakes(home_league, home, away, day.toordinal())
        return forecast_rates(home_team, home_league, *self._on(away, day), neutral, edge, settings)

    def forecast(self, home: str, away: str, day: date, kind: Kind = Kind.MATCH) -> Probabilities:
        return chances(self.rates(home, away, day, neutral=kind is not Kind.MATCH), kind)

    def strengths(self, keys: Sequence[str], day: date) -> Strengths:
        """For a simulator, in the order of `keys`."""
        sides = [self._on(key, day) for key in keys]
        mixed = len({team.league for team, _ in sides}) > 1
        settings = settings_for(sides[0][1], TUNING)
        variances = [
            max(settings.least_sd**2, settings.spread**2 * team.strength_var) + mixed * league.strength_var
            for team, league in sides
        ]
        scale = settings.stretch / sqrt(1 + max(0, settings.caution - _CAUTION_OF_DRAWING) * 2 * fmean(variances))
        totals = [scale * (team.strength + league.strength) for team, league in sides]
        tempos = [team.tempo + league.tempo - USUAL_TEMPO for team, league in sides]
        return Strengths(
            attack=[strength + tempo for strength, tempo in zip(totals, tempos, strict=True)],
            defence=[strength - tempo for strength, tempo in zip(totals, tempos, strict=True)],
            strength_sd=[sqrt(variance) for variance in variances],
            tempo_sd=[sqrt(team.tempo_var) for team, _ in sides],
            level=2 * USUAL_TEMPO,
            home_advantage=fmean(league.home + 2 * team.ground for team, league in sides),
        )

    def after(self, played: Iterable[Played]) -> "Ratings":
        """New ratings that have also learned these results, given in any order.

        A match no later than the last of both its teams is taken as already learned. New teams in
        matches that name no competition are a group's own, and form a league apart.
        """
        learner = Learner(self.states, self.leagues)
        for match in evidence_from(played, unnamed=Sort.LOCAL):
            home, away = self.states.get(match.home.key), self.states.get(match.away.key)
            if not (home and away and match.day <= min(home.day, away.day)):
                learner.learn(learner.meet(match))
        for key, team in learner.teams.items():
            if key not in self.states and team.league:
                team.name = display_name(team.name)
        return Ratings({**self.states, **learner.teams}, learner.leagues)

    def _on(self, key: str, day: date) -> tuple[Team, League]:
        team = copy(self.states[key])
        league = copy(self.leagues[team.league])
        settings = settings_for(league, TUNING)
        age_league(league, day.toordinal(), settings)
        age_team(team, league, day.toordinal(), settings)
        return team, league


@lru_cache(1)
def _unpacked(packed: bytes) -> Ratings:
    return Ratings(*pickle.loads(packed))


def learn(played: Iterable[Played], progress: Progress = unwatched) -> Ratings:
    """Ratings from these results alone."""
    learner = Learner()
    for match in progress(evidence_from(played), "Learning"):
        learner.learn(learner.meet(match))
    return Ratings.learned(learner)
