"""Words for days and times in many languages, reduced to the few English ones that the grammar knows."""

import json
import re
import tomllib
from functools import cache
from itertools import islice, product
from pathlib import Path

from domain.fold import CHINESE, plain

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WORDS = Path(__file__).with_name("words")

Meanings = dict[str, list[str]]
"""What a word can mean in each language that has it."""

# A word, a Chinese character, or the digit with which Kurdish numbers a weekday.
_UNIT = re.compile(rf"({CHINESE}|(?:(?!{CHINESE})[^\W\d_])+|(?<![\d:./])[1-5](?= ?شەم))")
_WITHIN_A_PHRASE = re.compile(r"[ .'’-]*")
_LONGEST_PHRASE = 5
_MOST_RENDERINGS = 8
_NUMERALS = "零一二三四五六七八九"


def in_english(text: str, only_english: bool = False) -> list[tuple[str, ...]]:
    """Each thing that plain text can mean in one language, which may be mixed with English, word by word.

    >>> [" ".join(words).split() for words in in_english("do 20:30")]
    [['thu', '20:30'], ['sun', '20:30'], ['20:30']]
    >>> len(in_english("do 20:30 uhr")), len(in_english("soon"))
    (1, 0)
    """
    pieces = split_words(text)
    found: dict[tuple[str, ...], None] = {}
    for language in ["en"] if only_english else sorted({"en"}.union(*(m for _, m in pieces if m))):
        options = [[piece] if m is None else m.get(language) or m.get("en", []) for piece, m in pieces]
        found |= dict.fromkeys(islice(product(*options), _MOST_RENDERINGS))
    return list(found)


def split_words(text: str) -> list[tuple[str, Meanings | None]]:
    """The longest phrases, each with its meanings if it has any, and the digits and marks between them with None."""
    parts = _UNIT.split(text)  # words at the odd places
    pieces: list[tuple[str, Meanings | None]] = [(parts[0], None)]
    start = 1
    while start < len(parts):
        end, meanings = start, Meanings()
        for last in range(start, len(parts), 2)[:_LONGEST_PHRASE]:
            phrase = "".join(parts[start : last + 1 : 2])
            # Kurdish links a word to the next with ی.
            if found := _vocabulary().get(phrase) or _vocabulary().get(phrase.removesuffix("ی")):
                end, meanings = last, found
            if not _WITHIN_A_PHRASE.fullmatch(parts[last + 1]):
                break
        pieces += ("".join(parts[start : end + 1]), meanings), (parts[end + 1].removeprefix("."), None)
        start = end + 2
    return pieces


@cache
def _vocabulary() -> dict[str, Meanings]:
    vocabulary: dict[str, Meanings] = {"兩": {"zh": ["2"]}, "两": {"zh": ["2"]}}
    for number in range(60):
        tens, units = _NUMERALS[number // 10].strip("一"), _NUMERALS[number % 10]
        vocabulary[units if number < 10 else f"{tens}十{units.strip('零')}"] = {"zh": [str(number)]}
        vocabulary[f"零{units}"] = {"zh": [f"0{number % 10}"]}
    for read, name in (json.loads, "cldr.json"), (tomllib.loads, "spoken.toml"):
        for language, words in read((WORDS / name).read_text(encoding="utf-8")).items():
            for meaning, spellings in words.items():
                for spelling in {"".join(_UNIT.findall(plain(each))) for each in spellings.split("|")}:
                    vocabulary.setdefault(spelling, {}).setdefault(language, []).append(meaning)
    return vocabulary
