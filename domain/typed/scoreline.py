"""`2-1` before a match: a scoreline, and the gut feeling that it implies."""

import re
from dataclasses import dataclass

from domain.fold import plain
from domain.game.forecast import Method, Vote
from domain.game.question import Kind, Outcome, Score
from domain.text import Refusal
from domain.typed.exact import looks_exact
from domain.typed.result import parse_result
from domain.typed.words import find, is_like, read_words, with_bare_scores

_MOST_GOALS = 15
"""More are chances that do not add up, such as 50-30."""
_EASY_MARGIN = 2


@dataclass(frozen=True, slots=True)
class Scoreline:
    score: Score
    vote: Vote


def looks_like_scoreline(text: str) -> bool:
    """
    >>> [looks_like_scoreline(text) for text in ("2-1", "Ajax 2 PSV 1", "60-40", "10-10-80", "50-30", "5 3 2")]
    [True, True, False, False, False, False]
    """
    words = read_words(text)
    if (
        looks_exact(text)
        or is_a_time(text)
        or not (find(words, "score") or is_like(words, "name number pause? name number"))
    ):
        return False
    return all(max(word.goals) <= _MOST_GOALS for word in with_bare_scores(words))


def is_a_time(text: str) -> bool:
    """Like 8:15, which nobody means as a score unless they send /result."""
    return bool(re.search(r"\d:\d\d", plain(text)))


def parse_scoreline(text: str, home: str, away: str, kind: Kind, method: Method) -> Scoreline:
    """Unlike a result, it may leave open who goes through: 1-1 is then even, and 1-1 pens 4-2 is for the winner."""
    score = parse_result(text, home, away, Kind.MATCH if kind is Kind.TO_QUALIFY else kind)
    decider = (score.penalties or score.extra_time) if kind is Kind.TO_QUALIFY else None
    side = Outcome.of(decider or score.goals)
    if kind is Kind.TO_QUALIFY and side is Outcome.DRAW and is_like(read_words(text), "score for? name"):
        raise Refusal("Who went through? Add extra time or penalties, like 1-1 aet 2-1 or 1-1 pens 4-2.")
    if abs(score.goals[0] - score.goals[1]) >= _EASY_MARGIN and Vote.STRONGLY_HOME in method.steps:
        return Scoreline(score, Vote.STRONGLY_HOME if side is Outcome.HOME else Vote.STRONGLY_AWAY)
    return Scoreline(score, (Vote.HOME, Vote.EVEN, Vote.AWAY)[side])
