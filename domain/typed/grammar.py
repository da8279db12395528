"""The one grammar of days and clock times, for the chat and for files."""

import re
from collections.abc import Iterable
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from domain.fold import plain, tidy
from domain.typed.calendar_words import MONTHS, WEEKDAYS, in_english, split_words
from domain.typed.when import When

LONGEST = 80
"""No kick-off takes more characters than this."""

LONE_LETTER = re.compile(r"[(\[][A-Za-z][)\]]")
"""Like the (A) of an away match. It says something, though the letter may be an idle word in some language."""

_MARKS = re.compile(r"[,;()\[\]!?@·|]|(?<=:\d\d:\d\d)\.\d+|(?<=\d)t(?=\d)|(?<=\d)[º°]")
_UNITS = ("weeks", "days", "h(?:ours)?", "min", "sec")
_AMOUNTS = "".join(rf"(?:(\d{{1,5}}(?:\.\d{{1,3}})?) {unit} ?)?" for unit in _UNITS)
_DELAY = re.compile(rf"(in |later |earlier |\+ ?)?{_AMOUNTS}(in|later|earlier)?")
# 10:00-12:00 is a span of time, and has no offset.
_ZONE = (
    r"@(?P<name>\S+)|\butc\b(?! ?[+-])"
    r"|(?:\butc ?|(?<=:\d\d)(?!(?<=(?:0[89]|1[0-3]):\d\d) ?-1\d:) ?)"
    r"(?P<sign>[+-])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?$"
)
_MONTHS = "|".join(MONTHS)
_MONTH, _YEAR = rf"(?P<month>{_MONTHS})\b", r"(?P<year>(?:1[89]|2\d)\d\d)(?![\d:])"
_DAY = r"(?<![\d.:])(?P<day>\d\d?)(?![\d:])(?: th\b)?"
_DATES = (
    rf"\b(?P<year>\d{{4}}) ?[-/.] ?(?P<month>\d\d?|{_MONTHS}) ?[-/.] ?(?P<day>\d\d?)\b",  # 2027-04-12
    rf"(?:{_YEAR} year )?\b(?P<month>\d\d?) month {_DAY}",  # 4月12日
    rf"{_DAY}(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?(?P<year>(?:1[89]|2\d)\d\d|(?<! )\d\d)(?![\d:]|\.\d)",
    rf"{_DAY} ?[-/] {_MONTH} [-/](?P<year>\d\d)(?![\d:])",  # 12-Apr-27
    rf"{_DAY}[ ./-]*{_MONTH}(?:[ ./-]*{_YEAR})?",  # 12 Apr
    rf"\b{_MONTH}[ /-]*{_DAY}(?!\.\d| (?:h|oclock|[ap]m)\b)(?:[ /-]{_YEAR})?",  # Apr 12
    rf"{_DAY}(?P<mark>[-/])(?P<month>\d\d?)\b(?!:| (?:h|[ap]m)\b)",  # 12/04
    # 12.04, though 20.05 and 20.10 are times unless another number follows
    rf"{_DAY}(?P<mark>\.)(?P<month>0?[1-9]|1[0-2])(?:\.(?!\d)|\b(?=.*\d)|(?<!05|10)\b(?! (?:h|[ap]m)\b))",
    r"(?<![\d.:])(?P<day>\d\d?) th\b",  # the 12th
    rf"\bday {_DAY}",  # dia 12
    rf"(?:{'|'.join(f'(?<={day} )' for day in WEEKDAYS)}){_DAY}\.?(?= \d+(?:[:.]\d\d| h| [ap]m))",  # Mon 12 21:00
)
_DATE_CELLS = (
    rf"{_DAY} ?(?P<mark>[-/.]) (?P<month>\d\d?) ?(?P=mark) (?P<year>\d{{4}}|\d\d)(?= |$)",
    rf"^(?P<year>\d{{4}}) ?(?P<month>\d\d|{_MONTHS}) ?(?P<day>\d\d)\b",
    rf"{_DAY} {_MONTH} (?P<year>\d\d)(?= \d|$)",
    rf"{_MONTH} {_DAY} (?P<year>\d\d)(?= \d|$)",
    rf"(?:^|(?<=^[a-z]{{3}} )){_DAY}(?P<mark>[ .])(?P<month>\d\d?)(?: {_YEAR}|$)",
)
"""Further forms for a cell that is known to hold a date, where a bare number is not an hour."""
_CLOCK = (
    r"(?<![\d.:])(?P<hour>\d\d?)(?:[:.]?(?P<minute>\d\d)(?::(?P<second>\d\d))?)?(?![\d:])"
    r"(?: (?P<unit>h|oclock)\b)?(?(minute)(?: hours\b)?|(?: (?P<half>half)|(?(unit) (?P<past>\d\d?)\b(?: min)?|(?!)))?)"
)
_BY_THE_HOUR = re.compile(r"(plus|minus)(\d\d) (1[0-2]|[1-9])\b(?![:.]\d)")  # half past 7, halb 8
_NEAR_DAYS = ("today", "tomorrow", "overmorrow", "threedays")
_WEEKS_AHEAD = ("next", "nextweek", "weekafter")
_PERIODS = frozenset(("am", "morning", "pm", "noon", "midnight", "night"))
_MOST_LEFT_OUT = 4


def read_when(text: str, *, in_date_cell: bool = False, only_english: bool = False) -> tuple[When, ...]:
    """Each way to read the text with every word of it used. A word is idle only if it can be nothing else."""
    return () if LONE_LETTER.search(text) else _readings(_unmarked(text), in_date_cell, only_english)


def read_length(text: str) -> timedelta | None:
    """A length of time that does not say which way it counts, like `15 mins`."""
    return next((when.delay for when in read_when(f"+{text}")), None)


def read_in_part(text: str) -> tuple[tuple[When, ...], str]:
    """The readings of as much of the text as can be read, and the words that had to be left out."""
    if whens := read_when(text):
        return whens, ""
    if letters := LONE_LETTER.findall(text[:LONGEST]):
        whens, unread = read_in_part(LONE_LETTER.sub(" ", text))
        return whens, " ".join([*letters, unread]).strip()
    pieces = split_words(_unmarked(text))
    for start in range(0, len(pieces), 2)[:_MOST_LEFT_OUT]:  # without unknown words, then without the first ones too
        kept = [piece if place >= start and meanings != {} else " " for place, (piece, meanings) in enumerate(pieces)]
        if whens := read_when("".join(kept)):
            return whens, tidy(" ".join(piece for (piece, _), each in zip(pieces, kept, strict=True) if piece != each))
    return (), ""


def _unmarked(text: str) -> str:
    """Empty if it is too long, which it may become only here: some single characters stand for whole phrases."""
    if len(text) > LONGEST or len(text := plain(text.replace("º", "°"))) > LONGEST:
        return ""
    return _MARKS.sub(" ", re.sub(r"\(([一二三四五六日])\)", r"週\1", text))


@lru_cache(maxsize=256)  # finding a name's end reads the same words many times, and so does a column of times
def _readings(text: str, in_date_cell: bool, only_english: bool) -> tuple[When, ...]:
    by_idle_words: dict[int, list[When]] = {}
    for words in in_english(text, only_english):
        english = " ".join(" ".join(words).split())
        if when := _read_delay(english) or _read(english, in_date_cell):
            by_idle_words.setdefault(words.count(""), []).append(when)
    return tuple(dict.fromkeys(by_idle_words[min(by_idle_words)])) if by_idle_words else ()


def _read(text: str, in_date_cell: bool) -> When | None:
    """Parts are taken out, the unmistakable first, until nothing should be left."""
    zone, rest = _take(_BY_THE_HOUR.sub(_in_digits, text), [_ZONE])
    date, rest = _take(rest, (*_DATE_CELLS, *_DATES) if in_date_cell else _DATES)
    clock, rest = _take(rest, [_CLOCK])
    words = [word for word in rest.split() if word.strip(".:-")]
    periods = frozenset(words) & _PERIODS
    words = [word for word in words if word not in periods]
    weekday = _pop(words, WEEKDAYS)
    weeks_ahead, days_ahead = None if weekday is None else _pop(words, _WEEKS_AHEAD), _pop(words, _NEAR_DAYS)
    is_a_week_on = weekday is not None and _pop(words, ("weekon",)) is not None
    if (
        words or len(periods - {"night", "morning"}) > 1 or (date and text.startswith("am "))
    ):  # which is German for "on"
        return None
    time, twelve_hour = _time(clock) if clock else ((12, 0, 0) if periods & {"noon", "midnight"} else None, False)
    year, dates = _date(date) if date else (None, ())
    when = When(
        zone=_zone(zone) if zone else None,
        year=year,
        dates=dates,
        is_dotted=date.get("mark") == ".",
        days_ahead=days_ahead,
        weekday=weekday,
        weeks_ahead=0 if is_a_week_on else weeks_ahead,
        is_a_week_on=is_a_week_on,
        clock=time,
        periods=periods,
        twelve_hour=twelve_hour,
    )
    return when if time or when.names_a_day or periods else None


def _in_digits(found: re.Match[str]) -> str:
    way, minutes, hour = found.groups()
    return f"{hour}:{minutes}" if way == "plus" else f"{int(hour) - 1 or 12}:{60 - int(minutes)}"


def _take(text: str, patterns: Iterable[str]) -> tuple[dict[str, str], str]:
    for pattern in patterns:
        if found := re.search(pattern, text):
            return found.groupdict(""), f"{text[: found.start()]} {text[found.end() :]}"
    return {}, text


def _pop(words: list[str], among: tuple[str, ...]) -> int | None:
    if not (word := next((word for word in words if word in among), None)):
        return None
    words.remove(word)
    return among.index(word)


def _read_delay(words: str) -> When | None:
    found = _DELAY.fullmatch(re.sub(r"( h(?:ours)? \d\d)(?= [a-z]{5,}$|$)", r"\1 min", words))
    if not found or bool(found[1]) == bool(found[7]) or not any(amounts := found.groups()[1:6]):
        return None
    weeks, days, hours, minutes, seconds = (float(amount or 0) for amount in amounts)
    delay = timedelta(weeks=weeks, days=days, hours=hours, minutes=minutes, seconds=seconds)
    way = (found[1] or found[7]).strip()
    return When(delay=-delay if way == "earlier" else delay, is_shift=way != "in")


def _zone(parts: dict[str, str]) -> tzinfo:
    offset = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
    return ZoneInfo(parts["name"]) if parts["name"] else timezone(-offset if parts["sign"] == "-" else offset)


def _time(parts: dict[str, str]) -> tuple[tuple[int, int, int], bool]:
    hour, minute = int(parts["hour"]), 30 if parts["half"] else int(parts["minute"] or parts["past"] or 0)
    # 10:00 to 12:59 are ordinary kick-offs, where they are written as on a 24-hour clock.
    doubt_ends = 10 if parts["minute"] or parts["unit"] == "h" else 12
    return (hour, minute, int(parts["second"] or 0)), hour < doubt_ends and not parts["hour"].startswith("0")


def _date(parts: dict[str, str]) -> tuple[int | None, tuple[tuple[int | None, int], ...]]:
    written, day, year = parts.get("month", ""), int(parts["day"]), parts.get("year", "")
    month = MONTHS.index(written) + 1 if written.isalpha() else int(written) if written else None
    dates = ((month, day), (day, month)) if month and "mark" in parts and month != day else ((month, day),)
    century = 0 if len(year) != 2 else 1900 if int(year) >= 70 else 2000
    return century + int(year) if year else None, dates
