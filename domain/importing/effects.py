"""What one row of a list does to the group's matches."""

from collections.abc import Mapping
from dataclasses import astuple
from datetime import datetime
from enum import Enum, auto

from domain.game.life import State
from domain.game.question import Score
from domain.game.timetable import FULL_TIME_FROM, RESULT_DUE_AFTER
from domain.importing.entries import Known, is_past, is_timed, sorting_time
from domain.sources.records import Fixture, Status
from domain.sources.slots import BYE
from domain.teams.sameness import carried_over

OFF = (Status.CANCELLED, Status.AWARDED)


class Effect(Enum):
    NEW = auto()
    NO_TIME = auto()
    MOVED = auto()
    REOPENED = auto()
    POSTPONED = auto()
    CANCELLED = auto()
    RESULT = auto()
    PUT_RIGHT = auto()
    LOCKED = auto()
    OTHER_SCORE = auto()
    ALREADY_THERE = auto()
    PAST = auto()
    NOT_ON = auto()
    NO_TEAMS = auto()
    BYE = auto()


def for_new(row: Fixture, slots: Mapping[str, str], now: datetime) -> Effect:
    open_sides = {slots.get(row.home), slots.get(row.away)} - {None}
    if BYE in open_sides:
        return Effect.BYE
    if row.status in OFF:
        return Effect.NOT_ON
    if is_past(row, now):
        return Effect.PAST
    if open_sides:
        return Effect.NO_TEAMS
    return Effect.NEW if is_timed(row) else Effect.NO_TIME


def for_match(row: Fixture, old: Fixture | None, match: Known, now: datetime) -> Effect:
    """A followed match goes by its feed, and a result that is in stands."""
    if match.state is State.SCORED:
        return Effect.OTHER_SCORE if _differ(carried_over(row.score, row, match), match.score) else Effect.PAST
    if is_back_on(row, old, match) and not match.is_followed:
        return Effect.MOVED if is_timed(row) else Effect.POSTPONED
    if match.is_followed or match.state is State.VOID:
        return Effect.ALREADY_THERE
    if row.status in OFF:
        return Effect.CANCELLED
    if match.state is State.LOCKED and _has_result_for(row, match, now):
        return Effect.RESULT
    if is_past(row, now) and not match.has_card:
        return Effect.CANCELLED if row.score else Effect.PAST if match.state is State.WAITING else Effect.POSTPONED
    is_unchanged = old is not None and (old.kickoff, is_timed(old)) == (row.kickoff, is_timed(row))
    if is_timed(row):
        is_unchanged |= row.kickoff == match.kickoff and match.state is not State.WAITING
    else:  # a list that never had a time takes none away
        had_time = old is not None and is_timed(old)
        is_unchanged = match.state is State.WAITING or is_unchanged or not (had_time or row.status is Status.POSTPONED)
    if is_unchanged:
        return Effect.ALREADY_THERE
    if match.state is State.LOCKED and row.status is not Status.POSTPONED:
        return Effect.REOPENED if is_timed(row) and sorting_time(row, now) > now else Effect.LOCKED
    return Effect.MOVED if is_timed(row) else Effect.POSTPONED


def is_back_on(row: Fixture, old: Fixture | None, match: Known) -> bool:
    return match.state is State.VOID and old is not None and old.status in OFF and row.status not in OFF


def _differ(one: Score | None, other: Score | None) -> bool:
    """In a part that both give."""
    parts = zip(astuple(one), astuple(other), strict=True) if one and other else ()
    return any(ours and theirs and ours != theirs for ours, theirs in parts)


def _has_result_for(row: Fixture, match: Known, now: datetime) -> bool:
    return row.score is not None and match.kickoff + (RESULT_DUE_AFTER if row.bare_score else FULL_TIME_FROM) <= now
