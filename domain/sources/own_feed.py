"""An operator's own feed: any file that /import reads. Reading one is heavy work."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time, tzinfo
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from domain.game.question import Score
from domain.game.timetable import at, may_be_over
from domain.sources.fixture_sheet import NOBODY_TO_ASK
from domain.sources.fixtures import read_fixtures
from domain.sources.records import Fixture, Played, Reading, Status
from domain.sources.results import read_results
from domain.text import Refusal

_NOWHERE = "Etc/GMT+12"
"""Nobody lives in this zone, so it marks the times that name none."""
_NIL = Score((0, 0))
_FIRST_ZONE = "Etc/GMT-14"
_ANSWERS = {**NOBODY_TO_ASK, "prefilled": "keep"}
"""A 0-0 that is filled in beforehand is kept, so that it is known again after its match."""
_ROWS = TypeAdapter(list[Fixture], config={"defer_build": True})


@dataclass(frozen=True, slots=True)
class OwnFeed:
    reading: Reading[Fixture]
    """A time with no zone has no `kickoff`: as in /import, it is on each group's own clock."""
    played: list[Played]
    """With any shots, expected goals and odds."""


def read_own_feed(data: bytes, now: datetime, file_name: str) -> OwnFeed:
    nowhere = ZoneInfo(_NOWHERE)
    reading = read_fixtures(data, now, nowhere, file_name, _ANSWERS)
    for row in reading.rows:
        local = row.kickoff and row.kickoff.astimezone(nowhere)
        if local and row.time and not row.time.tzinfo and (local.date(), local.time()) == (row.day, row.time):
            row.kickoff = None
    played = []
    with suppress(Refusal):  # a calendar, or a sheet with no scores
        played = read_results(data).rows
    return OwnFeed(replace(reading, zone=None), played)


def without_early_scores(rows: list[Fixture], last: bytes | None, zones: Collection[tzinfo], now: datetime) -> bytes:
    """Marks as unplayed each row whose score has stood since before its match could have ended.

    `zones` are those of the groups that play it. Returns the rows in a form that is quick to load, and the next `last`.
    """
    before = load_own_feed(last).rows if last else []
    early = {(row.home, row.away, row.day, row.score) for row in before if row.status is Status.SCHEDULED}
    for row in rows:
        if row.status is Status.FINISHED and row.day:
            clock = row.time if row.time and not row.placeholder_time else time()
            kickoff = row.kickoff or min(at(row.day, clock, zone) for zone in zones or [ZoneInfo(_FIRST_ZONE)])
            if (row.home, row.away, row.day, row.score) in early or not may_be_over(kickoff, row.kind, now):
                row.status = Status.SCHEDULED
    if any(row.score == _NIL and row.status is Status.SCHEDULED for row in rows):  # it starts every match at 0-0
        seen = {(row.home, row.away, row.day) for row in before}
        for row in rows:
            if row.score == _NIL and row.status is Status.FINISHED and (row.home, row.away, row.day) not in seen:
                row.status = Status.SCHEDULED
    return _ROWS.dump_json(rows, exclude_defaults=True)


def load_own_feed(document: bytes) -> Reading[Fixture]:
    return Reading(_ROWS.validate_json(document), [])
