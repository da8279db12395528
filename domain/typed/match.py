"""`Real Madrid v Chelsea, Wed 21:00`. Every word ends up in a team, the kind or the kick-off, or is asked about."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from domain import limits
from domain.fold import CHINESE, fold, tidy
from domain.game.question import Kind
from domain.text import Refusal
from domain.typed import boundary
from domain.typed.boundary import CLOCK, EDGES, away_readings, is_well_known, names_a_day
from domain.typed.grammar import LONGEST, read_when
from domain.typed.name_shape import Knows

VERSUS = (
    " (?:vs?\\.?|v/s|versus|against|at home to|gegen|contra|contre|contro|tegen|دژی|دژ بە|بەرامبەر|بەرانبەر|🆚) "
    rf"|(?<={CHINESE}) ?(?:vs\.?|ｖｓ|🆚|v(?= ?{CHINESE})) ?|vs\.?(?={CHINESE})"
    r"|(?<=[^\s派反絕]) ?[對对](?:[戰陣]|上(?!海))? ?(?=\S)"  # not in 派對 (party), nor taking the 上 of 上海
)
_VERSUS = re.compile(VERSUS, re.I)
_TIGHT_DASH = re.compile(r"(?<=\w)[-–—](?=[^\W\d])")
_VISITING = re.compile(" (?:at|@) ", re.I)
# In order of trust: a dash or an x may also be part of a name.
_SEPARATORS = (
    _VERSUS,
    re.compile(" [x×] "),
    re.compile(f" [-‐‑‒–—−]{{1,2}} |(?<={CHINESE})[-–—－](?={CHINESE})"),
    re.compile(" [X:] "),
)
_KINDS = {
    Kind.NEUTRAL: r"\b(?:(?:on|at) (?:a )?)?neutral(?: ground| venue)?\b"
    r"|中立(?:球?場地?|\b)|\b(?:(?:یاریگای|زەوی) )?بێ ?لایەن\b",
    Kind.TWO_LEGS: r"\b(?:over )?(?:two|2)[ -]leg(?:s|ged(?: tie)?)\b"
    r"|[兩雙]回合制?|\b(?:دوو یاری|چوون و (?:هاتن|گەڕانەوە))\b",
    Kind.TO_QUALIFY: r"\bto (?:qualify|go through|advance)\b|誰?晉級|\b(?:بۆ )?سەرکەوتن\b",
}
_LIST_MARK = re.compile(r"^(?:[-*•–⚽]\ufe0f? ?|\d{1,3}\) ?|(?!1\. ?(?:F?FC|FSV|SC)\b)\d{1,3}\. )(?=\S)")
_NOTE = re.compile(r"^[(\[【](.*)[)\]】]|^(.*\w.*)(?:(?<!\d)[:：]|[:：](?!\d)|[,،，]| [-–—|] )")
_LONGEST = 2 * limits.TEAM_NAME + 2 * LONGEST


@dataclass(frozen=True, slots=True)
class TypedMatch:
    home: str
    away: str
    kind: Kind
    kickoff: str
    """Still unread, because reading it may need a time zone. It holds any word that may be a day. Empty if none."""
    others: tuple["TypedMatch", ...] = ()
    """What else the text may mean, where it is not certain which words are the teams' names."""


def parse_match(text: str, knows: Knows = is_well_known, is_slot: Callable[[str], object] | None = None) -> TypedMatch:
    """In a list, both sides may be one slot, as in TBD v TBD."""
    text = _LIST_MARK.sub("", tidy(text))
    if len(text) > _LONGEST:
        check_length(text)
    kind, text = _take_kind(text)
    first, rest, is_visiting = _sides(text, knows)
    if _VERSUS.search(rest):
        raise Refusal("That is more than two teams. Give one match, like Real Madrid v Chelsea, Wed 21:00.")
    note, first = _take_note(first.strip(EDGES), knows)
    seconds = away_readings(rest.strip(EDGES), knows, are_numbered=first[-1:].isdecimal())
    if not first or not seconds:
        raise Refusal("I need two teams with a v between them, like Real Madrid v Chelsea, Wed 21:00.")
    if CLOCK.search(first):
        raise Refusal("Put the kick-off after the teams, like Real Madrid v Chelsea, Wed 21:00.")
    check_length(first, seconds[0][0])
    if fold(first) == fold(seconds[0][0]) and not (is_slot and is_slot(first)):
        raise Refusal("{team} can't play itself. Name two different teams.", team=first)

    firsts = [(first, note)]
    has_day = names_a_day(seconds[0][1])
    may_hold_the_day = not (knows(first) or has_day) and any(_leading_kickoffs(first))  # Sunday Team
    if may_hold_the_day or not boundary.is_sure_name(first, knows, stands_apart=has_day):
        firsts += [(team, f"{note} {rest}") for team, rest in boundary.names_within(first, knows, comes_first=True)]
    typed, *readings = (
        TypedMatch(*((second, one) if is_visiting else (one, second)), kind, boundary.with_note(aside, kickoff))
        for one, aside in firsts
        for second, kickoff in seconds
    )
    return replace(typed, others=tuple(typed if fold(each.home) == fold(each.away) else each for each in readings))


def check_length(*names: str) -> None:
    if max(map(len, names)) > limits.TEAM_NAME:
        raise Refusal("A team's name can have at most {limit} characters.", limit=limits.TEAM_NAME)


def split_kickoff(text: str) -> tuple[str, str]:
    """What comes before a trailing kick-off, and that kick-off. Either may be empty.

    >>> split_kickoff("Mainz 05 Sat 15:30"), split_kickoff("Sheffield Wednesday 20:00")
    (('Mainz 05', 'Sat 15:30'), ('Sheffield Wednesday', '20:00'))
    """
    return boundary.kickoff_splits(tidy(text), is_well_known)[0]


def names_two_teams(text: str) -> bool:
    return bool(_VERSUS.search(tidy(text)))


def with_plain_versus(text: str) -> str:
    """Every language's word between two teams as ` v `."""
    return _VERSUS.sub(" v ", text)


def _sides(text: str, knows: Knows) -> tuple[str, str, bool]:
    """What stands before and after the mark between the teams, and whether the visitors come first."""
    for pattern in *_SEPARATORS, _VISITING:
        if len(parts := pattern.split(text, 1)) == 2 and (pattern is not _VISITING or not read_when(parts[1])):
            return parts[0], parts[1], pattern is _VISITING
    for dash in islice(_TIGHT_DASH.finditer(text), 3):  # Inter-Milan, but not Saint-Étienne
        before, after = text[: dash.start()], text[dash.end() :]
        if knows(_take_note(before, knows)[1]) or any(knows(team) for team, _ in away_readings(after, knows)):
            return before, after, False
    return "", "", False


def _take_note(text: str, knows: Knows) -> tuple[str, str]:
    """What is set apart before the first team, like `FA Cup:`, or is plainly its kick-off; and the team."""
    if knows(text := boundary.without_ornament(text)):
        return "", text
    if found := _NOTE.match(text):
        note, team = (found[1] or found[2] or "").strip(EDGES), text[found.end() :].strip(EDGES)
        if found[0][-1] in ":：)]】" or knows(team) or boundary.is_kickoff(note):  # a name may have a comma or a dash
            return note, team
    sure = ((note, team) for note, team in _leading_kickoffs(text) if CLOCK.search(note) or knows(team))
    return next(sure, ("", text))


def _leading_kickoffs(text: str) -> Iterator[tuple[str, str]]:
    """Each start of the text that reads as a day or a time, longest first, and the rest."""
    for gap in reversed(list(re.finditer(f" |{CHINESE}", text[: LONGEST // 2]))):
        start, rest = text[: gap.end()].strip(), text[gap.end() :].strip()
        if rest and not start.isdecimal() and boundary.is_kickoff(start):
            yield start, rest


def _take_kind(text: str) -> tuple[Kind, str]:
    kinds = set()
    for kind, words in _KINDS.items():
        # A side's first word is the team's if the team is called Neutral.
        pattern = rf"(?!(?:^|(?<= [vx] )|(?<= vs ))neutral(?![:,] .* v))[(\[（「«]?(?:{words})[)\]）」»]?"
        text, count = re.subn(pattern, ",", text, flags=re.I)
        if count:
            kinds.add(kind)
    if Kind.TO_QUALIFY in kinds:  # which holds on any ground and over any number of legs
        kinds = {Kind.TO_QUALIFY}
    if len(kinds) > 1:
        raise Refusal("Choose one of neutral, two legs and to qualify.")
    return kinds.pop() if kinds else Kind.MATCH, text
