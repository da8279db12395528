"""Several results in one message."""

import re

from domain.fold import plain, tidy
from domain.typed.result import has_phase, has_score
from domain.typed.score_words import HALF_TIME

_BETWEEN = re.compile(r"[;,،，；、]")
_SCORE = re.compile(r"\d\s*[-:比]\s*\d|^\d+ \d+$")


def split_results(text: str) -> list[str]:
    """One a line, or with commas between. A piece with no score of its own stays with its neighbour.

    >>> split_results("#3 2-0, Chelsea 1-1, pens 4-2\\n0:1")
    ['#3 2-0', 'Chelsea 1-1, pens 4-2', '0:1']
    >>> split_results("Year 7 v Year 8, 2-1\\nLeeds 2 York 1")
    ['Year 7 v Year 8 2-1', 'Leeds 2 York 1']
    """
    results: list[str] = []
    lead = ""
    for line in text.splitlines():
        pieces = list(filter(None, map(tidy, _BETWEEN.split(line))))
        has_dashed_score = any(_SCORE.search(plain(piece)) for piece in pieces)  # then `Year 7 v Year 8` is none
        for place, piece in enumerate(pieces):
            is_part = len(_SCORE.findall(plain(piece))) <= 1
            is_half_time = is_part and HALF_TIME.search(plain(piece))
            if results and place and not lead and is_part and (has_phase(piece) or is_half_time):
                results[-1] += f", {piece}"
            elif (_SCORE.search(plain(piece)) if has_dashed_score else has_score(piece)) and not is_half_time:
                results.append(f"{lead} {piece}".strip())
                lead = ""
            else:
                lead = f"{lead} {piece}".strip()
    return [*results[:-1], f"{results[-1]} {lead}".strip()] if results else [text]
