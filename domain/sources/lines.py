"""Fixtures typed one a line, each as /forecast takes it, under any headings that give their day."""

from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.sources.records import Fixture, Problem, Reading, Status
from domain.sources.remarks import has_words_in_brackets, read_remark, without_aside
from domain.sources.slots import as_slot
from domain.sources.unread import on_as_listed
from domain.text import Refusal
from domain.typed.boundary import CLOCK, names_a_day
from domain.typed.grammar import read_when
from domain.typed.kickoff import UnclearKickoff, ZoneNeeded, parse_kickoff
from domain.typed.match import TypedMatch, parse_match


def read_typed_lines(lines: list[tuple[int, str]], now: datetime, zone: ZoneInfo | None) -> Reading[Fixture]:
    rows, problems = [], []
    heading, unheeded = "", dict[str, int]()
    for line, content in lines:
        match = None
        try:
            content, aside = _without_note(content, heading, now, zone)
            match = parse_match(content, is_slot=as_slot)
            status = read_remark(aside).status if aside else None
            kickoff = _kickoff(match, heading, now, zone) if match.kickoff or not status else None
        except ZoneNeeded:
            raise
        except Refusal as refusal:
            if is_heading := not (match and match.kickoff):
                heading = content.strip(" *#_")
            if not (is_heading and names_a_day(heading)):
                problems.append(Problem(line, refusal))
            continue
        row = Fixture(match.home, match.away, status=status or Status.SCHEDULED, kind=match.kind, line=line)
        if kickoff:
            local = kickoff.astimezone(zone) if zone else kickoff
            row.day, row.time, row.kickoff = local.date(), local.time(), kickoff
        rows.append(row)
        if not status and (words := aside or next(filter(has_words_in_brackets, (row.home, row.away)), "")):
            unheeded.setdefault(words, line)
    return Reading(rows, problems, zone=zone, notes=tuple(on_as_listed(unheeded)))


def _without_note(content: str, heading: str, now: datetime, zone: ZoneInfo | None) -> tuple[str, str]:
    """A line may end in a note, like `(Pitch 2)`. Words that can be read as part of the match are none."""
    rest, aside = without_aside(content.strip())
    if aside and not (names_a_day(aside) or CLOCK.search(aside)):
        for text, note in [(content, ""), (rest, aside)][any(read_remark(aside)) :]:
            with suppress(Refusal):
                if (match := parse_match(text, is_slot=as_slot)).kickoff or not read_remark(note).status:
                    _kickoff(match, heading, now, zone)
                return text, note
    return content, ""


def _kickoff(match: TypedMatch, heading: str, now: datetime, zone: ZoneInfo | None) -> datetime:
    """A list cannot be asked about line by line. Its names are shown before it is added, but its days must be sure."""
    if not match.kickoff:
        raise Refusal("This has no kick-off. Add one, like Arsenal v Chelsea, 12 Apr 15:00.")
    has_day = names_a_day(match.kickoff)
    is_weekday = any(when.weekday is not None and not when.dates for when in read_when(match.kickoff))
    is_of_another_week = is_weekday and any(when.dates for when in read_when(heading))
    may_hide_its_day = (match.others or heading) and not (has_day or names_a_day(heading))
    if not (is_of_another_week or may_hide_its_day):
        with suppress(UnclearKickoff):
            return parse_kickoff(match.kickoff, now, zone, said=[] if has_day else [heading])
    raise Refusal("I can't tell which day or time this line means. Write it like Arsenal v Chelsea, 12 Apr 15:00.")
