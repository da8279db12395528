"""The names of rounds and groups, as English, Chinese and Central Kurdish lists write them."""

import re
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from domain.fold import fold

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
_KNOCKOUT = re.compile(r"finale?s?\b|semi|quarter|round of|last \d|play ?(offs?|in|out)\b|qualif|knockout|place")
_LEG = re.compile(r"\b(?:1st|2nd|first|second) leg\b|\bleg \d+|\b(?:ida|vuelta|volta|hinspiel|ruckspiel)\b")
_REPEAT = re.compile(rf"{_LEG.pattern}|\bmatchday \d+|\breplays?\b")
_OF_FINAL = "(?: d[ei] finale?s?)?"
_SIZED = re.compile(
    r"(?:(?P<semi>(?:demi |semi ?)fina(?:le?s?|is|li)\b|semi ?(?:finale?s?)?s?|\bsf(?![a-z])|halbfinale)"
    rf"|(?P<quarter>quarter ?(?:finals?)?|\bqf(?![a-z])|viertelfinale|[cq]uart[oai]?s?{_OF_FINAL}\b)"
    rf"|(?:octavos|oitavas|ottavi|huitiemes?|achtelfinale){_OF_FINAL}"
    r"|(?:round of |last |(?:fase|ronda) de |\br(?=16|32))(?P<teams>\d{1,3})\b)"
    r" ?(?:match |game |tie )?(?P<tie>\d\d?$|\b[a-p]$)?"
)
_THIRD_PLACE = re.compile(r"\b(third|3rd)( (4th|fourth))? place|bronze|(tercer|terceiro|3\w*) ?(puesto|lugar)|platz 3")
_CONSOLATION = re.compile(r"\b(?:plate|bowl|shield|consolation|losers|([5-9]|1\d)th( \d+th)? place|platz [5-9])\b")


class RoundName(NamedTuple):
    key: str
    """The same for every leg and tie of one round."""
    is_knockout: bool
    teams: int = 0
    """How many play in it, where the name says."""
    tie: int = 0
    """Which of its ties, where the name says."""
    has_legs: bool = False

    @property
    def is_for_third(self) -> bool:
        return _THIRD_PLACE.search(self.key) is not None

    @property
    def may_be_for_losers(self) -> bool:
        return _CONSOLATION.search(self.key) is not None


@lru_cache(maxsize=1024)
def round_name(name: str) -> RoundName:
    """What a round's name says of it.

    >>> round_name("QF3")[:4], round_name("Quarter-finals, 2nd leg")[:4]
    (('last 8', True, 8, 3), ('last 8', True, 8, 0))
    """
    english = in_english(name)
    key, has_legs = _REPEAT.sub("", english).strip(), _LEG.search(english) is not None
    if found := _SIZED.search(key):
        teams = 4 if found["semi"] else 8 if found["quarter"] else int(found["teams"] or 16)
        return RoundName(f"{key[: found.start()]}last {teams}", True, teams, tie_number(found["tie"] or ""), has_legs)
    key = key.removesuffix("s")
    is_knockout = bool(_KNOCKOUT.search(english) or _THIRD_PLACE.search(english))
    return RoundName(key, is_knockout, 2 if key in ("final", "finale") else 0, 0, has_legs)


def tie_number(label: str) -> int:
    """Of a tie that a list numbers or letters. 0 for any other label.

    >>> [tie_number(label) for label in ("7", "M07", "QF 3", "Tie B", "1004192", "Final")]
    [7, 7, 3, 2, 0, 0]
    """
    found = re.fullmatch(r"\D*(\d{1,4})\D*|(?:\D* )?([a-p])", label.lower())
    return 0 if not found else int(found[1]) if found[1] else ord(found[2]) - ord("a") + 1


@lru_cache(maxsize=1024)
def in_english(name: str) -> str:
    """A round's or a group's folded name, with English for the words that say which it is.

    >>> in_english("十六強"), in_english("پێش کۆتایی"), in_english("A組")
    ('round of 16', 'semi finals', 'group a')
    """
    return fold(name) if name.isascii() else _replaced(labelled(name), _ROUNDS)


@lru_cache(maxsize=1024)
def group_letter(name: str) -> str:
    """The group that a round or a group names, if any. Groups with numbers get letters too.

    >>> group_letter("Group B, Matchday 1"), group_letter("第二組"), group_letter("Final")
    ('B', 'B', '')
    """
    found = _NAMED_GROUP.search(in_english(name))
    label = (found[1] or found[2]).upper() if found else ""
    return ascii_uppercase[int(label) - 1] if label.isdecimal() and 0 < int(label) <= 26 else label


def labelled(name: str) -> str:
    """Folded, with numbers in digits and groups like `group a`."""
    if name.isascii():
        return fold(name)
    return _replaced(_NUMERAL.sub(_in_digits, fold(name)), _LABELS)


def _in_digits(numeral: re.Match[str]) -> str:
    tens, ten, units = numeral[0].rpartition("十")
    values = {digit: value for value, digit in enumerate(_DIGITS, 1)}
    return str(10 * len(ten) * values.get(tens, 1) + values.get(units, 0))


def _replaced(text: str, words: tuple[tuple[str, str], ...]) -> str:
    for pattern, english in words:
        text = " ".join(re.sub(pattern, f" {english} ", text).split())
    return text
