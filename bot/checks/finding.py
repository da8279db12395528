"""One line of the report."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    """The bot can run, but less well."""
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    words: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject + ':':<14} {self.words}"
