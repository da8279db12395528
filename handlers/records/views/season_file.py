"""A season as a spreadsheet. Lines are put together from ready-made cells, since there may be millions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain

from sqlalchemy import Connection

from db.records import export as queries
from db.store.engine import for_reading, open_engine
from db.tables import Match
from domain.game.forecast import Vote
from handlers.records.views.spreadsheet import END, File, cells, csv_file, literal

_MATCH = ("match_id", "kickoff_utc", "home", "away", "kind")
_MEMBER = ("user_id", "name")
_FORECAST = ("p_home", "p_draw", "p_away", "outcome", "brier", "points", "start_home", "start_draw", "start_away")
_VOTE = ("factor", "weight", "vote", "counted", "outcome")


@dataclass(frozen=True)
class SeasonFile:
    group_id: int
    season: int
    of_votes: bool
    names: Mapping[int, str] | None
    """None for a file with no column for a member."""

    def write(self, connection: Connection) -> File:
        named = self.names is not None
        stem = f"touchline-season-{self.season}{'-votes' * self.of_votes}{'' if named else '-anonymous'}"
        columns, lines = (_VOTE, self._votes) if self.of_votes else (_FORECAST, self._forecasts)
        return csv_file(stem, (*_MATCH, *_MEMBER * named, *columns), lines(connection))

    def write_from(self, database_url: str) -> File:
        """For the worker process, which reads the rows for itself."""
        engine = open_engine(database_url)
        try:
            with for_reading(engine).begin() as connection:
                return self.write(connection)
        finally:
            engine.dispose()

    def _forecasts(self, connection: Connection) -> Iterator[str]:
        members, forecasts = self._members(), queries.forecasts(connection, named=self.names is not None)
        for match in queries.locked_matches(connection, self.group_id, self.season):
            rows, outcome = forecasts(match), _outcome(match)
            scores = "%.6f,%.6f" if outcome else "%.0s,%.0s"  # which writes nothing
            start = ",".join(f"{chance:.6f}" for chance in match.start)
            line = f"{_about(match).replace('%', '%%')},%s%.6f,%.6f,%.6f,{outcome},{scores},{start}{END}"
            values = list(chain.from_iterable(rows))
            values[::6] = [members[row[0]] for row in rows]
            yield line * len(rows) % tuple(values)

    def _votes(self, connection: Connection) -> Iterator[str]:
        members, votes = self._members(), queries.votes(connection, named=self.names is not None)
        factors = queries.factors(connection)
        factor_cells = cache(lambda name, weight: cells(literal(name), weight))
        steps = {vote.value: vote.name.lower().replace("_", " ") for vote in Vote}
        for match in queries.locked_matches(connection, self.group_id, self.season):
            about, outcome = _about(match), _outcome(match)
            by_id = {factor_id: factor_cells(name, weight) for factor_id, name, weight in factors(match)}
            yield "".join(
                [
                    f"{about},{members[user_id]}{by_id[factor_id]},{steps[vote]},{'10'[replaced]},{outcome}{END}"
                    for factor_id, user_id, vote, replaced in votes(match)
                    if replaced is not None
                ]
            )

    def _members(self) -> dict[int, str]:
        """Each member's cells, with the comma that follows them."""
        if self.names is None:
            return {0: ""}
        return {user_id: f"{cells(user_id, literal(name))}," for user_id, name in self.names.items()}


def _about(match: Match) -> str:
    kickoff = f"{match.kickoff:%Y-%m-%dT%H:%M:%SZ}"
    return cells(match.number, kickoff, literal(match.home), literal(match.away), match.kind)


def _outcome(match: Match) -> str:
    return "" if (outcome := match.outcome) is None else outcome.name.lower()
