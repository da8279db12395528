"""The two teams in a calendar entry or a single cell, such as `Bundesliga - FC Bayern - Stuttgart`."""

import re
from collections.abc import Sequence

from domain.fold import fold, tidy
from domain.sources.cells.rounds import group_letter, round_name
from domain.sources.cells.slots import as_slot
from domain.sources.competitions import COMPETITIONS, without_season
from domain.sources.content import shown, teams
from domain.sources.records import Status
from domain.text import Refusal
from domain.typed.match import VERSUS
from domain.typed.words import SCORE

_LONGEST = 300
_EMOJI = re.compile("[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]")
_NOTE = re.compile(rf"\[[^\]]*\]|\({SCORE}\)|\* *$")
_STATUS = re.compile(r"\(?\b(postponed|cancell?ed|abandoned|abgesagt)\b\)?", re.I)
_VERSUS = re.compile(rf"{VERSUS}| (?:gegen|{SCORE}|(at|@)) ", re.I)
_BREAK = re.compile(r" [-–—|·] |: ")
_OCCASION = re.compile(
    r"\b(?:league|liga|division|cup|pokal|copa|friendly|round|matchday|spieltag|week|(?:semi-?)?finals?)\b",
    re.I,
)


class Summaries:
    """Reads one file's summaries. Together they show which part names the competition."""

    def __init__(self, summaries: Sequence[str]) -> None:
        self._competitions = {name for each in COMPETITIONS for name in each.folded_names}
        longer = [parts for summary in set(summaries) if len(parts := _parts(summary)) > 2]
        firsts, lasts = ({parts[end] for parts in longer} for end in (0, -1))
        self._occasions = {part for part in firsts | lasts if self._is_occasion(part)}
        if not self._occasions and (len(firsts) == 1) != (len(lasts) == 1):
            self._occasions = min(firsts, lasts, key=len)

    def read(self, summary: str) -> tuple[str, str, Status | None]:
        """Home, away, and what the summary says about a match that is off."""
        status = Status.named(found[1]) if (found := _STATUS.search(summary)) else None
        parts = _parts(summary)
        marked = [sides for part in parts if (sides := _versus(part))]
        if len(parts) > 2:
            parts = [part for part in parts if part not in self._occasions]
        elif len(parts) == 1:
            parts = re.split(" [x×] ", parts[0])
        if len(marked) == 1:
            parts = marked[0]
        if len(parts) != 2:
            raise Refusal(
                "I can't find two teams in “{value}”. Write them like Arsenal v Chelsea.",
                value=shown(summary),
            )
        home, away = (re.sub(r" \(([^()]*)\)$", self._unless_occasion, side) for side in parts)
        return *teams(home, away), status

    def round(self, summary: str) -> str:
        """The group or the knockout round that it names, in square brackets or as a part of its own."""
        parts = *re.findall(r"\[([^\]]*)\]", summary[:_LONGEST]), *(p for p in _parts(summary) if not _versus(p))
        return next((p for p in parts if not as_slot(p) and (group_letter(p) or round_name(p).teams)), "")

    def _is_occasion(self, part: str) -> bool:
        return bool(_OCCASION.search(part)) or fold(without_season(part)) in self._competitions

    def _unless_occasion(self, bracket: re.Match[str]) -> str:
        return "" if self._is_occasion(bracket[1]) else bracket[0]


def _parts(summary: str) -> list[str]:
    text = tidy(_STATUS.sub(" ", _NOTE.sub(" ", _EMOJI.sub(" ", summary[:_LONGEST]))))
    text = re.sub(r"(?<= \d) ?[-–] ?(?=\d )", "-", text)  # a score's dash does not part anything
    return [part for piece in _BREAK.split(text) if (part := piece.strip(" -–—|:"))]


def _versus(part: str) -> list[str] | None:
    marks = list(_VERSUS.finditer(part))
    if not marks:
        return None
    mark = next((mark for mark in marks if not mark[1]), marks[0])
    before, after = part[: mark.start()], part[mark.end() :]
    if mark[1]:  # "Arsenal at Chelsea" names the visitors first
        return [after, before]
    return [before, *re.split(" vs?\\.? ", re.split(" (?:at|@) ", after)[0])]
