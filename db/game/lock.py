"""The lock: at kick-off, freeze the forecasts and queue the reveal, in one transaction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, insert, update
from sqlmodel import col, select

from db import outbox
from db.game import lessons
from db.group.batches import Batches
from db.notices import CardRefresh, Notice, Reveal, RevealChart, SharedReveal
from db.store import Tx
from db.tables import Factor, Forecast, Group, Match, Reference, State, StoredVote
from domain.game.forecast import combine
from domain.game.question import Probabilities
from domain.game.timetable import RESULT_DUE_AFTER
from domain.records import bayes

_MATCHES_AT_ONCE = 50


def lock_due(tx: Tx, batches: Batches) -> list[timedelta]:
    """Lock some groups' matches that have kicked off; returns how late each was. Call until it returns none.

    Safe to run at any time, in any number of processes.
    """
    held = batches.hold_next(tx, select(Match.group_id).where(*_due(tx)), _MATCHES_AT_ONCE)
    return lock_in(tx, list(held.values()))


def lock_in(tx: Tx, groups: Sequence[Group]) -> list[timedelta]:
    """Lock what is due in groups that this transaction holds."""
    by_id = {group.id: group for group in groups}
    due = select(Match).where(*_due(tx), col(Match.group_id).in_(by_id))
    matches = tx.session.exec(due.order_by(col(Match.kickoff), col(Match.number))).all()
    if matches:
        freeze(tx, by_id, matches, lessons.of_groups(tx, by_id))
    return [tx.now - match.kickoff for match in matches]


def freeze(tx: Tx, groups: Mapping[int, Group], matches: Sequence[Match], learned: Mapping[int, bayes.Lesson]) -> None:
    """Lock these matches on their ballots as they stand. `groups` and `learned` are keyed by group id."""
    ballots = _members_forecasts(tx, matches)
    _count_votes(tx, matches)
    references: list[dict[str, object]] = []
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in matches:
        group = groups[match.group_id]
        match.state, match.locked_at, match.season = State.LOCKED, tx.now, group.season
        match.remind_at = None
        if ballots[match.id]:
            match.ask_result_at = match.kickoff + RESULT_DUE_AFTER
            players = _references(match, ballots[match.id], learned[group.id])
            references += [_row(match, *player) for player in players.items()]
        address = outbox.Address(group.chat_id, group.id, match.thread_id)
        posts += [(address, notice) for notice in _notices(match, was_played=bool(ballots[match.id]))]
    if references:
        tx.execute(insert(Forecast), references)
    outbox.post_all(tx, posts)


def next_kickoff(tx: Tx) -> datetime | None:
    return tx.session.exec(select(func.min(Match.kickoff)).where(Match.state == State.OPEN)).one()


def _due(tx: Tx) -> tuple[ColumnElement[bool], ...]:
    return col(Match.state) == State.OPEN, col(Match.kickoff) <= tx.now


def _notices(match: Match, *, was_played: bool) -> list[Notice]:
    if match.is_shared:
        return [SharedReveal(match.id), *outbox.refreshes(match.id, match.round_id, match.card_message_id)]
    return [Reveal(match.id), CardRefresh(match.id), *([RevealChart(match.id)] if was_played else [])]


def _members_forecasts(tx: Tx, matches: Sequence[Match]) -> dict[int, list[Probabilities]]:
    theirs = select(Forecast.match_id, Forecast.p_home, Forecast.p_draw, Forecast.p_away).where(
        col(Forecast.match_id).in_([match.id for match in matches]), Forecast.player_id > 0
    )
    forecasts = defaultdict(list)
    for match_id, home, draw, away in tx.execute(theirs):
        forecasts[match_id].append((home, draw, away))
    return forecasts


def _references(match: Match, members: Sequence[Probabilities], lesson: bayes.Lesson) -> dict[Reference, Probabilities]:
    combined = combine(members)
    return {
        Reference.GROUP: combined,
        Reference.BAYES: bayes.update(lesson, match.start, combined),
        Reference.STARTING_POINT: match.start,
        Reference.NO_INFORMATION: match.kind.no_information,
    }


def _row(match: Match, player: Reference, chances: Probabilities) -> dict[str, object]:
    keys = {"match_id": match.id, "player_id": player.value, "group_id": match.group_id, "exact": False}
    return keys | dict(zip(("p_home", "p_draw", "p_away"), chances, strict=True))


def _count_votes(tx: Tx, matches: Sequence[Match]) -> None:
    """Votes that their author replaced with exact numbers do not count."""
    counting = select(func.count()).where(
        StoredVote.factor_id == Factor.id,
        Forecast.match_id == Factor.match_id,
        Forecast.player_id == StoredVote.user_id,
        ~col(Forecast.exact),
    )
    sides = {
        "votes_home": StoredVote.value > 0,
        "votes_even": StoredVote.value == 0,
        "votes_away": StoredVote.value < 0,
    }
    counts = {name: counting.where(side).scalar_subquery() for name, side in sides.items()}
    tx.execute(update(Factor).where(col(Factor.match_id).in_([match.id for match in matches])).values(counts))
