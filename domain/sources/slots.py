"""Sides that are no team: a slot for one that is not known yet, however it is worded, or a bye."""

import re
from collections.abc import Sequence
from functools import lru_cache

from domain.sources.records import Fixture
from domain.sources.rounds import group_letter, labelled

UNKNOWN, BYE = "TBD", "BYE"

_UNKNOWN = re.compile(
    r"(tb[acd]|to be|por (definir|determinar|confirmar)(se)?|a (definir|confirmar|determiner)"
    r"|da definire|noch offen)\b.*|nn|n n|\?+|待定|未定|دیاری ?نەکراو"
)
_BYE = re.compile("bye|freilos|spielfrei|descansa|exempt|[輪轮]空")
_WINNER = "winners?|ganador|vencedor|sieger|gewinner|vainqueur|vincente|winnaar|براوەی"
_LOSER = "losers?|perdedor|verlierer|perdant|perdente|verliezer|دۆ[ڕر]اوی"
_PLACES = (
    f"1(?:st|o|er)?|first|primero|erster|{_WINNER}|冠軍|首名",
    "2(?:nd|o|e)?|second|segundo|zweiter|runners? up|亞軍|次名",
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
_OUTCOMES = {
    "W": rf"(?:winner|براوەی) .*|.*(?:勝[者方]|場勝隊)|(?:w|{_WINNER}|[qs]f){_TIE}\d+|{_TIE}\d* ?winner",
    "L": rf"(?:loser|دۆ[ڕر]اوی) .*|.*(?:[敗負][者方]|場敗隊)|(?:l|{_LOSER}){_TIE}\d+|{_TIE}\d* ?loser",
}
_ROUND_SIZE = re.compile(r"(?:round of|last|\br) ?(?:16|32|64)\b|\d+ ?[強强]")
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
    for letter, pattern in _OUTCOMES.items():
        if re.fullmatch(pattern, text):
            number = re.search(r"(\d{1,4})\D*$", _ROUND_SIZE.sub("", text))
            return f"{letter}{int(number[1])}" if number else UNKNOWN
    if _UNKNOWN.fullmatch(text) or text.startswith("runner up "):
        return UNKNOWN
    return BYE if _BYE.fullmatch(text) else side if _THIRDS.fullmatch(side) else ""


def slots(rows: Sequence[Fixture]) -> dict[str, str]:
    """The short form of each side that is no team. `1A` is a slot only beside a group A: else it is a school class."""
    letters = {row.group[-1] for row in rows if row.group}
    places = {form: place + each for each in letters for place in "1234" for form in (place + each, each + place)}
    in_groups = {side for row in rows if row.group for side in (row.home, row.away)}
    sides = {side for row in rows for side in (row.home, row.away)}
    return {side: slot for side in sides if (slot := as_slot(side) or (side not in in_groups and places.get(side)))}
