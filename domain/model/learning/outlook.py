"""What the ratings say before a match: how they age, and the rates that they give."""

from math import cosh, exp, sqrt

from domain.model.grid import Rates
from domain.model.learning.settings import Settings, Tuning
from domain.model.learning.state import League, Team

Belief = tuple[float, float, float, float]
"""The gap between two sides (half the log of the ratio of their rates), its variance, the tempo and its."""

YEAR = 365.25
BREAK_STARTS, BREAK_LASTS = 18, 45
"""A gap between matches starts to count as a close season at 18 days, and is a whole one 45 days later."""

MID_SEASON = 120, 290
"""A break that ends this many days into a season is a winter break."""

LEVEL_DRIFT_SD = 0.015
WIDEST_GAP = WIDEST_TEMPO = 2.5
"""Absurd results still leave rates that can be computed with."""


def settings_for(league: League, tuning: Tuning) -> Settings:
    return tuning.of(league.sort, league.priced > 0.5)


def age_team(team: Team, league: League, day: int, settings: Settings) -> None:
    """Move a team on to `day`: its form fades, and less is known of it."""
    days = day - team.day
    if days <= 0:
        return
    years = days / YEAR
    breaks = 0.0 if days <= BREAK_STARTS else max(years, min(1.0, (days - BREAK_STARTS) / BREAK_LASTS))
    if MID_SEASON[0] < day - league.season_day < MID_SEASON[1] and years < 0.5:
        breaks *= settings.winter
    lasting = league.mean + settings.usual_kept * (team.usual - league.mean)
    kept = exp(-settings.fade * years - settings.break_fade * breaks)
    team.strength = lasting + kept * (team.strength - lasting)
    team.strength_var += settings.drift_sd**2 * years + settings.break_sd**2 * breaks
    team.tempo *= exp(-settings.tempo_fade * years)
    team.tempo_var += settings.tempo_drift_sd**2 * years
    team.day = day


def age_league(league: League, day: int, settings: Settings) -> None:
    if day > league.day:
        years = (day - league.day) / YEAR
        league.strength_var += settings.league_drift_sd**2 * years
        league.tempo_var += LEVEL_DRIFT_SD**2 * years
        league.home_var += settings.home_drift_sd**2 * years
        league.day = day


def belief_about(
    home: Team, home_league: League, away: Team, away_league: League, neutral: bool, edge: float
) -> Belief:
    """`edge` is what the home side gains from this occasion, and is no part of its strength."""
    gap = home.strength - away.strength + edge
    variance = home.strength_var + away.strength_var
    if home.league != away.league:
        gap += home_league.strength - away_league.strength
        variance += home_league.strength_var + away_league.strength_var
    if not neutral:
        gap += home_league.home + home.ground + away.ground
        variance += home_league.home_var + home.ground_var + away.ground_var
    tempo = home.tempo + home_league.tempo + away.tempo + away_league.tempo
    return gap, variance, tempo, home.tempo_var + home_league.tempo_var + away.tempo_var + away_league.tempo_var


def rates_at(gap: float, tempo: float, settings: Settings) -> Rates:
    gap = max(-WIDEST_GAP, min(WIDEST_GAP, gap))
    level = exp(max(-WIDEST_TEMPO, min(WIDEST_TEMPO, tempo))) / cosh(gap) ** settings.flatten
    ratio = exp(gap)
    return level * ratio, level / ratio


def forecast_rates(
    home: Team, home_league: League, away: Team, away_league: League, neutral: bool, edge: float, settings: Settings
) -> Rates:
    """The less sure the ratings, the nearer the two rates are to each other."""
    gap, variance, tempo, _ = belief_about(home, home_league, away, away_league, neutral, edge)
    return rates_at(gap * settings.stretch / sqrt(1 + settings.caution * variance), tempo, settings)
