"""Keeping the model's view of a tie out of a tournament's chances while the group can still vote on it."""

from collections.abc import Callable
from dataclasses import replace
from math import isclose, nan

from db.model import queries as model
from domain.tournament.certainty import LEAST_CHANCE
from domain.tournament.outlook import Outlook
from handlers.conversation.rendering import RenderContext


def veil(context: RenderContext) -> Callable[[Outlook], Outlook]:
    """Reads the group's matches now. The function that it returns turns the chances that must not show into NaN."""
    rated = context.tx.model.teams
    meetings = [sides for _, *sides in model.hidden(context.tx, context.group.id)]

    def cover(outlook: Outlook) -> Outlook:
        if outlook.chances.points or not meetings:  # in a league, no column is one match's forecast
            return outlook
        named = {rated.side(team, {}).key: team for team in outlook.chances.teams}
        for home, away in meetings:
            for tie in {(named[h], named[a]) for h in home for a in away if h in named and a in named}:
                outlook = _without(outlook, *tie)
        return outlook

    return cover


def _without(outlook: Outlook, home: str, away: str) -> Outlook:
    """Their tie decides the stage that exactly one of the two will reach."""
    teams = outlook.chances.teams
    decided = {
        stage: nan
        for stage, chance in teams[home].items()
        if 0 < chance < 1 and isclose(chance + teams[away][stage], 1, abs_tol=LEAST_CHANCE)
    }
    covered = {team: teams[team] | decided for team in sorted((home, away))}
    # Teams are listed best first, which would name the favourite for a final.
    order = covered | teams if outlook.title.key in decided else teams
    return replace(outlook, chances=replace(outlook.chances, teams=order | covered))
