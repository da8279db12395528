"""What a sheet's row says of its teams and its result, for fixtures and results alike."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from domain.fold import plain
from domain.game.question import Kind, Score
from domain.sources.columns import between_teams
from domain.sources.content import count, shown, teams
from domain.sources.dates import PUT_OFF_MARK
from domain.sources.doubts import Answers, Doubt, Unclear, answer, own_club
from domain.sources.records import Fixture, Played, Problem, Row, Status
from domain.sources.remarks import Remark, read_remark, without_aside
from domain.sources.rounds import round_name
from domain.sources.sheet import Sheet
from domain.sources.slots import BYE, UNKNOWN, as_slot
from domain.sources.summaries import Meeting, Summaries, against
from domain.sources.times import is_open
from domain.sources.words import SIDES, meaning
from domain.text import Refusal, Text
from domain.typed.kickoff import ZoneNeeded
from domain.typed.result import parse_result
from domain.typed.words import SCORE

Match = TypeVar("Match", Fixture, Played)
Source = TypeVar("Source")

_NO_REMARKS = ("home", "away", "match", "opponent", "own", "date", "time", "zone", "score")
_LETTER = re.compile(r"[^\W\d]")
_NEW_WHEN = re.compile(r"\d|\btb[acd]\b", re.IGNORECASE)
_SHOOT_OUT = re.compile(r"\((\d+)\) ?(\d+) ?[-–:x] ?(\d+) ?\((\d+)\)")
_TICKS = ("✓", "✔", "✔️", "✅")
_OWN_RESULT = re.compile(r"^([wld])\b[ ,:]*(?=\d)|(?<=\d) \(?([wld])\)?$")
_OPENING = re.compile(r"[,:;]| [-–—] | (?:due to|this week)\b", re.IGNORECASE)
_NO_SCORE = re.compile(r"vs?\.?|[x×對对]|-? ?: ?-?|- ?-+|[hdawl]", re.IGNORECASE)


def read_each(
    sources: Iterable[tuple[int, Source]], read: Callable[[int, Source], Row | Problem]
) -> tuple[list[Row], list[Problem]]:
    """The rows that can be read, and why the others cannot."""
    rows, problems = [], []
    for line, source in sources:
        try:
            row = read(line, source)
        except (Unclear, ZoneNeeded):
            raise
        except Refusal as refusal:
            row = Problem(line, refusal.with_traceback(None))
        if isinstance(row, Problem):
            problems.append(row)
        else:
            rows.append(row)
    return rows, problems


def each_once(rows: Iterable[Match], key: Callable[[Match], Hashable], problems: list[Problem]) -> list[Match]:
    """Repeats are added to `problems`, which end up in the order of their lines."""
    firsts: dict[Hashable, Match] = {}
    for row in rows:
        if (first := firsts.setdefault(key(row), row)) is not row:
            problems.append(Problem(row.line, Text("This repeats row {row}.", row=first.line)))
    problems.sort(key=lambda problem: problem.line)
    return list(firsts.values())


class RowReader:
    """Works out once how a sheet gives its teams and scores."""

    def __init__(self, sheet: Sheet, answers: Answers) -> None:
        self.sheet, self.answers, roles = sheet, answers, sheet.roles
        self._sides = (roles["home"], roles["away"]) if roles.keys() >= {"home", "away"} else None
        self._summaries = None
        if not self._sides and "opponent" not in roles:
            self._summaries = Summaries([sheet.cell(cells, "match") for _, cells in sheet.rows], answers)
        pairs = [("home_goals", "away_goals")] + [("goals_for", "goals_against")] * (not self._sides)
        self._score_roles = next((pair for pair in pairs if roles.keys() >= {*pair}), ("score", ""))
        self.has_scores = self._score_roles[0] in roles
        self._worded = [roles[role] for role in (self._score_roles[0], "note", "time", "date") if role in roles]
        self._worded += filter(None, [between_teams(roles)])
        self._is_turkish = any("tarih" in heading for heading in sheet.columns)
        self.flags = _spell_out_flags(sheet)
        self._remarks = _remarks(sheet)
        self._scores: dict[tuple[str, ...], Score | None] = {}

    def meeting(self, cells: list[str]) -> Meeting:
        cell = self.sheet.cell
        if self._sides:
            home, away = cells[self._sides[0]], cells[self._sides[1]]
            if not (home or away) and round_name(cell(cells, "round")).is_knockout:
                home = away = UNKNOWN
            (home, status), (away, said_of_away) = _side(home, self._is_turkish), _side(away, self._is_turkish)
            meeting = Meeting(*teams(home, away), status=status or said_of_away)
        else:
            where = cell(cells, "where")
            side = meaning(where, SIDES) or {"yes": "home", "no": "away"}.get(meaning(where, ("yes", "no")), "")
            if self._summaries:
                meeting = self._summaries.read(cell(cells, "match"), side)
            else:
                own = cell(cells, "own") or own_club(self.answers)
                opponent, status = _side(cell(cells, "opponent"), self._is_turkish)
                meeting = against(own, opponent, side)._replace(status=status)
        is_neutral = "neutral" in self.sheet.roles and meaning(cell(cells, "neutral"), ("no", "yes", "neutral"))
        return meeting._replace(kind=Kind.NEUTRAL) if is_neutral in ("yes", "neutral") else meeting

    def remarks(self, cells: list[str]) -> dict[str, Remark]:
        return {cells[at]: known[cells[at]] for at, known in self._remarks.items() if cells[at] in known}

    def rearranged(self, cells: list[str], role: str = "new_date") -> list[str]:
        """What stands under New date or New time, if anything."""
        return [cell] if role in self.sheet.roles and _NEW_WHEN.search(cell := self.sheet.cell(cells, role)) else []

    def outcome(self, cells: list[str], meeting: Meeting) -> tuple[Status, Score | None]:
        """A score counts only where the status is empty or means that the match is over, and no cell says otherwise."""
        written = self.sheet.cell(cells, "status")
        said = self.remarks(cells)
        status = meeting.status
        for remark in said.values():
            status = status or remark.status
        for at in self._worded:
            if cells[at] and not cells[at][0].isdecimal():
                status = status or Status.named(cells[at])
        if self._score_roles[1] and not (first := self.sheet.cell(cells, self._score_roles[0])).isdecimal():
            status = status or Status.named(f"{first}-{self.sheet.cell(cells, self._score_roles[1])}")  # P and P
        if written:
            status = Status.named(written) or status or Status.stated(written)
        if status and status not in (Status.FINISHED, Status.AWARDED):
            return status, None
        if not (score := self._score(cells, meeting)):
            is_put_off = PUT_OFF_MARK.search(cells[self.sheet.roles["date"]])
            return status if status is Status.AWARDED else Status.POSTPONED if is_put_off else Status.SCHEDULED, None
        if not status and written.strip("-–— "):
            raise Refusal(
                "I don't know the status “{value}”, so I can't trust the score beside it. Write Finished, or no score.",
                value=shown(written),
            )
        for cell, remark in said.items():
            if remark.casts_doubt and not status:
                raise Refusal(
                    "Beside “{value}”, I can't tell if the match was finished. Remove either those words or the score.",
                    value=shown(cell),
                )
            home, away = score.goals
            if remark.phase and home != away and status is not Status.AWARDED:
                score = parse_result(f"{home}-{away} {remark.phase}", "Home", "Away", Kind.MATCH)
        return status or Status.FINISHED, score

    def _score(self, cells: list[str], meeting: Meeting) -> Score | None:
        first, second = self._score_roles
        written = self.sheet.cell(cells, first), self.sheet.cell(cells, second)
        letter = meeting.own and _OWN_RESULT.search(plain(written[0]))
        if letter:
            written = _OWN_RESULT.sub("", plain(written[0])), ""
        names_a_team = not meeting.own and (meeting.home in written[0] or meeting.away in written[0])
        key = (*written, meeting.home, meeting.away) if names_a_team else written
        if key not in self._scores:
            self._scores[key] = _score(*key)
        score = self._scores[key]
        if not score or not meeting.own or first == "home_goals" or score == _turned(score):
            return score
        if letter and score.goals[0] != score.goals[1] and (outcome := letter[1] or letter[2]) != "d":
            has_home_won = (outcome == "w") == (meeting.own == meeting.home)
            return score if has_home_won == (score.goals[0] > score.goals[1]) else _turned(score)
        if meeting.own == meeting.home or (first == "score" and not self._is_own_first(meeting, written[0])):
            return score
        return _turned(score)

    def _is_own_first(self, meeting: Meeting, score: str) -> bool:
        question = Text(
            "{home} v {away} has the score {score}. Whose goals come first?",
            home=meeting.home,
            away=meeting.away,
            score=shown(score),
        )
        doubt = Doubt("goals", question, [(meeting.home, "home"), (meeting.away, "own")])
        cause = Refusal("I can't tell whose goals come first. Give them in two columns, GF and GA.")
        return answer(self.answers, doubt, cause) == "own"


def _spell_out_flags(sheet: Sheet) -> set[int]:
    """A Yes under `Postponed` says what its heading says, as does a score under `AET`. Returns those columns."""
    flags = set()
    for at in set(range(len(sheet.headings))) - set(sheet.roles.values()) if not sheet.is_football_data else ():
        heading, written = sheet.headings[at].strip(" ?"), {cells[at] for _, cells in sheet.rows}
        remark = read_remark(heading)
        noes = {cell for cell in written if is_open(cell) or meaning(cell, ("no",))}
        ayes = {cell for cell in written - noes if cell in _TICKS or meaning(cell, ("yes",)) or remark.phase}
        if remark.status or remark.phase:
            flags.add(at)
            for _, cells in sheet.rows:
                cells[at] = "" if cells[at] in noes else heading if cells[at] in ayes else cells[at]
        elif heading and written == ayes | noes and _LETTER.search("".join(written)):
            yeses = sum(cells[at] in ayes for _, cells in sheet.rows) / len(sheet.rows)
            usual = ayes if yeses > 0.5 else noes if yeses < 0.5 else set()
            for _, cells in sheet.rows:  # under an unknown heading, the rarer answer is the news
                cells[at] = "" if cells[at] in usual or is_open(cells[at]) else f"{cells[at]} ({heading})"
            flags.add(at)
    return flags


def _remarks(sheet: Sheet) -> dict[int, dict[str, Remark]]:
    """By column and cell, under whatever heading, for the few that say anything."""
    if sheet.is_football_data:  # a hundred columns of figures
        return {}
    found = {}
    for at in sorted(set(range(len(sheet.headings))) - set(map(sheet.roles.get, _NO_REMARKS))):
        worded = filter(_LETTER.search, {cells[at] for _, cells in sheet.rows})
        if said := {cell: remark for cell in worded if any(remark := read_remark(cell))}:
            found[at] = said
    return found


@lru_cache(maxsize=1024)
def _side(cell: str, is_turkish: bool) -> tuple[str, Status | None]:
    """A team's name, and any status after it, as in `Yew (postponed)`. `Bay` is a bye in Turkish, and else a team."""
    name, aside = without_aside(cell)
    if aside and (status := read_remark(aside).status):
        return name, status
    opening = _OPENING.split(name, maxsplit=1)[0]
    is_bye = meaning(opening, ("no match", "bye in turkish") if is_turkish else ("no match",))
    return BYE if is_bye or (opening != cell and as_slot(opening) == BYE) else cell, None


def _turned(score: Score) -> Score:
    extra_time, penalties = (pair and (pair[1], pair[0]) for pair in (score.extra_time, score.penalties))
    return Score((score.goals[1], score.goals[0]), extra_time, penalties)


def _score(first: str, second: str, home_team: str = "Home", away_team: str = "Away") -> Score | None:
    if (home := count(first)) is not None and (away := count(second)) is not None:
        return Score((home, away))
    if is_open(second):
        if is_open(first) or _NO_SCORE.fullmatch(first) or Status.named(first):
            return None
        if found := _SHOOT_OUT.fullmatch(first):
            first = found.expand(r"\2-\3 pens \1-\4")
        if re.search(SCORE, plain(first)):
            return parse_result(first, home_team, away_team, Kind.MATCH)
    elif Status.named(f"{first}-{second}"):
        return None
    written = f"{first or '?'}-{second or '?'}" if second or count(first) is not None else first
    raise Refusal("I can't read the score “{value}”. Write it like 2-1, as text.", value=shown(written))
