"""`Injuries 2 - Alaba is out`: factors, one a line."""

import re

from domain import limits
from domain.fold import CHINESE, fold, plain, tidy
from domain.game.factors import TypedFactor
from domain.text import Refusal
from domain.typed.grammar import read_when

_BULLET = re.compile(r"^(?:[•·▪◦●‣] ?|[-–—*+] |\d\d?[.)] (?!FC\b)|\d\d?、)")
_EVIDENCE = re.compile(r" [-–—]+(?: |$)|(?<=\d)[-–] |[—－]+|：|(?<=[1-5])，|:(?!\d\d)")
_WEIGHT = re.compile(
    rf"(?:[ ,(\[]+(?:[x×*=]|(?:weight|peso|gewicht|poids|کێشی?):?) ?|[ ，（]*權重 ?"
    rf"|[×*=] ?|[ ,(\[（]+|(?<={CHINESE})x?)"
    r"(-?\d{1,3}(?:[.,]\d{1,3})?)[x×]?[)\]）]?$",
    re.I,
)
_WEIGHT_AT_THE_END = re.compile(r"(?:^| )(?:\((?=[1-5]\))|[x×]|weight )([1-5])\)?$")  # Injuries - Saka is out (3)
# A number that could be a weight, though it is not at the end. Chinese has no spaces, so there it needs a second one.
_STRAY_WEIGHT = re.compile(
    rf"(?:(?<![\w:.,/-])|(?<={CHINESE}))[x×]?([1-5])(?:x?(?![\w:%-]|[.,]\d|\. )|(?={CHINESE}+[1-5]$))"
)
_COMMA = re.compile(r"[,;](?!\d)|[،；、]|(?<![1-5])，|，(?=\D+[1-5](?:，|$))")
_TAKES_A_NUMBER = re.compile(
    r"\b(?:top|last|bottom|big|back|front|number|no|under|round|week|matchday|leg|in|for|of|won|lost|league|ligue)$"
)


def parse_factors(text: str) -> list[TypedFactor]:
    """A name given twice is one factor, with the later weight and evidence."""
    factors: dict[str, TypedFactor] = {}
    for typed in (each for line in map(tidy, text.splitlines()) if line for each in _listed(line)):
        factor = _parse_line(typed)
        key = fold(factor.name)
        if earlier := factors.get(key):
            factor = TypedFactor(earlier.name, factor.weight or earlier.weight, factor.evidence or earlier.evidence)
        factors[key] = factor
        if len(factors) > limits.FACTORS + 1:  # one may be the gut feeling
            raise Refusal("A match can have at most {limit} factors.", limit=limits.FACTORS)
    if not factors:
        raise _no_name()
    return list(factors.values())


def holds_name(text: str, name: str) -> bool:
    """
    >>> holds_name("quitar form", "Form"), holds_name("拿掉近況", "近況"), holds_name("Formation", "Form")
    (True, True, False)
    """
    return bool(re.search(rf"(?:^| |{CHINESE}){re.escape(fold(name))}(?:$| |{CHINESE})", fold(text)))


def _listed(line: str) -> list[str]:
    """`Form 2, Injuries 3` is two factors, where `Injuries 2, Alaba is out` is one with its evidence."""
    line = _BULLET.sub("", re.sub("^「([^「]*)」$", r"\1", line))
    pieces = [piece for piece in map(str.strip, _COMMA.split(line, limits.FACTORS + 2)) if piece]
    if len(pieces) < 2 or _EVIDENCE.search(" " + pieces[0]):
        return [line]
    first, *later = (_take_weight(_EVIDENCE.split(piece)[0])[1] for piece in pieces)
    if first and not any(later):
        if pieces[1].istitle() and " " not in pieces[1]:
            raise Refusal("Is “{word}” a factor? Give it a weight or, if it is evidence, a dash.", word=pieces[1][:40])
        return [f"{pieces[0]} - {_COMMA.split(line, 1)[1]}"]
    return pieces if first or not later[-1] else [line]


def _parse_line(line: str) -> TypedFactor:
    head, *rest = _EVIDENCE.split(" " + line, 1)
    evidence = rest[0].strip() if rest else ""
    # "Injuries: 2" and "Injuries - 2 - Alaba is out" give a weight too.
    if found := re.fullmatch(r"[x×]?(\d)(?: [-–—] (.*))?", evidence):
        head, evidence = f"{head} ×{found[1]}", found[2] or ""
    elif (found := _WEIGHT_AT_THE_END.search(evidence)) and not _take_weight(head.strip())[1]:
        head, evidence = f"{head} ×{found[1]}", evidence[: found.start()].rstrip(" ,")
    name, weight = _take_weight(head := head.strip())
    strays = (each for each in _STRAY_WEIGHT.finditer(head) if each.end() <= len(name) and not name.isdecimal())
    if stray := next((each for each in strays if not _takes_a_number(name[: each.start()].strip())), None):
        before, after = name[: stray.start()].strip(), name[stray.end() :]
        if weight or evidence or not before or not re.match(r" \w", after) or after[1].islower():
            raise Refusal(
                "Is {number} a weight? Write it like Injuries 2 - Alaba is out, with commas between factors. "
                "If it is part of the name, spell it out.",
                number=stray[1],
            )
        name, weight, evidence = before, int(stray[1]), after.strip()
    if not name or name.isdecimal() or not name.strip("-–—*"):
        raise _no_name()
    if len(name) > limits.FACTOR_NAME:
        raise Refusal(
            "A factor's name can have at most {limit} characters. Put the rest after a dash, "
            "like Injuries 2 - Alaba is out.",
            limit=limits.FACTOR_NAME,
        )
    if len(evidence) > limits.EVIDENCE:
        raise Refusal("A factor's evidence can have at most {limit} characters.", limit=limits.EVIDENCE)
    return TypedFactor(name, weight, evidence or None)


def _take_weight(head: str) -> tuple[str, int | None]:
    found = _WEIGHT.search(head, max(0, len(head) - 20))
    if not found:
        return head, None
    name, number = head[: found.start()].strip(), plain(found[1])
    bare = found[0].strip() == found[1]
    is_a_date = any(when.dates for when in read_when(" ".join(head.split()[-2:]), only_english=True))
    if bare and (_takes_a_number(name) or is_a_date or re.fullmatch(r"0\d", number)):  # Last 5, May 3, Schalke 04
        return head, None
    if not number.isdecimal() or not 1 <= int(number) <= limits.WEIGHT:
        raise Refusal("A weight is a whole number from 1 to {limit}, like Injuries 2.", limit=limits.WEIGHT)
    return name, int(number)


def _takes_a_number(words: str) -> bool:
    return bool(_TAKES_A_NUMBER.search(fold(words[-20:])))


def _no_name() -> Refusal:
    return Refusal("Name the factor, like Injuries 2 - Alaba is out.")
