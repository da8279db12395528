"""The argument of /live: `1-0 63'`, `1-1 70' red Chelsea`, `1-1 pens ✓✓x ✓x✓`."""

import re
from contextlib import suppress
from dataclasses import replace

from domain.fold import fold, plain
from domain.game.question import Goals, Kind
from domain.model.live.moment import FULL_TIME, LAST_MINUTE, MatchClock, Moment
from domain.model.live.typed_clock import take, take_clock, word
from domain.model.live.typed_kicks import read_kicks
from domain.teams.names import mentions, team_key
from domain.text import Refusal
from domain.typed.result import names_in, parse_result
from domain.typed.score_words import AGGREGATE_ABROAD, PENALTIES_ABROAD
from domain.typed.sides import usual_names

LONGEST = 200
MOST_GOALS = 30
MOST_REDS = 4  # a side with six players forfeits

_MATCH_NUMBER = re.compile(r"#\d+")
_PENALTIES = word(f"{PENALTIES_ABROAD}|penalties|penalty shoot[ -]?out|pens?|pso|pks|shoot[ -]?out")
_LEG = word(
    "(?P<first>(?:first|1st) leg|leg 1|(?:首|第一)回合|یاریی? (?:یەکەم|چوون))"
    "|(?:second|2nd) leg|leg 2|(?:次|第二)回合|یاریی? (?:دووەم|گەڕانەوە)"
)
_AGGREGATE = word(f"(?:on )?(?:aggregate|agg)|{AGGREGATE_ABROAD}")
_AHEAD, _BEHIND = word("winning|leading|leads?"), word("losing|trailing|trails?")
_NO_REDS = word("no reds?(?: cards?)?|11 ?v ?11")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "second": 2, "2nd": 2, "一": 1, "兩": 2, "三": 3}
_RED_WORD = r"(?:reds?(?: cards?)?(?! (?:star|bulls?|imps|diamonds))|sent off|rc)(?![a-z])|🟥+|張?紅牌|کارتی سوور"
# A digit counts cards unless it ends a score or a minute; after another number, only before a plural.
_DIGIT = r"(?<![-:+/\d])(?<![-:+] )(?<!of )(?:(?<!\d )\d|\d(?= red(?: card)?s))"
_COUNT = "|".join((_DIGIT, *_COUNTS))
_RED = (
    rf"(?:(?<![a-z])|(?=\d張))(?:(?:(?P<count>{_COUNT}) ?x? ?)?(?P<card>{_RED_WORD})"
    r"|(?:down to )?(?P<men>[789]|10|nine|ten)[ -](?:men|players)"
    r"|down to (?P<down_to>[789]|10|nine|ten)\b(?![ -](?:men|players)))"
)
_CLOCK_WORD = r"(?:ht|ft|et|at|in|half[ -]?time|min|mins|minute)\b"
_CHINESE_CLOCK = re.compile(r"第?[\d+]+ ?分鐘?|[上下]?半場|[完全]場|延長賽")
_NOT_A_NAME = rf"cards?\b|down to|(?:{'|'.join(_COUNTS)}) red|(?:ten|nine) men|{_CLOCK_WORD}"
_NAME_WORD = rf"(?!{_RED_WORD}|{_NOT_A_NAME})[^\W\d](?:(?![一兩三]張|紅牌)[^\s,;()\d🟥])*"
_NAME = rf"(?P<name>{_NAME_WORD}(?: {_NAME_WORD}){{0,4}})"
_RED_THEN_NAME = re.compile(rf"{_RED}[ :]*{_NAME}")
_NAME_THEN_RED = re.compile(rf"(?<![a-z\d]){_NAME} ?{_RED}")
_FILLERS = word("for|to|have|has|got|are|is|with|player|team|side|the")
_SIDES = {
    "home": {0}, "主隊": {0}, "خانەخوێ": {0}, "away": {1}, "客隊": {1}, "میوان": {1}, "both": {0, 1}, "each": {0, 1},
}  # fmt: skip


def match_words(text: str) -> str:
    """The words that may name the match: `#12`, or teams. Empty if there are none.

    >>> match_words("Real 1-1 Chelsea 70' red away"), match_words("#12 1-0 HT")
    ('real chelsea', '#12')
    """
    text = _as_if_over(text)[:LONGEST]
    if number := _MATCH_NUMBER.search(text):
        return number[0]
    text = _PENALTIES.split(text)[0]
    text = _AGGREGATE.sub(",", _LEG.sub(",", _NO_REDS.sub(",", text)))
    text = re.sub(_RED, ",", text)
    with suppress(Refusal):  # parse_live names the cause, once the match is known
        _, text = take_clock(text, Kind.MATCH)
    names = [name for name in names_in(_FILLERS.sub(" ", text)).split() if name not in _SIDES]
    return "" if "".join(names).strip("'+").isdecimal() else " ".join(names)


def parse_live(text: str, home: str, away: str, kind: Kind, previous: Moment | None = None) -> Moment:
    """The moment that the text reports. Red cards and the leg carry over from the `previous` report.

    >>> parse_live("Chelsea 0-1 Real 63'", "Real Madrid", "Chelsea", Kind.MATCH) == Moment((1, 0), MatchClock(63))
    True
    """
    if len(text) > LONGEST:
        raise _unreadable()
    text = usual_names(_MATCH_NUMBER.sub(" ", _as_if_over(text)), home, away)
    text = _without_name_digits(text, home, away).strip()
    text, *kicks = _PENALTIES.split(text, maxsplit=1)
    leg, text = _take_leg(text, kind, previous, in_shoot_out=bool(kicks))
    carried = previous if previous and previous.leg == leg else None
    reds, text = _take_reds(text, home, away, carried.reds if carried else (0, 0))
    clock, text = take_clock(text, kind)
    goals = _read_goals(text, home, away)

    if kicks:
        level = goals or (carried.goals if carried and not carried.lead else None)
        moment = Moment(
            level, MatchClock(LAST_MINUTE, whistle=True), shoot_out=read_kicks(kicks[0], text, home, away), leg=leg
        )
    elif goals and clock:
        moment = Moment(goals, clock, leg=leg)
    elif carried and carried.goals and not goals and (clock or reds):
        moment = Moment(carried.goals, clock or carried.clock, leg=leg)
    elif goals:
        raise Refusal("Which minute is it? Add it after the score, like 1-0 63', 1-0 45+2 or 1-0 HT.")
    elif clock or reds:
        raise Refusal("What is the score? Give it with the minute, like 1-1 70' red away.")
    else:
        raise _unreadable()
    _check(moment)
    return replace(moment, reds=reds or (carried.reds if carried else (0, 0)))


def _as_if_over(text: str) -> str:
    """In plain form, and in the words of a result, whose reader knows whose goals come first."""
    return _BEHIND.sub("lost", _AHEAD.sub("won", plain(text)))


def _unreadable() -> Refusal:
    return Refusal("I can't read that. Try 1-0 63', or 1-1 70' red away, or 1-1 pens ✓✓x ✓x✓.")


def _without_name_digits(text: str, home: str, away: str) -> str:
    """So that the 96 of Hannover 96 is not taken for the minute."""
    for name, digits in re.findall(r"([^\W\d]+) (\d\d+)\b", f"{fold(home)}, {fold(away)}"):
        text = re.sub(rf"\b{name} {digits}(?![\d'’+])", name, text)
    return text


def _take_leg(text: str, kind: Kind, previous: Moment | None, *, in_shoot_out: bool) -> tuple[int | None, str]:
    named, text = take(_LEG, text)
    aggregate, text = take(_AGGREGATE, text)
    if kind in (Kind.MATCH, Kind.NEUTRAL):
        return None, text
    if named and named["first"]:
        return 1, text
    if aggregate or (previous and previous.leg == 2) or (in_shoot_out and kind is Kind.TWO_LEGS):
        return 2, text
    if named:
        raise Refusal("In a second leg, give the score over both legs, like 3-2 agg 63'.")
    # A first leg never carries over: the next report may come a week later.
    if kind is Kind.TWO_LEGS or (previous and previous.leg):
        raise Refusal("Which leg is it? Write 1-0 63' first leg, or in the second leg 3-2 agg 63'.")
    return None, text


def _take_reds(text: str, home: str, away: str, before: Goals) -> tuple[Goals | None, str]:
    """A report sets a side's red cards and never adds one, so that two members may report the same card."""
    cleared, text = take(_NO_REDS, text)
    cards = len(re.findall(_RED, text))
    if not cards:
        return (0, 0) if cleared else None, text
    text = _CHINESE_CLOCK.sub(r" , \g<0> , ", text)  # or its characters would pass for part of a name
    pattern = _RED_THEN_NAME if len(_RED_THEN_NAME.findall(text)) == cards else _NAME_THEN_RED
    counts = [0, 0]
    for found in pattern.finditer(text):
        cards -= 1
        for name in found["name"].removesuffix(" and").removeprefix("and ").split(" and "):
            for side in _sides(name, home, away):
                counts[side] += _count(found)
    if cards:
        raise _whose_card()
    if max(counts) > MOST_REDS:
        raise Refusal("A side can't play on with more than {most} red cards.", most=MOST_REDS)
    return (counts[0] or before[0], counts[1] or before[1]), pattern.sub(" , ", text)


def _count(red: re.Match[str]) -> int:
    if men := red["men"] or red["down_to"]:
        return 11 - ({"nine": 9, "ten": 10}.get(men) or int(men))
    count = red["count"] or "1"
    return (_COUNTS.get(count) or int(count)) * max(red["card"].count("🟥"), 1)


def _sides(name: str, home: str, away: str) -> set[int]:
    name = " ".join(_FILLERS.sub(" ", name).strip(" .!").split())
    exact = {side for side, team in enumerate((home, away)) if team_key(name) == team_key(team)}
    sides = exact or {side for side, team in enumerate((home, away)) if mentions(name, team)}
    if len(sides) != 1 and name not in _SIDES:
        raise _whose_card()
    return _SIDES.get(name, sides)


def _whose_card() -> Refusal:
    return Refusal("Whose red card is it? Write it like 1-1 70' red home or 1-1 70' red away.")


def _read_goals(text: str, home: str, away: str) -> Goals | None:
    """As /result reads it, so a team's name beside the score means the same in both."""
    if not re.search(r"[\d✓✔✅❌]|\bnil\b", text):
        return None
    goals = parse_result(text.replace(",", " "), home, away, Kind.MATCH).goals
    if max(goals) > MOST_GOALS:
        raise Refusal("I can follow a match up to {most} goals a side.", most=MOST_GOALS)
    return goals


def _check(moment: Moment) -> None:
    if moment.shoot_out and moment.lead:
        raise Refusal("A shoot-out follows a level score, like 1-1 pens ✓✓x ✓x✓. For a tie, give the aggregate.")
    if moment.leg == 1 and moment.clock.minute > FULL_TIME:
        raise Refusal("A first leg has no extra time. In the second leg, write it like 2-2 agg 105'.")
