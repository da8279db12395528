"""Whose goals come first, in `Chelsea 0-2 Real`, `2-0 to Madrid` or `1-1, Chelsea won 5-3 on pens`."""

from itertools import pairwise

from domain.game.question import Goals, Outcome
from domain.typed.words import Word, find, is_like

PHASES = ("half_time", "extra_time", "pens", "aggregate")

_BOTH = "team versus? team score | team score versus? team | score team versus? team"
_OPPONENT = "((versus|for)? team)?"
_VERB = (
    f"team (won|lost) ({_OPPONENT} score | score {_OPPONENT}) | team score (won|lost) {_OPPONENT}"
    " | score team (won|lost) | team lost (by team score | score by team)"
)
_ALONE = "for? team score | score for? team"
_TELLING = ("team", "score", "won", "lost", "for", "versus", "by")


def home_first(words: list[Word]) -> list[Goals] | None:
    """The scores, each the right way round. One with no name beside it runs like the one before. None if unclear."""
    clauses = _clauses(words)
    first, last = clauses[0], clauses[-1]
    if is_like(first, "team score") and is_like(last, "team score | score team") and not find(words, "pause"):
        if first is not last:  # Real 1-1 pens 4-2 Chelsea
            return None
    elif _is_level(first) and not is_like(first, _BOTH) and is_like(last, "score") and first is not last:
        # In "Chelsea won 1-1, pens 4-2" the words are about the score that decides.
        if is_like(first, "score for? team") and not find(words, "close for? team"):  # the name stands before it
            first.sort(key=lambda word: word.kind == "score")
            if Outcome.of(_goals(last)) is Outcome.AWAY:
                return None
        clauses[0] = [word for word in first if word.kind == "score"]
        clauses[-1] = [last[0] if word.kind == "score" else word for word in first]

    scores: list[Goals] = []
    for place, clause in enumerate(clauses):
        is_swapped = _follows(clause, clauses[:place]) if is_like(clause, "score") else _is_swapped(clause)
        is_loose = is_like(clauses[0], "score") and not _is_level(clauses[0]) and not find(words, "pens")
        is_idle = len(clauses) > 1 and _is_level(clause) and is_like(clause, "score for? team")  # no winner there
        if is_swapped is None or is_idle or (is_swapped and is_loose):  # "2-1 HT 1-0 Chelsea" may name it for both
            return None
        home, away = _goals(clause)
        scores.append((away, home) if is_swapped else (home, away))
    return scores


def _follows(clause: list[Word], earlier: list[list[Word]]) -> bool | None:
    """Whether a score with no name is swapped. After "Real lost 1-0", a bare 2-1 may start with either side."""
    named = [each for each in earlier if _teams(each)]
    orders = {order for each in named for order in (_is_swapped(each), _teams(each)[0] is Outcome.AWAY)}
    if _is_level(clause) or True not in orders:
        return False
    is_plain = is_like(named[0], _BOTH) or Outcome.of(_goals(clause)) is Outcome.HOME
    return True if orders == {True} and is_plain else None


def _is_swapped(clause: list[Word]) -> bool | None:
    """Two names give the order of the numbers. A name alone, or with "won", is the winner's."""
    teams, outcome = _teams(clause), Outcome.of(_goals(clause))
    if not teams or len(set(teams)) < len(teams):
        return None
    if is_like(clause, _BOTH) or (is_like(clause, _ALONE) and outcome is not Outcome.AWAY):
        return teams[0] is Outcome.AWAY
    if is_like(clause, _ALONE):  # "Real 0-2" and "0-2 Chelsea" read the same either way, unlike "Chelsea 0-2"
        is_last = clause[0].kind != "team"
        return False if (teams[0] is Outcome.AWAY) == is_last else None
    if is_like(clause, _VERB) and outcome is not Outcome.DRAW:
        return (outcome is teams[0]) != bool(find(clause, "won"))
    return None


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Each score with the words that are about it. What follows a score in brackets is about the one before."""
    places = [at for at, word in enumerate(words) if word.kind == "score"]
    cuts = [one + 1 + _cut(words[one + 1 : other]) for one, other in pairwise(places)]
    clauses: list[list[Word]] = []
    for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True):
        clause = words[start:end]
        if clauses and (aside := find(clause, "score .* close")):
            clauses[-1] += clause[aside.stop :]
            del clause[aside.stop :]
        clauses.append(clause)
    return [[word for word in clause if word.kind in _TELLING] for clause in clauses]


def _cut(between: list[Word]) -> int:
    """Where the words about one score end and those about the next begin."""
    for kinds in ("pause", "open"), PHASES:
        if marks := [at for at, word in enumerate(between) if word.kind in kinds]:
            return marks[-1]
    if subject := find(between, "team (won|lost)"):
        return int(subject.start)
    return next((at + 1 for at, word in enumerate(between) if word.kind == "team"), len(between))


def _teams(clause: list[Word]) -> list[Outcome]:
    return [Outcome(word.value) for word in clause if word.kind == "team"]


def _goals(clause: list[Word]) -> Goals:
    return next(word.goals for word in clause if word.kind == "score")


def _is_level(clause: list[Word]) -> bool:
    return Outcome.of(_goals(clause)) is Outcome.DRAW
