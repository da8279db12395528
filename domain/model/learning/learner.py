"""Bayes, one match at a time: an extended Kalman filter on log goal rates, with Elo beside it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from math import exp
from typing import NamedTuple

from domain.game.question import Probabilities
from domain.model.grid import DRAW_BOOST, outcomes
from domain.model.history.evidence import Evidence, Side
from domain.model.history.sort import Sort
from domain.model.learning import elo, seating, stakes
from domain.model.learning.lessons import LEAGUE_RATE, after_odds, after_play, share_out, watch_home_advantage
from domain.model.learning.outlook import age_league, age_team, belief_about, forecast_rates, settings_for
from domain.model.learning.settings import TUNING, Settings, Tuning
from domain.model.learning.state import League, Team

_PRICED_RATE = 0.05


class Meeting(NamedTuple):
    """A match, with what was known before it."""

    match: Evidence
    home: Team
    away: Team
    edge: float
    """What the home side gains by having more at stake."""

    @property
    def elo_expects(self) -> float:
        return elo.expected(self.home.elo, self.away.elo, 0 if self.match.neutral else elo.HOME_ADVANTAGE)


class Learner:
    """Ratings in the making. Those it starts from are copied as they are touched, and never changed."""

    def __init__(
        self, teams: Mapping[str, Team] = {}, leagues: Mapping[str, League] = {}, tuning: Tuning = TUNING
    ) -> None:
        self._known = teams
        self._tuning = tuning
        self.teams: dict[str, Team] = {}
        self.leagues = {
            name: replace(league, worth=dict(league.worth), table=dict(league.table))
            for name, league in leagues.items()
        }

    def meet(self, match: Evidence) -> Meeting:
        """Bring both sides up to the day of the match. Nothing of its result is read."""
        home, away = self._ready(match.home, match), self._ready(match.away, match)
        league = self.leagues[home.league]
        at_stake = 0 if match.division.cup else stakes.stakes(league, match.home.key, match.away.key, match.day)
        return Meeting(match, home, away, at_stake * settings_for(league, self._tuning).stakes)

    def forecast(self, meeting: Meeting) -> Probabilities:
        match, home, away, edge = meeting
        home_league, away_league = self.leagues[home.league], self.leagues[away.league]
        settings = settings_for(home_league, self._tuning)
        rates = forecast_rates(home, home_league, away, away_league, match.neutral, edge, settings)
        return outcomes(rates, DRAW_BOOST * exp(home_league.draws))

    def learn(self, meeting: Meeting) -> None:
        match, home, away, edge = meeting
        league, away_league = self.leagues[home.league], self.leagues[away.league]
        priced = match.odds is not None
        league.matches += 1
        league.priced += max(_PRICED_RATE, 1 / league.matches) * (priced - league.priced)
        settings = self._tuning.of(league.sort, priced)
        before = belief = belief_about(home, league, away, away_league, match.neutral, edge)
        if match.odds:
            belief = after_odds(belief, match.odds, league, settings)
            if not match.neutral:
                watch_home_advantage(league, belief[0] - before[0])
        belief = after_play(belief, match, league, settings)
        share_out(before, belief, (home, league), (away, away_league), match.neutral)
        self._count(home, league, settings)
        self._count(away, away_league, settings)
        change = settings.elo_k * elo.surprise(meeting.elo_expects, match.goals)
        home.elo += change
        away.elo -= change
        if match.sort is Sort.CLUBS and not match.division.cup and home.league == away.league == match.home.league:
            stakes.enter_result(league, match)

    def _count(self, team: Team, league: League, settings: Settings) -> None:
        team.matches += 1
        team.usual += max(settings.usual_rate, 1 / team.matches) * (team.strength - team.usual)
        league.mean += LEAGUE_RATE * (team.strength - league.mean)
        league.mean_elo += LEAGUE_RATE * (team.elo - league.mean_elo)
        if team.matches == seating.SETTLED:
            seating.settle(team, league, self.leagues[team.came_from] if team.came_from else None, settings)

    def _ready(self, side: Side, match: Evidence) -> Team:
        team = self.teams.get(side.key)
        if team is None and side.key in self._known:
            team = self.teams[side.key] = copy(self._known[side.key])
        day, name = match.day, side.league
        if team and team.league != name and not seating.is_moving(team, self.leagues[team.league], match):
            name = team.league
        league = self.leagues.get(name)
        if league is None:
            league = self.leagues[name] = seating.new_league(match)
        settings = settings_for(league, self._tuning)
        age_league(league, day, settings)
        in_league = name == side.league and not match.division.cup
        if in_league:
            if day - league.league_day > seating.ABSENCE_DAYS:
                league.founded = day
            if day - league.league_day > stakes.NEW_SEASON_DAYS:
                league.table.clear()
            league.league_day = day
        if team is None:
            team = self.teams[side.key] = seating.new_team(side.name, name, league, day, settings)
        elif team.league != name or (in_league and seating.is_returning(team, league, day)):
            seating.move(team, self.leagues[team.league], name, league, day, settings)
        age_team(team, league, day, settings)
        if in_league:
            team.league_day = day
        return team
