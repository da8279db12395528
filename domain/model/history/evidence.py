"""A played match as the model sees it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from domain.game.question import Goals, Probabilities
from domain.model.history.divisions import Division, division_of
from domain.model.history.learn_from import LearnFrom
from domain.model.history.sort import Sort
from domain.sources.records import Pair, Played
from domain.teams.names import team_key

_COUNTRY = re.compile(r"\([A-Z]{3}\)$")
_MEASURES = ("adjusted_goals", "shots_on_target", "shots", "xg", "non_shot_xg")
OWN_RESULTS = Division("", cup=True)


class Side(NamedTuple):
    key: str
    name: str
    league: str
    """The league that the match shows it to be in or, in a cup, the one to assume if it is new."""


class Evidence(NamedTuple):
    day: int
    home: Side
    away: Side
    goals: Goals
    division: Division
    sort: Sort
    neutral: bool
    friendly: bool
    measures: list[tuple[str, Pair]]
    """What stands in for goals, by the name of its weight in Settings."""
    extra_players: float
    """How many more players the away side had sent off than the home side."""
    odds: Probabilities | None
    played: Played


Progress = Callable[[Sequence[Evidence], str], Iterable[Evidence]]
"""Yields the matches that it is given, and may show how far the labelled work has come."""


def unwatched(matches: Sequence[Evidence], _label: str) -> Iterable[Evidence]:
    return matches


def evidence_from(
    results: Iterable[Played], learn_from: LearnFrom = LearnFrom.ALL, unnamed: Sort = Sort.CLUBS
) -> list[Evidence]:
    """The matches in order of day, each once however many files hold it.

    `unnamed` is the sort of the teams in matches that name no competition.
    """
    side = cache(_side)
    measured = () if learn_from is LearnFrom.GOALS else _MEASURES
    matches: dict[tuple[int, str, str, Goals], Evidence] = {}
    for played in results:
        sort = Sort.NATIONS if played.national else Sort.CLUBS if played.competition else unnamed
        division = OWN_RESULTS if sort is Sort.LOCAL else division_of(played.competition, played.national)
        home, away = side(played.home, division, played.national), side(played.away, division, played.national)
        if home.key == away.key:  # two teams whose names differ only in a word like FC
            away = away._replace(key=played.away)
        match = Evidence(
            played.day.toordinal(),
            home,
            away,
            played.goals,
            division,
            sort,
            played.neutral,
            played.competition == "Friendly",
            [(name, pair) for name in measured if (pair := getattr(played, name)) and any(pair)],
            played.reds[1] - played.reds[0] if played.reds and learn_from is not LearnFrom.GOALS else 0,
            played.odds if learn_from is LearnFrom.ALL else None,
            played,
        )
        first = matches.setdefault(identity := (match.day, home.key, away.key, match.goals), match)
        if first is not match:
            richer = max(first, match, key=lambda each: len(each.measures))
            matches[identity] = richer._replace(odds=first.odds or match.odds)
    return [matches[identity] for identity in sorted(matches, key=lambda identity: identity[:3])]


def _side(name: str, division: Division, national: bool) -> Side:
    league = division.name
    if division.cup and league and not national:
        country = _COUNTRY.search(name)
        league = f"Other clubs {country[0] if country else f'({league})'}"
    return Side(team_key(name, national=national), name, league)
