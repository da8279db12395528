"""openfootball's text format, in which it keeps the European cups."""

import re
from datetime import date

from domain.fold import tidy
from domain.game.question import Kind, Score
from domain.sources.content import shown, teams
from domain.sources.dates import read_dates, readable
from domain.sources.records import Fixture, Problem, Reading, Status
from domain.text import Refusal

_DATE = re.compile(r"\[?(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2}[/ ]\d+(?: \d{4})?\]?")
_MATCH = re.compile(
    r"(?:\d\d?[.:]\d\d )?(?P<home>.{1,80}?) v (?P<away>.{1,80}?)"
    r"(?: (?:\d+-\d+ pen\. )?(?P<goals>\d\d?-\d\d?)(?P<extra> a\.e\.t\.)?"
    r"(?: \((?P<earlier>\d\d?-\d\d?)(?:, \d+-\d+)?\))?)?"
    r"(?: \[(?P<status>awarded|cancelled|postponed)\])?"
)


def is_football_txt(text: str) -> bool:
    return bool(_title(text) and _DATE.search(tidy(text[:2000])))


def is_final(round_name: str) -> bool:
    return round_name.rpartition(", ")[2].lower() == "final"


def _title(text: str) -> str:
    lines = map(tidy, text[:500].splitlines())
    return next((line[2:] for line in lines if line.startswith("= ")), "")


def parse_football_txt(text: str) -> Reading[Fixture]:
    """The matches with their days and 90-minute scores."""
    name = _title(text)
    year = re.search(r"\b(?:19|20)\d\d\b", name)
    # Most dates have no year: it is the one, of the season's two, in which the weekday fits.
    midseason = date(int(year[0]), 12, 31) if year else None
    rows, problems = [], []
    day, round_name = None, ""
    for line, written in enumerate(text.splitlines(), 1):
        content = tidy(written.partition("#")[0])
        try:
            if content.startswith(("»", "▪")):
                round_name = content[1:].strip()
            elif _DATE.fullmatch(content):
                day = None  # so that matches under an unreadable date do not get the one before
                day, _ = readable(read_dates([(line, content)], today=midseason)[content])
            elif content and not content.startswith("="):
                rows.append(_fixture(content, day, round_name, line))
        except Refusal as refusal:
            problems.append(Problem(line, refusal))
    return Reading(rows, problems, name)


def _fixture(content: str, day: date | None, round_name: str, line: int) -> Fixture:
    found = _MATCH.fullmatch(content)
    goals = found and found["earlier" if found["extra"] else "goals"]
    if not found or (found["goals"] and not goals):
        raise Refusal("I can't read “{value}” as a match with its 90-minute score.", value=shown(content))
    fixture = Fixture(*teams(found["home"], found["away"]), day, round=round_name, line=line)
    if goals:
        home, away = goals.split("-")
        fixture.score, fixture.status = Score((int(home), int(away))), Status.FINISHED
    if found["status"]:
        fixture.status = Status(found["status"])
    if is_final(round_name):
        fixture.kind = Kind.NEUTRAL
    return fixture
