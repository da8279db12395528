"""A competition's rows, the one document that they are stored as, and the group's matches that play them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from domain.game.life import State
from domain.game.question import Kind, Score
from domain.game.timetable import stand_in_time
from domain.sources.doubts import Answers
from domain.sources.fixtures import read_fixtures
from domain.sources.records import Fixture, Reading, Status
from domain.teams.sameness import carried_over


@dataclass(slots=True)
class Entry:
    fixture: Fixture
    """As a list last gave it: only a change in the list overrules an admin's /move."""
    number: int | None = None
    """The group's match, if the row has one."""
    is_listed: bool = True
    """False once a later file has left it out. It is kept so that its match is known if it comes back."""
    place: int = 0
    """From 1, in the order of first listing, which is what “Winner QF1” counts by. No change of date alters it."""


class Known(NamedTuple):
    """One of the group's matches."""

    number: int
    home: str
    away: str
    kind: Kind
    kickoff: datetime
    state: State
    has_card: bool = False
    is_followed: bool = False
    is_typed: bool = False
    score: Score | None = None


Matches = Mapping[int, Known]
"""By number."""
_ENTRIES = TypeAdapter(list[Entry], config={"defer_build": True})


def as_played(entry: Entry, matches: Matches, zone: tzinfo | None) -> Fixture:
    """The row under its match's later time and result. A match that is voided may still be played."""
    row, match = entry.fixture, matches.get(entry.number or 0)
    if match is None or match.state in (State.VOID, State.WAITING):
        return row
    if match.kickoff != row.kickoff:
        local = match.kickoff.astimezone(zone or match.kickoff.tzinfo)
        row = replace(row, day=local.date(), time=local.time(), kickoff=match.kickoff, placeholder_time=False)
    if match.state is State.SCORED:
        row = replace(row, status=Status.FINISHED, score=carried_over(match.score, match, row), bare_score=False)
    return row


def is_past(row: Fixture, now: datetime) -> bool:
    if row.status is Status.POSTPONED:
        return False
    if row.kickoff:
        return row.kickoff <= now or (row.score is not None and not row.bare_score)
    return row.score is not None or (row.day is not None and row.day < now.date())


def is_timed(row: Fixture) -> bool:
    return row.kickoff is not None and row.status is not Status.POSTPONED


def sorting_time(row: Fixture, now: datetime) -> datetime:
    return row.kickoff or stand_in_time(row.day or now.date())


def read(
    content: bytes | str, now: datetime, zone: ZoneInfo | None, file_name: str, answers: Answers
) -> tuple[Reading[Fixture], bytes]:
    """A list, and its rows as they are stored."""
    reading = read_fixtures(content, now, zone, file_name, answers)
    return reading, dump([Entry(row) for row in reading.rows])


def dump(entries: list[Entry]) -> bytes:
    return _ENTRIES.dump_json(entries, exclude_defaults=True)


def earliest(documents: Sequence[bytes]) -> tuple[date | None, int | None]:
    """Their first day, unless a row has none, and their lowest match number. It is far quicker than loading them."""
    text = b"".join(documents)
    days, numbers = re.findall(rb'"day":"([\d-]+)"', text), re.findall(rb'},"number":(\d+)', text)
    is_dated = days and len(days) == text.count(b'"fixture":')
    return date.fromisoformat(min(days).decode()) if is_dated else None, min(map(int, numbers), default=None)


def load(document: bytes) -> list[Entry]:
    """Rows stored without places were sorted by name. Their matches' numbers still tell the order of their list."""
    entries = _ENTRIES.validate_json(document)
    if not any(entry.place for entry in entries):
        numbered = iter(sorted((entry for entry in entries if entry.number), key=lambda entry: entry.number or 0))
        in_order = (next(numbered) if entry.number else entry for entry in entries)
        entries = [replace(entry, place=place) for place, entry in enumerate(in_order, 1)]
    return entries
