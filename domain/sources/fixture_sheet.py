"""A sheet's rows as fixtures, each with its day, its time and its zone."""

import re
from datetime import date, time
from itertools import chain, filterfalse, pairwise

from domain.game.question import Kind, Score
from domain.sources.clocks import choose_clock, zone_of
from domain.sources.columns import is_headed
from domain.sources.competitions import DIVISION_CODES, competition_named
from domain.sources.content import label, shown
from domain.sources.dates import When, read_dates, readable
from domain.sources.doubts import Answers, Doubt, answer
from domain.sources.records import Fixture, Reading, Status
from domain.sources.remarks import Remark, has_words_in_brackets, read_remark, without_aside
from domain.sources.rounds import group_letter, round_name, tie_number
from domain.sources.rows import RowReader, read_each
from domain.sources.sheet import Sheet, Struck
from domain.sources.slots import BYE, as_slot
from domain.sources.times import has_time, in_doubt, is_open, is_time, read_time, with_kickoff, zone_named
from domain.sources.unread import listed, on_as_listed, quoted
from domain.text import Refusal, Text

NOBODY_TO_ASK: Answers = {"scores": "finished"}
"""A score beside words that are not understood then counts only under a status that means finished."""

_WORDED = re.compile(r"[^\W\d]")


def read_sheet(sheet: Sheet, today: date, file_name: str, answers: Answers) -> Reading[Fixture]:
    notes = [Text("Where a row has no date, I took the one above it.")] if _fill_merged_dates(sheet) else []
    _move_asides(sheet)
    reader = _FixtureReader(sheet, today, file_name, answers)
    rows, problems = read_each(sheet.rows, reader.read)
    if rows and "time" not in sheet.columns and not any(row.time or row.score for row in rows):
        raise Refusal("I found no kick-off times. Add a column with the heading Time.")
    notes += _check_scores(rows, reader.unsure, today, answers)
    has_neutral = any(row.kind is Kind.NEUTRAL and BYE not in (row.home, row.away) for row in rows)
    if "opponent" in sheet.roles and "away" not in sheet.roles and has_neutral:
        notes.append(Text("Where a row does not say Home or Away, I took the ground to be neutral."))
    if reader.has_moved:
        notes.append(Text("Where a note gives a new day or time, I took that."))
    notes += on_as_listed(reader.unheeded)
    if unread := listed(shown(sheet.headings[at]) or f"#{at + 1}" for at in reader.unread_columns):
        notes.append(Text("I did not read these columns: {headings}", headings=unread))
    return Reading(rows, sheet.problems + problems, _division(sheet) or sheet.title, reader.zone, tuple(notes))


def _check_scores(rows: list[Fixture], unsure: list[tuple[Fixture, str]], today: date, answers: Answers) -> list[Text]:
    """Takes away the scores that may be no result: a 0-0 filled in beforehand, or one that is `unsure`."""
    nils = [row for row in rows if row.score == Score((0, 0)) and row.day]
    coming = [row for row in rows if row.score and row.day and row.day > today]
    for row in nils:
        row.bare_score = row.day == today
    is_prefilled = coming and all(row.score == Score((0, 0)) for row in coming)  # some sheets start every match at 0-0
    if is_prefilled and answers.get("prefilled") != "keep":
        for row in coming:
            row.status, row.score = Status.SCHEDULED, None
        unsure = unsure + [(row, "0-0") for row in nils if row.score]
    if not (which := quoted({words: row.line for row, words in reversed(unsure) if row.score})):
        return []
    question = Text("I can't tell if these rows have an ordinary result after 90 minutes: {rows}", rows=which)
    options = [(Text("They do: take their scores"), "all"), (Text("Leave their scores out"), "none")]
    if answer(answers, Doubt("scores", question, options), Refusal(question.template, rows=which)) == "all":
        return []
    for row, _ in unsure:
        row.status, row.score = Status.SCHEDULED, None
    return [Text("I left out the scores of these rows: {rows}", rows=which)]


def _move_asides(sheet: Sheet) -> None:
    """Words in or after a time, as in `15:00 (prov.)`, go to a column of notes."""
    at, notes = sheet.roles.get("time"), {}
    if at is None or at == sheet.roles["date"]:
        return
    for cell in {cells[at] for _, cells in sheet.rows}:
        try:
            _time_in(cell)
        except Refusal:
            clock, aside = without_aside(cell) if any(map(str.isdecimal, cell)) else ("", cell)
            if _WORDED.search(aside) and not (has_time(aside) or (clock and re.fullmatch("[A-Z]{2,4}T", aside))):
                notes[cell] = "" if is_open(aside) else clock, aside
    if notes:
        for _, cells in sheet.rows:
            cells[at], aside = notes.get(cells[at], (cells[at], ""))
            cells.insert(len(sheet.headings), aside)
        sheet.headings.append("Notes")


def _fill_merged_dates(sheet: Sheet) -> bool:
    """Merged cells leave a date, and its round, in the first of their rows alone. Whether any was filled in.

    A blank stays if the sheet repeats its dates, or the row names its round, or one of its teams plays that day.
    """
    dates = [sheet.cell(cells, "date") for _, cells in sheet.rows]
    if all(dates) or "away" not in sheet.roles or any(day and day == below for day, below in pairwise(dates)):
        return False
    first, playing, has_filled = None, set[str](), False
    for day, (_, cells) in zip(dates, sheet.rows, strict=True):
        sides = {sheet.cell(cells, "home"), sheet.cell(cells, "away")}
        if day:
            first, playing = cells, sides
        elif first and all(sides) and not sides & playing and not sheet.cell(cells, "round"):
            for role in sheet.roles.keys() & {"date", "round"}:
                cells[sheet.roles[role]] = first[sheet.roles[role]]
            playing |= sides
            has_filled = True
        else:
            first = None
    return has_filled


def _division(sheet: Sheet) -> str | None:
    """The competition of a football-data.co.uk file that holds just one."""
    code, *others = {sheet.cell(cells, "competition") for _, cells in sheet.rows} or {""}
    known = competition_named(DIVISION_CODES[code]) if sheet.is_football_data and code in DIVISION_CODES else None
    return known.name if known and not others else None


class _FixtureReader(RowReader):
    """Works out once what a sheet's headings and whole columns imply."""

    def __init__(self, sheet: Sheet, today: date, file_name: str, answers: Answers) -> None:
        super().__init__(sheet, answers)
        self.other_clocks = choose_clock(sheet, answers)
        day_first = answers["order"] == "day" if "order" in answers else None
        self.dates = sheet.dates(today, day_first, lambda cells: self._changes(cells)[0])
        self.zone = zone_of(sheet, file_name, answers)
        self.is_mixed = len({sheet.cell(cells, "competition") for _, cells in sheet.rows} - {""}) > 1
        self.has_moved = False
        self.section = ""
        """The last row of one cell, if it casts doubt on those below, as `Postponed games` does."""
        self.unheeded: dict[str, int] = {}
        """Words that may mean that a coming match is off or has moved, each with its first line."""
        self.unsure: list[tuple[Fixture, str]] = []
        """Rows with a score, and words beside it that are not understood."""
        self.note_columns, self.unread_columns = self._other_columns()
        self.time_apart = sheet.columns.get("time", sheet.columns["date"]) != sheet.columns["date"]
        clocks = {when[1] for when in self.dates.values() if not isinstance(when, Refusal)}
        # Programs write a date without a time as midnight.
        self.midnight_is_a_time = not self.time_apart and bool(clocks - {None, time()})
        self.clock_column = "time" if self.time_apart else "date"
        written = (chain([sheet.cell(cells, self.clock_column)], *self._changes(cells)) for _, cells in sheet.rows)
        self.doubtful_times = in_doubt(chain.from_iterable(written))

    def _other_columns(self) -> tuple[list[int], list[int]]:
        """Those of notes, and the rest. Under an unknown heading, notes show by their gaps."""
        sheet, notes, unread = self.sheet, list[int](), list[int]()
        roles = {at: role for role, at in sheet.roles.items() if role not in ("note", "detail", "ground")}
        known = {sheet.headings[at] for at in roles} - {""}  # a table at the side repeats them
        for at, heading in enumerate(sheet.headings if not sheet.is_football_data else ()):
            filled = [] if at in roles or heading in known else [c[at] for _, c in sheet.rows if not is_open(c[at])]
            has_gaps = 3 * len(filled) <= 2 * len(sheet.rows) and any(map(_WORDED.search, filled))
            may_be_notes = has_gaps and not (is_headed(heading, "detail") or is_headed(heading, "ground"))
            is_flag = at in self.flags and not is_headed(heading, "detail")
            if filled and (is_flag or may_be_notes or is_headed(heading, "note")):
                notes.append(at)
            elif filled and (heading or len(set(filled)) > 1):  # and not just the `v` between the teams
                unread.append(at)
        return notes, unread

    def read(self, line: int, cells: list[str]) -> Fixture:
        if len(filled := list(filter(None, cells))) == 1:
            self.section = filled[0] if read_remark(filled[0]).casts_doubt else ""
        sheet, meeting = self.sheet, self.meeting(cells)
        (home, away, kind, *_), (status, score) = meeting, self.outcome(cells, meeting)
        is_on = status in (Status.SCHEDULED, Status.FINISHED)
        new_days, new_times = self._changes(cells)
        if is_on and not (sheet.cell(cells, "date") or new_days) and BYE not in (as_slot(home), as_slot(away)):
            raise Refusal("{home} v {away} has no date. Add one, or write TBC.", home=home, away=away)
        (day, clock), written = self._when(cells), sheet.cell(cells, self.clock_column)
        first_day = day
        for words in new_days:
            new_day, new_clock = readable(self.dates[words])
            status = Status.SCHEDULED if status is Status.POSTPONED and new_day not in (None, day) else status
            day, (clock, written) = new_day, (clock, written) if new_clock in (None, time()) else (new_clock, words)
        for written in new_times:
            clock = read_time(written)
        self.has_moved |= any(remark.moved_to for remark in self.remarks(cells).values())
        if clock and written in self.doubtful_times:
            raise Refusal("Is “{value}” before or after noon? Write it like 14:30 or 2:30 am.", value=shown(written))
        round_, stage = label(sheet.cell(cells, "round")), label(sheet.cell(cells, "stage"))
        is_stage_a_round = round_name(stage).teams or round_name(stage).is_for_third
        fixture = Fixture(
            home,
            away,
            day,
            clock,
            round=stage if is_stage_a_round and not round_name(round_).teams else round_,
            group=label(sheet.cell(cells, "group")) or (stage if group_letter(stage) else ""),
            competition=label(sheet.cell(cells, "competition")) if self.is_mixed else "",
            number=tie_number(label(sheet.cell(cells, "number"))) or None,
            status=status,
            score=score,
            kind=kind,
            moved_from=first_day if day != first_day else None,
            line=line,
        )
        if status in (Status.SCHEDULED, Status.FINISHED):
            self._note_unheeded(fixture, cells)
        zone = sheet.cell(cells, "zone")
        return with_kickoff(fixture, zone_named(zone) if zone and clock else self.zone)

    def _when(self, cells: list[str]) -> When:
        written = cells[self.sheet.columns["date"]]
        when = self.dates[written]
        day, clock = (None, None) if isinstance(when, Refusal) and Status.named(written) else readable(when)
        if clock == time() and not self.midnight_is_a_time:
            clock = None
        written = self.sheet.cell(cells, "time") if self.time_apart else ""
        if not written or Status.named(written):
            return day, clock
        clock = _time_in(written) or clock
        for other in (_time_in(cells[at]) for at in self.other_clocks if has_time(cells[at])):
            if clock and other and abs(clock.hour - other.hour) > 12:
                raise Refusal("This row's times fall on two days, and it has one date. Keep one column of times.")
        return day, clock

    def _changes(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """The new days and the new times that its notes and columns give."""
        moves = [remark.moved_to for remark in self.remarks(cells).values() if remark.moved_to]
        days = [*filterfalse(is_time, moves), *self.rearranged(cells)]
        return days, [*filter(is_time, moves), *self.rearranged(cells, "new_time")]

    def _note_unheeded(self, row: Fixture, cells: list[str]) -> None:
        said, status = self.remarks(cells), self.sheet.cell(cells, "status")
        unclear = [cell for cell, remark in said.items() if remark.casts_doubt or remark.may_have_moved]
        unclear += [side for side in (row.home, row.away) if has_words_in_brackets(side) and not as_slot(side)]
        unclear += [cell for cell in [self.sheet.cell(cells, "score")] if "*" in cell]  # a footnote's mark
        unclear += [f"{shown(self.section)}: {row.home} – {row.away}"] if self.section else []
        if struck := [shown(cell) for cell in cells if isinstance(cell, Struck)]:
            unclear.append(_struck_through(row, struck))
        if self._summaries and (
            (match := self.sheet.cell(cells, "match")) in self._summaries.strangers or self._summaries.unheeded(match)
        ):
            unclear.append(match)
        for cell in (*unclear, status, *(cells[at] for at in self.note_columns)):
            remark = said.get(cell, Remark())
            is_heeded = remark.moved_to or remark.was_moved or remark.phase or (remark.status and row.moved_from)
            is_status = Status.stated(cell) and (row.score or row.moved_from or not remark.may_have_moved)
            if is_open(cell) or is_heeded or is_status or all(map(_is_detail, cell.split(";"))):
                continue
            if not row.score:
                self.unheeded.setdefault(cell, row.line)
            elif not (Status.stated(status) and self.answers.get("scores") == "finished"):
                self.unsure.append((row, cell))


def _struck_through(row: Fixture, cells: list[str]) -> str:
    """The words as the sheet shows them. Of a whole row, its teams say most."""
    words = " – ".join([cell for cell in cells if cell in (row.home, row.away)] or cells)
    return "".join(f"{letter}\N{COMBINING LONG STROKE OVERLAY}" for letter in words)


def _is_detail(note: str) -> bool:
    """Such as `Ref: Smith` or `Pitch 2`."""
    found = re.fullmatch(r"\s*([^\W\d]+)(?::[^-–(]*| \d+)\s*", note[:200])
    return bool(found and (is_headed(found[1], "detail") or (is_headed(found[1], "ground") and ":" not in note)))


def _time_in(cell: str) -> time | None:
    try:
        return read_time(cell)
    except Refusal:
        whole = read_dates([(0, cell)], day_first=True)[cell]  # the cell may repeat the date
        if isinstance(whole, Refusal) or not whole[1]:
            raise
        return whole[1]
