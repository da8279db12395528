"""Whose clock a sheet's times are on. Some sheets give each kick-off on several."""

import re
from contextlib import suppress
from zoneinfo import ZoneInfo

from domain.sources.columns import is_date
from domain.sources.content import shown
from domain.sources.doubts import Answers, Doubt, answer
from domain.sources.sheet import Sheet
from domain.sources.times import has_time, zone_in_name, zone_named
from domain.text import Refusal, Text

_WHEN_WORDS = re.compile(
    r"\b(?:kick.?off|ko|(?:date)?time|start|date|match|in|hora|hor[aá]rio|fecha|de|uhrzeit|zeit|heure)\b|[時时][間间]|[()]",
    re.IGNORECASE,
)
_ABBREVIATION = re.compile("[A-Z]{1,3}T")


def choose_clock(sheet: Sheet, answers: Answers) -> list[int]:
    """Settles the columns of the time and its date. Returns those of other clocks, which that date may be for."""
    roles, first = sheet.roles, [cells for _, cells in sheet.rows[:5]]
    places = {at: _place(heading) for at, heading in enumerate(sheet.headings)}
    timed = {at: cell for at in places for cells in first if places[at] and has_time(cell := cells[at])}
    clocks = {at: cell for at, cell in timed.items() if _is_a_clock(places[at])}
    if "time" in roles and all(places[at] != places[roles["time"]] for at in clocks):
        clocks = {roles["time"]: next((cells[roles["time"]] for cells in first), "")} | clocks
    if len({places[at] for at in clocks}) < 2:
        return []
    whole = [at for at, cell in clocks.items() if is_date(cell) and zone_in_name(places[at])]
    options = [(shown(f"{sheet.headings[at]}: {cell}"), str(at)) for at, cell in clocks.items()]
    question = Text("This gives each kick-off on several clocks. Which shall I read? “Local” is this group's own.")
    cause = Refusal("This gives each kick-off on several clocks. Keep one column of times.")
    chosen = whole[0] if whole else int(answer(answers, Doubt("time", question, options), cause) or min(clocks))
    dated = [at for at in (chosen, *places) if places[at] == places[chosen] and is_date(first[0][at])]
    for columns in roles, sheet.columns:
        columns.update(time=chosen, date=dated[0] if dated else roles["date"])
    return [] if dated else [at for at in clocks if at != chosen]


def zone_of(sheet: Sheet, file_name: str, answers: Answers) -> ZoneInfo | None:
    if sheet.is_football_data:
        return ZoneInfo("Europe/London")
    places = [_place(sheet.cell(sheet.headings, column)) for column in ("time", "date")]
    for name in filter(None, (*places, *map(zone_in_name, (*places, sheet.title, file_name)))):
        try:
            return zone_named(name)
        except Refusal as unknown:
            if _ABBREVIATION.fullmatch(name):  # else it may be anything, such as "local" or "24h"
                question = Text("Which time zone is “{value}”? Send a city in it, like London.", value=name)
                return zone_named(answer(answers, Doubt("zone", question), unknown))
    return None


def _place(heading: str) -> str:
    """What a heading says beside its words for a time.

    >>> _place("Kick-off (UK)"), _place("time_utc"), _place("BST"), _place("Jersey")
    ('UK', 'utc', 'BST', '')
    """
    rest, words = _WHEN_WORDS.subn(" ", re.sub("_(?![A-Z][a-z])", " ", heading[:80]))
    return " ".join(rest.split()).strip(" /-:") if words else zone_in_name(heading)


def _is_a_clock(place: str) -> bool:
    with suppress(Refusal):
        return bool(place.lower() == "local" or _ABBREVIATION.fullmatch(place) or zone_named(place))
    return False
