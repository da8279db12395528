"""What a row's other cells say of how its match went, under whatever heading."""

import re
from functools import cache
from typing import NamedTuple

from domain.fold import CHINESE, fold
from domain.sources.records import Status
from domain.sources.sheet import Sheet
from domain.sources.words import meaning, spellings

_OFF = (Status.POSTPONED, Status.CANCELLED, Status.AWARDED)
_NO_REMARKS = ("home", "away", "match", "opponent", "own", "date", "time", "zone", "score")
_LONGEST, _ABBREVIATION = 300, 3
_LETTER = re.compile(r"[^\W\d]")
_PAUSE = re.compile(r"[,;:.!()\[\]，]| [-–—/] ")


class Remark(NamedTuple):
    status: Status | None
    """Where it is plain that the match is off."""
    casts_doubt: bool
    """It may mean that the match was not finished, as `Postponed from May` and `Smith suspended` may."""
    phase: str
    """`aet` or `pens`, if the match went beyond 90 minutes."""


def remarks(sheet: Sheet) -> dict[int, dict[str, Remark]]:
    """By column and cell, for the few that say anything."""
    if sheet.is_football_data:  # a hundred columns of figures
        return {}
    taken = {sheet.roles.get(role) for role in _NO_REMARKS}
    found = {}
    for at in (at for at in range(len(sheet.headings)) if at not in taken):
        worded = filter(_LETTER.search, {cells[at] for _, cells in sheet.rows})
        if said := {cell: remark for cell in worded if any(remark := _read(cell[:_LONGEST]))}:
            found[at] = said
    return found


def _read(cell: str) -> Remark:
    """An abbreviation may be somebody's initials, and `Live` may be about television, so neither is a status here.

    >>> [_read(cell).status for cell in ("Wet pitch, match abandoned", "Postponed from May", "PP", "Kick off late")]
    [<Status.POSTPONED: 'postponed'>, None, None, None]
    """
    text, clauses = fold(cell), [fold(clause) for clause in _PAUSE.split(cell)]
    openings = ((status, _phrase(status).match(clause)) for clause in clauses for status in _OFF)
    status = next((status for status, found in openings if found and not found["hedge"]), None)
    status = status or (Status.POSTPONED if any(meaning(clause, ("off",)) for clause in clauses) else None)
    casts_doubt = (
        Status.named(cell)
        or any(meaning(clause.rstrip("0123456789 "), _OFF) for clause in clauses)
        or any(_phrase(meant).search(text) for meant in (*_OFF, "unplayed"))
    )
    phases = (each for each in ("pens", "aet") if meaning(cell, (each, f"{each} alone")) or _phrase(each).search(text))
    return Remark(status, bool(casts_doubt), next(phases, ""))


@cache
def _phrase(meant: str) -> re.Pattern[str]:
    """Its spellings as whole words of folded text. Chinese has no spaces to end a word."""
    words = (
        word if re.match(CHINESE, word) else rf"\b{re.escape(word)}\b"
        for word in spellings(meant)
        if meant not in _OFF or not word.isascii() or len(word) > _ABBREVIATION
    )
    return re.compile(rf"(?:(?:match|game|fixture) )?(?:{'|'.join(words)})(?P<hedge> (?:from|vom|van|if)\b)?")
