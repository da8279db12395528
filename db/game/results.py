"""Entering and correcting a result."""

from collections.abc import Sequence
from datetime import timedelta

from db import outbox
from db.game import life, rounds
from db.group.actor import Actor
from db.notices import Scores
from db.store import Tx
from db.tables import FeedLink, Group, Match
from domain.game import life as rules
from domain.game.life import Result, Role
from domain.game.question import Score
from domain.text import Refusal

OPEN_TO_CORRECTION = timedelta(days=1)


def check(tx: Tx, match: Match, actor: Actor, score: Score) -> None:
    check_kicked_off(tx, match)
    if score == match.score:
        raise Refusal("#{number} already has that result.", number=match.number)
    check_allowed(tx, match, actor)


def enter(tx: Tx, finals: Sequence[tuple[Match, Score]], actor: Actor) -> None:
    """The caller announces them."""
    for match, score in finals:
        check(tx, match, actor, score)
    life.apply(tx, [(match, Result(score)) for match, score in finals], Role.MEMBER, actor)


def check_kicked_off(tx: Tx, match: Match) -> None:
    rules.check_kicked_off(match.life, tx.now)


def is_old(tx: Tx, match: Match) -> bool:
    """Whether its result is past the day in which any member may correct it."""
    return match.first_result_at is not None and tx.now - match.first_result_at > OPEN_TO_CORRECTION


def is_feeds(tx: Tx, match: Match) -> bool:
    link = tx.session.get(FeedLink, match.id)
    return link is not None and link.gave_result and match.result_by is None


def announce(tx: Tx, matches: Sequence[Match]) -> bool:
    """Tell the groups of these results. False if all of them wait for the rest of their day."""
    by_day = [match for match in matches if match.is_shared and not match.corrections]
    at_once = [match for match in matches if not match.is_shared or match.corrections]
    at_once.sort(key=lambda match: match.number)
    outbox.post_all(tx, [(outbox.address_of(tx, match), Scores(match.id, match.corrections)) for match in at_once])
    is_day_over = bool(by_day) and rounds.announce_by_day(tx, by_day)
    rounds.recap_finished(tx, matches)
    return bool(at_once) or is_day_over


def check_may_enter(group: Group, actor: Actor) -> None:
    if group.results == "admins" and not actor.is_admin():
        raise Refusal("In this group only admins enter results.")


def check_allowed(tx: Tx, match: Match, actor: Actor) -> None:
    check_may_enter(tx.session.get_one(Group, match.group_id), actor)
    if match.first_result_at is None or actor.is_admin():
        return
    if is_old(tx, match):
        raise Refusal("That result is over a day old, so only an admin can correct it.")
    if match.result_by is None and not is_feeds(tx, match):  # its author has used /forget
        raise Refusal("I no longer know who entered that result, so only an admin can correct it.")
    if match.result_by is None or actor.counts_as_admin(match.result_by):
        raise Refusal("That result came from an admin or a feed, so only an admin can correct it.")
