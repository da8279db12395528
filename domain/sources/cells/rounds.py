"""Rounds, groups and undecided sides as Chinese and Central Kurdish lists name them."""

import re
from functools import lru_cache
from string import ascii_uppercase

from domain.fold import fold
from domain.sources.content import UNDECIDED

_DIGITS = "一二三四五六七八九"
_NUMERAL = re.compile(f"[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]")
_ORDINALS = ("یەکەم", "دوو?ەم", "سێ[یه]ەم", "چوارەم", "پێنجەم", "شەشەم", "حەوتەم", "هەشتەم")
_LABELS = (
    *((rf"\b{ordinal}ی?\b", str(number)) for number, ordinal in enumerate(_ORDINALS, 1)),
    *((f"{stem}(?=[組组])", letter) for stem, letter in zip("甲乙丙丁", "abcd", strict=True)),
    (r"(?:第 ?)?([a-z]|\d+) ?[組组]", r"group \1"),
    (r"(?:小組|分組|کۆمەڵەی?|گروو?پی?) ?([a-z]|\d+)\b", r"group \1"),
)
_FINAL = "(?:کۆتایی|فینا[لڵ])"
# In order, since the word for a final is part of the names of the rounds before it.
_ROUNDS = (
    (r"[首次]回合|(?<=\S) ?第 ?[12] ?回合|(?:یاریی? )?(?:چوون|گە[ڕر]انەوە)", "leg 1"),
    (r"季[軍军殿]|銅牌|3 ?4 ?名|第 ?3 ?名|(?:پلەی|دیاریکردنی) 3|3 و 4", "third place"),
    (rf"半準決賽|(?:4分之1|1 4) ?[決决][賽赛]|(?<!\d)8 ?[強强]|چارەکی? ?{_FINAL}?|هەشتی {_FINAL}", "quarter finals"),
    (rf"(?:8分之1|1 8) ?[決决][賽赛]|شا(?:نز|زد|نزد)ە(?:ی {_FINAL})?", "round of 16"),
    (rf"[準半][決决][賽赛]|(?<!\d)4 ?[強强]|(?:پێش|نیوە?ی?) ?{_FINAL}", "semi finals"),
    (rf"(\d+) ?(?:[強强]|ی {_FINAL})|قۆناغی (16|32|64)(?!\d| ?ی)", r"round of \1\2"),
    (rf"[決决][賽赛]|冠[軍军][戰賽赛]|{_FINAL}", "final"),
    (rf"附加[賽赛]|پلەی ?{fold('ئۆف')}", "play off"),
    (r"資格賽|资格赛|پاڵاوتن", "qualifying"),
    (r"淘汰[賽赛]|دەرکردن", "knockout"),
)
_NAMED_GROUP = re.compile(r"^(?:group|gruppe|grupo) (\w{1,2})\b|\b(?:group|gruppe|grupo) (\w{1,2})$")
_PLACE_WORDS = {"冠軍": "1", "首名": "1", "براوەی": "1", "亞軍": "2", "次名": "2"}
_PLACE = f"(?:第 ?)?(?P<place>[1-4]|{'|'.join(_PLACE_WORDS)}) ?[名ی]?"
_PLACES = (rf"group \w\w? {_PLACE}", rf"{_PLACE} group \w\w?")
_OUTCOMES = {"W": r"(?:勝[者方]|(?<=場)勝隊)$|^براوەی ", "L": r"(?:[敗負][者方]|(?<=場)敗隊)$|^دۆ[ڕر]اوی "}


@lru_cache(maxsize=1024)
def in_english(name: str) -> str:
    """A round's or a group's folded name, with English for the words that say which it is.

    >>> in_english("十六強"), in_english("پێش کۆتایی"), in_english("A組")
    ('round of 16', 'semi finals', 'group a')
    """
    return fold(name) if name.isascii() else _replaced(_labelled(name), _ROUNDS)


@lru_cache(maxsize=1024)
def group_letter(name: str) -> str:
    """The group that a round or a group names, if any. Groups with numbers get letters too.

    >>> group_letter("Group B, Matchday 1"), group_letter("第二組"), group_letter("Final")
    ('B', 'B', '')
    """
    found = _NAMED_GROUP.search(in_english(name))
    label = (found[1] or found[2]).upper() if found else ""
    return ascii_uppercase[int(label) - 1] if label.isdecimal() and 0 < int(label) <= 26 else label


@lru_cache(maxsize=1024)
def as_slot(side: str) -> str:
    """A side that is not known yet, as the rest of Touchline writes it. A team's name stays as it is.

    >>> as_slot("A組第二"), as_slot("第五場勝者"), as_slot("全勝隊")
    ('2A', 'W5', '全勝隊')
    """
    if side.isascii():
        return side
    text = _labelled(side)
    for pattern in _PLACES:
        if found := re.fullmatch(pattern, text):
            return _PLACE_WORDS.get(found["place"], found["place"]) + group_letter(text)
    for letter, pattern in _OUTCOMES.items():
        if re.search(pattern, text):
            number = re.search(r"(\d{1,3})(?! ?[強强\d])\D*$", text)
            return letter + number[1] if number else "TBD"
    return "TBD" if side in UNDECIDED else side


def _labelled(name: str) -> str:
    """Folded, with numbers in digits and groups like `group a`."""
    return _replaced(_NUMERAL.sub(_in_digits, fold(name)), _LABELS)


def _in_digits(numeral: re.Match[str]) -> str:
    tens, ten, units = numeral[0].rpartition("十")
    values = {digit: value for value, digit in enumerate(_DIGITS, 1)}
    return str(10 * len(ten) * values.get(tens, 1) + values.get(units, 0))


def _replaced(text: str, words: tuple[tuple[str, str], ...]) -> str:
    for pattern, english in words:
        text = " ".join(re.sub(pattern, f" {english} ", text).split())
    return text
