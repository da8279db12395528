"""The words in which a cell gives a match's status, a yes or a no, or the side that a club is on."""

from collections import defaultdict
from functools import cache, lru_cache

from domain.fold import fold
from domain.word_tables import read_table

SIDES = ("home", "away", "neutral")


@lru_cache(maxsize=1024)
def meaning(cell: str, among: tuple[str, ...]) -> str:
    """The first of these meanings that the whole cell has, if any.

    >>> meaning("Auswärts", SIDES), meaning("N", ("yes", "no")), meaning("Leeds", SIDES)
    ('away', 'no', '')
    """
    meanings = _meanings().get(fold(cell[:40]), ())
    return next((each for each in among if each in meanings), "")


def spellings(meant: str) -> list[str]:
    """Folded, the longest first."""
    return sorted((word for word, meanings in _meanings().items() if meant in meanings), key=len, reverse=True)


@cache
def _meanings() -> dict[str, set[str]]:
    found = defaultdict(set)
    for meant, *words in read_table("domain.sources", "words.txt"):
        for word in words:
            found[fold(word)].add(meant)
    return dict(found)
