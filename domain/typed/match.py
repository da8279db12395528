"""`Real Madrid v Chelsea, Wed 21:00`."""

import re
from dataclasses import dataclass

from domain import limits
from domain.fold import CHINESE, fold, plain, tidy
from domain.game.question import Kind
from domain.text import Refusal
from domain.typed.when import LONGEST, read_when

VERSUS = (
    " (?:vs?\\.?|v/s|versus|against|دژی|دژ بە|بەرامبەر|بەرانبەر|🆚) "
    rf"|(?<={CHINESE}) ?(?:vs\.?|ｖｓ|🆚|v(?= ?{CHINESE})) ?|vs\.?(?={CHINESE})"
    r"|(?<=[^\s派反絕]) ?[對对](?:[戰陣]|上(?!海))? ?(?=\S)"  # not in 派對 (party), nor taking the 上 of 上海
)
_VERSUS = re.compile(VERSUS, re.I)
# In order of trust: a dash or an x may also be part of a name.
_SEPARATORS = (
    _VERSUS,
    re.compile(f" [-‐‑‒–—−]{{1,2}} |(?<={CHINESE})[-–—－](?={CHINESE})"),
    re.compile(" [x×] ", re.I),
)
_KINDS = {
    Kind.NEUTRAL: r"\b(?:(?:on|at) (?:a )?)?neutral(?: ground| venue)?\b"
    r"|中立(?:球?場地?|\b)|\b(?:(?:یاریگای|زەوی) )?بێ ?لایەن\b",
    Kind.TWO_LEGS: r"\b(?:over )?(?:two|2)[ -]leg(?:s|ged(?: tie)?)\b"
    r"|[兩雙]回合制?|\b(?:دوو یاری|چوون و (?:هاتن|گەڕانەوە))\b",
    Kind.TO_QUALIFY: r"\bto (?:qualify|go through|advance)\b|誰?晉級|\b(?:بۆ )?سەرکەوتن\b",
}
_COMMA = re.compile("[,،，;；。]")
_EDGES = " ,،，;；、。「」-–—@·|"
# Chinese may have no space before the kick-off. A name keeps its last character, though the 本 of 日本 means "this".
_WORD_START = re.compile(rf"(?<![^ ,،，;])[^ ,،，;]|(?!(?<=[日熊])本){CHINESE}(?=\w)|(?<={CHINESE})\d")
_CLOCK = re.compile(rf"(?:(?<!\S)|(?<={CHINESE}))\d\d?(?:[:：]\d\d|點|(?:\.\d\d)? ?[ap]m\b)", re.I)
_NAMED_AFTER_A_DAY = re.compile(r"\bsheff(?:ield)?\.? $", re.I)


@dataclass(frozen=True, slots=True)
class TypedMatch:
    home: str
    away: str
    kind: Kind
    kickoff: str
    """Still unread, because reading it may need a time zone. Empty if none was typed."""


def parse_match(text: str) -> TypedMatch:
    text = tidy(text)
    sides = next((parts for pattern in _SEPARATORS if len(parts := pattern.split(text, 1)) == 2), ["", ""])
    kind, rest = _take_kind(sides[1])
    away, kickoff = split_kickoff(rest)
    if not away and (name := _COMMA.split(rest)[0]).replace(" ", "").isalpha():  # a team called Wednesday
        away, kickoff = name.strip(), rest.removeprefix(name).strip(_EDGES)
    home = sides[0].strip(_EDGES)

    if not home or not away:
        raise Refusal("I need two teams with a v between them, like Real Madrid v Chelsea, Wed 21:00.")
    if _SEPARATORS[0].search(rest):
        raise Refusal("That is more than two teams. Give one match, like Real Madrid v Chelsea, Wed 21:00.")
    if _CLOCK.search(home):
        raise Refusal("Put the kick-off after the teams, like Real Madrid v Chelsea, Wed 21:00.")
    if max(len(home), len(away)) > limits.TEAM_NAME:
        raise Refusal("A team's name can have at most {limit} characters.", limit=limits.TEAM_NAME)
    if fold(home) == fold(away):
        raise Refusal("{team} can't play itself. Name two different teams.", team=home)
    return TypedMatch(home, away, kind, kickoff)


def names_two_teams(text: str) -> bool:
    return bool(_SEPARATORS[0].search(tidy(text)))


def with_plain_versus(text: str) -> str:
    """Every language's word between two teams as ` v `."""
    return _VERSUS.sub(" v ", text)


def split_kickoff(text: str) -> tuple[str, str]:
    """What comes before a trailing kick-off, and that kick-off. Either may be empty.

    Whatever follows a comma or starts with a time counts as the kick-off even if it cannot be read,
    so that a slip is refused instead of becoming part of a name.

    >>> split_kickoff("Mainz 05 Sat 15:30")
    ('Mainz 05', 'Sat 15:30')
    """
    text = tidy(text)
    latest = min((found.start() for p in (_COMMA, _CLOCK) if (found := p.search(text))), default=len(text))
    starts = [word.start() for word in _WORD_START.finditer(text, max(0, latest - LONGEST), latest)]
    cut = next((start for start in starts if _starts_kickoff(text[:start], text[start:])), latest)
    if cut == latest and (clock := _CLOCK.match(text, latest)):  # unreadable words after "Sat 20:45"
        cut = next((at for at in starts if _starts_kickoff(text[:at], text[at : clock.end()])), latest)
    return text[:cut].strip(_EDGES), text[cut:].strip(_EDGES)


def _starts_kickoff(before: str, rest: str) -> bool:
    if not (when := read_when(rest)):
        return False
    if not before:
        return True
    words = plain(rest)
    if _NAMED_AFTER_A_DAY.search(before) and words.startswith("wed"):
        return False
    if re.match(r"(?!today)[a-z]+day ?,", words) and when.days_ahead is not None:
        return False  # the kick-off has a day of its own: "Red Lion Sunday, tomorrow 11:00"
    if re.match(r"[ap]m\b", words) or (re.match(r"[a-z]{3}\b", words) and not rest[:3].isascii()):
        return False  # Amazonas AM, Ynys Môn
    # A bare number belongs to the name (Schalke 04, Hannover 96 Sat) unless the kick-off needs it.
    number, _, others = words.partition(" ")
    return not number.rstrip(",").isdecimal() or bool(others and not read_when(others))


def _take_kind(text: str) -> tuple[Kind, str]:
    kinds = set()
    for kind, words in _KINDS.items():
        # The first word is the team's, even if the team is called Neutral.
        text, count = re.subn(rf"(?<=.)[(\[（「«]?(?:{words})[)\]）」»]?", ",", text, flags=re.I)
        if count:
            kinds.add(kind)
    if Kind.TO_QUALIFY in kinds:  # which holds on any ground and over any number of legs
        kinds = {Kind.TO_QUALIFY}
    if len(kinds) > 1:
        raise Refusal("Choose one of neutral, two legs and to qualify.")
    return kinds.pop() if kinds else Kind.MATCH, text
