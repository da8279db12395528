"""Several results in one message."""

import re

from domain.fold import plain, tidy
from domain.typed.order import PHASES
from domain.typed.result import has_score
from domain.typed.words import find, is_like, read_words

_LONGEST = 4096  # a message, which some ligatures would swell when spelt out
_BETWEEN = re.compile(r"[;,،，；、](?![^()]{0,40}\))")


def split_results(text: str) -> list[str]:
    """One a line, or with commas between. A piece with no result of its own stays with its neighbour.

    >>> split_results("#3 2-0, Chelsea 1-1, pens 4-2\\n0:1")
    ['#3 2-0', 'Chelsea 1-1, pens 4-2', '0:1']
    >>> split_results("Year 7 v Year 8, 2-1\\nLeeds 2 York 1")
    ['Year 7 v Year 8, 2-1', 'Leeds 2 York 1']
    """
    if len(plain(text)) > _LONGEST:
        return [text]
    results: list[list[str]] = []
    lead: list[str] = []
    for line in text.splitlines():
        pieces = [(piece, read_words(piece)) for piece in map(tidy, _BETWEEN.split(line)) if piece]
        is_dashed = any(find(words, "score") for _, words in pieces)  # then `Year 7 v Year 8` is no score
        for place, (piece, words) in enumerate(pieces):
            is_phase = find(words, "|".join(PHASES)) and not find(words, "match | score .* score")
            if is_phase and results and not lead and (place or not find(words, "name")):
                results[-1].append(piece)
            elif is_phase and find(words, "half_time"):
                lead.append(piece)
            elif find(words, "score") or is_like(words, "number number") or (not is_dashed and has_score(piece)):
                results.append([*lead, piece])
                lead = []
            else:
                lead.append(piece)
    if not results:
        return [text]
    results[-1] += lead
    return [", ".join(pieces) for pieces in results]
