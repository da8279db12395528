"""A report of a score as a list of words, each with a meaning. What has no other meaning must name a team."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from domain.fold import CHINESE, fold, plain
from domain.game.question import Goals, Outcome
from domain.teams.matcher import Fit, sides_named
from domain.teams.names import spellings, team_key
from domain.text import Refusal
from domain.typed.match import with_plain_versus
from domain.word_tables import read_table

LONGEST = 300
_NUMERALS = "零一二三四五六七八九十"
_GOALS = f"(?:0|[1-9][0-9]?|[{_NUMERALS}])"
SCORE = rf"(?<![\d#十]){_GOALS}(?: ?[-–:x×比] ?| (?:a|zu|to|بە) ){_GOALS}(?![\d{_NUMERALS}])"
"""The one pattern of a score, in chat and in files."""

_ATOM = re.compile(
    rf"(?P<match>#\d+)|(?P<score>{SCORE})|\d\d?[a-l]\b|\b[a-z]\d\d\b(?![-:])"  # 7B and U12 are names
    rf"|(?P<number>\d{{1,3}}(?!\d))|\d+|(?:(?!{CHINESE})[^\W\d])+|\S"
)
_SILENT = re.compile(r"(?<=[^\W\d])(?:(?<!\w{5})\.|['’](?=\w))|(?<![-:\d])1\. ?(?=f)")  # a.e.t., Nott'm, 1. FC
_SPACE = re.compile(r"(?<=[^\W\d])(?:[-/]|(?<=\w\w)\.)(?=[^\W\d])| & ")  # half-time, St.Pauli
_CHINESE_PAIR = re.compile(CHINESE * 2)
_QUESTION_MARK = re.compile("[?？؟¿❓❔⁇⁈⁉‽﹖]")
_EMOJI = re.compile("(?!🏴)[\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]")
"""All but flags, which may say whose goals come first."""
_LONGEST_PHRASE = 6


class Word(NamedTuple):
    kind: str
    """score, number, match (#12), name, team (once a name is known to be one), or a meaning from a table of words."""
    text: str = ""
    value: int = 0
    """A number, or a team's Outcome."""
    goals: Goals = (0, 0)
    rest: str = ""
    """The text that follows."""


@cache
def vocabulary(*tables: tuple[str, str]) -> dict[str, str]:
    """Each phrase's meaning: those of a score, and over them those of any further tables."""
    rows = [row for table in (("domain.typed", "score_words.txt"), *tables) for row in read_table(*table)]
    return {_normal(phrase): meaning for meaning, *phrases in rows for phrase in phrases}


def read_words(text: str, teams: Sequence[str] = (), meanings: Mapping[str, str] | None = None) -> list[Word]:
    """The longest phrase wins, and a team's name before any other: Red Lion have no card, and Schalke 04 no goals.

    A text that is too long to be a report has no words.

    >>> [word.kind for word in read_words("Schalke 04 2:1 n.V.")]
    ['name', 'score', 'extra_time']
    """
    if len(text) > LONGEST or len(text := _normal(with_plain_versus(text))) > LONGEST:
        return []
    words: list[Word] = []
    name_start = None
    names = [form(team) for team in teams for form in (_normal, fold, team_key)]
    for start, word in _phrases(text, names, meanings or vocabulary()):
        if word.kind != "name":
            name_start = None
        elif name_start is None:
            name_start = start
        else:
            word = word._replace(text=text[name_start : start + len(word.text)])
            words.pop()
        if find(words[-1:], "versus|by" if word.kind == "score" else "article"):  # "won by 2-0", but not "LA 2-0"
            words.pop()
        if word.kind != "nothing":
            words.append(word)
    return words


def is_a_question(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text))


def without_doubt(text: str) -> str:
    return _QUESTION_MARK.sub(" ", text).strip()


def with_teams(words: list[Word], home: str, away: str, example: str) -> list[Word]:
    """Each name as the team or two that it means. A name's start is too little here: `new` is not Newcastle."""
    read: list[Word] = []
    for word in words:
        if word.kind in ("home", "away") and not sides_named(word.text, home, away):  # Home Farm
            read.append(Word("team", word.text, Outcome[word.kind.upper()]))
        elif word.kind in ("name", "article", "home", "away"):
            sides = sides_named(word.text, home, away, least=Fit.PART) if word.kind == "name" else ()
            if not sides or Outcome.DRAW in sides:
                raise Refusal(
                    "I can't tell what “{words}” means in {home} v {away}. Write it like {example}.",
                    words=word.text[:40],
                    home=home,
                    away=away,
                    example=example,
                )
            read += [Word("team", word.text, side) for side in sides]
        elif word.kind != "match":
            read.append(word)
    return read


def with_bare_scores(words: list[Word]) -> list[Word]:
    """`2 0` and `Real 2 Chelsea 0` as scores."""
    words = list(words)
    while found := find(words, "number number" if find(words, "score") else "number (pause? (name|team))? number"):
        first, *between, last = words[found]
        words[found] = [Word("score", goals=(first.value, last.value)), *between[-1:]]
    return words


def names_among(words: list[Word]) -> str:
    """The first two names, which may say what match is meant. A number beside a written score is a name's: Year 7."""
    kinds = ("name", "match", "number") if find(words, "score") and find(words, "name") else ("name", "match")
    runs = groupby(words, lambda word: word.kind in kinds)
    names = dict.fromkeys(" ".join(word.text for word in run) for is_name, run in runs if is_name)
    return " ".join(list(names)[:2])


def find(words: list[Word], pattern: str) -> slice | None:
    """Where the words first fit a regular expression over their kinds, such as `number minute? plus number`."""
    shape = "".join(f"{word.kind} " for word in words)
    found = _compiled(pattern).search(shape)
    return found and slice(shape.count(" ", 0, found.start()), shape.count(" ", 0, found.end()))


def take(words: list[Word], pattern: str) -> list[Word]:
    """Remove the first words that fit, and leave a pause in their place."""
    if not (found := find(words, pattern)):
        return []
    taken, words[found] = words[found], [Word("pause")]
    return taken


def is_like(words: list[Word], pattern: str) -> bool:
    return find(words, f"^({pattern})$") is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r" *([a-z_]+) *| ", lambda kind: rf"(?:\b{kind[1]} )" if kind[1] else "", pattern))


def _normal(text: str) -> str:
    return " ".join(_SILENT.sub("", _SPACE.sub(" ", plain(text))).split())


def _phrases(text: str, teams: list[str], meanings: Mapping[str, str]) -> Iterator[tuple[int, Word]]:
    atoms, end, in_name = list(_ATOM.finditer(text)), 0, False
    for place, atom in enumerate(atoms):
        if (start := atom.start()) < end:
            continue
        for last in reversed(atoms[place : place + _LONGEST_PHRASE]):
            phrase, end = text[start : last.end()], last.end()
            if kind := "name" if _is_name(phrase, teams, is_one_word=last is atom) else meanings.get(phrase):
                break
        # Chinese has no spaces: between two other characters, one such as 勝 is part of a name.
        runs_on = len(phrase) == 1 and bool(_CHINESE_PAIR.match(text, start))
        kind = None if in_name and runs_on else kind
        in_name = runs_on and not kind
        is_ornament = _EMOJI.match(phrase) and meanings is vocabulary()  # in a live report, it may be a kick or a card
        if not kind and (is_ornament or is_a_question(phrase)):
            kind = "nothing"
        yield start, _word(kind or atom.lastgroup or "name", phrase, text[end:])


def _word(kind: str, phrase: str, rest: str) -> Word:
    if kind == "score":
        home, away = (int(goals) if goals.isascii() else _NUMERALS.index(goals) for goals in re.findall(_GOALS, phrase))
        return Word(kind, phrase, goals=(home, away))
    if kind == "number" or kind.isdecimal():
        return Word("number", phrase, int(phrase if kind == "number" else kind))
    return Word(kind, phrase, rest=rest)


def _is_name(phrase: str, teams: list[str], *, is_one_word: bool) -> bool:
    if is_one_word:
        return spellings().countries.get(phrase, phrase) in teams and not phrase.isdecimal()
    if phrase.replace(" de ", " ") in spellings():
        return True
    return any(f" {each} " in f" {team} " for team in teams for each in (phrase, phrase.replace(" and ", " ")))
