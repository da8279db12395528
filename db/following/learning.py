"""What the ratings learn from the feeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy
from sqlmodel import col, func, select

from db.store import Tx
from db.tables import FeedFixture
from db.tables.following import SCORE_COLUMNS, likely_score
from domain.game.question import Kind
from domain.sources.competitions import Competition, competition_named, competition_of
from domain.sources.records import Played
from domain.teams.names import team_key

_FIXTURE = FeedFixture


def edition(tx: Tx) -> int:
    """Goes up whenever any fixture changes."""
    return int(tx.session.exec(select(func.coalesce(func.sum(FeedFixture.version), 0))).one())


def results(tx: Tx) -> list[Played]:
    """Each match once. An operator's own feed has the last word."""
    columns = map(col, (_FIXTURE.competition, _FIXTURE.day, _FIXTURE.home, _FIXTURE.away, _FIXTURE.kind))
    played = sqlalchemy.select(*columns, col(_FIXTURE.figures), *SCORE_COLUMNS).where(
        col(_FIXTURE.day) <= tx.now.date()
    )
    by_feed = defaultdict(list)
    for key, *row in tx.execute(played):
        by_feed[key].append(row)
    matches = {}
    for competition in sorted(map(competition_of, by_feed), key=lambda each: (each.is_own, each.key)):
        theirs = list(_played(competition, by_feed[competition.key]))
        for match in _without_namesakes(tx, theirs) if competition.is_own else theirs:
            matches[match.day, team_key(match.home), team_key(match.away)] = match
    return list(matches.values())


def _played(competition: Competition, rows: Sequence[Sequence[Any]]) -> Iterator[Played]:
    known = competition_named(competition.name) or competition
    for day, home, away, kind, figures, *scores in rows:
        if score := likely_score(competition, day, *scores):
            about: dict[str, Any] = {"competition": known.name, "national": known.is_national}
            about |= {name: tuple(value) if isinstance(value, list) else value for name, value in figures.items()}
            yield Played(day, home, away, score.goals, neutral=kind is Kind.NEUTRAL, **about)


def _without_namesakes(tx: Tx, played: list[Played]) -> list[Played]:
    """In a league of unknown teams, one called Arsenal is a pub side."""
    teams = {team_key(name) for match in played for name in (match.home, match.away)}
    rated = teams & tx.model.first_ratings.states.keys()
    if 2 * len(rated) >= len(teams):
        return played
    return [match for match in played if rated.isdisjoint((team_key(match.home), team_key(match.away)))]
