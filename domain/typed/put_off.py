"""Words that put a match off, with or without a new time."""

import re

_PUT_OFF = r"postponed|delayed|ppd|p-p|aplazado|adiado|verlegt|verschoben|reporté|rinviat[ao]"
_NO_TIME = r"tb[acd]|to be (?:confirmed|announced|decided)|further notice|indefinitely"
_WITHOUT_TIME = re.compile(
    rf"(?:(?:^|[ ,]+)(?:is|to|until|moved))*(?:(?:^|[ ,]+)(?:{_PUT_OFF}|{_NO_TIME}|دواخرا)| *(?:延期|待定))[ .!。]*$",
    re.IGNORECASE,
)
_BEFORE_A_TIME = re.compile(rf"(?:(?:^| )(?:{_PUT_OFF}|moved|to|until))+$", re.IGNORECASE)
_LATER = re.compile(rf"\b(?:{_PUT_OFF}|until)\b", re.IGNORECASE)


def split_postponed(text: str) -> tuple[str, bool]:
    """The rest of the text, and whether it ends by saying that the match has no time.

    >>> split_postponed("Chelsea is postponed until further notice"), split_postponed("postponed to Sat 15:00")
    (('Chelsea', True), ('postponed to Sat 15:00', False))
    """
    rest = text
    while found := _WITHOUT_TIME.search(rest):
        rest = rest[: found.start()]
    return rest, rest != text


def split_later(named: str) -> tuple[str, bool]:
    """Of the words before a new time: those that name the match, and whether the rest say that it is later.

    >>> split_later("Chelsea postponed to"), split_later("Chelsea moved to")
    (('Chelsea', True), ('Chelsea', False))
    """
    return _BEFORE_A_TIME.sub("", named), bool(_LATER.search(named))
