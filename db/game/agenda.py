"""What is still to come, for the practice chat's clock."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, func
from sqlmodel import col, select

from db.game.queries import IS_FOLLOWED
from db.store import Tx
from db.tables import Follow, Match, Post, State

_PLANS_CAN_WAIT = timedelta(days=3)
"""Matches are chosen a week ahead, and their cards open two days ahead."""


def next_kickoff(tx: Tx) -> datetime | None:
    """Whether or not its card is up yet."""
    return _first(tx, Match.kickoff, tx.now, col(Match.state).in_((State.SCHEDULED, State.OPEN)))


def next_event(tx: Tx, results_after: timedelta) -> datetime | None:
    """A card, a reminder, a kick-off, a feed's result, a request for one, or a look at the coming fixtures."""
    timers = (Match.opens_at, Match.remind_at, Match.ask_result_at, Post.due_at)
    in_play = _first(tx, Match.kickoff, tx.now - results_after, col(Match.state) == State.LOCKED, IS_FOLLOWED)
    planning = _first(tx, Follow.plan_at, tx.now - _PLANS_CAN_WAIT)
    moments = [next_kickoff(tx), in_play and in_play + results_after, planning and planning + _PLANS_CAN_WAIT]
    moments += [_first(tx, timer, tx.now) for timer in timers]
    return min(filter(None, moments), default=None)


def _first(tx: Tx, column: Any, after: datetime, *conditions: ColumnElement[bool]) -> datetime | None:
    first: datetime | None = tx.session.exec(select(func.min(column)).where(column > after, *conditions)).one()
    return first
