"""From a typed kick-off to a moment. A kick-off is not a place to guess."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from domain.text import Refusal
from domain.typed.grammar import read_in_part, read_length, read_when
from domain.typed.when import When

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_UNDER_WAY = timedelta(hours=3)
_JUST_GONE = timedelta(days=60)
"""A date this recent, typed without a year, is a slip rather than next year's."""
_YEARS_AHEAD = 5
_USUAL_HOURS = (12.5, 15, 17.5, 19, 20, 21)


class ZoneNeeded(Refusal):
    """The text is a local time, and the group has no time zone yet."""


class UnclearKickoff(Refusal):
    """The text can be read in more than one way, or lacks a part."""

    choices: tuple[datetime, ...] = ()

    def between(self, choices: Iterable[datetime]) -> "UnclearKickoff":
        self.choices = tuple(sorted(set(choices)))
        return self


class NoKickoff(UnclearKickoff):
    """The text gives neither a day nor a time."""

    days: tuple[date, ...] = ()

    def starting(self, today: date) -> "NoKickoff":
        self.days = tuple(today + ahead * _DAY for ahead in range(7))
        return self


def parse_kickoff(
    text: str, now: datetime, zone: ZoneInfo | None, moved_from: datetime | None = None, said: Sequence[str] = ()
) -> datetime:
    """The one future moment, in UTC, that the text can mean, with what it leaves out taken from what was `said` before.

    For a match that is `moved_from` a later day, a time alone keeps that day, and a weekday is the one nearest to it.
    Where that may well not be meant, it is asked about.
    """
    calendar, whens = _Calendar(now, zone, moved_from), [When()]
    for earlier in said:
        readings, unread = read_in_part(earlier)
        # Unread words may have changed anything, unless the day is all that they can have been.
        sure = [when for when in readings if not (unread and (when.names_a_day or when.twelve_hour))]
        whens = _combined(sure, whens) or whens
    readings, unread = read_in_part(text) if text else ((When(),), "")
    if moved_from and (length := read_length(text)) and all(when.twelve_hour for when in read_when(text)):
        readings, unread = (*read_when(text), *(When(delay=way, is_shift=True) for way in (length, -length))), ""
    if not readings:
        raise UnclearKickoff("I can't read that kick-off. Try 20:45, Sat 3pm, 12 Apr 21:00 or in 2h.")
    whens = _combined(readings, whens)
    if unread:
        raise UnclearKickoff(
            "I don't know what “{words}” means here. Pick the kick-off, or reply like Sat 15:00.", words=unread
        ).between(moment for when in whens for moment in calendar.offers(when))
    return calendar.only_moment(whens)


def describes(text: str, kickoff: datetime, now: datetime, zone: ZoneInfo | None) -> bool:
    """Whether all that the text says of a day or a time is true of this kick-off."""
    calendar = _Calendar(min(now, kickoff - timedelta(minutes=1)), zone, kickoff)
    whole = read_when(f"{kickoff.astimezone(zone or UTC):%Y-%m-%d %H:%M:%S}")
    return any(kickoff in calendar.offers(when) for when in _combined(read_when(text), list(whole)))


def _combined(answers: Iterable[When], said: list[When]) -> list[When]:
    return list(dict.fromkeys(answer.after(before) for answer in answers for before in said))


def _each_day_named(when: When) -> list[When]:
    """A weekday with a `tomorrow` that is another day. In several languages that word is `morning` too."""
    if when.dates or when.weekday is None or when.days_ahead != 1:
        return []
    return [replace(when, days_ahead=None), replace(when, weekday=None)]


class _Calendar:
    def __init__(self, now: datetime, zone: ZoneInfo | None, moved_from: datetime | None) -> None:
        self.now, self.zone, self.moved_from = now.astimezone(UTC), zone, moved_from

    def only_moment(self, whens: list[When]) -> datetime:
        """A reading that cannot be, such as a date on the wrong weekday, gives way to the others."""
        outcomes: list[datetime | Refusal] = []
        for when in whens:
            try:
                outcomes.append(self._moment(when))
            except Refusal as refusal:
                outcomes.append(refusal)
        possible = {each for each in outcomes if isinstance(each, datetime | UnclearKickoff | ZoneNeeded)}
        if not possible and (either := [each for when in whens for each in _each_day_named(when)]):
            whens = either
        elif len(possible) < 2:
            if isinstance(outcome := possible.pop() if possible else outcomes[0], Refusal):
                raise outcome
            return outcome
        raise UnclearKickoff("That can be read in more than one way. Pick one, or reply like Sat 15:00.").between(
            moment for when in whens for moment in self.offers(when, any_day=False)
        )

    def offers(self, when: When, any_day: bool = True) -> list[datetime]:
        """What the kick-off may be if a part is missing: that time on each of the next days, or the usual hours."""
        if when.delay is not None:
            with suppress(Refusal):
                return [self._moment(when)]
            return []
        local = self._local(when)
        times = when.times() if when.clock else [timedelta(hours=hour) for hour in _USUAL_HOURS]
        if when.clock and any_day and not when.names_a_day:
            days, times = [self.now.astimezone(local).date() + ahead * _DAY for ahead in range(8)], times[-1:]
            moments = [moment for day in days for since in times for moment in _moments(day, since, local)]
            return [moment for moment in moments if moment > self.now][:7]
        with suppress(Refusal):
            starts = times if when.clock else [_DAY - timedelta(seconds=1)]
            days_and_times = [(day, since) for since in starts for day in self._days(when, since, local)]
            if not when.clock:
                days_and_times = [(day, since) for day, _ in days_and_times for since in times]
            return [m for day, since in days_and_times for m in _moments(day, since, local) if m > self.now]
        return []

    def _local(self, when: When) -> tzinfo:
        if not (zone := when.zone or self.zone):
            raise ZoneNeeded("Which time zone is this group in? Send a city, like London, or Europe/London.")
        return zone

    def _moment(self, when: When) -> datetime:
        if when.delay is not None:
            return self._only([self._delayed(when, when.delay)], when)
        if not when.clock and not when.names_a_day:
            today = self.now.astimezone(self.zone or UTC).date()
            raise NoKickoff("When is kick-off? Pick a day, or reply like Sat 15:00 or in 2h.").starting(today)
        if not when.clock:
            self._days(when, _DAY, self._local(when))  # refuses a day that does not exist
            raise UnclearKickoff("At what time? Pick one, or reply like 16:30 or 8pm.").between(self.offers(when))
        if not (times := when.times()):
            raise Refusal("There is no such time of day. Write it like 20:45 or 8:45pm.")
        local = self._local(when)
        days = [(day, since) for since in times for day in self._days(when, since, local)]
        moments = [moment for day, since in days for moment in _moments(day, since, local)]
        if len(days) == 1 and not (when.dates or when.days_ahead is not None or self._kept_day(when, local)):
            day, since = days[0]
            before = _wall_time(day - (_DAY if when.weekday is None else _WEEK), since, local)
            if when.weeks_ahead is None and timedelta() <= self.now - before < _UNDER_WAY:
                raise UnclearKickoff(
                    "That time has just passed, so the match may be under way. For a later one give the day, "
                    "like tomorrow 20:45."
                ).between(moments)
        return self._only(moments, when)

    def _only(self, readings: list[datetime], when: When) -> datetime:
        future = sorted(moment for moment in readings if moment > self.now)
        if not readings:
            raise UnclearKickoff("The clocks go forward that night and skip that time. Give another time.")
        if not future:
            raise Refusal("That kick-off is in the past. Give a later one, like tomorrow 20:00.")
        if len(when.dates) > 1 and max(readings) - min(readings) > _DAY:
            question = UnclearKickoff("Is the day or the month first? Pick one, or write it like 12 Apr 21:00.")
        elif len(future) == 1:
            return future[0]
        elif future[-1] - future[0] > _DAY / 2 + timedelta(hours=1):
            question = UnclearKickoff("On which day? Pick one, or write it like 12 Apr 21:00.")
        elif len(when.times()) > 1:
            question = UnclearKickoff("Morning or evening? Pick one, or write it like 8pm or 20:00.")
        else:
            question = UnclearKickoff(
                "The clocks go back, so that time comes twice. Pick one, or add an offset, like 02:30 UTC+1."
            )
        raise question.between(future)

    def _delayed(self, when: When, delay: timedelta) -> datetime:
        self._check_year(self.now.year + delay.days // 365)
        if not (when.is_shift and self.moved_from):
            return self.now + delay
        # On the group's clock, so that a week later is at the same hour though the clocks have changed.
        zone = self.zone if self.zone and not delay % _DAY else UTC
        return (self.moved_from.astimezone(zone) + delay).astimezone(UTC)

    def _check_year(self, year: int) -> None:
        if abs(year - self.now.year) > _YEARS_AHEAD:
            raise Refusal("Check the year: a kick-off must be in the next {years} years.", years=_YEARS_AHEAD)

    def _days(self, when: When, since: timedelta, zone: tzinfo) -> list[date]:
        today = self.now.astimezone(zone).date()
        if when.dates or when.days_ahead is not None:
            return self._named_days(when, today)
        day = self._kept_day(when, zone) or self._first_day(when, since, zone, today)
        return sorted({day, *self._also_meant(when, day, since, zone)})

    def _first_day(self, when: When, since: timedelta, zone: tzinfo, today: date) -> date:
        day, step = today - _DAY, _DAY
        if when.weekday is not None:
            ahead = when.weekday - today.weekday()
            ahead = ahead + 7 * when.weeks_ahead if when.weeks_ahead else ahead % 7 or 7 * (when.weeks_ahead == 0)
            day, step = today + ahead * _DAY + when.is_a_week_on * _WEEK, _WEEK
        while _wall_time(day, since, zone).replace(fold=1).astimezone(UTC) <= self.now:
            day += step
        return day

    def _also_meant(self, when: When, day: date, since: timedelta, zone: tzinfo) -> list[date]:
        """In a move, `next` may count from today or from the match, and a match is seldom brought far forward."""
        if not self.moved_from or when.is_a_week_on:
            return []
        its_day = max(self.moved_from, self.now).astimezone(zone).date()
        if when.weekday is None:
            is_far_forward = self.moved_from - _wall_time(day, since, zone) > _DAY / 2
            return [day + _DAY] if is_far_forward and len(when.times()) == 1 else []
        if when.weeks_ahead is None:
            return [day + _WEEK] if its_day - day > _DAY else []
        return [self._first_day(when, since, zone, its_day), day if when.weeks_ahead else day + _WEEK]

    def _kept_day(self, when: When, zone: tzinfo) -> date | None:
        if not self.moved_from or when.weeks_ahead is not None:
            return None
        day = self.moved_from.astimezone(zone).date()
        day += _DAY * (0 if when.weekday is None else (when.weekday - day.weekday() + 3) % 7 - 3)
        return day if day > self.now.astimezone(zone).date() else None

    def _named_days(self, when: When, today: date) -> list[date]:
        if when.year is not None:
            self._check_year(when.year)
        days = []
        for month, day in when.dates[:1] if when.is_dotted else when.dates:  # nobody puts the month first with dots
            earliest = date.min if when.year else today - _JUST_GONE if month else today
            years = [when.year] if when.year else range(today.year - 1, today.year + 2)
            days += [each for each in real_days(years, month, day) if each >= earliest][:1]
        if when.dates and not days:
            raise Refusal("There is no such day. Write it like 12 Apr 21:00.")
        if when.days_ahead is not None:
            near = today + when.days_ahead * _DAY
            days = [near] if near in days or not when.dates else []
        if not (days := [day for day in days if when.weekday in (None, day.weekday())]):
            raise Refusal("That date does not fall on that weekday. Give just one, like 12 Apr 21:00 or Sat 21:00.")
        return days


def real_days(years: Iterable[int], month: int | None, day: int) -> list[date]:
    """That day in each of the years that has it, and in every month if none is given."""
    days = []
    for year in years:
        for each in range(1, 13) if month is None else [month]:
            with suppress(ValueError):
                days.append(date(year, each, day))
    return days


def _wall_time(day: date, since: timedelta, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone) + since


def _moments(day: date, since: timedelta, zone: tzinfo) -> list[datetime]:
    """None where the clocks skip the time, two where they repeat it."""
    wall = _wall_time(day, since, zone)
    first, second = (wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    return [] if first > second else sorted({first, second})
