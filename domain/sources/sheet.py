"""A table of matches, found by its headings."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice

from domain.fold import fold, plain
from domain.game.question import Kind, Score
from domain.sources.cells.dates import When, read_dates
from domain.sources.cells.times import is_open
from domain.sources.content import FENCE, count, shown
from domain.sources.records import Problem, Status
from domain.text import Refusal
from domain.typed.result import parse_result
from domain.typed.words import SCORE

Rows = Iterable[tuple[int, list[str]]]

_HEADINGS = {
    "home": "hometeam home homeside homeclub hometeamname team1 teama host hosts ht heim heimmannschaft "
    "heimteam equipolocal domicile casa mandante thuis local 主队 主隊 主場 خانەخوێ",
    "away": "awayteam away awayside awayclub awayteamname team2 teamb visitor visitors visitingteam guest "
    "guests at gast gastmannschaft gastteam auswarts visitante equipovisitante exterieur ospite trasferta "
    "uit 客队 客隊 客場 میوان",
    "match": "match fixture game teams matchup subject summary spiel partido 比赛 比賽 對戰 对阵 یاری",
    "date": "date matchdate gamedate fixturedate startdate kickoffdate datetime dateandtime datum fecha data "
    "日期 比賽日期 بەروار ڕێکەوت day",
    "time": "time kickofftime kotime starttime matchtime localtime kickoff ko start when uhrzeit "
    "zeit anstoss hora heure ora tijd 时间 時間 开球时间 開球時間 開賽時間 比賽時間 کات کاتژمێر",
    "round": "round roundnumber roundno matchday gameweek matchweek week wk gw stage spieltag jornada 轮次 輪次 "
    "階段 گەڕ قۆناغ",
    "number": "matchnumber matchno matchnr gamenumber gameno number no nr spielnr 場次",
    "group": "group 組別 小組 分組 کۆمەڵە گرووپ گروپ",
    "ground": "ground venue stadium location pitch 場地 球場 地點 یاریگا",
    "status": "status 狀態",
    "zone": "timezone tz 時區",
    "score": "score result finalscore fulltime ft ergebnis resultado 比分 比數 賽果 ئەنجام",
    "home_goals": "fthg hg homegoals homescore hometeamscore hometeamgoals score1 goals1 goalshome scorehome 主隊進球",
    "away_goals": "ftag ag awaygoals awayscore awayteamscore awayteamgoals score2 goals2 goalsaway scoreaway 客隊進球",
    "competition": "div league tournament competition division 賽事 聯賽",
    "neutral": "neutral neutralground neutralvenue",
}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
WIDEST = 256


class NoTable(Refusal):
    """The file has no row of headings."""


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    headings: list[str]
    """As written."""
    columns: dict[str, int]
    """By folded heading, and by the roles in _HEADINGS."""
    rows: list[tuple[int, list[str]]]
    """Lines and their cells, at least one cell a heading."""
    problems: list[Problem] = field(default_factory=list)
    _scores: dict[tuple[str, str], Score | None] = field(default_factory=dict)

    @property
    def is_football_data(self) -> bool:
        """Whether this is one of football-data.co.uk's two layouts."""
        names = self.columns.keys()
        return names >= {"div", "hometeam"} or names >= {"country", "league", "hg", "res"}

    def cell(self, cells: list[str], column: str) -> str:
        return cells[self.columns[column]].strip() if column in self.columns else ""

    def dates(self, today: date | None = None) -> dict[str, When | Refusal]:
        column = self.columns["date"]
        cells = ((line, cells[column]) for line, cells in self.rows)
        stated = re.search(r"(dd\W?mm)|mm\W?dd", self.headings[column].lower())
        day_first = bool(stated[1]) if stated else self.is_football_data or None
        return read_dates(cells, day_first=day_first, today=today)

    def score(self, cells: list[str]) -> Score | None:
        """A row's score, from two columns or one."""
        columns = self.columns
        if "home_goals" in columns and "away_goals" in columns:
            written = cells[columns["home_goals"]], cells[columns["away_goals"]]
        else:
            written = self.cell(cells, "score"), ""
        if written not in self._scores:
            self._scores[written] = _score(*(part.strip() for part in written))
        return self._scores[written]

    def status(self, cells: list[str]) -> Status | None:
        """Whether the row says, wherever people write it, that the match was not played out."""
        words = (self.cell(cells, column) for column in ("status", "score", "home_goals", "time", "date"))
        return next(filter(None, map(Status.named, words)), None)

    def neutral(self, cells: list[str]) -> bool:
        return self.cell(cells, "neutral").lower() in (
            "true",
            "yes",
            "y",
            "1",
            "x",
            "wahr",
            "vrai",
            "neutral",
        )


def _score(first: str, second: str) -> Score | None:
    if (home := count(first)) is not None and (away := count(second)) is not None:
        return Score((home, away))
    if is_open(second):
        if is_open(first) or first.lower() in ("v", "vs", "vs.", "-:-") or Status.named(first):
            return None
        if re.search(SCORE, plain(first)):
            return parse_result(first, "Home", "Away", Kind.MATCH)
    elif Status.named(f"{first}-{second}"):
        return None
    written = f"{first or '?'}-{second or '?'}" if second or count(first) is not None else first
    raise Refusal("I can't read the score “{value}”. Write it like 2-1, as text.", value=shown(written))


def read_csv(text: str, most_rows: int | None = None) -> Sheet:
    """The table, whichever separator it has. Reading stops one row past `most_rows`."""
    return first_table((_csv_rows(text, separator) for separator in _SEPARATORS), most_rows)


def _csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # The empty line at the end comes out as an empty row, unless an open quotation swallows it.
    lines = chain(io.StringIO(text, newline=""), ["\n"])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = following = 1
    cells: list[str] = []
    try:
        for cells in reader:
            line, following = following, reader.line_num + 1
            if any(cells) and (cells[0].strip() or "".join(cells).strip()) and not cells[0].startswith(FENCE):
                yield line, cells
        if not cells:
            return
    except csv.Error:
        line = following
    raise Refusal("Row {row} has a quotation mark that never closes, or is too long.", row=line)


def _columns(headings: list[str]) -> dict[str, int]:
    names: dict[str, int] = {}
    for index, heading in enumerate(headings[:WIDEST]):
        plain = re.sub(r"(?<=\w)\s*\(.*\)|[\s_-](?:utc|gmt)\s*$", "", heading[:60], flags=re.IGNORECASE)
        names.setdefault(fold(plain).replace(" ", ""), index)
    roles = {
        role: names[name]
        for role, known in _HEADINGS.items()
        if (name := next((name for name in known.split() if name in names), None))
    }
    if "time" in roles:
        roles.setdefault("date", roles["time"])  # one kick-off column
    return names | roles


def first_table(candidates: Iterable[Rows], most_rows: int | None = None) -> Sheet:
    missing = ""
    for candidate in candidates:
        rows, title = iter(candidate), ""
        for _, headings in islice(rows, _HEADER_WITHIN):
            columns = _columns(headings)
            lacking = [role for role in ("date", "home", "away") if role not in columns]
            if not lacking or ("match" in columns and lacking == ["home", "away"]):
                body = (row for row in rows if row[1] != headings)  # joined files repeat their header
                return _table(title, headings, columns, islice(body, most_rows and most_rows + 1))
            if len(lacking) == 1:
                missing = missing or lacking[0].title()
            title = title or shown(" ".join(headings))
    if missing:
        raise Refusal("I found no column with the heading {heading}. Add one.", heading=missing)
    raise NoTable("I found no headings. Put Date, Time, Home and Away in a row above the matches.")


def _table(title: str, headings: list[str], columns: dict[str, int], rows: Rows) -> Sheet:
    width = min(len(headings), WIDEST)
    body = [(line, cells if len(cells) >= width else cells + [""] * (width - len(cells))) for line, cells in rows]
    day = columns.get("day")
    if day == columns["date"] and "time" in columns and all(cells[day].isalpha() for _, cells in body):
        columns["date"] = columns["time"]  # weekdays, beside a whole kick-off
    return Sheet(title, headings, columns, body)
