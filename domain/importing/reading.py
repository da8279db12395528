"""A list of matches, read and made ready to be stored."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.importing import entries
from domain.sources.fixtures import read_fixtures, read_lines
from domain.sources.records import Fixture, Reading


@dataclass(frozen=True, slots=True)
class Read:
    reading: Reading[Fixture]
    entries: bytes


def read(content: bytes | str, now: datetime, zone: ZoneInfo | None) -> Read:
    """A file's bytes, or pasted lines."""
    reading = read_lines(content, now, zone) if isinstance(content, str) else read_fixtures(content, now, zone)
    return Read(reading, entries.dump([entries.Entry(row) for row in reading.rows]))
