"""Which of a match's two teams some typed words mean. A text is read once, however many matches it is tried on."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from domain import limits
from domain.fold import CHINESE
from domain.game.question import Outcome
from domain.teams.names import spellings, team_key, telling_words

LONGEST = 3 * limits.TEAM_NAME
MOST_WORDS = 12
_SHORTEST_START = 3


class Fit(IntEnum):
    NONE = 0
    START = 1
    """`Chel` for Chelsea."""
    PART = 2
    """`Real` for Real Betis, or `FCB` for Barcelona."""
    SAME = 3
    """`Spurs` for Tottenham Hotspur FC."""


class _Name(NamedTuple):
    key: str
    words: list[str]
    key_words: list[str]
    may_mean: list[str]
    is_known: bool
    """Then it is not the start of another name, nor two names: Niger is not Nigeria, nor Real Madrid two teams."""
    is_chinese: bool


def mentions(text: str, team: str) -> bool:
    """Whether the text is a name of the team, or a part of one. Generous: it chooses among a few teams.

    >>> mentions("spurs", "Tottenham Hotspur FC"), mentions("Real", "Real Betis"), mentions("Newport", "Newcastle")
    (True, True, False)
    """
    return len(text) <= LONGEST and _fit(_name(text), _name(team)) is not Fit.NONE


def sides_named(text: str, home: str, away: str, least: Fit = Fit.START) -> tuple[Outcome, ...]:
    """The one or two teams that the text names, in order, with no word left over. DRAW if one fits both alike.

    >>> [side.name for side in sides_named("man utd city", "Manchester City", "Manchester United")]
    ['AWAY', 'HOME']
    """
    teams = _name(home), _name(away)
    for names in _readings(text):
        fits = [(_fit(name, teams[0], least), _fit(name, teams[1], least)) for name in names]
        if len(fits) == 1 and any(fits[0]):
            return (Outcome.of(fits[0]),)
        if len(fits) == 2:
            in_order, swapped = fits[0][0] * fits[1][1], fits[0][1] * fits[1][0]
            if in_order or swapped:
                first = Outcome.of((in_order, swapped))
                return first, Outcome(Outcome.AWAY - first)
    return ()


@lru_cache(maxsize=128)
def _readings(text: str) -> list[tuple[_Name, ...]]:
    """The text as one name, then as two in every way."""
    words = text.split()
    if not 0 < len(words) <= MOST_WORDS or len(text) > LONGEST:
        return []
    if "v" in words[1:-1]:
        at = words.index("v", 1)
        return [(_name(" ".join(words[:at])), _name(" ".join(words[at + 1 :]))), (_name(text),)]
    cuts = () if _name(text).is_known else range(1, len(words))
    return [(_name(text),), *((_name(" ".join(words[:at])), _name(" ".join(words[at:]))) for at in cuts)]


@lru_cache(maxsize=4096)
def _name(text: str) -> _Name:
    known, key, words = spellings(), team_key(text), telling_words(text)
    may_mean = known.shared.get(key) or known.namesakes.get(words, [])
    return _Name(key, words.split(), key.split(), may_mean, words in known, bool(re.search(CHINESE, words)))


def _fit(typed: _Name, team: _Name, least: Fit = Fit.START) -> Fit:
    if not typed.words:
        return Fit.NONE
    if typed.key == team.key:
        return Fit.SAME
    if team.key in typed.may_mean:
        return Fit.PART
    is_too_long = len(typed.words) > max(len(team.words), len(team.key_words)) and not typed.is_chinese
    if is_too_long or len(typed.words) == len(typed.words[0]) == 1:
        return Fit.NONE
    best = max(_within(typed, team.words), _within(typed, team.key_words))
    return best if best >= least else Fit.NONE


def _within(typed: _Name, words: list[str]) -> Fit:
    """Whether the typed words are among these, in order."""
    if typed.is_chinese:
        return Fit.PART if "".join(typed.words) in "".join(words) else Fit.NONE
    left, worst = iter(words), Fit.PART
    for part in typed.words:
        may_start = len(part) >= _SHORTEST_START and not typed.is_known
        found = next((word for word in left if word == part or (may_start and word.startswith(part))), None)
        if found is None:
            return Fit.NONE
        worst = worst if found == part else Fit.START
    return worst
