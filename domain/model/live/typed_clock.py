"""`63'`, `45+2`, `HT`, `105' et`: the match clock as fans type it."""

from domain.game.question import Kind
from domain.model.live.moment import EXTRA_HALF_TIME, FULL_TIME, HALF_TIME, LAST_MINUTE, PERIOD_ENDS, MatchClock
from domain.text import Refusal
from domain.typed.words import Word, find, take

MOST_ADDED = 30
_LIKELY_ADDED = 9
"""Up to 99', a knockout match may as well be in added time as in extra time."""

_ADDED = "at? number minute* plus (number minute*)? (of plus? number)?"
_MINUTES = (
    "at? number minute+",
    "(at|minute) number",
    # A bare number, unless it counts cards or goals.
    "(?<=score) (pause|open)* number (?!reds|men)",
    "^ number (?= .* score)",
    "(?<!down_to) number (?= (pause|close)* $)",
)


def take_clock(words: list[Word], kind: Kind) -> MatchClock | None:
    """Remove the clock from the words, if they have one."""
    if find(words, "left"):
        raise Refusal("Give the minutes played, not those left, like 1-0 80'.")
    extra_time, second_half = take(words, "extra_time"), take(words, "second_half")
    if take(words, "half_time"):
        return MatchClock(EXTRA_HALF_TIME if extra_time else HALF_TIME, whistle=True)
    if take(words, "after_extra_time"):
        return MatchClock(LAST_MINUTE, whistle=True)
    if take(words, "whistle"):
        return MatchClock(LAST_MINUTE if extra_time else FULL_TIME, whistle=True)
    if found := take(words, _ADDED):
        minute, *later = (word.value for word in found if word.kind == "number")
        announced = later.pop() if find(found, "of") else None
        return _in_added_time(minute, later[0] if later else 1, announced)
    for pattern in _MINUTES if find(words, "score | number .* number .* number") else _MINUTES[:2]:
        if found := take(words, pattern):
            minute = next(word.value for word in found if word.kind == "number")
            if second_half and minute < HALF_TIME:
                raise Refusal("Count the minutes from kick-off, like 1-0 63'.")
            return _at_minute(minute, kind, extra_time=bool(extra_time))
    return MatchClock() if take(words, "kick_off") else None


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
