"""`63'`, `45+2`, `HT`, `105' et`: the match clock as fans type it."""

import re

from domain.game.question import Kind
from domain.model.live.moment import EXTRA_HALF_TIME, FULL_TIME, HALF_TIME, LAST_MINUTE, PERIOD_ENDS, MatchClock
from domain.text import Refusal
from domain.typed.score_words import EXTRA_TIME_ABROAD

MOST_ADDED = 30
_LIKELY_ADDED = 9
"""Up to 99', a knockout match may as well be in added time as in extra time."""

_UNIT = r"(?:['’′‘´`\"”]+|(?:(?:st|nd|rd|th) )?(?:minutes?|mins?|m)\b\.?|(?:st|nd|rd|th)\b|分鐘?|خولەک)"
_START = r"(?<![\d#:+-])"
_ADDED = re.compile(
    rf"{_START}(?P<minute>\d{{2,3}}){_UNIT}? ?\+ ?(?P<added>\d{{1,3}})?(?![-:\d]){_UNIT}?"
    r"(?: ?(?:/|of) ?\+?(?P<announced>\d\d?))?"
)
_MINUTES = (
    re.compile(rf"{_START}(?:(?:in the|at|after) |第)?(?P<minute>\d{{1,4}}) ?{_UNIT}"),
    re.compile(r"(?:\b(?:minute|min|at)\.?|@|خولەکی) ?(?P<minute>\d{1,4})(?![-:\d])"),
    re.compile(rf"{_START}(?P<minute>\d{{1,3}}):[0-5]\d(?!\d)"),  # as a broadcast shows it
    # A bare number: straight after the score, else before it, else last.
    re.compile(r"(?:(?<=\d[-:x ]\d)|(?<=\d [-:x] \d)|(?<=\d-\d\d))[ ,(]+(?P<minute>\d{1,4})(?![-:\d])"),
    re.compile(r"^(?P<minute>\d{1,3})(?=[ ,]+\d+ ?[-:x] ?\d)"),
    re.compile(r"(?<![-:x] )(?<!^\d )(?<=[ ,(])(?P<minute>[1-9]\d{0,2})(?=[ ,.)]*$)"),
)
_WHISTLES = {
    "ht|half[ -]?time|the break|半場|中場休息|中場|پشوو": HALF_TIME,
    "ft|full[ -]?time|全場|完場": FULL_TIME,
    "aet": LAST_MINUTE,
}
_EXTRA_TIME = f"et|extra[ -]?time|{EXTRA_TIME_ABROAD}"
_KICK_OFF = "ko|kick[ -]?off"


def word(pattern: str) -> re.Pattern[str]:
    """The pattern as whole Latin words. A digit or a Chinese character may touch it."""
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")


def take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """The pattern's first match, and the text with a comma in its place."""
    return pattern.search(text), pattern.sub(" , ", text, count=1)


def take_clock(text: str, kind: Kind) -> tuple[MatchClock | None, str]:
    """The clock in plain text, if there is one, and the rest of the text."""
    if word("left|to go|to play|remaining|剩|ماوە").search(text):
        raise Refusal("Give the minutes played, not those left, like 1-0 80'.")
    extra_time, text = take(word(_EXTRA_TIME), text)
    text = word("(?:first|1st|second|2nd) half|[上下]半場").sub(",", text)
    for words, minute in _WHISTLES.items():
        found, rest = take(word(f"(?:at )?(?:{words})"), text)
        if found:
            later = {HALF_TIME: EXTRA_HALF_TIME, FULL_TIME: LAST_MINUTE} if extra_time else {}
            return MatchClock(later.get(minute, minute), whistle=True), rest
    found, rest = take(_ADDED, text)
    if found:
        announced = int(found["announced"]) if found["announced"] else None
        return _in_added_time(int(found["minute"]), int(found["added"] or 1), announced), rest
    for pattern in _MINUTES:
        found, rest = take(pattern, text)
        if found:
            return _at_minute(int(found["minute"]), kind, extra_time=bool(extra_time)), rest
    found, rest = take(word(_KICK_OFF), text)
    return MatchClock() if found else None, rest


def _in_added_time(minute: int, added: int, announced: int | None) -> MatchClock:
    if minute not in PERIOD_ENDS or max(added, announced or 0) > MOST_ADDED:
        raise Refusal(
            "Added time follows minute 45, 90, 105 or 120 and lasts up to {most} minutes, like 1-0 45+2.",
            most=MOST_ADDED,
        )
    return MatchClock(minute, added, announced)


def _at_minute(minute: int, kind: Kind, *, extra_time: bool) -> MatchClock:
    if extra_time and minute <= LAST_MINUTE - FULL_TIME:
        minute += FULL_TIME
    if minute > LAST_MINUTE + MOST_ADDED:
        raise Refusal("A match has no minute {minute}. Try 1-0 63' or 1-1 105'.", minute=minute)
    if minute > LAST_MINUTE:
        return MatchClock(LAST_MINUTE, minute - LAST_MINUTE)
    if extra_time or not FULL_TIME < minute < EXTRA_HALF_TIME:
        return MatchClock(minute)
    added = minute - FULL_TIME
    if kind in (Kind.MATCH, Kind.NEUTRAL):
        return MatchClock(FULL_TIME, added)
    if added > _LIKELY_ADDED:
        return MatchClock(minute)
    raise Refusal(
        "Is minute {minute} added time or extra time? Write 90+{added} or {minute} ET.",
        minute=minute,
        added=added,
    )
