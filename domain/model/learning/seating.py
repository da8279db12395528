"""Where a team starts when it is new, promoted or relegated, and what that says of the leagues."""

from math import log

from domain.model.history.evidence import Evidence
from domain.model.history.sort import Sort
from domain.model.learning.settings import Settings
from domain.model.learning.state import League, Team

FOUNDING_DAYS = 60
"""Teams that appear this soon after a league's first match were there all along."""

RESUMED_MATCHES = 200
"""A league with more matches than that in its first days is back after missing seasons."""

MOVING_DAYS = 25
"""A match in another league any sooner after the last in its own is a play-off or a cup tie."""

ABSENCE_DAYS = 300
SETTLED = 12
"""After this many matches, a team's strength shows how well it was seated."""

TIER_GAP = 0.22
RICH_LEAD = 0.3
LEAGUE_SD = 0.25
MOVE_SD = 0.15
"""How much a team really changes as it changes league."""

MOVER_STANDING = 0.15
"""How far above its league's mean a typical promoted team was, and a relegated one below."""

USUAL_TEMPO = log(1.25) / 2
ELO_PER_STRENGTH = 560


def new_league(match: Evidence) -> League:
    only_in_cups = match.sort is Sort.CLUBS and match.division.cup
    tiers_down = 1 if only_in_cups else max(0, match.division.tier - 1)
    return League(
        match.sort,
        match.day,
        tier=match.division.tier,
        strength=RICH_LEAD * match.division.rich - TIER_GAP * tiers_down,
        strength_var=LEAGUE_SD**2,
        tempo=USUAL_TEMPO,
        tempo_var=0.12**2 if match.sort is Sort.LOCAL else 0.03**2,
        home=0.2 if match.sort is Sort.NATIONS else 0.13,
        home_var=0.03**2,
    )


def new_team(name: str, league_name: str, league: League, day: int, settings: Settings) -> Team:
    team = Team(name, league_name, day, tempo_var=settings.tempo_sd**2, ground_var=settings.ground_sd**2)
    _seat(team, league, "", _step_from_outside(league, settings), 0, settings)
    return team


def is_moving(team: Team, league: League, match: Evidence) -> bool:
    """Whether this match, which is not in the team's league, shows that it has joined another."""
    if match.division.cup or not match.division.name:
        return False
    if league.sort is Sort.NATIONS:
        return not team.league_day
    return match.day - team.league_day > MOVING_DAYS


def is_returning(team: Team, league: League, day: int) -> bool:
    """Whether it has spent seasons in a league that the files do not hold."""
    missed = day - max(team.league_day, league.founded)
    return missed > ABSENCE_DAYS and league.sort is Sort.CLUBS


def move(team: Team, old: League, name: str, league: League, day: int, settings: Settings) -> None:
    origin, team.league = team.league, name
    if league.sort is Sort.NATIONS:  # it has not moved: its confederation has become known
        if league.founded == day:
            league.strength, league.mean = old.strength + team.strength, 0
        shift = old.strength - league.strength
        team.strength, team.usual = team.strength + shift, team.usual + shift
        return
    standing = team.strength - old.mean
    if old is league:  # a team that left a lower division from its upper half went up, and is back down
        from_above = league.tier > 1 and standing > 0
        step = _step(league, from_above, settings)
        standing -= MOVER_STANDING * from_above
    elif old.league_day:
        from_above = old.tier < league.tier if old.tier and league.tier else standing < 0
        step = _step(league, from_above, settings)
        standing += MOVER_STANDING if from_above else -MOVER_STANDING
    else:
        step = _step_from_outside(league, settings)
    team.left_with, team.day = team.strength, day
    _seat(team, league, "" if old is league else origin, step, settings.carried * standing, settings)


def settle(team: Team, league: League, old: League | None, settings: Settings) -> None:
    """Learn from a newcomer's first matches where to seat the next, and how the two leagues compare."""
    if team.seat is not None:
        route = league.routes.get(team.came_from, 0.0) + settings.route_rate * (team.strength - team.seat)
        league.routes = league.routes | {team.came_from: route}
    if old is not None:
        miss = league.strength + team.strength - old.strength - team.left_with
        total = league.strength_var + old.strength_var + team.strength_var + MOVE_SD**2
        for side, sign in ((old, 1), (league, -1)):
            side.strength += sign * miss * side.strength_var / total
            side.strength_var *= 1 - side.strength_var / total
    team.seat, team.came_from, team.left_with = None, "", 0.0


def _step(league: League, from_above: bool, settings: Settings) -> float:
    """How a typical newcomer stands to the league's mean. The widest step is the one to the top division."""
    step, upper_tier = (settings.relegated, league.tier - 1) if from_above else (-settings.promoted, league.tier)
    return step * settings.lower_step if upper_tier > 1 else step


def _step_from_outside(league: League, settings: Settings) -> float:
    """Unless the files hold the division above, a lower one's newcomers come from both sides."""
    return _step(league, False, settings) if league.tier < 2 or any(league.routes) else 0


def _seat(team: Team, league: League, origin: str, step: float, carried: float, settings: Settings) -> None:
    team.matches, team.came_from, league.season_day = 0, origin, team.day
    if not league.league_day or team.day - league.founded < FOUNDING_DAYS:
        resumed = league.league_day > 0 and league.matches > RESUMED_MATCHES
        standing, team.strength_var, team.seat = carried + resumed * step, settings.founder_sd**2, None
    else:
        standing = step + carried + league.routes.get(origin, 0.0)
        team.strength_var, team.seat = settings.newcomer_sd**2, league.mean + standing
    team.strength = team.usual = league.mean + standing
    team.elo = league.mean_elo + ELO_PER_STRENGTH * standing
