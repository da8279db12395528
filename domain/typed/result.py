"""`2-0`, `Chelsea 0-2 Real Madrid`, `1-1 pens 4-2`."""

import re

from domain.fold import CHINESE, fold, plain
from domain.game.question import Goals, Kind, Outcome, Score
from domain.text import Refusal
from domain.typed.match import with_plain_versus
from domain.typed.order import home_first
from domain.typed.score_words import FILLERS, GOALS, HALF_TIME, LOST, PHASE, SCORE, SIDE_WORDS, WON
from domain.typed.sides import usual_names

_LONGEST = 300
_BARE_SCORE = re.compile(rf"(?<![\w#]){GOALS}(?!\w)(?!\. )([^\d#]+){GOALS}(?!\w)")
_CALLED_OFF = re.compile(
    r"\b(?:postponed|cancell?ed|abandoned|called off|p-p)\b|延期|取消|دواخرا|هەڵوەشایەوە", re.IGNORECASE
)
# Chinese has no spaces to set these apart. After another character, 勝 and 負 are more likely part of a name.
_CHINESE_WORDS = {
    " won ": re.compile(f"贏了?|[獲戰]勝|勝出|擊敗|打敗|(?<!{CHINESE})勝"),
    " lost ": re.compile(f"輸[給了]|不敵|(?<!{CHINESE})[輸負]於?"),
    " ": re.compile(r"以(?= ?\d)|平手|和局|打[平和]"),
}


def parse_result(text: str, home: str, away: str, kind: Kind) -> Score:
    """The score, home side first however it was typed.

    Where only the score after extra time is given and it settles the question (`2-1 aet` for who goes
    through, `1-1 aet pens 4-2`), it stands as both `goals` and `extra_time`.
    """
    if len(text) > _LONGEST:
        raise _unreadable()
    words = _mark_teams(re.sub(r"#\d+", " ", _without_half_time(text)), home, away)
    if (spaced := _set_apart(words)) != words:
        words = _mark_teams(spaced, home, away)
    words = _dashed(words)
    if re.fullmatch(r"[\d -]+", names_in(text)):  # a number too many
        raise _unreadable()
    _read_score(words, kind)  # a fault in the numbers is named before one in the names
    score = _read_score(home_first(words, home, away), kind)
    _check(score, kind)
    return score


def names_in(text: str) -> str:
    """The words that may name a match, in plain form, without the score and its phases.

    >>> names_in("Schalke 04 1-1 Mainz (4-2 on pens)")
    'schalke 04 mainz'
    """
    rest = PHASE.sub(" ", SCORE.sub(" ", _dashed(_set_apart(_without_half_time(text[:_LONGEST])))))
    words = re.sub(r"[(),;]", " ", rest).split()
    return " ".join(word for word in words if word.strip("-.!") not in {"", "home", "away", *FILLERS, *WON, *LOST})


def has_score(text: str) -> bool:
    return bool(SCORE.search(_dashed(plain(text[:_LONGEST]))))


def has_phase(text: str) -> bool:
    """Whether the text speaks of extra time, penalties or an aggregate."""
    return bool(PHASE.search(plain(text[:_LONGEST])))


def check_not_called_off(text: str) -> None:
    if _CALLED_OFF.search(text):
        raise Refusal("For a match that is not being played, give its new time, like /move #12 Sat 15:00, or /void it.")


def _without_half_time(text: str) -> str:
    """In plain form. Its label comes before or after it, so the half-time score is the lower of the two beside that."""
    words = with_plain_versus(plain(text))
    label, scores = HALF_TIME.search(words), list(SCORE.finditer(words))
    if not label or len(scores) < 2:  # alone, it must not pass for the result
        return words
    beside = [s for s in scores if s.start() < label.start()][-1:] + [s for s in scores if s.start() > label.start()][
        :1
    ]
    for score in beside:
        if all(int(score[side]) <= int(other[side]) for other in beside for side in (1, 2)):
            return HALF_TIME.sub(" ", f"{words[: score.start()]} {words[score.end() :]}")
    raise _unreadable()


def _set_apart(words: str) -> str:
    for meaning, pattern in _CHINESE_WORDS.items():
        words = pattern.sub(meaning, words)
    return words


def _unreadable() -> Refusal:
    return Refusal("I can't read that score. Try 2-0, or 1-1 aet 2-1, or 1-1 pens 4-2.")


def _mark_teams(words: str, home: str, away: str) -> str:
    words = usual_names(words, home, away)
    teams = dict(zip(SIDE_WORDS, (fold(home), fold(away)), strict=True))
    for side, name in sorted(teams.items(), key=lambda team: -len(team[1])):
        if name and not name.isdecimal():
            spelling = r"\W{0,3}".join(map(re.escape, name.split()))
            before = r"(?<!\d)(?<!\d[-:])" if name[:1].isdecimal() else "(?<![a-z])"
            after = r"(?![-:]?\d)" if name[-1:].isdecimal() else "(?![a-z])"
            words = re.sub(before + spelling + after, f" {side} ", words)
    return " ".join(words.split())


def _dashed(words: str) -> str:
    """`2 0` and `Chelsea 2 Real 0` as `2-0` and `Chelsea 2-0 Real`."""
    words = re.sub(r"\bnil\b", "0", words)
    if SCORE.search(words):
        return words
    return _BARE_SCORE.sub(lambda found: f"{found[1]}-{found[3]} {found[2]}", words)


def _read_score(words: str, kind: Kind) -> Score:
    parts: list[tuple[int, Goals | str]] = [(m.start(), (int(m[1]), int(m[2]))) for m in SCORE.finditer(words)]
    parts += [(m.start(), str(m.lastgroup)) for m in PHASE.finditer(words)]
    tokens = [token for _, token in sorted(parts, key=lambda part: part[0])]
    tokens = [t for i, t in enumerate(tokens) if isinstance(t, tuple) or tokens[i + 1 : i + 2] != [t]]
    penalties, aggregate = _take_phase(tokens, "p"), _take_phase(tokens, "a")
    scores = [token for token in tokens if isinstance(token, tuple)]
    tie = kind in (Kind.TWO_LEGS, Kind.TO_QUALIFY)
    if aggregate and tie:
        scores = [aggregate]

    if "e" in tokens and len(scores) == 2:
        return Score(scores[0], scores[1], penalties)
    if "e" in tokens and len(scores) == 1:
        if kind is Kind.TO_QUALIFY or Outcome.of(scores[0]) is Outcome.DRAW:
            return Score(scores[0], scores[0], penalties)
        if kind is Kind.TWO_LEGS:
            raise Refusal("What was the aggregate before extra time? Give both, like 2-2 aet 3-2.")
        raise Refusal("What was the score after 90 minutes? Give both, like 1-1 aet 2-1.")
    if len(scores) == 2 and kind is Kind.TWO_LEGS:
        (first_home, first_away), (second_home, second_away) = scores
        if second_home != second_away:
            raise Refusal("I can't tell whose goals come first in the second leg. Give the aggregate, like 3-2.")
        return Score((first_home + second_home, first_away + second_away), None, penalties)
    if penalties and not scores:
        raise Refusal("What was the score before the shoot-out? Give both, like 1-1 pens 4-2.")
    if len(scores) != 1:
        raise _unreadable()
    return Score(scores[0], None, penalties)


def _take_phase(tokens: list[Goals | str], phase: str) -> Goals | None:
    """Remove a phase's word and its score: the one after it, or else the one before."""
    if phase not in tokens:
        return None
    at = tokens.index(phase)
    for beside in at + 1, at - 1:
        if 0 <= beside < len(tokens) and isinstance(goals := tokens[beside], tuple):
            del tokens[min(at, beside) : max(at, beside) + 1]
            return goals
    raise _unreadable()


def _check(score: Score, kind: Kind) -> None:
    goals, extra_time, penalties = score.goals, score.extra_time, score.penalties
    if extra_time and (extra_time[0] < goals[0] or extra_time[1] < goals[1]):
        raise Refusal("The score after extra time includes the earlier goals, like 1-1 aet 2-1.")
    if penalties and Outcome.of(penalties) is Outcome.DRAW:
        raise Refusal("A shoot-out can't end level. Write it like 1-1 pens 4-2.")
    # A second leg can be won and still go to penalties, which then say who went through.
    if penalties and kind is Kind.TO_QUALIFY:
        return
    if penalties and Outcome.of(extra_time or goals) is not Outcome.DRAW:
        raise Refusal("There is no shoot-out after a win. Give the score alone, or a draw like 1-1 pens 4-2.")
    if extra_time not in (None, goals) and Outcome.of(goals) is not Outcome.DRAW:
        raise Refusal("Extra time follows a level score, like 1-1 aet 2-1. For a tie, give the aggregate.")
    score.outcome(kind)
