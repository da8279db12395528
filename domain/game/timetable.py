"""When a card opens, when a reminder goes and when a result is asked for, by the group's own clock."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from domain.game.question import Kind

RESULT_DUE_AFTER = timedelta(hours=3)
FULL_TIME_FROM = timedelta(minutes=105)
_SECOND_LEG_FROM, _BETWEEN_LEGS = timedelta(days=5), timedelta(days=8)
"""Second legs mostly come six to eight days after the first."""
_CARD_DAYS_AHEAD = timedelta(days=2)
_CARD_HOUR = time(10)
_REMINDER_AHEAD = timedelta(hours=2)
_LAST_REMINDER = time(21)
_RECAP_HOUR = time(9)
_MORNING, _NIGHT = time(8), time(22)


def at(day: date, clock: time, zone: tzinfo | None) -> datetime:
    return datetime.combine(day, clock, zone or UTC).astimezone(UTC)


def stand_in_time(day: date) -> datetime:
    """What a match with no time yet is sorted by. Noon UTC is the same day nearly everywhere."""
    return at(day, time(12), None)


def local_day(moment: datetime, zone: tzinfo | None) -> date:
    return moment.astimezone(zone or UTC).date()


def monday_of(moment: datetime, zone: tzinfo | None) -> date:
    day = local_day(moment, zone)
    return day - timedelta(days=day.weekday())


def recap_time(now: datetime, zone: tzinfo | None, week_from: date | None = None) -> datetime:
    """The next morning, and for a week not before the Monday after it."""
    day = local_day(now, zone)
    day += timedelta(days=at(day, _RECAP_HOUR, zone) <= now)
    return at(max(day, week_from + timedelta(weeks=1)) if week_from else day, _RECAP_HOUR, zone)


def is_night(moment: datetime, zone: tzinfo | None) -> bool:
    return not _MORNING <= moment.astimezone(zone or UTC).time() < _NIGHT


def card_time(kickoff: datetime, zone: tzinfo | None) -> datetime:
    return at(local_day(kickoff, zone) - _CARD_DAYS_AHEAD, _CARD_HOUR, zone)


def may_be_over(kickoff: datetime, kind: Kind, now: datetime) -> bool:
    return now - kickoff >= (_SECOND_LEG_FROM if kind is Kind.TWO_LEGS else FULL_TIME_FROM)


def result_time(kickoff: datetime, kind: Kind) -> datetime:
    """When it should be over. A tie's kick-off is that of its first leg."""
    return kickoff + RESULT_DUE_AFTER + (_BETWEEN_LEGS if kind is Kind.TWO_LEGS else timedelta())


def reminder_time(kickoff: datetime, now: datetime, zone: tzinfo | None) -> datetime | None:
    """Two hours before, or the evening before if that is at night.

    None where the card would still be fresh, or where the zone, and so the night, is not known.
    """
    if zone is None:
        return None
    moment = kickoff - _REMINDER_AHEAD
    if is_night(moment, zone):
        moment = at(local_day(moment - timedelta(hours=12), zone), _LAST_REMINDER, zone)
    return moment if moment - now >= timedelta(hours=1) else None
