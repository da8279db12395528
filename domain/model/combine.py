"""Laying ratings learned from an operator's files over the bundled ones."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from domain.model.ratings import Ratings


def combined(bundled: Ratings, learned: Ratings) -> Ratings:
    """The learned teams, and the bundled ones that the files do not hold, on the bundled scale.

    Files seldom link their leagues, so each learned league is placed where the bundled ratings put
    the same teams. A team that dropped out of the files keeps a bundled rating that is newer.
    """
    taken = {
        key: replace(team, name=bundled.states.get(key, team).name)
        for key, team in learned.states.items()
        if key not in bundled.states or learned.is_current(key) or team.day > bundled.states[key].day
    }
    shifts = defaultdict(list)
    for key, team in taken.items():
        if old := bundled.states.get(key):
            before = old.strength + bundled.leagues[old.league].strength
            shifts[team.league].append(before - team.strength - learned.leagues[team.league].strength)

    leagues = dict(bundled.leagues)
    for name, league in learned.leagues.items():
        if name in shifts:
            variance = bundled.leagues.get(name, league).strength_var
            league = replace(league, strength=league.strength + fmean(shifts[name]), strength_var=variance)
        leagues[name] = league

    kept = {}
    for key, team in bundled.states.items():
        was, now = bundled.leagues[team.league], leagues[team.league]
        shift = was.strength - now.strength
        kept[key] = replace(
            team,
            strength=team.strength + shift,
            usual=team.usual + shift,
            tempo=team.tempo + was.tempo - now.tempo,
        )
    return Ratings(kept | taken, leagues)
