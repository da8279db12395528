"""`2-0`, `Chelsea 0-2 Real Madrid`, `1-1 pens 4-2`."""

import re
from itertools import product

from domain.game.question import Goals, Kind, Outcome, Score
from domain.text import Refusal
from domain.typed.order import PHASES, home_first
from domain.typed.words import Word, find, names_among, read_words, with_bare_scores, with_teams

_MOST_GOALS = 99
_CALLED_OFF = re.compile(
    r"\b(?:postponed|cancell?ed|abandoned|called off|p-p)\b|延期|取消|دواخرا|هەڵوەشایەوە", re.IGNORECASE
)


def parse_result(text: str, home: str, away: str, kind: Kind) -> Score:
    """The score, home side first however it was typed.

    Where only the score after extra time is given and it settles the question (`2-1 aet` for who goes
    through, `1-1 aet pens 4-2`), it stands as both `goals` and `extra_time`.
    """
    words = with_bare_scores(with_teams(read_words(text, (home, away)), home, away, "2-0"))
    if find(words, "number") or not find(words, "score"):
        raise _unreadable()
    scores = scores_in(words, home, away)
    if max(map(max, scores)) > _MOST_GOALS:
        raise _unreadable()
    readings, refusals = [], []
    for phases in _placings(words):
        try:
            readings.append(_score(scores, phases, kind, has_aside=bool(find(words, "score .* open score"))))
        except Refusal as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0] if refusals else _unreadable()
    if len(set(readings)) > 1 and find(words, "pens open"):
        raise _unreadable()
    return readings[0]


def scores_in(words: list[Word], home: str, away: str) -> list[Goals]:
    scores = home_first(words)
    if scores is None or (find(words, "drew") and Outcome.of(scores[0]) is not Outcome.DRAW):
        raise Refusal("I can't tell who scored what. Write it like {home} 2-0 {away}.", home=home, away=away)
    return scores


def names_in(text: str) -> str:
    """The words that may name a match, in plain form, without the score and its phases.

    >>> names_in("Schalke 04 1-1 Mainz (4-2 on pens)")
    'schalke 04 mainz'
    """
    return names_among(read_words(text))


def has_score(text: str) -> bool:
    return bool(find(with_bare_scores(read_words(text)), "score"))


def score_in_few_words(text: str) -> str:
    """The one score of a text that says little else.

    >>> [score_in_few_words(text) for text in ("sorry 3-2", "we were 2-0 up at the break", "see you 7 8")]
    ['3-2', '', '']
    """
    words = read_words(text)
    scores, others = [word.text for word in words if word.kind == "score"], names_among(words)
    return scores[0] if len(scores) == 1 and len(re.findall(r"[\u4e00-\u9fff]{1,2}|\w+", others)) <= 2 else ""


def says_it_is_over(text: str) -> bool:
    """Whether it speaks of an aggregate or a shoot-out or extra time, which no first leg or live score has."""
    return bool(find(read_words(text), "(?:aggregate|extra_time|pens)"))


def check_not_called_off(text: str) -> None:
    if _CALLED_OFF.search(text):
        raise Refusal("For a match that is not being played, give its new time, like /move #12 Sat 15:00, or /void it.")


def _unreadable() -> Refusal:
    return Refusal("I can't read that score. Try 2-0, or 1-1 aet 2-1, or 1-1 pens 4-2.")


def _placings(words: list[Word]) -> list[dict[str, int]]:
    """Which score each phase may be of: the next one, else the one before, but not across a pause."""
    options: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        if word.kind in options:
            raise _unreadable()
        if word.kind in PHASES:
            before = [each for each in words[:at] if each.kind in ("score", "pause", "open")]
            after = [each for each in words[at:] if each.kind in ("score", "pause", "close")]
            count = sum(each.kind == "score" for each in before)
            beside = [place for place, near in ((count, after[:1]), (count - 1, before[-1:])) if find(near, "score")]
            options[word.kind] = beside or [count if find(after, "score") else count - 1]
    placings = (dict(zip(options, places, strict=True)) for places in product(*options.values()))
    return [each for each in placings if len({*each.values()}) == len(each) - _is_tie_after_extra_time(each)]


def _is_tie_after_extra_time(phases: dict[str, int]) -> bool:
    return "aggregate" in phases and phases["aggregate"] == phases.get("extra_time")


def _score(scores: list[Goals], phases: dict[str, int], kind: Kind, *, has_aside: bool) -> Score:
    half_time, extra_time, penalties, aggregate = (scores[phases[p]] if p in phases else None for p in PHASES)
    others = [goals for at, goals in enumerate(scores) if at not in phases.values()]
    if len(others) == 2 and kind is Kind.TWO_LEGS:
        raise Refusal("I can't tell whose goals come first in the second leg. Give the aggregate, like 3-2.")
    if len(others) == 2 and has_aside and not half_time:  # 2:1 (1:0)
        half_time = others.pop()
    goals = others[0] if others else None
    if len(others) > 1 or not _grows(half_time, goals or extra_time) or not _grows(goals, aggregate):
        raise _unreadable()

    if aggregate and kind in (Kind.TWO_LEGS, Kind.TO_QUALIFY):
        if extra_time and _grows(extra_time, aggregate):  # that was the second leg's own score
            extra_time, goals = aggregate, None
        else:
            goals = aggregate
    elif _is_tie_after_extra_time(phases):
        extra_time = None
    if extra_time and not goals:
        if kind is Kind.TWO_LEGS and Outcome.of(extra_time) is not Outcome.DRAW:
            raise Refusal("What was the aggregate before extra time? Give both, like 2-2 aet 3-2.")
        if kind is not Kind.TO_QUALIFY and Outcome.of(extra_time) is not Outcome.DRAW:
            raise Refusal("What was the score after 90 minutes? Give both, like 1-1 aet 2-1.")
        goals = extra_time
    if penalties and not goals:
        raise Refusal("What was the score before the shoot-out? Give both, like 1-1 pens 4-2.")
    if not goals:
        raise Refusal("What was this match's own score at full time? Give it like 2-0.")
    return _checked(Score(goals, extra_time, penalties), kind)


def _grows(earlier: Goals | None, later: Goals | None) -> bool:
    return not earlier or not later or (earlier[0] <= later[0] and earlier[1] <= later[1])


def _checked(score: Score, kind: Kind) -> Score:
    goals, extra_time, penalties = score.goals, score.extra_time, score.penalties
    if not _grows(goals, extra_time):
        raise Refusal("The score after extra time includes the earlier goals, like 1-1 aet 2-1.")
    if penalties and Outcome.of(penalties) is Outcome.DRAW:
        raise Refusal("A shoot-out can't end level. Write it like 1-1 pens 4-2.")
    # A second leg can be won and still go to penalties, which then say who went through.
    if penalties and kind is Kind.TO_QUALIFY:
        return score
    if penalties and Outcome.of(extra_time or goals) is not Outcome.DRAW:
        raise Refusal("There is no shoot-out after a win. Give the score alone, or a draw like 1-1 pens 4-2.")
    if extra_time not in (None, goals) and Outcome.of(goals) is not Outcome.DRAW:
        raise Refusal("Extra time follows a level score, like 1-1 aet 2-1. For a tie, give the aggregate.")
    score.outcome(kind)
    return score
