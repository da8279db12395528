"""Which column of a sheet holds what: by its heading, by its cells, or by asking."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product

from domain.fold import fold, plain
from domain.sources.content import shown
from domain.sources.doubts import Answers, Doubt, answer
from domain.sources.records import Status
from domain.sources.rounds import tie_number
from domain.sources.times import has_time, is_time
from domain.sources.words import SIDES, meaning
from domain.text import Refusal, Text
from domain.typed.grammar import read_when
from domain.typed.match import VERSUS
from domain.typed.words import SCORE
from domain.word_tables import read_table

Columns = dict[str, int]
"""By the roles in headings.txt."""

Sample = Sequence[Sequence[str]]
"""The first rows, each with a cell for every heading."""

_ASIDE = re.compile(r"(?<=\w)\s*[(\[].*|[\s_-](?:utc|gmt|bst|ces?t)\s*$|\.\d$", re.IGNORECASE)
_SHOWN_ROWS, _SHOWN_COLUMNS, _MOST_OPTIONS = 3, 10, 12


class NoTable(Refusal):
    """The file has no row of headings that says where the dates and the teams are."""

    @classmethod
    def lacking(cls, roles: Sequence[str]) -> "NoTable":
        if len(roles) == 1:
            return NoTable("I found no column with the heading {heading}. Add one.", heading=roles[0].title())
        return NoTable("I found no headings. Put Date, Time, Home and Away in a row above the matches.")


def heading_key(heading: str) -> str:
    return fold(_ASIDE.sub("", heading[:60])).replace(" ", "")


def by_heading(headings: Sequence[str], sample: Sample) -> Columns:
    """Of several columns that a role could be, it is the first whose cells look the part."""
    named: dict[str, list[tuple[int, int]]] = {role: [] for role in _roles()}
    for index, name in enumerate(map(heading_key, headings)):
        for role, known in _roles().items():
            if name in known:
                named[role].append((known[name], index))
    firsts = {row[index] for _, index in sorted(named["home"])[:1] for row in sample}
    sides = {index for _, index in named["where"]} - {index for _, index in named["home"]}
    is_ever_away = any(meaning(row[index], ("away",)) for index in sides for row in sample)
    if named["away"] and len(firsts) == 1 and is_ever_away:  # a team's own list, with itself always named first
        theirs = {"own": "home", "opponent": "away", "goals_for": "home_goals", "goals_against": "away_goals"}
        named |= {ours: named[role] for ours, role in theirs.items()} | {role: [] for role in theirs.values()}
    if named["away"] or not (named["opponent"] or named["match"]):
        del named["where"]  # only a team's own list has one
    if named["home"] and named["away"]:
        del named["match"]  # it can then only be the match's number
    columns: Columns = {}
    for role, ranked in named.items():
        free = [index for _, index in sorted(ranked) if index not in columns.values()]
        fitting = [index for index in free if any(_LOOKS.get(role, bool)(row[index].strip()) for row in sample)]
        if found := fitting or ([] if role == "where" or (role in ("match", "number") and sample) else free):
            columns[role] = found[0]
    if "home" in columns and "opponent" in columns and "away" not in columns:
        role, other = ("own", "home") if "where" in columns else ("away", "opponent")
        columns[role] = columns.pop(other)
    if "time" in columns:  # it may hold the whole kick-off, perhaps beside weekdays
        date, time = columns.get("date"), columns["time"]
        is_undated = date is None or not any(_has_digit(row[date]) for row in sample)
        may_be_dates = date is None and not any(is_time(row[time]) for row in sample)
        if may_be_dates or (is_undated and any(is_date(row[time]) for row in sample)):
            columns["date"] = time
    return columns


def by_name(headings: Sequence[str]) -> Columns:
    """The first column under each folded heading, for a publisher's own figures."""
    names = reversed(list(enumerate(map(heading_key, headings))))
    return {name: index for index, name in names if name and name not in _roles()}


def is_headed(heading: str, role: str) -> bool:
    return heading_key(heading) in _roles()[role]


def lacking(columns: Columns) -> list[str]:
    has_teams = columns.keys() & {"opponent", "match"} and not columns.keys() & {"home", "away"}
    return [role for role in (("date",) if has_teams else ("date", "home", "away")) if role not in columns]


def completed(columns: Columns, headings: Sequence[str], sample: Sample, answers: Answers) -> Columns:
    """With the columns that no heading names. The sender is asked wherever the cells leave a choice."""
    columns, cause = dict(columns), NoTable.lacking(lacking(columns) or ["time"])
    rows = [headings] * any(headings) + list(sample[:_SHOWN_ROWS])
    first_rows = "\n".join(" | ".join(shown(cell)[:20] for cell in row[:_SHOWN_COLUMNS]).strip(" |") for row in rows)

    def choose(role: str, looks: Callable[[str], object], which: Text, *, is_plain: bool = False) -> None:
        examples = {}
        for index in range(len(headings)) if role not in columns else ():
            cells = [cell for row in sample if (cell := row[index].strip()) or role not in ("score", "status")]
            fitting = [cell for cell in cells if looks(cell)]
            if 2 * len(fitting) > len(cells) and index not in columns.values():
                examples[index] = shown(f"{headings[index]}: {fitting[0]}" if headings[index] else fitting[0])
        options: list[tuple[Text | str, str]] = [(examples[at], str(at)) for at in list(examples)[:_MOST_OPTIONS]]
        if options and role in ("time", "score", "status"):
            options.append((Text("None of these"), ""))
        if options:
            question = Text("I can't tell from the headings: {which}\n\n{rows}", which=which, rows=first_rows)
            is_sure = is_plain and len(options) == 1
            if chosen := options[0][1] if is_sure else answer(answers, Doubt(role, question, options), cause):
                columns[role] = int(chosen)

    if "date" in columns and not any(is_date(row[columns["date"]]) for row in sample) and lacking(columns):
        del columns["date"]
    choose("date", is_date, Text("which column has the dates?"), is_plain=True)
    if "date" not in columns:
        raise cause
    if lacking(columns) and not columns.keys() & {"home", "away"}:
        choose("match", re.compile(VERSUS, re.IGNORECASE).search, Text("which column has the matches?"), is_plain=True)
    if lacking(columns):
        choose("home", _is_name, Text("which column has the home teams?"))
        choose("away", _is_name, Text("which column has the away teams?"))
        if lacking(columns):
            raise cause
        choose("status", lambda cell: Status.stated(cell) and len(cell) > 1, Text("which column has the status?"))
        if "home_goals" not in columns:
            choose("score", lambda cell: _is_score(cell) and not is_time(cell), Text("which column has the scores?"))
    if not any(has_time(row[columns["date"]]) for row in sample):
        choose("time", is_time, Text("which column has the kick-off times?"))
    return columns


def between_teams(columns: Columns) -> int | None:
    """The column for the `v`, if there is one. A score or a status may take its place."""
    if columns.keys() >= {"home", "away"} and abs(columns["home"] - columns["away"]) == 2:
        at = min(columns["home"], columns["away"]) + 1
        return None if at in columns.values() else at
    return None


def with_score_between(columns: Columns, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Columns:
    at = between_teams(columns)
    if at is None or columns.keys() & {"score", "home_goals"} or columns["home"] > at or len(headings[at]) > len("vs."):
        return columns
    cells = {row[at].strip() for row in rows}
    has_scores = any(_is_score(cell) or Status.named(cell) for cell in cells) and not any(map(is_time, cells))
    return columns | {"score": at} if has_scores else columns


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def is_date(cell: str) -> bool:
    whens = read_when(cell, in_date_cell=True) if len(cell) > 4 else ()
    return any(when.dates and (when.year or not is_time(cell)) for when in whens)


def _is_name(cell: str) -> bool:
    is_flag = len(cell) > 1 and Status.stated(cell)
    return any(map(str.isalpha, cell)) and not (is_flag or is_date(cell) or is_time(cell))


def _is_score(cell: str) -> bool:
    return re.search(SCORE, plain(cell[:40])) is not None


_LOOKS: dict[str, Callable[[str], object]] = {
    "where": lambda cell: meaning(cell, (*SIDES, "yes", "no")) and not cell.isdecimal(),
    "home": lambda cell: any(map(str.isalpha, cell)),
    "away": lambda cell: any(map(str.isalpha, cell)),
    "match": lambda cell: sum(map(str.isalpha, cell)) > 1,  # and not just its number
    "number": tie_number,
    "date": _has_digit,
    "time": _has_digit,
    "score": _is_score,
}


@cache
def _roles() -> dict[str, dict[str, int]]:
    """The rank of each heading for each role."""
    rows: dict[str, list[str]] = {}
    for role, *patterns in read_table("domain.sources", "headings.txt"):
        parts = ([rows.get(part) or [heading_key(part)] for part in re.split(r"({\w+})", each)] for each in patterns)
        rows[role] = list(dict.fromkeys("".join(words) for pattern in parts for words in product(*pattern)))
    return {role: {name: rank for rank, name in enumerate(names)} for role, names in rows.items() if role[0] != "{"}
