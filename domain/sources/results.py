"""Results to learn from, in any of the layouts that publishers and people use."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from math import inf

from domain.fold import fold, plain
from domain.game.question import Kind, Probabilities
from domain.sources.competitions import competition_named, may_be_false, without_season
from domain.sources.content import decode_with_notes, label
from domain.sources.dates import readable
from domain.sources.ical import is_calendar
from domain.sources.openfootball import is_openfootball, parse_openfootball
from domain.sources.records import Fixture, Played, Problem, Reading, Status
from domain.sources.rows import RowReader, each_once, read_each
from domain.sources.sheet import Sheet, read_csv
from domain.sources.workbook import is_workbook, read_workbook
from domain.text import Refusal, Text

_STATISTICS = {
    "shots": ("hs", "as"),
    "shots_on_target": ("hst", "ast"),
    "reds": ("hr", "ar"),
    "xg": ("xg1", "xg2"),
    "non_shot_xg": ("nsxg1", "nsxg2"),
    "adjusted_goals": ("adjscore1", "adjscore2"),
}
# football-data.co.uk's prefixes, most telling first. A following "c" marks closing odds.
_BOOKMAKERS = "avg bbav ps p b365 bfe bw wh vc iw lb gb sb sj bs so sy bf 1xb max bbmx"


def read_results(data: bytes) -> Reading[Played]:
    """The played matches, in the file's order. The format is recognised by content."""
    if is_workbook(data):
        return _from_sheet(read_workbook(data))
    text, notes = decode_with_notes(data)
    if is_calendar(text):
        raise Refusal("This is a calendar, and I read no results from those. Use a sheet, or openfootball's JSON.")
    reading = _from_openfootball(parse_openfootball(text)) if is_openfootball(text) else _from_sheet(read_csv(text))
    return replace(reading, notes=notes)


def _played(match: Fixture, competition: str, *, national: bool) -> Played | Problem:
    teams = {"home": match.home, "away": match.away}
    if match.status is not Status.FINISHED or not match.score:
        return Problem(match.line, Text("{home} v {away} has no result from play.", **teams), unplayed=True)
    if not match.day:
        raise Refusal("{home} v {away} has no date.", **teams)
    neutral = match.kind is Kind.NEUTRAL
    return Played(match.day, match.home, match.away, match.score.goals, competition, neutral, national, line=match.line)


def _from_openfootball(reading: Reading[Fixture]) -> Reading[Played]:
    competition = without_season(reading.name)
    national = "Club" not in competition and (
        "World Cup" in competition or competition in ("Euro", "Copa América", "Nations League")
    )

    def read(line: int, match: Fixture) -> Played | Problem:
        if match.score and match.day and may_be_false(competition_named(competition), match.day):
            doubt = Text("Many of openfootball's scores for this league at this time are false.")
            return Problem(line, doubt, unplayed=True)
        return _played(match, competition, national=national)

    rows, problems = read_each(((match.line, match) for match in reading.rows), read)
    return _each_once(rows, reading.problems + problems, reading.name)


def _from_sheet(sheet: Sheet) -> Reading[Played]:
    reader = _ResultReader(sheet)
    if not reader.has_scores:
        raise Refusal("I found no scores. Add a Score column, or Home goals and Away goals.")
    if not sheet.rows:
        raise Refusal("This file has headings but no matches.")
    rows, problems = read_each(sheet.rows, reader.read)
    return _each_once(rows, sheet.problems + problems, sheet.title)


@lru_cache(maxsize=8192)  # a file repeats a few thousand spellings
def _number(cell: str) -> float | None:
    try:
        number = float(plain(cell).replace(",", "."))
    except ValueError:
        return None
    return number if 0 <= number < inf else None


class _ResultReader(RowReader):
    """Works out once where a sheet keeps each figure."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, {})
        columns = sheet.columns
        self.dates = sheet.dates(more=self.rearranged)
        # Each competition goes by its first spelling. The ratings know friendlies by name.
        spellings = {"friendly": "Friendly"}
        self.competition = cache(lambda cell: spellings.setdefault(fold(label(cell)), label(cell)))
        self.national = columns.keys() >= {"tournament", "neutral", "hometeam", "homescore"}
        self.names_country = sheet.is_football_data and "country" in columns
        self.statistics = [
            (name, columns[home], columns[away])
            for name, (home, away) in _STATISTICS.items()
            if home in columns and away in columns
        ]
        prices = ([book + when + side for side in "hda"] for when in ("c", "") for book in _BOOKMAKERS.split())
        self.prices = [[columns[name] for name in names] for names in prices if columns.keys() >= {*names}]

    def read(self, line: int, cells: list[str]) -> Played | Problem:
        sheet = self.sheet
        meeting = self.meeting(cells)
        (home, away, kind, *_), (status, score) = meeting, self.outcome(cells, meeting)
        day = readable(self.dates[(self.rearranged(cells) or [cells[sheet.columns["date"]]])[0]])[0] if score else None
        competition = self.competition(sheet.cell(cells, "competition"))
        if self.names_country:  # several countries have a Super League
            competition = f"{sheet.cell(cells, 'country')} {competition}"
        match = Fixture(home, away, day, status=status, score=score, kind=kind, line=line)
        if isinstance(played := _played(match, competition, national=self.national), Problem):
            return played
        played.odds = self._odds(cells)
        for name, home_column, away_column in self.statistics:
            pair = _number(cells[home_column]), _number(cells[away_column])
            if None not in pair:
                setattr(played, name, pair)
        return played

    def _odds(self, cells: list[str]) -> Probabilities | None:
        for home_column, draw_column, away_column in self.prices:
            if (
                (home := _number(cells[home_column]))
                and (draw := _number(cells[draw_column]))
                and (away := _number(cells[away_column]))
                and 0.9 < (book := 1 / home + 1 / draw + 1 / away) < 1.4  # else a price is mistyped
            ):
                return 1 / (home * book), 1 / (draw * book), 1 / (away * book)
        return None


def _each_once(rows: Iterable[Played], problems: list[Problem], name: str) -> Reading[Played]:
    return Reading(each_once(rows, lambda row: (row.day, row.home, row.away, row.goals), problems), problems, name)
