"""A list of matches, read and made ready to be stored."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.importing import entries
from domain.sources.doubts import Answers
from domain.sources.fixtures import read_fixtures, read_lines
from domain.sources.records import Fixture, Reading


@dataclass(frozen=True, slots=True)
class Read:
    reading: Reading[Fixture]
    entries: bytes


def read(content: bytes | str, now: datetime, zone: ZoneInfo | None, file_name: str, answers: Answers) -> Read:
    """A file's bytes, or pasted lines."""
    if isinstance(content, str):
        reading = read_lines(content, now, zone, answers)
    else:
        reading = read_fixtures(content, now, zone, file_name, answers)
    return Read(reading, entries.dump([entries.Entry(row) for row in reading.rows]))
