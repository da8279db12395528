"""Every state against every event, and who may cause each."""

from datetime import UTC, datetime, timedelta

import pytest

from domain.game.life import (
    AdminsOnly,
    Life,
    Lock,
    Move,
    Open,
    Postpone,
    Reinstate,
    Result,
    Role,
    State,
    Undo,
    Void,
    after,
)
from domain.game.question import Score
from domain.text import Refusal

NOW, DAY = datetime(2027, 3, 10, 15, tzinfo=UTC), timedelta(days=1)
LIVES = {
    "scheduled": Life(1, State.SCHEDULED, NOW + DAY),
    "waiting": Life(1, State.WAITING, NOW + DAY, has_card=True),
    "open": Life(1, State.OPEN, NOW + DAY, has_card=True),
    "due": Life(1, State.OPEN, NOW, has_card=True),
    "locked": Life(1, State.LOCKED, NOW - DAY, has_card=True, is_locked=True),
    "scored": Life(1, State.SCORED, NOW - DAY, has_card=True, is_locked=True, score=Score((1, 0))),
    "void": Life(1, State.VOID, NOW - DAY, has_card=True, is_locked=True),
}
EVENTS = {
    "open": Open(),
    "lock": Lock(),
    "later": Move(NOW + 2 * DAY),
    "past": Move(NOW - 2 * DAY),
    "postpone": Postpone(),
    "result": Result(Score((0, 2))),
    "void": Void(),
    "reinstate": Reinstate(),
    "undo": Undo(LIVES["open"]),
}
# A dash is a refusal, and "admin" one that an admin would not get.
TABLE = """
event      role     scheduled  waiting    open     due      locked   scored  void
open       clock    open       waiting    open     open     locked   scored  -
lock       clock    scheduled  waiting    open     locked   locked   scored  -
later      member   admin      admin      admin    admin    admin    -       -
later      creator  scheduled  open       open     admin    admin    -       -
later      admin    scheduled  open       open     open     open     -       -
later      file     scheduled  scheduled  open     open     open     scored  -
later      feed     scheduled  scheduled  open     open     locked   scored  -
past       file     waiting    locked     locked   locked   locked   scored  -
past       feed     waiting    locked     locked   locked   locked   scored  -
postpone   member   admin      -          admin    admin    admin    -       -
postpone   creator  waiting    -          waiting  admin    admin    -       -
postpone   admin    waiting    -          waiting  waiting  waiting  -       -
postpone   file     waiting    waiting    waiting  waiting  waiting  scored  -
postpone   feed     waiting    waiting    waiting  waiting  locked   scored  -
result     member   -          -          -        -        scored   scored  -
result     admin    -          -          -        -        scored   scored  -
result     feed     void       waiting    open     open     scored   scored  -
void       member   admin      admin      admin    admin    admin    admin   -
void       creator  void       void       void     admin    admin    admin   -
void       admin    void       void       void     void     void     void    -
void       feed     void       void       void     void     void     void    -
reinstate  feed     scheduled  waiting    open     open     locked   scored  locked
undo       creator  open       open       open     admin    admin    admin   admin
undo       admin    open       open       open     open     open     open    open
"""
HEADINGS, *ROWS = (line.split() for line in TABLE.strip().splitlines())


def outcome(life, event, role):
    try:
        return after(life, event, role, NOW, has_votes=True).state.value
    except AdminsOnly:
        return "admin"
    except Refusal:
        return "-"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " by ".join(row[:2]))
def test_every_state_meets_every_event(row):
    event, role, *expected = row
    assert [outcome(LIVES[name], EVENTS[event], Role[role.upper()]) for name in HEADINGS[2:]] == expected


def test_the_table_leaves_nothing_out():
    assert {life.state for life in LIVES.values()} == set(State) and {row[0] for row in ROWS} == set(EVENTS)


def test_only_the_clock_locks():
    assert [role for role in Role if outcome(LIVES["due"], Lock(), role) == "locked"] == [Role.CLOCK]


@pytest.mark.parametrize("name", ["scheduled", "waiting", "open", "locked", "scored"])
@pytest.mark.parametrize("event", ["later", "past", "postpone", "result", "void"])
def test_an_undo_gives_back_the_life_before(name, event):
    changed = after(LIVES[name], EVENTS[event], Role.FILE, NOW)
    assert after(changed, Undo(LIVES[name]), Role.ADMIN, NOW) == LIVES[name]
