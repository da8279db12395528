"""An operator's own feed: any file that /import reads. Reading one is heavy work."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from domain.sources.fixtures import read_fixtures
from domain.sources.records import Fixture, Played, Reading
from domain.sources.results import read_results
from domain.text import Refusal

_NOWHERE = "Etc/GMT+12"
"""Nobody lives in this zone, so it marks the times that name none."""
_ROWS = TypeAdapter(list[Fixture], config={"defer_build": True})


@dataclass(frozen=True, slots=True)
class OwnFeed:
    reading: Reading[Fixture]
    """A time with no zone has no `kickoff`: as in /import, it is on each group's own clock."""
    document: bytes
    """The rows, in a form that is quick to load."""
    played: list[Played]
    """With any shots, expected goals and odds."""


def read_own_feed(data: bytes, now: datetime, file_name: str) -> OwnFeed:
    nowhere = ZoneInfo(_NOWHERE)
    reading = read_fixtures(data, now, nowhere, file_name)
    for row in reading.rows:
        local = row.kickoff and row.kickoff.astimezone(nowhere)
        if local and row.time and not row.time.tzinfo and (local.date(), local.time()) == (row.day, row.time):
            row.kickoff = None
    played = []
    with suppress(Refusal):  # a calendar, or a sheet with no scores
        played = read_results(data).rows
    return OwnFeed(replace(reading, zone=None), _ROWS.dump_json(reading.rows, exclude_defaults=True), played)


def load_own_feed(document: bytes) -> Reading[Fixture]:
    return Reading(_ROWS.validate_json(document), [])
