"""What one match teaches: a belief about its two rates before it, and the belief after."""

from math import exp, log, sqrt

from domain.game.question import Probabilities
from domain.model.grid import DRAW_BOOST, outcomes
from domain.model.history.evidence import Evidence
from domain.model.learning.outlook import Belief, rates_at
from domain.model.learning.settings import Settings
from domain.model.learning.state import League, Team

LEAGUE_RATE = 0.005
"""A league's running means reach back about 200 matches."""

_HOME_RATE, _HOME_MOST_MISS = 0.02, 0.15
_HOME_ALARM = 0.56
"""Each match adds (the running miss / this)⁴ to the variance of home advantage: next to nothing in a usual season."""

_FLAT = frozenset({"shots", "shots_on_target", "non_shot_xg"})
"""These differ less between a strong and a weak side than goals do."""


def after_odds(belief: Belief, odds: Probabilities, league: League, settings: Settings) -> Belief:
    """Odds measure the gap closely, and the tempo loosely through the chance of a draw."""
    gap, gap_var, tempo, tempo_var = belief
    home, away = rates_at(gap, tempo, settings)
    win, draw, loss = outcomes((home, away), DRAW_BOOST * exp(league.draws))
    lean_miss = settings.odds_reach * log(odds[0] / odds[2]) - log(win / loss)
    draw_miss = log(odds[1] / sqrt(odds[0] * odds[2])) - log(draw / sqrt(win * loss))
    draw_miss += settings.odds_draws * gap**2

    # One Newton step. The slopes of the two log ratios are close to linear in the rates.
    lean_by_gap, lean_by_tempo = 1.9 + 0.58 * (home + away), 0.5 * (home - away)
    draw_by_gap, draw_by_tempo = -0.33 * (home - away), -0.8 - 0.04 * (home - away) ** 2
    draw_miss -= draw_by_gap * lean_miss / lean_by_gap
    league.draws += LEAGUE_RATE * draw_miss
    tempo_gain = tempo_var / (tempo_var + settings.odds_tempo_sd**2)
    tempo_move = tempo_gain * draw_miss / draw_by_tempo
    gap_miss = (lean_miss - lean_by_tempo * tempo_move) / lean_by_gap
    gain = gap_var / (gap_var + settings.odds_sd**2 + (gap_miss / settings.odds_outlier) ** 2)
    return gap + gain * gap_miss, gap_var * (1 - gain), tempo + tempo_move, tempo_var * (1 - tempo_gain)


def watch_home_advantage(league: League, miss: float) -> None:
    """Home advantage barely drifts, but can jump, as when grounds close. Odds that keep leaning one way show it."""
    league.home_miss += _HOME_RATE * (max(-_HOME_MOST_MISS, min(_HOME_MOST_MISS, miss)) - league.home_miss)
    league.home_var += (league.home_miss / _HOME_ALARM) ** 4


def after_play(belief: Belief, match: Evidence, league: League, settings: Settings) -> Belief:
    """Goals, blended with whatever stands in for them, as two Poisson counts."""
    gap, gap_var, tempo, tempo_var = belief
    home, away = rates_at(gap, tempo, settings)
    total, lead = home + away, home - away
    goals = match.goals[0] + match.goals[1]
    seen_total, seen_lead, weights = float(goals), float(match.goals[0] - match.goals[1]), 1.0
    for name, (for_home, for_away) in match.measures:
        weight = getattr(settings, name)
        mean_goals, mean_count = league.worth.get(name, (0.0, 0.0))
        mean_goals += LEAGUE_RATE * ((goals + total) / 2 - mean_goals)
        mean_count += LEAGUE_RATE * (for_home + for_away - mean_count)
        league.worth[name] = mean_goals, mean_count
        worth = weight * mean_goals / mean_count
        seen_total += worth * (for_home + for_away)
        seen_lead += worth * (for_home - for_away) * (settings.reach if name in _FLAT else 1)
        weights += weight

    noise = settings.noise / weights**settings.sharpening * (settings.friendly_noise if match.friendly else 1)
    limit = settings.rout**2 * total
    lead_miss, total_miss = (
        seen_lead / weights - lead - settings.red_card * match.extra_players,
        seen_total / weights - total,
    )
    lead_miss /= noise * sqrt(1 + lead_miss**2 / limit)
    total_miss /= noise * sqrt(1 + total_miss**2 / limit)
    gap_precision, tempo_precision = 1 / gap_var + total / noise, 1 / tempo_var + total / noise
    shared = lead / noise
    determinant = gap_precision * tempo_precision - shared**2
    return (
        gap + (tempo_precision * lead_miss - shared * total_miss) / determinant,
        tempo_precision / determinant,
        tempo + (gap_precision * total_miss - shared * lead_miss) / determinant,
        gap_precision / determinant,
    )


def share_out(
    before: Belief, after: Belief, home: tuple[Team, League], away: tuple[Team, League], neutral: bool
) -> None:
    """The gap and the tempo are sums. Each part takes the share of the news that it has of the variance."""
    gap, gap_var, tempo, tempo_var = before
    move, shrink = (after[0] - gap) / gap_var, (gap_var - after[1]) / gap_var**2
    tempo_move, tempo_shrink = (after[2] - tempo) / tempo_var, (tempo_var - after[3]) / tempo_var**2
    host = home[1]
    for (team, league), sign in ((home, 1), (away, -1)):
        team.strength += sign * move * team.strength_var
        team.strength_var -= shrink * team.strength_var**2
        team.tempo += tempo_move * team.tempo_var
        team.tempo_var -= tempo_shrink * team.tempo_var**2
        league.tempo += tempo_move * league.tempo_var
        league.tempo_var -= tempo_shrink * league.tempo_var**2
        if host is not away[1]:
            league.strength += sign * move * league.strength_var
            league.strength_var -= shrink * league.strength_var**2
        if not neutral:
            team.ground += move * team.ground_var
            team.ground_var -= shrink * team.ground_var**2
    if not neutral:
        host.home += move * host.home_var
        host.home_var -= shrink * host.home_var**2
