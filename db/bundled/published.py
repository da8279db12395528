"""Publishers' files as the seasons of the bundled history."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from domain.facts.seasons import Origin, Row, Season, Sort, Source, league_or_part, rows_of, sort_of
from domain.model.history.divisions import division_of
from domain.sources.competitions import competition_named, may_be_false
from domain.sources.content import decode
from domain.sources.openfootball import is_openfootball, parse_openfootball
from domain.sources.results import read_results
from domain.teams.names import team_key
from domain.text import Refusal

_SINCE = date(1990, 1, 1)


def read_season(data: bytes) -> Season:
    """One of openfootball's files, or a sheet of international results. Its rows hold names, not keys."""
    text = decode(data)
    if not is_openfootball(text):
        return _internationals(data)
    reading = parse_openfootball(text)
    competition, division = competition_named(reading.name), division_of(reading.name, national=False)
    rows = [row for row in rows_of(reading.rows) if row.day >= _SINCE]
    rows = [row._replace(goals=None) if may_be_false(competition, row.day) else row for row in rows]
    sort = sort_of(competition) or (Sort.CUP if division.cup else league_or_part(reading.rows))
    return Season(division.name, Origin(Source.BUNDLED, "openfootball"), sort, rows)


def each_once(seasons: Iterable[Season]) -> Iterator[Season]:
    """Without the matches that an earlier file holds."""
    seen = set[tuple[date, str, str]]()
    for season in seasons:
        matches = {(row.day, team_key(row.home), team_key(row.away)): row for row in season.rows}
        if rows := [row for match, row in matches.items() if match not in seen]:
            yield replace(season, rows=rows)
        seen.update(matches)


def _internationals(data: bytes) -> Season:
    played = read_results(data).rows
    if not all(match.national for match in played):
        raise Refusal("The history takes openfootball's files and a sheet of international results.")
    rows = [
        Row(match.day, match.home, match.away, match.goals, match.neutral) for match in played if match.day >= _SINCE
    ]
    origin = Origin(Source.BUNDLED, "martj42/international_results")
    return Season("International matches", origin, Sort.NATIONS, sorted(rows, key=lambda row: row.day))
