"""What a note says of a match: that it is off, has moved, or went beyond 90 minutes."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from domain.fold import CHINESE, fold, plain
from domain.sources.records import Status
from domain.sources.times import is_time
from domain.sources.words import meaning, spellings
from domain.typed.grammar import read_when

_OFF = (Status.POSTPONED, Status.CANCELLED, Status.AWARDED)
_LONGEST, _ABBREVIATION = 300, 3
_PAUSE = re.compile(r"[,;:.!()\[\]，]| [-–—/] ")
_ASIDE = re.compile(r"\s*(?:[(\[]([^()\[\]]*)[)\]]| [-–] ([^-–]*))$")
_HEDGE = r"(?P<hedge> (?:from|vom|van|if|games?|match(?:es)?|fixtures?)\b)?"
_TO = r"(?: from .{1,30}?)?(?: (?:to|for|until|till|auf(?: den)?|al|para(?: el)?|au|naar) | ?[至到為]|(?<=[至到]))"


class Remark(NamedTuple):
    status: Status | None = None
    """Where it is plain that the match is off."""
    casts_doubt: bool = False
    """It may mean that the match is off or was not finished, as `Postponed from May` and `Suspended: Smith` may."""
    phase: str = ""
    """`aet` or `pens`, if the match went beyond 90 minutes."""
    moved_to: str = ""
    """The words for its new day or time."""
    may_have_moved: bool = False
    was_moved: bool = False
    """It says only where the match was before, as in `Moved from 4 April`."""


def read_remark(note: str) -> Remark:
    """An abbreviation may be somebody's initials, and `Live` may be about television, so neither is a status here.

    >>> [read_remark(note).status for note in ("Wet pitch, match abandoned", "Postponed from May", "PP")]
    [<Status.POSTPONED: 'postponed'>, None, None]
    """
    note = note[:_LONGEST]
    text, clauses = fold(note), [fold(clause) for clause in _PAUSE.split(note)]
    phases = (each for each in ("pens", "aet") if meaning(note, (each, f"{each} alone")) or _phrase(each).search(text))
    if moved_to := _moved_to(plain(note)):
        return Remark(phase=next(phases, ""), moved_to=moved_to)
    of_match = [clause for clause in clauses if clause == text or not _phrase("banned").match(clause)]
    openings = ((status, _phrase(status).match(clause)) for clause in of_match for status in _OFF)
    status = next((status for status, found in openings if found and not found["hedge"]), None)
    status = status or (Status.POSTPONED if any(meaning(clause, ("off",)) for clause in clauses) else None)
    casts_doubt = (
        Status.named(note)
        or any(meaning(clause.rstrip("0123456789 "), _OFF) for clause in clauses)
        or any(_phrase(meant).search(text) for meant in (*_OFF, "unplayed"))
    )
    move = _phrase("moved").search(text)
    was_moved = bool(move and move["hedge"] and not move.start() and len(clauses) == 1 and not casts_doubt)
    return Remark(status, bool(casts_doubt), next(phases, ""), "", bool(move and not move["hedge"]), was_moved)


def without_aside(text: str) -> tuple[str, str]:
    """The text, and what ends it in brackets or after a dash.

    >>> without_aside("Yew (postponed)"), without_aside("Ash v Elm 11am - wet")
    (('Yew', 'postponed'), ('Ash v Elm 11am', 'wet'))
    """
    found = _ASIDE.search(text) if len(text) < _LONGEST else None
    return (text[: found.start()], found[1] or found[2] or "") if found else (text, "")


def has_words_in_brackets(team: str) -> bool:
    """As `Cats (withdrawn)` has. What is part of a name has a capital letter or is short."""
    return "(" in team and any(words.islower() for words in re.findall(r"\(([^()]{4,})\)", team))


def names_an_event(text: str) -> bool:
    return _phrase("event").search(fold(text[:_LONGEST])) is not None


def _moved_to(note: str) -> str:
    """As much as can be read of what follows a clause's opening `moved to`. `Training moved to …` is not the match.

    >>> _moved_to("wet: moved to 4 april due to rain"), _moved_to("moved to pitch 2"), _moved_to("moved from 4 april")
    ('4 april', '', '')
    """
    for found in islice(_move().finditer(note), 3):
        words = found["rest"].split()[:8]
        for phrase in (" ".join(words[:end]).rstrip(",.") for end in range(len(words), 0, -1)):
            is_when = is_time(phrase) or any(when.dates or when.weekday is not None for when in read_when(phrase))
            if is_when and not re.fullmatch(r"\d+ ?- ?\d+", phrase):
                return phrase
    return ""


@cache
def _move() -> re.Pattern[str]:
    verbs = "|".join((*spellings("moved"), *spellings(Status.POSTPONED)))
    opening = r"(?:^|[,;:.(-] ?)(?:(?:match|game|fixture|date|time|ko|kick.?off) )?"
    return re.compile(rf"{opening}(?:(?:{verbs}){_TO}|(?:now|new (?:date|time|ko))[ :]+)(?=(?P<rest>[^;()]+))")


@cache
def _phrase(meant: str) -> re.Pattern[str]:
    """Its spellings as whole words of folded text. Chinese has no spaces to end a word."""
    words = (
        word if re.match(CHINESE, word) else rf"\b{re.escape(word)}\b"
        for word in spellings(meant)
        if meant not in _OFF or not word.isascii() or len(word) > _ABBREVIATION
    )
    subject = "" if meant == "banned" else "(?:(?:match|game|fixture) )?"
    return re.compile(rf"{subject}(?:{'|'.join(words)}){_HEDGE}")
