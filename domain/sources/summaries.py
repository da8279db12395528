"""The two teams in a calendar entry or a single cell, such as `Bundesliga - FC Bayern - Stuttgart` or `Helsby (A)`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from domain.fold import fold, tidy
from domain.game.question import Kind
from domain.sources.competitions import COMPETITIONS, without_season
from domain.sources.content import shown, teams
from domain.sources.doubts import Answers, own_club
from domain.sources.records import Status
from domain.sources.remarks import has_words_in_brackets, names_an_event, read_remark
from domain.sources.rounds import group_letter, round_name
from domain.sources.slots import as_slot
from domain.sources.words import SIDES, meaning
from domain.text import Refusal
from domain.typed.match import VERSUS
from domain.typed.words import SCORE

_LONGEST = 300
_EMOJI = re.compile("[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]")
_BRACKET = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_NO_TIME = re.compile(r"\b(?:date|time|ko|kick.?off)\W{1,2}(?:tb[acd]|to be confirmed)\b|[(\[]tb[acd][)\]]", re.I)
_STATUS = re.compile(r"\b(postponed|cancell?ed|abandoned|abgesagt|p-p)\b", re.I)
_KICK_OFF = re.compile(r"\b(?:ko|kick.?off):? \d[\d:.]*(?: ?[ap]m)?|\b\d[\d:.]*(?: ?[ap]m)? (?:ko|kick.?off)\b", re.I)
_VERSUS = re.compile(rf"{VERSUS}| (?:gegen|{SCORE}|(at|@)) ", re.I)
_BEFORE_OPPONENT = re.compile(r"(?:(home|away) )?(?:(at |@ ?)|(?:vs?\.?|to) )", re.I)
_BREAK = re.compile(r" [-–—|·•] |: ")
_OCCASION = re.compile(
    r"\b(?:league|\w*liga|ligue|serie [a-d]|division|cup|\w*pokal|copa|coppa|coupe|trophy|friendly|amistoso|testspiel"
    r"|round|matchday|spieltag|jornada|week|(?:semi-?)?finals?)\b",
    re.I,
)


class Meeting(NamedTuple):
    home: str
    away: str
    kind: Kind = Kind.MATCH
    status: Status | None = None
    """Where the words say that the match is off."""
    own: str = ""
    """Where they name just the opponents, the team whose list it is."""


def against(own: str, opponent: str, side: str) -> Meeting:
    """A match in a team's own list. Where nothing says who is at home, nobody is.

    >>> against("Us", "at Helsby", "")[:2], against("Us", "Helsby (H)", "")[:2]
    (('Helsby', 'Us'), ('Us', 'Helsby'))
    """
    marked, opponent = _side_marked(tidy(opponent[:_LONGEST]))
    if lead := _BEFORE_OPPONENT.match(opponent):
        opponent, marked = opponent[lead.end() :], marked or (lead[1] or ("away" if lead[2] else "home")).lower()
    own, opponent = teams(own, opponent)
    home, away = (opponent, own) if (side or marked) == "away" else (own, opponent)
    return Meeting(home, away, Kind.MATCH if (side or marked) in ("home", "away") else Kind.NEUTRAL, own=own)


def says_no_time(summary: str) -> bool:
    return _NO_TIME.search(summary[:_LONGEST]) is not None


def kickoff_named(text: str) -> str:
    """The words for its time, as in `(KO 15:00)`, if it has any."""
    found = _KICK_OFF.search(text[:_LONGEST])
    return re.sub(r"(?i)ko|kick.?off", "", found[0]).strip(" :.") if found else ""


class Summaries:
    """Reads one file's summaries. Together they show which part names the competition, and whose list it is."""

    def __init__(self, summaries: Sequence[str], answers: Answers) -> None:
        self._answers, self._competitions = answers, {name for each in COMPETITIONS for name in each.folded_names}
        # Beside a team (B), (A) is no word for away.
        self._has_letters = any("(B)" in summary for summary in summaries)
        self._parsed = {summary: self._parse(summary) for summary in set(summaries)}
        longer = [parts for parts, _, _ in self._parsed.values() if len(parts) > 2]
        ends = [[parts[end] for parts in longer] for end in (0, -1)]
        self._occasions = {part for end in ends for part in end if self._is_occasion(part)}
        known = [end for end in ends if 2 * sum(part in self._occasions for part in end) > len(end)]
        shared = [end for end in ends if len(set(end)) == 1 and not self._occasions]
        for alike in known, shared:
            self._occasions.update(alike[0] if len(alike) == 1 else ())

    def read(self, summary: str, side: str = "") -> Meeting:
        """`side` is where the list's own team plays, if another column says."""
        parts, marked, status = self._parsed[summary]
        names, side = self._names(parts), side or marked
        if len(names) == 1 and (side or _BEFORE_OPPONENT.match(names[0])):
            return against(own_club(self._answers), names[0], side)._replace(status=status)
        if len(names) != 2 or (not _has_versus(summary) and any(map(names_an_event, names))):
            raise Refusal(
                "I can't find two teams in “{value}”. Write them like Arsenal v Chelsea.", value=shown(summary)
            )
        (first, home), (second, away) = map(self._side, names)
        home, away = teams(home, away)
        if first in ("home", "away"):
            is_turned = first == "away"
        elif side in ("home", "away") and not any((mark := _VERSUS.search(part)) and mark[1] for part in parts):
            is_turned = self._own == (home if side == "away" else away)
        else:
            is_turned = False
        kind = Kind.NEUTRAL if "neutral" in (side, second) else Kind.MATCH
        return Meeting(*((away, home) if is_turned else (home, away)), kind, status)

    def unheeded(self, summary: str) -> bool:
        """Whether it has words beside its teams that no other has, and that name no competition or round."""
        parts = self._parsed[summary][0]
        others = [part for part in parts if not _versus(part)] if any(map(_versus, parts)) else []
        rare = (part for part in others if self._uses[part] == 1 and not self._is_occasion(part))
        return any(part != self.round(summary) for part in rare) or any(map(has_words_in_brackets, self._names(parts)))

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(part for parts, _, _ in self._parsed.values() for part in parts)

    @cached_property
    def strangers(self) -> set[str]:
        """Those that may be no match, such as `Quiz - Clubhouse`: unlike others, with no `v` and no known team."""
        names = {summary: self._names(parts) for summary, (parts, _, _) in self._parsed.items()}
        uses = Counter(name for each in names.values() for name in each)
        odd = {text for text, each in names.items() if sum(map(uses.__getitem__, each)) == len(each) == 2}
        odd = {summary for summary in odd if not _has_versus(summary)}
        return odd if len(odd) < len(names) else set()

    def round(self, summary: str) -> str:
        """The group or the knockout round that it names, in square brackets or as a part of its own."""
        parts = *re.findall(r"\[([^\]]*)\]", summary[:_LONGEST]), *self._parsed[summary][0]
        named = (part for part in parts if not _versus(part) and not as_slot(part))
        return next((part for part in named if group_letter(part) or round_name(part).teams), "")

    @cached_property
    def _own(self) -> str:
        """The team that “(Away)” speaks of: the one in most of the matches."""
        pairs = [names for parts, _, _ in self._parsed.values() if len(names := self._names(parts)) == 2]
        (first, most), *others = Counter(self._side(name)[1] for pair in pairs for name in pair).most_common(6)
        equals = [first, *(name for name, times in others if times == most)]
        return first if len(equals) == 1 else own_club(self._answers, sorted(equals))

    def _parse(self, summary: str) -> tuple[list[str], str, Status | None]:
        """Its parts, the side that its last words name, and its status."""
        text = _KICK_OFF.sub(" ", _NO_TIME.sub(" ", _EMOJI.sub(" ", summary[:_LONGEST])))
        notes = [*_STATUS.findall(text), *map("".join, _BRACKET.findall(text))]
        text = tidy(_STATUS.sub(" ", _BRACKET.sub(_unless_note, text)))
        text = re.sub(r"(?<= \d) ?[-–] ?(?=\d\b)", "-", text)  # a score's dash does not part anything
        pieces = [part for piece in _BREAK.split(text) if (part := piece.strip(" -–—|:*"))]
        if len(pieces) == 2 and f"{pieces[0]}: " in text and not (_versus(pieces[0]) or meaning(pieces[0], SIDES)):
            notes.append(pieces[0])
            pieces = pieces if _versus(pieces[1]) else pieces[1:]  # `Training: Pitch 2` is no match
        parts, side = [], ""
        for part in pieces:
            marked, rest = self._side(part)
            marked = marked or meaning(part, SIDES) * (len(part) > 3 and len(pieces) > 1 and not side)
            if marked and rest == part:
                rest = ""
            # In `A (H) - B`, the mark is the first team's own.
            is_first_of_two = len(pieces) == 2 and part is pieces[0] and rest and not _versus(part)
            side = side or ("" if is_first_of_two and not self._is_occasion(pieces[1]) else marked)
            if (len(pieces) > 2 or any(map(_versus, pieces))) and _status(part):
                notes.append(part)
            elif rest and not (len(pieces) > 1 and re.fullmatch(SCORE, part)):
                parts.append(rest if side else part)
        return parts, side, next(filter(None, map(_status, notes)), None)

    def _side(self, text: str) -> tuple[str, str]:
        return ("", text) if self._has_letters and text.endswith("(A)") else _side_marked(text)

    def _names(self, parts: list[str]) -> list[str]:
        marked = [sides for part in parts if (sides := _versus(part))]
        if len(marked) == 1:
            parts = marked[0]
        elif len(parts) > 2:
            parts = [part for part in parts if part not in self._occasions]
        elif len(parts) == 1:
            parts = re.split(" [x×] ", parts[0])
        folded = {fold(_BRACKET.sub("", part)) for part in parts}

        def unless_occasion(tail: re.Match[str]) -> str:
            words = tail[1] or tail[2] or ""
            return "" if self._is_occasion(words) or fold(words) in folded else tail[0]

        return [re.sub(r" \(([^()]*)\)$|, ([^,]*)$", unless_occasion, part) for part in parts]

    def _is_occasion(self, part: str) -> bool:
        return bool(_OCCASION.search(part)) or fold(without_season(part)) in self._competitions


def _has_versus(summary: str) -> bool:
    return re.search(rf"{VERSUS}| {SCORE} ", summary[:_LONGEST], re.I) is not None


def _status(note: str) -> Status | None:
    return Status.named(note) or (None if _versus(note) else read_remark(note).status)


def _unless_note(bracket: re.Match[str]) -> str:
    words = bracket[1] or bracket[2] or ""
    if meaning(words, SIDES):
        return f"({words})"
    is_note = bracket[2] is not None or Status.named(words) or any(read_remark(words))
    return " " if is_note or re.fullmatch(rf"{SCORE}|\s*", words) else bracket[0]


def _side_marked(text: str) -> tuple[str, str]:
    """The side that a last or a first word in brackets names, and the text without it."""
    for found in re.search(r"\(([^()]*)\)$", text), re.match(r"\(([^()]*)\)", text):
        if found and (side := meaning(found[1], SIDES)):
            return side, tidy(text[: found.start()] + text[found.end() :])
    return "", text


def _versus(part: str) -> list[str] | None:
    marks = [] if _BEFORE_OPPONENT.match(part) and part[:4].lower() in ("home", "away") else [*_VERSUS.finditer(part)]
    if not marks:
        return None
    mark = next((mark for mark in marks if not mark[1]), marks[0])
    before, after = part[: mark.start()], part[mark.end() :]
    if mark[1]:  # "Arsenal at Chelsea" names the visitors first
        return [after, before]
    return [before, *re.split(" vs?\\.? ", re.split(" (?:at|@) ", after)[0])]
