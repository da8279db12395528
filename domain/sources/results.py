"""Results to learn from, in any of the layouts that publishers and people use."""

from math import inf

from domain.fold import fold, plain
from domain.game.question import Kind, Probabilities
from domain.sources.cells.dates import readable
from domain.sources.competitions import without_season
from domain.sources.content import decode, is_json, label, teams
from domain.sources.football_txt import is_football_txt, parse_football_txt
from domain.sources.ical import is_calendar
from domain.sources.openfootball import parse_openfootball
from domain.sources.records import Fixture, Played, Problem, Reading, Status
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
    text = decode(data)
    if is_json(text):
        return from_fixtures(parse_openfootball(text))
    if is_football_txt(text):
        return from_fixtures(parse_football_txt(text))
    if is_calendar(text):
        raise Refusal("This is a calendar, and I read no results from those. Use a sheet, or openfootball's JSON.")
    return _from_sheet(read_csv(text))


def _unplayed(line: int, home: str, away: str) -> Problem:
    return Problem(line, Text("{home} v {away} has no result from play.", home=home, away=away), unplayed=True)


def _undated(home: str, away: str) -> Refusal:
    return Refusal("{home} v {away} has no date.", home=home, away=away)


def from_fixtures(reading: Reading[Fixture]) -> Reading[Played]:
    """A competition's played matches."""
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
        else:
            played = Played(match.day, match.home, match.away, match.score.goals, competition)
            played.neutral, played.national, played.line = match.kind is Kind.NEUTRAL, national, match.line
            rows.append(played)
    return _each_once(rows, problems, reading.name)


def _from_sheet(sheet: Sheet) -> Reading[Played]:
    columns = sheet.columns
    if not columns.keys() >= {"home", "away"}:
        raise Refusal("Results need a Home and an Away column.")
    if "score" not in columns and not columns.keys() >= {"home_goals", "away_goals"}:
        raise Refusal("I found no scores. Add a Score column, or Home goals and Away goals.")
    if not sheet.rows:
        raise Refusal("This file has headings but no matches.")
    reader = _RowReader(sheet)
    rows, problems = [], sheet.problems
    for line, cells in sheet.rows:
        try:
            row = reader.read(line, cells)
        except Refusal as refusal:
            row = Problem(line, refusal.with_traceback(None))
        if isinstance(row, Played):
            rows.append(row)
        else:
            problems.append(row)
    return _each_once(rows, problems, sheet.title)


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


class _RowReader:
    """Works out once where a sheet keeps each figure."""

    def __init__(self, sheet: Sheet) -> None:
        columns = sheet.columns
        self.sheet = sheet
        self.dates = sheet.dates()
        self.numbers = _Numbers()
        self.competitions = _Competitions()
        self.date, self.home, self.away = columns["date"], columns["home"], columns["away"]
        self.has_status = "status" in columns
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
        home, away = teams(cells[self.home], cells[self.away])
        if not (score := sheet.score(cells)) or (self.has_status and sheet.status(cells)):
            return _unplayed(line, home, away)
        day, _ = readable(self.dates[cells[self.date]])
        if not day:
            raise _undated(home, away)
        competition = self.competitions[sheet.cell(cells, "competition")]
        if self.names_country:  # several countries have a Super League
            competition = f"{sheet.cell(cells, 'country')} {competition}"
        played = Played(day, home, away, score.goals, competition, sheet.neutral(cells), self.national)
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


def _each_once(rows: list[Played], problems: list[Problem], name: str) -> Reading[Played]:
    firsts: dict[tuple[object, ...], Played] = {}
    for row in rows:
        first = firsts.setdefault((row.day, row.home, row.away, row.goals), row)
        if first is not row:
            problems.append(Problem(row.line, Text("This repeats row {row}.", row=first.line)))
    return Reading(list(firsts.values()), sorted(problems, key=lambda problem: problem.line), name)
