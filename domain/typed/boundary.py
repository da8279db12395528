"""Where a team's name ends and its kick-off begins, and whether that is certain."""

import re
from collections.abc import Callable
from itertools import combinations_with_replacement

from domain.fold import CHINESE, fold, plain
from domain.teams.names import is_other_side, spellings, team_key, telling_words
from domain.typed.calendar_words import split_words
from domain.typed.grammar import LONE_LETTER, LONGEST, read_when

Knows = Callable[[str], bool]
"""Whether a name, taken whole, is a team's."""

_COMMA = re.compile("[,،，;；。]")
EDGES = " ,،，;；、。「」-–—@·|:："
CLOCK = re.compile(rf"(?:(?<!\S)|(?<={CHINESE}))\d\d?(?:[:：]\d\d|[點点]|h(?:\d\d)?\b|(?:\.\d\d)? ?[ap]m\b)", re.I)
# Chinese may have no space before the kick-off.
_WORD_START = re.compile(rf"(?<![^ ,،，;；。])[^ ,،，;；。]|{CHINESE}(?=\w)|(?<={CHINESE})\d")
_WORD = re.compile(rf"{CHINESE}|(?:(?!{CHINESE})\S)+")
_PARTED = re.compile(r"[,،，;；。(（|·]|[-–—@] ")
_GROUND = re.compile(r" (?:at|@) (?=the |[A-Z])")
_GAP = re.compile(rf"(?<!&)(?<! and) (?!& |and )|(?<={CHINESE})(?=\d)|(?<=\w)(?=\()")
_MOST_WORDS = 12
_MOST_CUTS = 3
_SIDE_WORD = re.compile(
    "united|utd|city|town|county|rovers|wanderers|athletic|albion|old|juniors|seniors|colts|sunday|a?fc|sc|cf"
)
"""Words that end a team's name, and can be nothing else there. One that is missing only costs a question."""


def is_well_known(name: str) -> bool:
    return team_key(name) in spellings().names


def away_readings(text: str, knows: Knows, are_numbered: bool = False) -> list[tuple[str, str]]:
    """Each away team and kick-off that the text may be. There is one only where nothing else could be meant.

    Where the teams `are_numbered`, as in Year 7 v Year 8, a number is no day of the month.
    """
    splits = [split for split in kickoff_splits(text, knows) if fold(split[0]) not in ("", "the")]
    if not splits or (read_when(text) and CLOCK.search(_COMMA.split(text)[0]) and not knows(splits[0][0])):
        return []
    name, kickoff = splits[0]
    is_parted = not kickoff or bool(_PARTED.search(text, len(name), text.rfind(kickoff) + 1))
    ground = _GROUND.search(name) if names_a_day(kickoff) and not may_change_the_day(name) else None
    if ground and not knows(name) and not knows(_GROUND.sub(" ", name)):
        name, is_parted = name[: ground.start()], True
    if knows(name):
        return [(without_ornament(name), kickoff)]
    others = [(team, f"{after} {kickoff}".strip()) for team, after in teams_within(name, knows)]
    last = name.split()[-1]
    if len(splits) > 1 and not is_parted and _may_end_a_name(kickoff) and not _is_side_word(last):
        return [splits[1], (name, kickoff), *others]
    is_run_together = not is_parted and not text.startswith(f"{name} ")  # as Chinese may be
    is_open_ended = bool(kickoff) and (is_run_together or not _ends_a_name(name, kickoff, is_parted, are_numbered))
    if not others and (is_open_ended or may_hold_more(name, kickoff)):
        others = [(team, f"{after} {kickoff}".strip()) for team, after in shorter_names(name)] or [(name, "")]
    return list(dict.fromkeys([(name, kickoff), *others]))


def may_hold_more(name: str, kickoff: str) -> bool:
    """Whether a name that nobody knows has the shape of a name with other words beside it, in whatever language."""
    words = _telling(name, name)
    if re.search(rf".\(|{CHINESE}\d+{CHINESE}", name) or (not name.islower() and any(map(str.islower, words))):
        return True
    if len(words) < 2 or _is_side_word(name.split()[-1]):
        return False
    return len(words) > 2 or (bool(kickoff) and not names_a_day(kickoff) and not any(map(str.isdecimal, words)))


def shorter_names(name: str, *, from_end: bool = False) -> list[tuple[str, str]]:
    """The first few words of a name, or the last few, each with the rest. Capitals show where to cut, if any do."""
    cuts = [(name[: gap.start()], name[gap.end() :]) for gap in _GAP.finditer(name)]
    cuts = [(after, before) for before, after in reversed(cuts)] if from_end else cuts
    cuts = [(team, rest) for team, rest in cuts if _telling(team, name) or " " not in name]
    marked = [(team, rest) for team, rest in cuts if not team.islower() and (rest.islower() or rest[0] == "(")]
    return marked[:1] or cuts[:_MOST_CUTS]


def _telling(part: str, name: str) -> list[str]:
    """The words of a part of a name, without the likes of The, FC and &."""
    told = set(telling_words(name).split()) - {"the"}
    return [word for word in part.split() if told.intersection(fold(word).split())]


def teams_within(name: str, knows: Knows) -> list[tuple[str, str]]:
    """The longest known team in a name that is not itself known, if there is one, and the words left over."""
    words = [] if knows(name) else [word.span() for word in _WORD.finditer(name)][:_MOST_WORDS]
    for (start, _), (_, end) in combinations_with_replacement(words[1:-1], 2):  # stray words in the middle
        if knows(team := name[:start] + name[end:].lstrip()):
            return [(team, name[start:end])]
    for count in range(len(words) - 1, 0, -1):
        for (start, _), (_, end) in zip(words, words[count - 1 :], strict=False):
            before, team, after = name[:start], name[start:end].strip(EDGES), name[end:].strip(EDGES)
            if len(team) > 1 and not _SIDE_WORD.fullmatch(fold(team)) and knows(team):
                is_a_side = not before and all(map(_is_side_word, after.split()))  # Chelsea Old Boys
                return [] if is_a_side else [(team, f"{before}{after}".strip())]
    return []


def without_ornament(name: str) -> str:
    """A known team's name without the emoji around it."""
    return re.sub(r"^[^\w(]+ | [^\w)]+$", "", name)


def is_kickoff(text: str) -> bool:
    return any(when.clock or when.names_a_day for when in read_when(text))


def names_a_day(kickoff: str) -> bool:
    return any(when.names_a_day for when in read_when(kickoff))


def may_change_the_day(words: str) -> bool:
    """Whether any of them is a word of the calendar, like the `next week` of a note."""
    found = (each for _, meanings in split_words(plain(words)) if meanings for each in meanings.values())
    return any(re.search("next|week|@", " ".join(each)) for each in found) or is_kickoff(words)


def _is_side_word(word: str) -> bool:
    return not LONE_LETTER.search(word) and (bool(_SIDE_WORD.fullmatch(fold(word))) or is_other_side(f"team {word}"))


def kickoff_splits(text: str, knows: Knows) -> list[tuple[str, str]]:
    """The places from which the rest reads as a kick-off, likeliest first.

    Whatever follows a comma or starts with a time counts even if it cannot be read, and so never joins a name.
    """
    latest = min((found.start() for mark in (_COMMA, CLOCK) if (found := mark.search(text))), default=len(text))
    starts = [word.start() for word in _WORD_START.finditer(text, max(0, latest - LONGEST), latest + 1)]
    cuts = [at for at in starts if _starts_kickoff(text[:at], text[at:])]
    if not cuts and (clock := CLOCK.match(text, latest)):  # unreadable words after "Sat 20:45"
        cuts = [at for at in starts if _starts_kickoff(text[:at], text[at : clock.end()])]
    splits = list({text[:at].strip(EDGES): text[at:].strip(EDGES) for at in reversed([*cuts, latest])}.items())[::-1]
    # The day in Sheffield Wednesday makes it another team. The `às` of `Vasco às 16h` does not.
    first = splits[0][0]
    longer = [split for split in splits if first and knows(split[0]) and team_key(split[0]) != team_key(first)]
    return longer[:1] or splits


def _starts_kickoff(before: str, rest: str) -> bool:
    if not before or not is_kickoff(rest):
        return not before and is_kickoff(rest)
    word, _, others = rest.partition(" ")
    if re.match(r"(?!today)[a-z]+day ?,", rest, re.I) and read_when(rest)[0].days_ahead is not None:
        return False  # the kick-off has a day of its own: "Red Lion Sunday, tomorrow 11:00"
    if re.fullmatch("[A-Z]|[AP]M|West|Môn", word.rstrip(",")):
        return False  # Rovers A, Amazonas AM, Ynys Môn
    # A bare number belongs to the name (Schalke 04, Hannover 96 Sat) unless the kick-off needs it.
    if not word.rstrip(",").isdecimal():
        return True
    return bool(others) and (not is_kickoff(others) or read_when(others)[0].weekday != read_when(rest)[0].weekday)


def _may_end_a_name(kickoff: str) -> bool:
    """Whether it starts with a word of another language that names have too: Santo Domingo."""
    word = kickoff.split()[0].rstrip(",.")
    if kickoff.startswith(f"{word},"):  # the comma may be the one after the name: Rising Sun, 20:00
        return word.isalpha() and word[0].isupper()
    is_english = word.isascii() and read_when(kickoff, only_english=True)
    return word.isalpha() and word[0].isupper() and not is_english


def _ends_a_name(name: str, kickoff: str, is_parted: bool, are_numbered: bool) -> bool:
    """Whether the last word of an unknown name cannot be a day, or a `next`, in a language that we lack."""
    *start, last = name.split()
    if is_parted and names_a_day(kickoff):
        return True
    if not start:
        return is_parted or not re.match(f"{CHINESE}{{4}}", name)
    if last.isdecimal():
        return are_numbered or not re.fullmatch(r"[12]?[1-9]|[123]0|31", last)
    is_short = sum(word.isalpha() and word != "and" for word in start) < 2
    return _is_side_word(last) or (last[0].isupper() and (is_parted or (is_short and names_a_day(kickoff))))
