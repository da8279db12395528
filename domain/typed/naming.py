"""Words that say which match is meant: `#12`, `Chelsea`, `Real v Chelsea`."""

import re
from collections.abc import Sequence

from domain.game.sameness import Sides
from domain.teams.names import mentions
from domain.typed.match import with_plain_versus

_LONGEST_NAMING = 12  # words
_NUMBER = re.compile(r"^[#＃](\d{1,9})\b[\s,:]*|\s[#＃](\d{1,9})$")
_BETWEEN_TEAMS = {"v", "vs", "v.", "vs.", "x", "-", "–"}


def split_number(text: str) -> tuple[int | None, str]:
    """The #12 before or after a text, and the rest."""
    found = _NUMBER.search(text)
    return (int(found[1] or found[2]), _NUMBER.sub("", text, count=1).strip()) if found else (None, text.strip())


def split_naming(text: str, matches: Sequence[Sides]) -> tuple[str, str]:
    """The opening or closing words that name one of these matches, if any do, and the rest."""
    words = text.split()
    for length in range(min(len(words), _LONGEST_NAMING), 0, -1):
        for part, rest in (words[:length], words[length:]), (words[-length:], words[:-length]):
            naming = " ".join(part)
            if any(map(str.isalpha, naming)) and any(names_match(naming, match) for match in matches):
                return naming, " ".join(rest)
    return "", text


def names_match(text: str, match: Sides) -> bool:
    """`chelsea`, `Real v Chelsea` and `Chelsea Real Madrid` all name Real Madrid v Chelsea."""
    return _names(text, match.home, match.away) or _names(text, match.away, match.home)


def swaps_sides(text: str, match: Sides) -> bool:
    """Whether it names both teams, the away side first."""
    is_one_team = mentions(text, match.away)
    return _names(text, match.away, match.home) and not (is_one_team or _names(text, match.home, match.away))


def _names(text: str, one: str, other: str) -> bool:
    """Whether the text is `one`, alone or before the `other`."""
    words = [word for word in with_plain_versus(text).split() if word.lower() not in _BETWEEN_TEAMS]
    del words[_LONGEST_NAMING + 1 :]
    cuts = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) + 1))
    return any(mentions(first, one) and (not second or mentions(second, other)) for first, second in cuts)
