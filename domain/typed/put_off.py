"""The words of a /move: a match is put off, with or without a new time, or leaves one time for another."""

import re

from domain.typed.boundary import is_kickoff
from domain.typed.grammar import read_length, read_when
from domain.typed.match import split_kickoff

_PUT_OFF = r"postponed|delayed|ppd|p-p|aplazado|adiado|verlegt|verschoben|reporté|rinviat[ao]"
_NO_TIME = r"tb[acd]|to be (?:confirmed|announced|decided)|further notice|indefinitely"
_WITHOUT_TIME = re.compile(
    rf"(?:(?:^|[ ,]+)(?:is|to|until|moved))*(?:(?:^|[ ,]+)(?:{_PUT_OFF}|{_NO_TIME}|دواخرا)| *(?:延期|待定))[ .!。]*$",
    re.IGNORECASE,
)
_TO = "to|al|para|pra|pro|auf|au|naar|на|بۆ|إلى|→|-+>"
_CHINESE_TO = re.compile("[改移延挪換换](?:到|至|成|為|为)")
_BEFORE_A_TIME = re.compile(rf"^(?:(?:{_PUT_OFF}|is|moved|{_TO}|until)(?: |$))+", re.IGNORECASE)
_MINUS = re.compile(r"(?<!\S)[-−](\d.*)")
_INSTEAD_OF = re.compile(
    r"(.+?),? (?:instead of|rather than|not|(?:an)?statt|e[nm] (?:vez|lugar) de|au lieu de|invece d\w+) (.+)", re.I
)
_FROM_TO = re.compile(rf"(.+?) ?(?: (?:{_TO}) |-+>|→) ?(.+)", re.I)
_FROM = re.compile(r"(?:^| )(?:from|von|das?)$|從$", re.I)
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


def split_old_time(text: str) -> tuple[str, str]:
    """The text without the time that the match is said to have now, and that time.

    >>> split_old_time("Chelsea from 15:00 to 17:30"), split_old_time("Sun instead of Sat"), split_old_time("to 8pm")
    (('Chelsea 17:30', '15:00'), ('Sun', 'Sat'), ('to 8pm', ''))
    """
    text = " ".join(_CHINESE_TO.sub(" to ", text).split())
    if (found := _INSTEAD_OF.fullmatch(text)) and is_kickoff(found[2]):
        return found[1], found[2]
    if found := _FROM_TO.fullmatch(text):
        named, old = split_kickoff(found[1])
        if is_kickoff(old):
            return f"{_FROM.sub('', named)} {found[2]}".strip(), old
    return text, ""


def split_later(when: str) -> tuple[str, bool]:
    """A new time without the words that lead up to it, and whether they say that it is later.

    >>> split_later("postponed to Sat"), split_later("moved to Sat"), split_later("delayed 15 mins")
    (('Sat', True), ('Sat', False), ('+15 mins', True))
    """
    time, is_later = _BEFORE_A_TIME.sub("", when), bool(_LATER.search(when))
    return f"+{time}" if is_later and read_length(time) and not read_when(time) else time, is_later


def with_minus_in_words(text: str) -> str:
    """Elsewhere a dash only parts the teams from the time.

    >>> with_minus_in_words("Chelsea -1h"), with_minus_in_words("Chelsea -16:00")
    ('Chelsea 1h earlier', 'Chelsea -16:00')
    """
    return _MINUS.sub(lambda found: f"{found[1]} earlier" if read_length(found[1]) else found[0], text)
