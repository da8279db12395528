"""Whose goals come first, in `Chelsea 0-2 Real`, `2-0 to Madrid` or `Real won 1-0, Chelsea 5-3 on pens`."""

import re
from dataclasses import dataclass

from domain.fold import fold
from domain.game.question import Goals, Outcome
from domain.text import Refusal
from domain.typed.score_words import FILLERS, LOST, PHASE, SCORE, SIDE_WORDS, WON
from domain.typed.sides import sides_named

_PAUSE = re.compile(r"[,;(]|(?:^|(?<=\w{4})|(?<=[\0 ]))\. ")  # not in St. Pauli
_ASIDE = re.compile(r"(\([^()]*\d[^()]*\))([^\d()]+)$")
_PHASE_MARK = "\0"

Word = Outcome | str
"""A team, or one of the verbs."""


@dataclass
class _Clause:
    """One score, and what is said of it."""

    before: list[Word]
    goals: Goals
    after: list[Word]

    @property
    def words(self) -> list[Word]:
        return self.before + self.after

    @property
    def teams(self) -> list[Outcome]:
        return [word for word in self.words if isinstance(word, Outcome)]


def home_first(words: str, home: str, away: str) -> str:
    """The text with each score turned the right way round. One with no name beside it runs like the one before."""
    words = _ASIDE.sub(r"\2 \1", words)  # Real 1-1 (4-2 pens) Chelsea
    unclear = Refusal("I can't tell who scored what. Write it like {home} 2-0 {away}.", home=home, away=away)
    clauses = _clauses(words, home, away)
    if clauses is None:
        raise unclear
    turned, is_swapped, may_follow = [], False, True
    for clause in clauses:
        if clause.teams:
            if (order := _is_swapped(clause)) is None:
                raise unclear
            # After "Real lost 1-0", a bare 2-1 may start with either side.
            is_swapped, may_follow = order, not order or clause.teams[0] is Outcome.AWAY
        elif not may_follow:
            raise unclear
        turned.append("{}-{}".format(*clause.goals[:: -1 if is_swapped else 1]))
    return SCORE.sub(lambda _: turned.pop(0), words)


def _is_swapped(clause: _Clause) -> bool | None:
    """Two names give the order of the numbers. A name alone, or with "won", is the winner's. None if it is unclear."""
    teams, outcome, winner, subject = clause.teams, Outcome.of(clause.goals), None, None
    for word in clause.words:
        if isinstance(word, Outcome):
            subject = word
        elif subject is not None:
            winner = subject if word in WON else Outcome(2 - subject)
    if outcome is Outcome.DRAW or (winner is None and len(teams) == len(set(teams)) == 2):
        return teams[0] is Outcome.AWAY
    if winner is None and len(set(teams)) == 1 and outcome is Outcome.AWAY:
        # "Real 0-2" and "0-2 Chelsea" read the same either way; "Chelsea 0-2" and "0-2 Real" do not.
        return False if (teams[0] is Outcome.HOME) == (teams[0] in clause.before) else None
    return outcome is not (teams[-1] if winner is None else winner)


def _clauses(words: str, home: str, away: str) -> list[_Clause] | None:
    """None if a word is neither team's, or a name could belong to either of two scores."""
    clauses = [_Clause([], (int(one), int(other)), []) for one, other in SCORE.findall(words)]
    stretches = SCORE.sub("\n", PHASE.sub(_PHASE_MARK, words)).split("\n")
    for place, stretch in enumerate(stretches):
        is_between = 0 < place < len(clauses)
        pieces = _PAUSE.split(stretch) if is_between and _PAUSE.search(stretch) else stretch.split(_PHASE_MARK)
        read = [_read(piece, home, away) for piece in pieces]
        if any(piece is None for piece in read):
            return None
        *earlier, last = [piece or [] for piece in read]
        said = [word for piece in earlier for word in piece]
        if place == 0:
            clauses[0].before = said + last
        elif not is_between:
            clauses[-1].after = said + last
        else:
            previous = clauses[place - 1]
            previous.after, clauses[place].before = (said, last) if earlier else _parted(last, previous.before)

    first, final = clauses[0], clauses[-1]
    is_of_the_tie = "through" in first.words or (first.goals[0] == first.goals[1] and len(first.teams) == 1)
    if first is not final and is_of_the_tie and not final.teams:
        final.before, first.before, first.after = first.words, [], []
    elif len(first.before) == len(first.words) == len(final.after) == len(final.words) == 1:
        is_ambiguous = first.teams != final.teams and final.goals[0] > final.goals[1] and " to " not in words
        return None if is_ambiguous else clauses  # Real 1-1 pens 4-2 Chelsea
    return clauses


def _parted(words: list[Word], named: list[Word]) -> tuple[list[Word], list[Word]]:
    """With no pause between two scores, the later one takes a team that has a verb, or has been `named` already."""
    for place, word in enumerate(words):
        if isinstance(word, str) or word in (*named, *words[:place]):
            cut = max(place - 1, 0) if isinstance(word, str) else place
            return words[:cut], words[cut:]
    return words, []


def _read(text: str, home: str, away: str) -> list[Word] | None:
    teams = [f"{name} {mark}" for name, mark in zip((home, away), SIDE_WORDS, strict=True)]
    words = [word for word in fold(text).split() if word not in FILLERS and any(map(str.isalnum, word))]
    read: list[Word] = []
    name: list[str] = []
    for word in (*words, ""):
        if word and word not in WON | LOST and not (word in SIDE_WORDS and word in name):
            name.append(word)
            continue
        if (sides := sides_named(name, *teams)) is None:
            return None
        read += sides
        name = [word] if word in SIDE_WORDS else []
        read += [word] if word in WON | LOST else []
    return read
