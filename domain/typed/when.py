"""The parts of a day and a time, before any calendar or clock is consulted."""

from dataclasses import dataclass, replace
from datetime import timedelta, tzinfo


@dataclass(frozen=True, slots=True)
class When:
    """The numbers are as typed, and may name a day or a time that does not exist."""

    delay: timedelta | None = None
    is_shift: bool = False
    """Whether the delay counts from the present kick-off, like `30 min earlier`, and not from now."""
    zone: tzinfo | None = None
    year: int | None = None
    dates: tuple[tuple[int | None, int], ...] = ()
    """The month, if there is one, and the day. Two if only their order tells them apart, with the day first first."""
    is_dotted: bool = False
    days_ahead: int | None = None
    weekday: int | None = None
    weeks_ahead: int | None = None
    """For a weekday: 0 is `next` (not today), and 1 is in the week after this Sunday."""
    is_a_week_on: bool = False
    """A week after the next such weekday."""
    clock: tuple[int, int, int] | None = None
    periods: frozenset[str] = frozenset()
    twelve_hour: bool = False
    """Whether the hour could be on the 12-hour clock, like `8` or `7:45` and unlike `07:45` or `11:00`."""

    @property
    def names_a_day(self) -> bool:
        return bool(self.dates) or (self.days_ahead, self.weekday, self.delay) != (None, None, None)

    def times(self) -> list[timedelta]:
        """Each reading of the clock, from the start of the named day, whose night runs on past 24:00."""
        if not self.clock:
            return []
        (hour, minute, second), periods = self.clock, self.periods
        if minute > 59 or second > 59 or (hour, minute) > (24, 0):
            hours = []
        elif "morning" in periods and hour == 12:
            hours = [0, 12]  # in many languages the morning runs on to lunch
        elif "am" in periods:
            is_tonight = "night" in periods
            hours = [] if hour > 12 or (is_tonight and hour % 12 > 5) else [hour % 12 + 24 * is_tonight]
        elif hour > 12:
            hours = [hour]
        elif "pm" in periods or ("noon" in periods and hour < 10):
            hours = [hour % 12 + 12]
        elif periods & {"night", "midnight"}:
            hours = [hour % 12 + (24 if hour % 12 < 5 else 12)]
        else:
            hours = [hour, hour + 12] if self.twelve_hour and not periods else [hour]
        return [timedelta(hours=hour, minutes=minute, seconds=second) for hour in hours]

    def after(self, said: "When") -> "When":
        """This as an answer: what it leaves out stays as it was `said` before."""
        if self.delay is not None or said.delay is not None:
            return self
        day, time = self if self.names_a_day else said, self if self.clock else said
        periods = self.periods or (said.periods if time is said or (day is said and not said.clock) else frozenset())
        return replace(
            day, clock=time.clock, twelve_hour=time.twelve_hour, periods=periods, zone=self.zone or said.zone
        )
