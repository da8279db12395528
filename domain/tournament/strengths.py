"""How strong a tournament's teams are: their ratings, their squads, and a guess for the unrated."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from statistics import fmean

import numpy as np

from domain.model.learning.seating import USUAL_TEMPO
from domain.model.ratings import Ratings, Strengths, learn
from domain.sources.records import Squad
from domain.teams.names import team_key
from domain.tournament.engine.simulator import batches
from domain.tournament.structure import Tournament

SQUAD_WEIGHT = 0.25
_UNRATED_SD = 0.2
_UNRATED_QUANTILE = 0.2
"""A team that has no rating among teams that have one is usually an outsider."""
_USUAL_HOME_ADVANTAGE = 0.13
_FEWEST_SQUADS = 8


def strengths_of(teams: Sequence[str], ratings: Ratings, day: date) -> Strengths:
    keys = [team_key(team) for team in teams]
    rated = [index for index, key in enumerate(keys) if key in ratings.states]
    columns = np.zeros((4, len(keys)))
    columns[2] = _UNRATED_SD
    level, home_advantage = 2 * USUAL_TEMPO, _USUAL_HOME_ADVANTAGE
    if rated:
        known = ratings.strengths([keys[index] for index in rated], day)
        if 2 * len(rated) > len(keys):
            columns[:2] = np.quantile((known.attack, known.defence), _UNRATED_QUANTILE, axis=1)[:, None]
        else:
            columns[:2] = np.mean((known.attack, known.defence), axis=1)[:, None]
        columns[:, rated] = known.attack, known.defence, known.strength_sd, known.tempo_sd
        level, home_advantage = known.level, known.home_advantage
    attack, defence, strength_sd, tempo_sd = columns.tolist()
    return Strengths(attack, defence, strength_sd, tempo_sd, level, home_advantage)


def sample_seats(tournament: Tournament) -> list[list[str]]:
    """Who is in each seat in a few runs with equal teams. They agree unless lots, a draw or a match are to come."""
    seats, _ = next(batches(tournament, strengths_of(tournament.teams, learn([]), date.min), runs=32, seed=0))
    return [[tournament.teams[team] for team in dict.fromkeys(runs)] for runs in seats.tolist()]


def squad_rating(squad: Squad, ratings: Ratings, day: date) -> float | None:
    """The mean strength of the players' clubs, if at least half of the players have a rated club.

    Squad lists give no minutes, so all players count alike.
    """
    keys = map(team_key, squad.clubs)
    clubs = [key for key in keys if key in ratings.states and not ratings.team(key).national]
    if not clubs or 2 * len(clubs) < len(squad.clubs):
        return None
    rated = ratings.strengths(clubs, day)
    return fmean(rated.attack + rated.defence)


def with_squads(
    strengths: Strengths, teams: Sequence[str], squads: Sequence[Squad], ratings: Ratings, day: date
) -> Strengths:
    """Three parts match rating and one part squad rating, once both have the same mean and spread."""
    by_key = {team_key(squad.team): squad_rating(squad, ratings, day) for squad in squads}
    known = {index: value for index, team in enumerate(teams) if (value := by_key.get(team_key(team))) is not None}
    from_squads = np.array(list(known.values()))
    if len(known) < _FEWEST_SQUADS or not from_squads.std():
        return strengths
    both = np.array((strengths.attack, strengths.defence))
    from_matches = both.mean(axis=0)[list(known)]
    scaled = from_matches.mean() + (from_squads - from_squads.mean()) * from_matches.std() / from_squads.std()
    both[:, list(known)] += SQUAD_WEIGHT * (scaled - from_matches)
    attack, defence = both.tolist()
    return replace(strengths, attack=attack, defence=defence)
