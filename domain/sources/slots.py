"""Sides that are no team: a slot for one that is not known yet, however it is worded, or a bye."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from domain.fold import fold
from domain.sources.records import Fixture
from domain.sources.rounds import group_letter, labelled, tie_number

UNKNOWN, BYE = "TBD", "BYE"

_UNKNOWN = re.compile(
    r"((opponents?|opposition|team) \W*)?"
    r"(tb[acd]|to be|por (definir|determinar|confirmar)(se)?|a (definir|confirmar|determiner)"
    r"|da definire|noch offen)\b.*|nn|n n|\?+|待定|未定|دیاری ?نەکراو"
)
_BYE = re.compile("bye|freilos|spielfrei|descansa|exempt|[輪轮]空")
_WINNER = "winners?|ganador|vencedor|sieger|gewinner|vainqueur|vincente|winnaar|براوەی"
_LOSER = "losers?|perdedor|verlierer|perdant|perdente|verliezer|دۆ[ڕر]اوی"
_PLACES = (
    f"1(?:st|o|er|ro)?|first|primero|erster|{_WINNER}|冠軍|首名",
    "2(?:nd|o|e|do)?|second|segundo|zweiter|runners? up|亞軍|次名",
    "(?:best )?(?:3(?:rd|o|e)?|third)|tercero|dritter",
    "4(?:th|o|e)?|fourth",
)
_PLACE = f"(?:第 ?)?(?:{'|'.join(f'({words})' for words in _PLACES)})(?: placed?)? ?[名ی]?"
_GROUP = r"(?:groups?|gruppe|grupo|groupe) (?P<groups>\w\w?(?: [a-l])*)"
_IN_GROUP = rf"{_GROUP} {_PLACE}", rf"{_PLACE}(?: (?:of|in|del?|do|du))? {_GROUP}"
_TIE = (
    r"(?:(?:round of|last|r) ?(?:16|32|64)|[qs]f|semi|quarter|finale?s?|halbfinale|viertelfinale|cuartos"
    r"|of|the|del?|do|du|match|game|tie|spiel|partido|jogo|no|m| )*"
)
_NUMBERED = rf"(?:{_TIE}|(?<!s) .*?)\d+"
_OUTCOMES = {
    "W": rf"(?:winner|براوەی) .*|.*(?:勝[者方]|場勝隊?)|(?:w|win|勝|[qs]f){_TIE}\d+|(?:{_WINNER}){_NUMBERED}"
    rf"|{_TIE}\d* ?winner|{_TIE}\d+ winners|(?:semi ?|quarter ?)?finalist ?\d*",
    "L": rf"(?:loser|دۆ[ڕر]اوی) .*|.*(?:[敗負][者方]|場敗隊?)|[l敗負]{_TIE}\d+|(?:{_LOSER}){_NUMBERED}"
    rf"|{_TIE}\d* ?loser|{_TIE}\d+ losers",
}
_ROUND_SIZE = re.compile(r"(?:round of|last|\br) ?(?:16|32|64)\b|\d+ ?[強强]")
_EITHER = re.compile(r"/|\s(?:or|vs?\.?|[-–]|یان)\s|[或對]", re.IGNORECASE)
_OUTCOME_WORDS = re.compile("^(?:winner|loser|براوەی|دۆ[ڕر]اوی) (?:of )?| ?(?:[勝敗負][者方])$")
_PLACE_AND_LETTER = re.compile(r"([1-4])(?:st|nd|rd|[rd]o|\.?[º°]) ?([A-L])")
_ONE_OR_OTHER = re.compile(r"\S or \S|\S یان \S|\S ?或 ?\S")
_PLACE_WORDS = ("Winner", "Runner-up", "Runner-Up", "Runner up", "Runner Up")
_THIRDS = re.compile(r"3[A-L](/[A-L])+")


@lru_cache(maxsize=4096)
def as_slot(side: str) -> str:
    """The short form of a side that is no team. Empty for a team.

    >>> [as_slot(side) for side in ("Runner-up Group A", "Semi-Final 1 Winner", "第五場敗者", "Por definir", "全勝隊")]
    ['2A', 'W1', 'L5', 'TBD', '']
    """
    text = labelled(side)
    for pattern in _IN_GROUP:
        if found := re.fullmatch(pattern, text):
            named = [found[index] for index in range(1, 6) if index != found.re.groupindex["groups"]]
            place = next(number for number, word in enumerate(named, 1) if word)
            return f"{place}{'/'.join(group_letter(f'group {label}') for label in found['groups'].split())}"
    if found := _PLACE_AND_LETTER.fullmatch(side):
        return found[1] + found[2]
    if letter := outcome_named(side):
        label = re.search(r"\d{1,4}\D*$|\b[a-p]$", _ROUND_SIZE.sub("", text))
        return f"{letter}{tie_number(label[0])}" if label and not ties_named(side) else UNKNOWN
    if _UNKNOWN.fullmatch(text) or text.startswith("runner up "):
        return UNKNOWN
    return BYE if _BYE.fullmatch(text) else side if _THIRDS.fullmatch(side) else ""


def outcome_named(side: str) -> str:
    """`W` for a side that is some tie's winner, `L` for its loser, and else empty."""
    named = (letter for letter, pattern in _OUTCOMES.items() if re.fullmatch(pattern, labelled(side)))
    return next(named, "W" if _ONE_OR_OTHER.search(side) else "")


def ties_named(side: str) -> set[frozenset[str]]:
    """Each way to read a side as the two teams of a tie, whose own names may have a stroke.

    >>> ties_named("Winner of Elm v Fir") == {frozenset(("elm", "fir"))}
    True
    """
    halves = ((side[: found.start()], side[found.end() :]) for found in _EITHER.finditer(side))
    return {frozenset(_OUTCOME_WORDS.sub("", fold(half)) for half in both) for both in halves}


def tie_of(row: Fixture) -> frozenset[str]:
    """As `ties_named` gives it."""
    return frozenset((fold(row.home), fold(row.away)))


def with_winners_named(rows: Sequence[Fixture], cup: Sequence[Fixture]) -> list[Fixture]:
    """`Cedar/Dale` is a winner where those two meet in a cup. Elsewhere it is a team. `Winner A` may be a group's."""
    sides = {side for row in rows for side in (row.home, row.away) if ties_named(side) and not as_slot(side)}
    ties = set(map(tie_of, cup)) if sides else set()
    is_cup = len(ties) < len(frozenset().union(*ties))
    names = {side: f"Winner {side}" for side in sides if is_cup and ties & ties_named(side)}
    for letter in {row.group[-1] for row in cup if row.group}:
        names |= {f"{place} {letter}": f"{place} Group {letter}" for place in _PLACE_WORDS}
    return [
        replace(row, home=names.get(row.home, row.home), away=names.get(row.away, row.away)) if names else row
        for row in rows
    ]


def slots(rows: Sequence[Fixture]) -> dict[str, str]:
    """The short form of each side that is no team. `1A` is a slot only beside a group A: else it is a school class."""
    letters = {row.group[-1] for row in rows if row.group}
    places = {form: place + each for each in letters for place in "1234" for form in (place + each, each + place)}
    in_groups = {side for row in rows if row.group for side in (row.home, row.away)}
    sides = {side for row in rows for side in (row.home, row.away)}
    return {side: slot for side in sides if (slot := as_slot(side) or (side not in in_groups and places.get(side)))}
