"""Words that say which match is meant: `#12`, `Chelsea`, `Real v Chelsea`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from domain.game.question import Outcome
from domain.teams.matcher import LONGEST, MOST_WORDS, mentions, sides_named
from domain.teams.sameness import Sides
from domain.typed.match import with_plain_versus

_NUMBER = re.compile(r"^[#＃](\d{1,9})\b[\s,:]*|\s[#＃](\d{1,9})$")
_BETWEEN_TEAMS = re.compile(" [-–x] ", re.IGNORECASE)


def split_number(text: str) -> tuple[int | None, str]:
    """The #12 before or after a text, and the rest."""
    found = _NUMBER.search(text)
    return (int(found[1] or found[2]), _NUMBER.sub("", text, count=1).strip()) if found else (None, text.strip())


def split_naming(text: str, matches: Sequence[Sides]) -> tuple[str, str]:
    """The opening or closing words that name one of these matches, if any do, and the rest."""
    # Few matches have a team at either end of the text, and only those are tried on each way of cutting it.
    ends = [end for end, _ in _ends(_with_v(text))]
    matches = [
        match for match in matches if any(mentions(end, match.home) or mentions(end, match.away) for end in ends)
    ]
    named = (cut for cut in _ends(text) if any(names_match(cut[0], match) for match in matches))
    return next(named, ("", text))


def names_match(text: str, match: Sides) -> bool:
    """`chelsea`, `Real v Chelsea` and `Chelsea Real Madrid` all name Real Madrid v Chelsea."""
    return bool(sides_in(text, match))


def sides_in(text: str, match: Sides) -> tuple[Outcome, ...]:
    return sides_named(_with_v(text), match.home, match.away)


def _ends(text: str) -> Iterator[tuple[str, str]]:
    """The opening and closing words that could be names, longest first, each with the rest."""
    words = text.split()
    for length in range(min(len(words), MOST_WORDS), 0, -1):
        for end, rest in (words[:length], words[length:]), (words[-length:], words[:-length]):
            if len(naming := " ".join(end)) <= LONGEST and any(map(str.isalpha, naming)):
                yield naming, " ".join(rest)


@lru_cache(maxsize=128)
def _with_v(text: str) -> str:
    return _BETWEEN_TEAMS.sub(" v ", with_plain_versus(text))
