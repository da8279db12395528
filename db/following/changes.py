"""Carrying a feed's changes into each group's match: new times, postponements and results."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.following import feeds, starts
from db.following.queries import feeds_score
from db.game import life, lock, matches, results
from db.group import groups
from db.group.actor import Actor
from db.notices import Disputed
from db.store import Tx
from db.tables import FeedFixture, FeedLink, Group, Match, State
from domain.following.early_lock import Start
from domain.game.life import Event, Move, Postpone, Reinstate, Result, Role, Void, Withdraw
from domain.game.timetable import stand_in_time
from domain.sources.records import Status
from domain.teams.sameness import carried_over
from domain.text import Refusal

_BEFORE_AN_EARLY_LOCK = timedelta(hours=8)
_LINKED = select(FeedLink, FeedFixture, Match).join(FeedFixture).join(Match, col(Match.id) == FeedLink.match_id)
_IS_BEHIND = col(FeedFixture.is_news), FeedLink.version < FeedFixture.version
BEHIND = select(FeedLink.group_id).join(FeedFixture).where(*_IS_BEHIND).order_by(col(FeedLink.group_id))


def pass_on(tx: Tx, held: Mapping[int, Group]) -> None:
    lock.lock_in(tx, list(held.values()))
    theirs = _LINKED.where(*_IS_BEHIND, col(FeedLink.group_id).in_(held))
    _pass_on(tx, tx.session.exec(theirs.order_by(col(Match.kickoff), col(Match.number))).all())


def cross_off_news(tx: Tx) -> None:
    feeds.hold(tx)
    is_unseen = select(FeedLink.match_id).where(FeedLink.fixture_id == FeedFixture.id, *_IS_BEHIND).exists()
    tx.execute(update(FeedFixture).where(col(FeedFixture.is_news), ~is_unseen).values(is_news=False))


def catch_up(tx: Tx, match: Match) -> None:
    """After an undo: what the feed said while the match was void, or had a member's result, counts now."""
    linked = tx.session.exec(_LINKED.where(Match.id == match.id)).all()
    for link, _, _ in linked:
        link.goals = link.goals if match.score else []
    _pass_on(tx, linked)


def decide(tx: Tx, match: Match, actor: Actor, *, take_feeds: bool) -> None:
    """An admin's word on a result that the feed and a member disagree about."""
    score = feeds_score(tx, match)
    if score is None or match.state is not State.SCORED or score == match.score:
        raise Refusal("That has been settled.")
    if not actor.is_admin():
        raise Refusal("An admin decides which result counts.")
    if take_feeds:
        results.enter(tx, [(match, score)], actor)
        results.announce(tx, [match])
    else:
        groups.remember(tx, match.group_id, actor)
        match.result_by = actor.user_id  # from now on only an admin changes it


def _pass_on(tx: Tx, linked: Sequence[tuple[FeedLink, FeedFixture, Match]]) -> None:
    """Results go in together, since they may be one for each of a thousand groups."""
    finals: list[tuple[Match, Event]] = []
    for link, fixture, match in linked:
        link.version = fixture.version
        for event in _events(tx, match, link, fixture):
            if isinstance(event, Result):
                finals.append((match, event))
            else:
                life.apply(tx, [(match, event)], Role.FEED)
    life.apply(tx, finals, Role.FEED)
    results.announce(tx, [match for match, _ in finals if match.state is State.SCORED])


def _events(tx: Tx, match: Match, link: FeedLink, fixture: FeedFixture) -> Iterator[Event]:
    """What the feed says that it had not said before. Each event is applied before the next is worked out."""
    start = starts.start_of(fixture, tx.session.get_one(Group, match.group_id).zone)
    is_off = fixture.status in (Status.CANCELLED, Status.AWARDED)
    if link.is_called_off and not is_off:
        link.is_called_off = False
        if not matches.twin_of(tx, match, start.moment if start else match.kickoff, among=set(State) - {State.VOID}):
            link.kickoff = link.kickoff if match.locked_at else None  # the feed's time then counts as new
            yield Reinstate()
    if match.state is State.VOID:
        return
    if is_off:
        if match.state is not State.SCORED or results.is_feeds(tx, match):
            link.is_called_off = True
            yield Void()
        return
    if match.opened_at is None:
        match.home, match.away = fixture.home, fixture.away
    if link.goals and not fixture.goals:
        link.goals = []
        if results.is_feeds(tx, match):
            yield Withdraw()
    yield from _new_time(tx, match, link, fixture, start)
    yield from _new_result(tx, match, link, fixture, start)
    yield from _new_offer(tx, match, link, fixture)


def _new_time(tx: Tx, match: Match, link: FeedLink, fixture: FeedFixture, start: Start | None) -> Iterator[Event]:
    said = start.moment if start else None, start is None
    is_new, (link.kickoff, link.is_postponed) = said != (link.kickoff, link.is_postponed), said
    is_waiting = match.state is State.WAITING
    if start is None:
        if is_waiting or is_new:
            yield Postpone(stand_in_time(fixture.day) if is_waiting else None)
    elif start.over_by is None:
        starts.mark(match, start)
        if is_new:
            yield Move(start.moment)
    elif is_waiting or not start.moment - _BEFORE_AN_EARLY_LOCK <= match.kickoff <= start.over_by:
        # A time that fits the day is better than none. And a match is not locked in the past on a guess.
        is_played = bool(fixture.goals or fixture.claimed)
        if (is_new and start.moment > tx.now) or (is_played and not match.locked_at):
            starts.mark(match, start)
            yield Move(start.moment)
        elif is_new and not is_played:
            yield Postpone()


def _new_result(tx: Tx, match: Match, link: FeedLink, fixture: FeedFixture, start: Start | None) -> Iterator[Event]:
    score = carried_over(fixture.score, fixture, match)
    if score is None or fixture.goals == link.goals:
        return
    link.goals = fixture.goals
    if match.opened_at and not match.locked_at and start:
        yield Move(min(start.moment, tx.now))
    if match.score and match.score.goals == score.goals:
        return
    if match.score and not results.is_feeds(tx, match):
        outbox.announce(tx, match, Disputed(match.id))
        return
    link.gave_result = True
    yield Result(score)


def _new_offer(tx: Tx, match: Match, link: FeedLink, fixture: FeedFixture) -> Iterator[Event]:
    """If the group has been asked in vain, it is asked once more, now with a score to tap."""
    if fixture.offer is None or link.has_offered:
        return
    link.has_offered = True
    if match.state is State.LOCKED and match.ask_result_at is None:
        match.ask_result_at, tx.signals.timetable_changed = tx.now, True
    elif match.state is State.WAITING and match.opened_at is None:  # played before anyone could vote
        yield Void()
