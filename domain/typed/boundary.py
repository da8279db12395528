"""Where a team's name ends and its kick-off begins, and whether that is certain."""

import re
from itertools import combinations_with_replacement

from domain import limits
from domain.fold import CHINESE, fold, plain, tidy
from domain.teams.names import spellings, team_key, telling_words
from domain.typed.calendar_words import split_words
from domain.typed.grammar import LONGEST, read_when
from domain.typed.name_shape import Knows, ends_names, is_only_a_name

_COMMA = re.compile("[,،，;；。]")
EDGES = " ,،，;；、。「」-–—@·|:："
CLOCK = re.compile(rf"(?:(?<!\S)|(?<={CHINESE}))\d\d?(?:[:：]\d\d|[點点]|h(?:\d\d)?\b|(?:\.\d\d)? ?[ap]m\b)", re.I)
# Chinese may have no space before the kick-off.
_WORD_START = re.compile(rf"(?<![^ ,،，;；。])[^ ,،，;；。]|{CHINESE}(?=\w)|(?<={CHINESE})\d")
_WORD = re.compile(rf"{CHINESE}|(?:(?!{CHINESE})\S)+")
_PARTED = re.compile(r"[,،，;；。(（|·]|[-–—@] ")
_GROUND = re.compile(r" (?:at|@) (?=the |[A-Z])")
_GAP = re.compile(rf"(?<!&)(?<! and) (?!& |and )|(?<=\w)-(?=\w{{3}})|(?<={CHINESE}{{2}})(?=\w\w)|(?<=\w)(?=\()")
_ORNAMENT = re.compile(r"^[^\w(]+ | [^\w)]+$|(?<=\w)[?!？！☀-➿\U0001f300-\U0001faff\ufe0f]+$")
_LOOSE_LINK = re.compile("^(?:and|de|&) | (?:and|de|&)$")
_DAY_OF_A_MONTH = re.compile(r" (?:[12]?[1-9]|[123]0|31)$")
_NO_TEAMS_WORD = re.compile(
    r"\b(?:cup|cop+a|coupe|round|final|friendly|derby|division|jornada|rodada|libertadores|wembley|ground)\b"
    "| (?:home|away)$|league|lig(?:a|ue)|serie|pokal|spiel|stadi|arena|marshes|[盃杯冠超賽]|خول|جام"
)
_ASIDE = re.compile(rf"{_NO_TEAMS_WORD.pattern}|\b(?:park|road|lane)\b|ground|field")
"""Competitions and grounds, which say nothing of the day. One that is missing only costs a question."""
_LINK = re.compile("&|and|of|the|d[aeiou]s?|del|la|y|e|am|an|der")
_PLAIN_WORD = re.compile(r"[\w'’]+\.?")
_NAME_WORDS = 3
_MOST_WORDS = 12
_MOST_CUTS = 3


def is_well_known(name: str) -> bool:
    return len(name) <= limits.TEAM_NAME and team_key(name) in spellings().names


def away_readings(text: str, knows: Knows, are_numbered: bool = False) -> list[tuple[str, str]]:
    """Each away team and kick-off that the text may be. There is one only where nothing else could be meant.

    Where the teams `are_numbered`, as in Year 7 v Year 8, a number is no day of the month.
    """
    splits = [split for split in kickoff_splits(text, knows) if fold(split[0]) not in ("", "the")]
    if not splits or (read_when(text) and CLOCK.search(_COMMA.split(text)[0]) and not knows(splits[0][0])):
        return []
    name, kickoff = splits[0]
    is_parted = not kickoff or bool(_PARTED.search(text, len(name), text.rfind(kickoff) + 1))
    ground = None if knows(name) or knows(_GROUND.sub(" ", name)) else _GROUND.search(name)
    if ground and with_note(name[ground.end() :], kickoff) == kickoff != "":
        name, is_parted = name[: ground.start()], True
    name = without_ornament(name)
    readings = [(name, kickoff)]
    if knows(name):
        return readings
    if len(splits) > 1 and not is_parted and _may_end_a_name(kickoff) and not ends_names(name.split()[-1]):
        readings.insert(0, splits[1])
    may_be_a_date = _DAY_OF_A_MONTH.search(name) and kickoff and not are_numbered
    is_sure = is_sure_name(name, knows, stands_apart=is_parted and names_a_day(kickoff))
    if not is_sure or (may_be_a_date and not all(map(ends_names, name.split()))):
        readings += [(team, f"{rest} {kickoff}".strip()) for team, rest in names_within(name, knows, comes_first=False)]
    return readings


def is_sure_name(name: str, knows: Knows, *, stands_apart: bool) -> bool:
    """A few words written as a name are taken as one, if they end as names do or stand apart from the day."""
    if is_only_a_name(name, knows):
        return True
    words = [word for word in name.split() if not _LINK.fullmatch(word)]
    if not 0 < len(words) <= _NAME_WORDS or not (stands_apart or ends_names(words[-1])):
        return False
    if any(not _PLAIN_WORD.fullmatch(word) or word[0].islower() for word in words):
        return False
    within = _team_within(name, lambda part: knows(part) or (" " in part and is_only_a_name(part, knows)))
    is_timed = any(_tells_of_time(word) for word in words if word.isalpha())
    return not (within or is_timed or _NO_TEAMS_WORD.search(fold(name)))


def names_within(text: str, knows: Knows, *, comes_first: bool) -> list[tuple[str, str]]:
    """The names that these words may hold, each with the words left over. Never none, so that the bot asks.

    A known team is likeliest, and then a cut that capitals or a bracket show. Else the words farthest from the v go.
    """
    known = _team_within(text, knows)
    if known and (text.endswith if comes_first else text.startswith)(known[0]):
        return [known]
    starts = [(text[: gap.start()].strip(EDGES), text[gap.end() :]) for gap in _GAP.finditer(text)]
    ends = [(after.strip(EDGES), before) for before, after in reversed(starts)]
    outer, inner = (
        [cut for cut in cuts if _tells(cut[0], text)] for cuts in ((ends, starts) if comes_first else (starts, ends))
    )
    marked = [cut for cut in outer + inner if cut[0][0].isupper() and (cut[1].islower() or cut[1].startswith("("))]
    if known and (marked or len(starts) > 1):
        return [known]
    sure = [cut for cut in inner if comes_first and is_only_a_name(cut[0], knows)]
    cuts = marked[:1] or outer[:_MOST_CUTS] + sure[-1:]
    return list(dict([known, *cuts] if known else cuts).items()) or [(text, "")]


def _tells(part: str, name: str) -> bool:
    """Whether a part of a name is more than the likes of The and FC."""
    return any(word in telling_words(name) for word in fold(part).split() if word != "the")


def _team_within(name: str, knows: Knows) -> tuple[str, str] | None:
    words = [word.span() for word in _WORD.finditer(name)][:_MOST_WORDS]
    for (start, _), (_, end) in combinations_with_replacement(words[1:-1], 2):  # stray words in the middle
        if knows(team := name[:start] + name[end:].lstrip()):
            return team, name[start:end]
    for count in range(len(words) - 1, 0, -1):
        for (start, _), (_, end) in zip(words, words[count - 1 :], strict=False):
            team = name[start:end].strip(EDGES)
            if len(team) > 1 and not ends_names(team) and not _LOOSE_LINK.search(team) and knows(team):
                return team, f"{name[:start]}{name[end:].strip(EDGES)}".strip()
    return None


def without_ornament(name: str) -> str:
    """A team's name without the emoji and exclamation marks around it."""
    return _ORNAMENT.sub("", name)


def is_kickoff(text: str) -> bool:
    return any(when.clock or when.names_a_day for when in read_when(text))


def names_a_day(kickoff: str) -> bool:
    return any(when.names_a_day for when in read_when(kickoff))


def with_note(note: str, kickoff: str) -> str:
    """A note may be the day, or say which Saturday, in any language. So it joins the kick-off unless it cannot."""
    is_settled = any(when.names_a_day and (when.dates or when.weekday is None) for when in read_when(kickoff))
    is_aside = not kickoff or is_settled or (names_a_day(kickoff) and _ASIDE.search(fold(note)))
    return kickoff if is_aside and not _tells_of_time(note) else tidy(f"{note} {kickoff}")


def _tells_of_time(text: str) -> bool:
    meanings = (" ".join(each) for _, found in split_words(plain(text)) if found for each in found.values())
    return bool(is_kickoff(text) or CLOCK.search(text)) or any(re.search("next|week|@", each) for each in meanings)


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
    if re.fullmatch("[A-Z]|[AP]M|West|Môn", word.rstrip(",")) or fold(before).endswith(("rising", "santo")):
        return False  # Rovers A, Amazonas AM, Ynys Môn, Rising Sun, Santo Domingo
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
