"""Which of a match's two teams some typed words mean."""

import re

from domain.fold import fold
from domain.game.question import Outcome
from domain.teams.names import spellings, team_key, telling_words

_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")
_LONGEST_NAME = 4  # words


def usual_names(text: str, home: str, away: str) -> str:
    """Plain text in which each other name of either team has become the one that the match has.

    >>> usual_names("spurs beat man u 1-0", "Manchester United", "Tottenham")
    'tottenham beat manchester united 1-0'
    """
    teams = {team_key(team): fold(team) for team in (home, away)}

    def usual(words: list[str]) -> str | None:
        typed = " ".join(words)
        if any(f" {typed} " in f" {name} " for name in teams.values()):
            return typed
        if len(telling_words(typed).split()) < len(words):  # or "and" would vanish with the name before it
            return None
        key = team_key(typed)
        fitting = [teams[each] for each in {key, *spellings().shared.get(key, ())} if each in teams]
        return fitting[0] if len(fitting) == 1 else None

    def renamed(found: re.Match[str]) -> str:
        words, done = found[0].split(), []
        while words:
            lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
            length, name = next(((n, name) for n in lengths if (name := usual(words[:n]))), (1, words[0]))
            done.append(name)
            del words[:length]
        return " ".join(done)

    return _WORDS.sub(renamed, text)


def sides_named(words: list[str], home: str, away: str) -> list[Outcome] | None:
    """The teams that folded words name, in order. None if a word fits neither, or nothing tells them apart.

    >>> [side.name for side in sides_named(["man", "utd", "city"], "Manchester City", "Manchester United")]
    ['AWAY', 'HOME']
    """
    sides: list[Outcome] = []
    home, away = fold(home), fold(away)
    for word in words:
        for_home, for_away = _fit(word, home), _fit(word, away)
        if not for_home and not for_away:
            return None
        side = Outcome.of((for_home, for_away))
        if side is not Outcome.DRAW and side not in sides[-1:]:
            sides.append(side)
    return sides if sides or not words else None


def _fit(word: str, team: str) -> int:
    """3 for a word of the name, 2 for the start of one, 1 for another spelling or a short form, else 0."""
    parts = team.split()
    if word in parts:
        return 3
    if len(word) < (3 if word.isascii() else 2):
        return 0
    if any(part.startswith(word) for part in parts):
        return 2
    initials = "".join(part[0] for part in parts)
    return int(word in initials or any(part[:3] == word[:3] or _shortens(word, part) for part in parts))


def _shortens(word: str, part: str) -> bool:
    """As utd does united."""
    letters = iter(part)
    return word[0] == part[0] and all(letter in letters for letter in word)
