"""Carrying a feed's changes into each group's match: new times, postponements and results."""

from datetime import datetime, time, timedelta

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.following import feeds
from db.following.queries import feeds_score
from db.game import lock, matches, results, rewind, standings
from db.group import groups
from db.group.actor import Actor
from db.group.batches import Batches
from db.notices import Change, Disputed, FeedNews, MatchNews
from db.store import Tx
from db.tables import FeedFixture, FeedLink, Group, Match, State
from domain.game.question import Score
from domain.game.sameness import carried_over
from domain.game.timetable import RESULT_DUE_AFTER, at, stand_in_time
from domain.sources.records import Status
from domain.text import Refusal

_MATCHES_AT_ONCE = 50
_WORTH_A_WORD = timedelta(hours=1)


class Reinstated(MatchNews):
    pass


def apply_due(tx: Tx, batches: Batches) -> bool:
    feeds.hold(tx)
    is_behind = col(FeedFixture.is_news), FeedLink.version < FeedFixture.version
    behind = select(FeedLink.group_id).join(FeedFixture).where(*is_behind)
    held = batches.hold_next(tx, behind.order_by(col(FeedLink.group_id)), _MATCHES_AT_ONCE)
    if not held:
        is_unseen = select(FeedLink.match_id).where(FeedLink.fixture_id == FeedFixture.id, *is_behind).exists()
        tx.execute(update(FeedFixture).where(col(FeedFixture.is_news), ~is_unseen).values(is_news=False))
        return False
    lock.lock_in(tx, list(held.values()))
    theirs = select(FeedLink, FeedFixture, Match).join(FeedFixture).join(Match, col(Match.id) == FeedLink.match_id)
    theirs = theirs.where(*is_behind, col(FeedLink.group_id).in_(held)).order_by(col(Match.kickoff), col(Match.number))
    finals: list[tuple[Match, Score]] = []
    for link, fixture, match in tx.session.exec(theirs).all():
        link.version = fixture.version
        is_off = fixture.status in (Status.CANCELLED, Status.AWARDED)
        if link.is_called_off and not is_off:
            _reinstate(tx, held[match.group_id], match, link, fixture)
        if match.state is State.VOID:
            continue
        if is_off:
            _call_off(tx, match, link)
            continue
        if match.opened_at is None:
            match.home, match.away = fixture.home, fixture.away
        _follow_time(tx, held[match.group_id], match, link, fixture)
        if score := _new_result(tx, held[match.group_id], match, link, fixture):
            finals.append((match, score))
    results.settle(tx, finals, by=None)
    results.announce(tx, [match for match, _ in finals])
    return True


def decide(tx: Tx, match: Match, actor: Actor, *, take_feeds: bool) -> None:
    """An admin's word on a result that the feed and a member disagree about."""
    score = feeds_score(tx, match)
    if score is None or match.state is not State.SCORED or score == match.score:
        raise Refusal("That has been settled.")
    if not actor.is_admin():
        raise Refusal("An admin decides which result counts.")
    if take_feeds:
        results.enter(tx, match, actor, score)
        results.announce(tx, [match])
    else:
        groups.remember(tx, match.group_id, actor)
        match.result_by = actor.user_id  # from now on only an admin changes it


def _call_off(tx: Tx, match: Match, link: FeedLink) -> None:
    if match.state is not State.SCORED or _is_feeds_result(match, link):
        matches.annul(tx, match)
        link.is_called_off = True
        _tell(tx, match, Change.CALLED_OFF)


def _reinstate(tx: Tx, group: Group, match: Match, link: FeedLink, fixture: FeedFixture) -> None:
    """Back as it was, with its votes, unless the group has typed the match again meanwhile."""
    link.is_called_off = False
    teams, kickoff = (match.home, match.away), fixture.kickoff or match.kickoff
    if matches.same_fixture(tx, group, teams, match.kind, kickoff, among=set(State) - {State.VOID}):
        return
    if match.score:
        match.state = State.SCORED
        standings.count(tx, [match], 1)
    elif match.locked_at:
        match.state, match.ask_result_at = State.LOCKED, match.kickoff + RESULT_DUE_AFTER
    else:
        match.state, link.kickoff = State.WAITING, None  # the feed's time then counts as new
    outbox.refresh(tx, match)
    if match.opened_at:
        outbox.announce(tx, match, Reinstated(match.id))


def _follow_time(tx: Tx, group: Group, match: Match, link: FeedLink, fixture: FeedFixture) -> None:
    is_postponed = fixture.status is Status.POSTPONED
    is_unchanged = (link.kickoff, link.is_postponed) == (fixture.kickoff, is_postponed)
    link.kickoff, link.is_postponed = fixture.kickoff, is_postponed
    if match.state is State.WAITING and fixture.kickoff is None:
        match.kickoff = stand_in_time(fixture.day)
    if is_unchanged or (fixture.kickoff == match.kickoff and match.state is not State.WAITING):
        return
    if fixture.kickoff is not None:
        _move(tx, group, match, fixture.kickoff)
    elif fixture.score is None and match.state not in (State.WAITING, State.SCORED):
        matches.suspend(tx, match)
        _tell(tx, match, Change.POSTPONED)


def _move(tx: Tx, group: Group, match: Match, kickoff: datetime) -> None:
    if match.locked_at is None and kickoff > tx.now:
        matches.reschedule(tx, match, kickoff)
        _tell(tx, match, Change.MOVED)
    elif match.opened_at is None:  # it began before it had a card
        match.kickoff = kickoff
        matches.suspend(tx, match)
    elif match.locked_at is None or kickoff < min(match.kickoff, match.locked_at):
        rewind.to_kickoff(tx, group, match, kickoff)
    elif match.state is State.LOCKED:  # its forecasts have been seen, so they stay locked
        if abs(kickoff - match.kickoff) > _WORTH_A_WORD:
            _tell(tx, match, Change.MOVED)
        match.kickoff, match.ask_result_at = kickoff, kickoff + RESULT_DUE_AFTER


def _new_result(tx: Tx, group: Group, match: Match, link: FeedLink, fixture: FeedFixture) -> Score | None:
    """The feed's score, where it is to be the match's."""
    score = carried_over(fixture.score, fixture, match)
    if score is None or fixture.goals == link.goals:
        return None
    link.goals = fixture.goals
    if match.opened_at is None:
        matches.annul(tx, match)
        return None
    if match.locked_at is None:  # where the feed never gave a time, only earlier days' votes are safe
        midnight = at(fixture.day, time(), feeds.competition_of(fixture.competition).zone)
        rewind.to_kickoff(tx, group, match, fixture.kickoff or midnight)
    if match.score and match.score.goals == score.goals:
        return None
    if match.score and not _is_feeds_result(match, link):
        outbox.announce(tx, match, Disputed(match.id))
        return None
    link.gave_result = True
    return score


def _is_feeds_result(match: Match, link: FeedLink) -> bool:
    return link.gave_result and match.result_by is None


def _tell(tx: Tx, match: Match, change: Change) -> None:
    """A match that the group has not seen yet changes in silence."""
    if match.opened_at:
        outbox.announce(tx, match, FeedNews(match.id, change))
