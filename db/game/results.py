"""Entering and correcting a result."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select, text
from sqlmodel import col

from db import outbox
from db.game import rounds, standings
from db.group import groups
from db.group.actor import Actor
from db.notices import Scores
from db.store import Tx
from db.tables import Forecast, Group, Match, Reference, State
from domain.game.question import Score
from domain.game.scoring import brier, points
from domain.text import Refusal

OPEN_TO_CORRECTION = timedelta(days=1)
_SET_SCORE = text("UPDATE forecast SET brier = :brier, points = :points WHERE match_id = :m AND player_id = :p")


class AlreadyEntered(Refusal):
    pass


def enter(tx: Tx, match: Match, actor: Actor, score: Score) -> None:
    """The caller announces it, perhaps with others."""
    check_kicked_off(tx, match)
    if score == match.score:
        raise AlreadyEntered("#{number} already has that result.", number=match.number)
    _check_allowed(tx, match, actor)
    if actor.is_person:
        groups.remember(tx, match.group_id, actor)
    settle(tx, [(match, score)], by=actor.user_id)


def check_kicked_off(tx: Tx, match: Match) -> None:
    if match.state is State.VOID:
        raise Refusal("#{number} was voided.", number=match.number)
    if match.locked_at is None:
        raise Refusal("#{number} has not kicked off yet. If its time is wrong, /move it.", number=match.number)
    if tx.now < match.kickoff:
        raise Refusal("#{number} was put off, and now kicks off {time}.", number=match.number, time=match.kickoff)


def is_old(tx: Tx, match: Match) -> bool:
    """Whether its result is past the day in which any member may correct it."""
    return match.first_result_at is not None and tx.now - match.first_result_at > OPEN_TO_CORRECTION


def settle(tx: Tx, finals: Sequence[tuple[Match, Score]], by: int | None) -> None:
    """Score every locked forecast, first taking back whatever an earlier result gave."""
    if not finals:
        return
    answers = {match.id: (match.start, score.outcome(match.kind)) for match, score in finals}
    standings.count(tx, [match for match, _ in finals if match.state is State.SCORED], -1)
    for match, score in finals:
        match.corrections += match.score is not None
        match.state, match.result_by, match.ask_result_at = State.SCORED, by, None
        match.first_result_at = match.first_result_at or tx.now
        match.set_score(score)
    columns = map(col, (Forecast.match_id, Forecast.player_id, Forecast.p_home, Forecast.p_draw, Forecast.p_away))
    locked = tx.execute(select(*columns).where(col(Forecast.match_id).in_(answers))).all()
    played = {row.match_id for row in locked if row.player_id == Reference.GROUP}  # the model does not play alone
    scores = []
    for match_id, player_id, home, draw, away in (row for row in locked if row.match_id in played):
        (start, outcome), chances = answers[match_id], (home, draw, away)
        scores.append(
            {"m": match_id, "p": player_id, "brier": brier(chances, outcome), "points": points(chances, start, outcome)}
        )
    if scores:
        tx.execute(_SET_SCORE, scores)
    standings.count(tx, [match for match, _ in finals], 1)


def announce(tx: Tx, matches: Sequence[Match]) -> bool:
    """Tell the groups of these results. False if all of them wait for the rest of their day."""
    by_day = [match for match in matches if match.is_shared and not match.corrections]
    at_once = [match for match in matches if not match.is_shared or match.corrections]
    at_once.sort(key=lambda match: match.number)
    outbox.post_all(tx, [(outbox.address_of(tx, match), Scores(match.id, match.corrections)) for match in at_once])
    is_day_over = bool(by_day) and rounds.announce_by_day(tx, by_day)
    rounds.digest_finished(tx, matches)
    return bool(at_once) or is_day_over


def _check_allowed(tx: Tx, match: Match, actor: Actor) -> None:
    if tx.session.get_one(Group, match.group_id).results == "admins" and not actor.is_admin():
        raise Refusal("In this group only admins enter results.")
    if match.first_result_at is None or actor.is_admin():
        return
    if is_old(tx, match):
        raise Refusal("That result is over a day old, so only an admin can correct it.")
    if match.result_by is None or actor.counts_as_admin(match.result_by):
        raise Refusal("That result came from an admin or a feed, so only an admin can correct it.")
