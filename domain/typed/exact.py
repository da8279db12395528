"""`50 30 20`: a forecast in exact numbers."""

import re
from contextlib import suppress

from domain.fold import plain
from domain.game.question import Kind, Probabilities
from domain.text import Refusal

_NUMBER = re.compile(r"-?(?:\d{1,6}(?:\.\d{0,20})?|\.\d{1,20})")
_FRACTION = re.compile(r"(\d{1,3})/([1-9]\d{0,2})")
_ROUNDING = 1.0
"""How far from 100% a total may be, as 33 33 33 is."""


def parse_exact(text: str, kind: Kind) -> Probabilities:
    """Percentages, decimals or fractions, scaled to add up to exactly 1."""
    example = "60 40" if kind is Kind.TO_QUALIFY else "50 30 20"
    words = plain(text)
    numbers = _numbers(words, len(kind.outcomes))
    if kind is Kind.TO_QUALIFY:
        if len(numbers) == 3 and numbers[1] == 0:
            del numbers[1]
        if len(numbers) != 2:
            raise Refusal("Give two numbers, each team's chance of going through, like 60 40.")
        numbers.insert(1, 0.0)
    elif len(numbers) != 3:
        raise Refusal("Give three numbers, for home, draw and away, like 50 30 20.")
    if min(numbers) < 0:
        raise Refusal("A chance can't be below zero. Try {example}.", example=example)

    total = sum(numbers)
    percent = total * 100 if total < 2 and "%" not in words else total
    if round(abs(percent - 100), 6) > _ROUNDING:
        raise Refusal("That adds up to {total}%, not 100%. Try {example}.", total=f"{percent:g}", example=example)
    home, draw, away = (abs(number) / total for number in numbers)
    return home, draw, away


def looks_exact(text: str) -> bool:
    """Whether words sent with no command are nothing but chances that add up.

    >>> [looks_exact(text) for text in ("50 30 20", "60/40", "2-0", "1-0", "50 30")]
    [True, True, False, False, False]
    """
    for kind in Kind.MATCH, Kind.TO_QUALIFY:
        with suppress(Refusal):
            parse_exact(text, kind)
            return not re.fullmatch(r"\d\D+\d", plain(text))  # 1-0 adds up too
    return False


def _numbers(words: str, wanted: int) -> list[float]:
    words = re.sub(r"(?<=\d)-(?=\d)|%[-,]?|, | - |[;:比|()\[\]]", " ", words.replace("⁄", "/"))
    fractions = [_FRACTION.fullmatch(word) for word in words.split()]
    if len(fractions) == wanted and all(fractions):
        return [int(found[1]) / int(found[2]) for found in fractions if found]
    parts = words.replace("/", " ").rstrip(",. ").split()
    # A comma is a decimal point where something else already separates the numbers.
    if len(parts) == wanted:
        parts = [part.replace(",", ".") for part in parts]
    else:
        parts = " ".join(parts).replace(",", " ").split()
    for part in parts:
        if not _NUMBER.fullmatch(part):
            raise Refusal("“{word}” is not a number. Give only the chances, like 50 30 20.", word=part[:20])
    return [float(part) for part in parts]
