"""A season as a spreadsheet. Lines are put together from ready-made cells, since there may be millions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection

from db.records import export as queries
from db.records.export import Locked, Rows, Scope
from db.store.engine import for_reading, open_engine
from domain.game.forecast import Vote
from handlers.records.views.spreadsheet import END, File, cells, csv_file, literal

_MATCH = ("match_id", "kickoff_utc", "home", "away", "kind")
_MEMBER = ("user_id", "name")
_FORECAST = ("p_home", "p_draw", "p_away", "outcome", "brier", "points", "start_home", "start_draw", "start_away")
_VOTE = ("factor", "weight", "vote", "counted", "outcome")
_GRADE = ("user_id", "name", "username", "played", "missed", "mean_brier", "points")


@dataclass(frozen=True)
class SeasonFile:
    scope: Scope
    rows: Rows
    names: Mapping[int, str] | None
    """None for a file with no column for a member."""
    only_for: int | None = None
    with_reasons: bool = False

    def write(self, connection: Connection) -> File:
        named, of_votes = self.names is not None, self.rows is Rows.VOTES
        stem = f"touchline-season-{self.scope.season}{'-replays' * bool(self.scope.run)}"
        if self.rows is Rows.GRADES:
            return csv_file(f"{stem}-grades", _GRADE, self._grades(connection))
        stem += f"{'-votes' * of_votes}{'' if named else '-anonymous'}{'-mine' * bool(self.only_for)}"
        columns, lines = (_VOTE, self._votes) if of_votes else (_FORECAST, self._forecasts)
        header = *_MATCH, *_MEMBER * named, *columns, *("reason",) * self.with_reasons
        return csv_file(stem, header, lines(connection))

    def write_from(self, database_url: str) -> File:
        """For the worker process, which reads the rows for itself."""
        engine = open_engine(database_url)
        try:
            with for_reading(engine).begin() as connection:
                return self.write(connection)
        finally:
            engine.dispose()

    def _forecasts(self, connection: Connection) -> Iterator[str]:
        members, forecasts = self._members(), queries.forecasts(connection, self.only_for, named=self.names is not None)
        reasons, end = self._reasons(connection), self._end
        for match in queries.locked_matches(connection, self.scope):
            about, outcome, given = _about(match), match.outcome, reasons[match.id]
            start = ",".join(f"{chance:.6f}" for chance in match.start)
            yield "".join(
                [
                    f"{about},{members[user_id]}{chances},{outcome},{scores if outcome else ','},{start}"
                    f"{given.get(user_id, end)}"
                    for user_id, chances, scores in forecasts(match)
                ]
            )

    def _votes(self, connection: Connection) -> Iterator[str]:
        members, votes = self._members(), queries.votes(connection, self.only_for, named=self.names is not None)
        factors, reasons, end = queries.factors(connection), self._reasons(connection), self._end
        forecasts = queries.forecasts(connection, self.only_for, named=True)
        factor_cells = cache(lambda name, weight: cells(literal(name), weight))
        steps = {vote.value: vote.name.lower().replace("_", " ") for vote in Vote}
        for match in queries.locked_matches(connection, self.scope):
            about, outcome, given, cast = _about(match), match.outcome, reasons[match.id], votes(match)
            by_id = {factor_id: factor_cells(name, weight) for factor_id, name, weight in factors(match)}
            yield "".join(
                [
                    f"{about},{members[user_id]}{by_id[factor_id]},{steps[vote]},{'10'[replaced]},{outcome}"
                    f"{given.get(user_id, end)}"
                    for factor_id, user_id, vote, replaced in cast
                    if replaced is not None
                ]
            )
            if given:  # someone who only typed numbers has no vote for their reason to stand beside
                typists = {row[0] for row in forecasts(match)} - {row[1] for row in cast}
                for user_id in sorted(typists & given.keys()):
                    yield f"{about},{members[user_id]},,,0,{outcome}{given[user_id]}"

    def _grades(self, connection: Connection) -> Iterator[str]:
        members = self._members()
        for user_id, username, played, missed, brier, points in queries.grades(connection, self.scope):
            scores = "" if brier is None else f"{brier:.6f}", f"{round(points, 6) + 0:.6f}"
            yield members[user_id] + cells(literal(username or ""), played, missed, *scores) + END

    @property
    def _end(self) -> str:
        """Of a line with no reason."""
        return "," * self.with_reasons + END

    def _reasons(self, connection: Connection) -> dict[int, dict[int, str]]:
        """The ends of lines, by match id and member."""
        ends: dict[int, dict[int, str]] = defaultdict(dict)
        for (match_id, user_id), text in queries.reasons(connection, self.scope).items() if self.with_reasons else ():
            ends[match_id][user_id] = f",{cells(literal(text))}{END}"
        return ends

    def _members(self) -> dict[int, str]:
        """Each member's cells, with the comma that follows them."""
        if self.names is None:
            return {0: ""}
        return {user_id: f"{cells(user_id, literal(name))}," for user_id, name in self.names.items()}


def _about(match: Locked) -> str:
    number, kickoff, home, away, kind = match.about
    return cells(number, f"{kickoff:%Y-%m-%dT%H:%M:%SZ}", literal(home), literal(away), kind)
