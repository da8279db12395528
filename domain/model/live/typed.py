"""The argument of /live: `1-0 63'`, `1-1 70' red Chelsea`, `1-1 pens ✓✓x ✓x✓`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from domain.game.question import Goals, Kind, Outcome
from domain.model.live.moment import FULL_TIME, LAST_MINUTE, MatchClock, Moment
from domain.model.live.typed_clock import take_clock
from domain.model.live.typed_kicks import read_kicks
from domain.text import Refusal
from domain.typed.result import scores_in
from domain.typed.words import (
    Word,
    find,
    is_like,
    names_among,
    read_words,
    take,
    vocabulary,
    with_bare_scores,
    with_teams,
)

LONGEST = 200
MOST_GOALS = 30
MOST_REDS = 4  # a side with six players forfeits

_SIDES = "(team (and team)? | both)"
_CARDS = "(number reds | reds | red | square+ | down_to number men? | number men)"
_SCORE_ALONE = "(team | score | won | lost | drew | for | versus | and | pause | open | close)*"


def match_words(text: str) -> str:
    """The words that may name the match: `#12`, or teams. Empty if there are none.

    >>> match_words("Real 1-1 Chelsea 70' red away"), match_words("#12 1-0 HT")
    ('real chelsea', '#12')
    """
    words = _read(text)
    if number := take(words, "match"):
        return number[0].text
    take(words, "pens .*")
    with suppress(Refusal):  # parse_live names the cause, once the match is known
        take_clock(words, Kind.MATCH)
    while take(words, _CARDS):
        pass
    return names_among(words)


def parse_live(text: str, home: str, away: str, kind: Kind, previous: Moment | None = None) -> Moment:
    """The moment that the text reports. Red cards and the leg carry over from the `previous` report.

    >>> parse_live("Chelsea 0-1 Real 63'", "Real Madrid", "Chelsea", Kind.MATCH) == Moment((1, 0), MatchClock(63))
    True
    """
    if len(text) > LONGEST:
        raise _unreadable()
    words = _read(text, (home, away))
    kicks = take(words, "pens .*")
    words = with_teams(words, home, away, "1-1 70' red away")
    leg = _take_leg(words, kind, previous, in_shoot_out=bool(kicks))
    carried = previous if previous and previous.leg == leg else None
    clock = take_clock(words, kind)
    reds = _take_reds(words, carried.reds if carried else (0, 0))
    goals = _goals(with_bare_scores(words), home, away)

    if kicks:
        level = goals or (carried.goals if carried and not carried.lead else None)
        shoot_out = read_kicks(kicks[0].rest, [word for word in words if word.kind == "team"])
        moment = Moment(level, MatchClock(LAST_MINUTE, whistle=True), shoot_out=shoot_out, leg=leg)
    elif goals and clock:
        moment = Moment(goals, clock, leg=leg)
    elif carried and carried.goals and not goals and (clock or reds):
        moment = Moment(carried.goals, clock or carried.clock, leg=leg)
    elif goals:
        raise Refusal("Which minute is it? Add it after the score, like 1-0 63', 1-0 45+2 or 1-0 HT.")
    elif clock or reds:
        raise Refusal("What is the score? Give it with the minute, like 1-1 70' red away.")
    else:
        raise _unreadable()
    if moment.shoot_out and moment.lead:
        raise Refusal("A shoot-out follows a level score, like 1-1 pens ✓✓x ✓x✓. For a tie, give the aggregate.")
    if moment.leg == 1 and moment.clock.minute > FULL_TIME:
        raise Refusal("A first leg has no extra time. In the second leg, write it like 2-2 agg 105'.")
    return replace(moment, reds=reds or (carried.reds if carried else (0, 0)))


def _read(text: str, teams: Sequence[str] = ()) -> list[Word]:
    return read_words(text, teams, vocabulary(("domain.model.live", "words.txt")))


def _unreadable() -> Refusal:
    return Refusal("I can't read that. Try 1-0 63', or 1-1 70' red away, or 1-1 pens ✓✓x ✓x✓.")


def _take_leg(words: list[Word], kind: Kind, previous: Moment | None, *, in_shoot_out: bool) -> int | None:
    first, second, aggregate = (take(words, each) for each in ("first_leg", "second_leg", "aggregate"))
    if kind in (Kind.MATCH, Kind.NEUTRAL):
        if aggregate:
            raise Refusal("This match is not a tie over two legs. Give its own score, like 1-0 63'.")
        return None
    if first:
        return 1
    if aggregate or (previous and previous.leg == 2) or (in_shoot_out and kind is Kind.TWO_LEGS):
        return 2
    if second:
        raise Refusal("In a second leg, give the score over both legs, like 3-2 agg 63'.")
    # A first leg never carries over: the next report may come a week later.
    if kind is Kind.TWO_LEGS or (previous and previous.leg):
        raise Refusal("Which leg is it? Write 1-0 63' first leg, or in the second leg 3-2 agg 63'.")
    return None


def _take_reds(words: list[Word], before: Goals) -> Goals | None:
    """A report sets a side's red cards and never adds one, so that two members may report the same card."""
    if take(words, "no_reds"):
        before = (0, 0)
    elif not find(words, _CARDS):
        return None
    for pattern in f"(number red | {_CARDS}) for? {_SIDES}", f"{_SIDES} (number red | {_CARDS})":
        rest, counts = list(words), [0, 0, 0]
        while card := take(rest, pattern):
            number = next((word.value for word in card if word.kind == "number"), None)
            count = sum(word.kind in ("red", "square") for word in card) if number is None else number
            for side in {word.value for word in card if word.kind == "team"} or {Outcome.HOME, Outcome.AWAY}:
                counts[side] += 11 - count if find(card, "men | down_to") else count
        if not find(rest, _CARDS) and min(counts) >= 0:
            if max(counts) > MOST_REDS:
                raise Refusal("A side can't play on with more than {most} red cards.", most=MOST_REDS)
            words[:] = rest
            return counts[Outcome.HOME] or before[0], counts[Outcome.AWAY] or before[1]
    raise Refusal("Whose red card is it? Write it like 1-1 70' red home or 1-1 70' red away.")


def _goals(words: list[Word], home: str, away: str) -> Goals | None:
    """As /result reads it, so a team's name beside the score means the same in both."""
    if not is_like(words, _SCORE_ALONE) or find(words, "score .* score"):
        raise _unreadable()
    if not find(words, "score"):
        return None
    [goals] = scores_in(words, home, away)
    if max(goals) > MOST_GOALS:
        raise Refusal("I can follow a match up to {most} goals a side.", most=MOST_GOALS)
    return goals
