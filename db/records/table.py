"""A season's table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func
from sqlmodel import col, select

from db.game import queries
from db.game.scoring import NANO
from db.game.sheets import Call
from db.store import Tx
from db.tables import IS_REAL, Forecast, Match, Standing, State
from domain.game.scoring import TOO_EARLY, ranks

_TOTALS = select(Standing.player_id, Standing.played, Standing.points_nano, Standing.brier_nano).where(
    Standing.group_id == bindparam("group_id"), Standing.season == bindparam("season"), Standing.played > 0
)
_SUMS = select(Forecast.player_id, func.count(), func.sum(Forecast.points), func.sum(Forecast.brier)).join(Match)
_SUMS = _SUMS.where(col(Forecast.brier).is_not(None)).group_by(col(Forecast.player_id))


class Row(NamedTuple):
    player_id: int
    played: int
    points: float
    brier_total: float
    rank: int | None = None
    """None for a reference row."""

    @property
    def mean_brier(self) -> float:
        return self.brier_total / self.played


def totals(tx: Tx, group_id: int, season: int) -> list[Row]:
    theirs = tx.execute(_TOTALS, {"group_id": group_id, "season": season})
    return [Row(player, played, points / NANO, brier / NANO) for player, played, points, brier in theirs]


def of_matches(tx: Tx, match_ids: Sequence[int]) -> list[Row]:
    return [Row(*row) for row in tx.execute(_SUMS.where(col(Match.id).in_(match_ids)))]


def of_replays(tx: Tx, group_id: int, season: int) -> list[Row]:
    """Totals over all the replays of a season, which no running total holds."""
    return [Row(*row) for row in tx.execute(_SUMS.where(Match.group_id == group_id, Match.season == season, ~IS_REAL))]


def replays_stand_in(tx: Tx, group_id: int, season: int) -> bool:
    """Until a real match counts, a season's table, records and files are those of its replays."""
    return not totals(tx, group_id, season) and bool(of_replays(tx, group_id, season))


def summed(forecasts: Iterable[Call]) -> list[Row]:
    """Totals over some scored forecasts, such as a day's or a round's."""
    by_player = defaultdict(list)
    for forecast in forecasts:
        by_player[forecast.player_id].append(forecast)
    return [
        Row(player_id, len(calls), sum(call.points for call in calls), sum(call.brier for call in calls))
        for player_id, calls in by_player.items()
    ]


def has_results(tx: Tx, group_id: int, season: int) -> bool:
    """In the table or not."""
    return queries.exists(tx, Match.group_id == group_id, Match.state == State.SCORED, Match.season == season, IS_REAL)


def points_by_match(
    tx: Tx, group_id: int, match_ids: Sequence[int], only: Sequence[int] = ()
) -> dict[int, list[float]]:
    """Every player's in a few matches, or `only` a few players' in many. A missed match is worth 0."""
    places = {match_id: place for place, match_id in enumerate(match_ids)}
    points = defaultdict(lambda: [0.0] * len(places), {player_id: [0.0] * len(places) for player_id in only})
    theirs = (col(Forecast.group_id) == group_id) & col(Forecast.player_id).in_(only)
    scored = select(Forecast.player_id, Forecast.match_id, Forecast.points)
    scored = scored.where(theirs if only else col(Forecast.match_id).in_(places))
    for player_id, match_id, gained in tx.execute(scored).yield_per(500):
        if match_id in places:
            points[player_id][places[match_id]] = gained
    return points


def by_points(rows: Iterable[Row]) -> list[Row]:
    """Members ranked, with the reference rows in their places among them."""
    ordered = sorted(rows, key=lambda row: (-round(row.points, 6), row.player_id < 0, abs(row.player_id)))
    return _ranked(ordered, [row.points for row in ordered if row.player_id > 0])


def by_brier(rows: Iterable[Row]) -> list[Row]:
    """Only those with enough matches for a mean to say something."""
    settled = (row for row in rows if row.played >= TOO_EARLY)
    ordered = sorted(settled, key=lambda row: (round(row.mean_brier, 8), row.player_id < 0, abs(row.player_id)))
    return _ranked(ordered, [row.mean_brier for row in ordered if row.player_id > 0])


def movement(rows: Sequence[Row], latest: Iterable[Row]) -> dict[int, int]:
    """How many places each member has climbed through the `latest` scores. Newcomers have no entry."""
    before = {row.player_id: row for row in rows if row.player_id > 0}
    for gained in latest:
        if row := before.get(gained.player_id):
            before[row.player_id] = row._replace(played=row.played - gained.played, points=row.points - gained.points)
    was = {row.player_id: row.rank for row in by_points(row for row in before.values() if row.played)}
    return {row.player_id: old - row.rank for row in rows if row.rank and (old := was.get(row.player_id))}


def _ranked(ordered: Sequence[Row], members_scores: Sequence[float]) -> list[Row]:
    places = iter(ranks(members_scores))
    return [row._replace(rank=next(places)) if row.player_id > 0 else row for row in ordered]
