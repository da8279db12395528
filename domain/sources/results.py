"""Results to learn from, in any of the layouts that publishers and people use."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from domain.fold import fold, plain
from domain.game.question import Kind, Probabilities
from domain.sources.competitions import competition_named, without_season
from domain.sources.content import decode_with_notes, is_json, label
from domain.sources.dates import readable
from domain.sources.false_scores import may_be_false
from domain.sources.football_txt import is_football_txt, parse_football_txt
from domain.sources.ical import is_calendar
from domain.sources.openfootball import parse_openfootball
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
    parse = parse_openfootball if is_json(text) else parse_football_txt if is_football_txt(text) else None
    return replace(from_fixtures(parse(text)) if parse else _from_sheet(read_csv(text)), notes=notes)


def _unplayed(line: int, home: str, away: str) -> Problem:
    return Problem(line, Text("{home} v {away} has no result from play.", home=home, away=away), unplayed=True)


def _undated(home: str, away: str) -> Refusal:
    return Refusal("{home} v {away} has no date.", home=home, away=away)


def from_fixtures(reading: Reading[Fixture]) -> Reading[Played]:
    """The played matches in one of openfootball's files."""
    competition = without_season(reading.name)
    national = "Club" not in competition and (
        "World Cup" in competition or competition in ("Euro", "Copa América", "Nations League")
    )
    rows, problems = [], list(reading.problems)
    for match in reading.rows:
        if match.status is not Status.FINISHED or not match.score:
            problems.append(_unplayed(match.line, match.home, match.away))
        elif not match.day:
            problems.append(Problem(match.line, _undated(match.home, match.away)))
        elif may_be_false(competition_named(competition), match.day):
            doubt = Text("Many of openfootball's scores for this league at this time are false.")
            problems.append(Problem(match.line, doubt, unplayed=True))
        else:
            played = Played(match.day, match.home, match.away, match.score.goals, competition)
            played.neutral, played.national, played.line = match.kind is Kind.NEUTRAL, national, match.line
            rows.append(played)
    return _each_once(rows, problems, reading.name)


def _from_sheet(sheet: Sheet) -> Reading[Played]:
    reader = _ResultReader(sheet)
    if not reader.has_scores:
        raise Refusal("I found no scores. Add a Score column, or Home goals and Away goals.")
    if not sheet.rows:
        raise Refusal("This file has headings but no matches.")
    return _each_once(read_each(sheet.rows, reader.read, sheet.problems), sheet.problems, sheet.title)


class _Numbers(dict[str, float | None]):
    """Cells as numbers, None if they are not. A file repeats a few thousand spellings."""

    def __missing__(self, cell: str) -> float | None:
        try:
            number = float(plain(cell).replace(",", "."))
        except ValueError:
            number = -1
        self[cell] = known = number if 0 <= number < inf else None
        return known


class _Competitions(dict[str, str]):
    """Cells as competitions, each under its first spelling. The ratings know friendlies by name."""

    def __init__(self) -> None:
        self.spellings = {"friendly": "Friendly"}

    def __missing__(self, cell: str) -> str:
        self[cell] = name = self.spellings.setdefault(fold(label(cell)), label(cell))
        return name


class _ResultReader(RowReader):
    """Works out once where a sheet keeps each figure."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, {})
        columns = sheet.columns
        self.dates = sheet.dates()
        self.numbers = _Numbers()
        self.competitions = _Competitions()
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
        if not score or status is not Status.FINISHED:
            return _unplayed(line, home, away)
        day, _ = readable(self.dates[cells[sheet.columns["date"]]])
        if not day:
            raise _undated(home, away)
        competition = self.competitions[sheet.cell(cells, "competition")]
        if self.names_country:  # several countries have a Super League
            competition = f"{sheet.cell(cells, 'country')} {competition}"
        played = Played(day, home, away, score.goals, competition, kind is Kind.NEUTRAL, self.national)
        played.line, played.odds = line, self._odds(cells)
        numbers = self.numbers
        for name, home_column, away_column in self.statistics:
            pair = numbers[cells[home_column]], numbers[cells[away_column]]
            if None not in pair:
                setattr(played, name, pair)
        return played

    def _odds(self, cells: list[str]) -> Probabilities | None:
        numbers = self.numbers
        for home_column, draw_column, away_column in self.prices:
            if (
                (home := numbers[cells[home_column]])
                and (draw := numbers[cells[draw_column]])
                and (away := numbers[cells[away_column]])
                and 0.9 < (book := 1 / home + 1 / draw + 1 / away) < 1.4  # else a price is mistyped
            ):
                return 1 / (home * book), 1 / (draw * book), 1 / (away * book)
        return None


def _each_once(rows: Iterable[Played], problems: list[Problem], name: str) -> Reading[Played]:
    return Reading(each_once(rows, lambda row: (row.day, row.home, row.away, row.goals), problems), problems, name)
