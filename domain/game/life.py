"""The life of a match: its states, what can happen to it, and who may make that happen."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

from domain.game.question import Score
from domain.text import Refusal

LAST_HOUR = timedelta(hours=1)


class State(StrEnum):
    SCHEDULED = "scheduled"
    """Known, but its card is not up yet."""
    WAITING = "waiting"
    """Postponed, or with no time yet. Its `kickoff` only sorts it."""
    OPEN = "open"
    LOCKED = "locked"
    SCORED = "scored"
    VOID = "void"


class Role(Enum):
    MEMBER = auto()
    CREATOR = auto()
    ADMIN = auto()
    FILE = auto()
    """A list that an admin imports."""
    FEED = auto()
    CLOCK = auto()


@dataclass(frozen=True, slots=True)
class Life:
    """Where a match stands. A void one keeps its lock and its score, so that it can come back."""

    number: int
    state: State
    kickoff: datetime
    has_card: bool = False
    is_locked: bool = False
    score: Score | None = None
    is_replay: bool = False

    @classmethod
    def new(cls, number: int, kickoff: datetime, *, is_timed: bool) -> "Life":
        return cls(number, State.SCHEDULED if is_timed else State.WAITING, kickoff)


class Open:
    pass


class Lock:
    pass


@dataclass(frozen=True, slots=True)
class Move:
    kickoff: datetime


@dataclass(frozen=True, slots=True)
class Postpone:
    sorted_by: datetime | None = None


@dataclass(frozen=True, slots=True)
class Result:
    score: Score


class Withdraw:
    """A feed takes its result back."""


class Void:
    pass


class Reinstate:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    earlier: Life


Event = Open | Lock | Move | Postpone | Result | Withdraw | Void | Reinstate | Undo

_PEOPLE = {Role.MEMBER, Role.CREATOR, Role.ADMIN}
_ORGANISERS = {Role.CREATOR, Role.ADMIN, Role.FILE, Role.FEED}
MAY_CAUSE: dict[type[Event], set[Role]] = {
    Open: _PEOPLE | {Role.CLOCK},
    Lock: {Role.CLOCK},
    Move: _ORGANISERS,
    Postpone: _ORGANISERS,
    Result: _PEOPLE | {Role.FILE, Role.FEED, Role.CLOCK},  # the clock gives a replay its result
    Withdraw: {Role.FEED},
    Void: _ORGANISERS,
    Reinstate: {Role.FILE, Role.FEED},
    Undo: _PEOPLE,
}


class AdminsOnly(Refusal):
    """What an admin would be allowed."""


def after(life: Life, event: Event, role: Role, now: datetime, *, has_votes: bool = False) -> Life:
    """Where the event leaves the match: unchanged if it does not bear on it, or refused."""
    if role is not Role.CLOCK:
        _check_real(life)
    if life.state is State.VOID and not isinstance(event, Reinstate | Undo):
        raise Refusal("#{number} was voided.", number=life.number)
    if role in _PEOPLE:
        _check_sense(life, event, now)
    if role not in MAY_CAUSE[type(event)]:
        raise AdminsOnly("Only its creator or an admin can move or void #{number}.", number=life.number)
    then = _next(life, event, role, now)
    is_about_result = isinstance(event, Result) or (then.is_locked and then.score != life.score)
    if role in (Role.MEMBER, Role.CREATOR) and not (is_about_result or isinstance(event, Open)):
        _check_fair(life, then, now, has_votes=has_votes)
    return then


def _next(life: Life, event: Event, role: Role, now: datetime) -> Life:
    may_reopen = role is not Role.FEED
    match event, life.state:
        case Open(), State.SCHEDULED if life.has_card or life.kickoff > now:
            return replace(life, state=State.OPEN, has_card=True)
        case Open(), State.SCHEDULED:  # the bot was away until it had begun
            return replace(life, state=State.WAITING)
        case Lock(), State.OPEN if life.kickoff <= now:
            return replace(life, state=State.LOCKED, is_locked=True)
        case Move(kickoff), State.SCORED:
            return replace(life, kickoff=min(kickoff, life.kickoff))
        case Move(kickoff), State.LOCKED if kickoff <= now or not may_reopen:
            return replace(life, kickoff=kickoff)
        case Move(kickoff), _:
            is_back = life.has_card and role in _PEOPLE  # a list's new date may be months off, and waits for its card
            return _timed(life, kickoff, now, is_open=is_back or life.state in (State.OPEN, State.LOCKED))
        case Postpone(sorted_by), _ if not life.is_locked or (life.state is State.LOCKED and may_reopen):
            return replace(life, state=State.WAITING, is_locked=False, kickoff=sorted_by or life.kickoff)
        case Result(score), State.LOCKED | State.SCORED:
            return replace(life, state=State.SCORED, score=score)
        case Result(), _ if not life.has_card:  # played before anyone could vote
            return replace(life, state=State.VOID)
        case Withdraw(), State.SCORED:
            return replace(life, state=State.LOCKED, score=None)
        case Void(), _:
            return replace(life, state=State.VOID)
        case Reinstate(), State.VOID if life.is_locked:
            return replace(life, state=State.SCORED if life.score else State.LOCKED)
        case Reinstate(), State.VOID:
            return replace(life, state=State.WAITING)
        case Undo(earlier), _ if earlier.state in (State.SCHEDULED, State.OPEN):
            return _timed(life, earlier.kickoff, now, is_open=State.OPEN in (earlier.state, life.state))
        case Undo(earlier), _:
            return replace(earlier, has_card=life.has_card)
    return life


def _timed(life: Life, kickoff: datetime, now: datetime, *, is_open: bool) -> Life:
    """A time that has passed locks the match as it stood then, if it had a card by which to vote."""
    if kickoff > now:
        state = State.OPEN if is_open else State.SCHEDULED
    else:
        state = State.LOCKED if life.has_card else State.WAITING
    return Life(life.number, state, kickoff, life.has_card, is_locked=state is State.LOCKED)


def _check_real(life: Life) -> None:
    if life.is_replay:
        raise Refusal("#{number} is a replay: it locks by itself, and its result is the real one.", number=life.number)


def check_kicked_off(life: Life, now: datetime) -> None:
    _check_real(life)
    if life.state is State.VOID:
        raise Refusal("#{number} was voided.", number=life.number)
    if not life.has_card and life.kickoff <= now:
        raise Refusal(
            "#{number} never got its card, so it has no votes to score. If it was played, /void it. If not, /move it.",
            number=life.number,
        )
    if not life.is_locked:
        raise Refusal("#{number} has not kicked off yet. If its time is wrong, /move it.", number=life.number)
    if now < life.kickoff:
        raise Refusal("#{number} was put off, and now kicks off {time}.", number=life.number, time=life.kickoff)


def _check_sense(life: Life, event: Event, now: datetime) -> None:
    """A file or a feed may repeat itself, or lag behind. A person is told."""
    match event, life.state:
        case Result(), _:
            check_kicked_off(life, now)
        case Move() | Postpone(), State.SCORED:
            raise Refusal("#{number} has a result. If it has not been played, /undo that first.", number=life.number)
        case Move(kickoff), State.SCHEDULED | State.OPEN if kickoff == life.kickoff:
            raise Refusal("#{number} already kicks off then.", number=life.number)
        case Postpone(), State.WAITING:
            raise Refusal("#{number} is already waiting for a time: /move #{number} Sat 15:00", number=life.number)


def _check_fair(life: Life, then: Life, now: datetime, *, has_votes: bool) -> None:
    """No member may shut the others out, or call off or bring back a match once they can see how it is going."""
    has_begun = life.is_locked or (life.state is State.OPEN and life.kickoff <= now)
    if has_begun and State.VOID not in (life.state, then.state):
        raise AdminsOnly("#{number} is locked, and only an admin can reopen it.", number=life.number)
    if has_votes and life.state is not State.WAITING and life.kickoff - now < LAST_HOUR:
        raise AdminsOnly("From an hour before kick-off, only an admin can move or void a match that has votes.")
    if has_votes and then.state is not State.WAITING and then.kickoff - now < LAST_HOUR:
        raise AdminsOnly("Someone has voted, so only an admin can bring kick-off to under an hour away.")
