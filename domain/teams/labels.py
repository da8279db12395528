"""Two teams' names cut down to fit the buttons of a phone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from domain.fold import fold
from domain.teams.names import display_name, is_other_side, spelling, spellings, team_key

WIDTH = 11
_WHOLE = 10
"""Under this width a name beats a label that stands for it."""
_COMMON = re.compile(
    "the|and|los|las|san|new|real|united|city|town|rovers|wanderers|athletic|atletico|deportivo|sporting|club"
    "|stade|royal|borussia|eintracht|fortuna|dinamo|dynamo|north|south|east|west|saint|team|class"
)


@lru_cache(maxsize=4096)  # every tap's pop-up has them
def short_names(home: str, away: str) -> tuple[str, str]:
    """Two different labels, each at most WIDTH wide, neither of which reads as the other team.

    >>> short_names("Manchester United FC", "Manchester City FC")
    ('Man Utd', 'Man City')
    """
    home, away = display_name(home), display_name(away)
    first, second = next(_labels(home, away)), next(_labels(away, home))
    if fold(first) != fold(second):
        return first, second
    if ends := _different_ends(home, away):
        return ends
    return f"{_cut(first, WIDTH - 2)} 1", f"{_cut(second, WIDTH - 2)} 2"


def _labels(name: str, other: str) -> Iterator[str]:
    """Labels for the name, best first."""
    if _width(name) < _WHOLE:
        yield name
    words, taken = name.split(), fold(other).split()
    key = team_key(name)
    is_translated = spelling(name) != key and spelling(name) in spellings().countries
    if fold(name).isascii() and not is_translated:  # a name stays in the script and language that it was typed in
        for label in spellings().labels.get(key), spellings().names.get(key):
            if label and _width(label) <= WIDTH and not set(fold(label).split()) <= set(taken):
                yield label
    if _width(name) <= WIDTH:
        yield name
    own = [word for word in words if not set(fold(word).split()) <= set(taken)] or words
    if len(words) > 1 and (is_other_side(name) or _width(own[-1]) <= 3) and own[-1] == words[-1]:
        tail = _cut(words[-1], 5)
        yield f"{_cut(words[0], WIDTH - 1 - _width(tail))} {tail}"
    telling = [word for word in own if not _COMMON.fullmatch(fold(word))] or own
    telling.sort(key=lambda word: _width(word) <= 3)  # initials last
    yield _cut(telling[0], WIDTH) if telling else "?"


def _different_ends(home: str, away: str) -> tuple[str, str] | None:
    """What is left of two long names after the start that they share."""
    shared = next((i for i, (a, b) in enumerate(zip(home, away, strict=False)) if a != b), 0)
    first, second = (_cut(f"…{name[shared:]}", WIDTH) for name in (home, away))
    return (first, second) if shared and fold(first) != fold(second) else None


def _width(text: str) -> int:
    """In Latin letters: a Chinese character takes two, an accent none."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    text = text[: 2 * width]
    while _width(text) >= width:
        text = text[:-1]
    return text.rstrip() + "…"
