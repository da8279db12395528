"""A result, the scores that it gives to the locked forecasts, and the running totals.

Those are kept with each result, so that the table costs the same after 5,000 matches as after one.
"""

from collections.abc import Sequence
from functools import cache
from typing import Literal, cast

from sqlalchemy import Double, Update, bindparam, delete, exists, text, update
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from db.game import lessons, queries, winners
from db.group.actor import Actor
from db.store import Tx
from db.tables import Forecast, Match, Reference, Round, Standing
from domain.game.question import Outcome, Probabilities, Score
from domain.game.scoring import brier, points

NANO = 10**9
_STARTS = ("start_home", "start_draw", "start_away")

_COUNT = text(
    "INSERT INTO standing (group_id, season, player_id, played, points_nano, brier_nano)"
    " SELECT m.group_id, season, player_id, :sign * count(*),"
    f" :sign * sum(CAST(round(points * {NANO}) AS BIGINT)), :sign * sum(CAST(round(brier * {NANO}) AS BIGINT))"
    " FROM game_match m JOIN forecast ON match_id = m.id WHERE m.id IN :ids AND is_in_table AND brier IS NOT NULL"
    " GROUP BY m.group_id, season, player_id ON CONFLICT (group_id, season, player_id) DO UPDATE SET"
    " played = standing.played + excluded.played, points_nano = standing.points_nano + excluded.points_nano,"
    " brier_nano = standing.brier_nano + excluded.brier_nano"
).bindparams(bindparam("ids", expanding=True))


def set_result(tx: Tx, match: Match, score: Score | None, actor: Actor | None, *, is_undone: bool) -> None:
    if score is None:
        match.first_result_at, match.is_in_table = None, True
        clear(tx, match)
    elif match.score is None:
        match.first_result_at = tx.now
        if not match.run_id:
            settle_place_in_table(tx, match, actor)
    else:
        match.corrections += -1 if is_undone else 1
    match.result_by = actor.user_id if actor else None
    match.set_score(score)


def score(tx: Tx, matches: Sequence[Match]) -> None:
    """Score every locked forecast, and add it to the table."""
    for outcome in Outcome:
        ended_so = (match for match in matches if match.outcome is outcome)
        if values := [dict(zip(_STARTS, match.start, strict=True), match=match.id) for match in ended_so]:
            tx.execute(_scoring(outcome), values)
    count(tx, matches, 1)


@cache
def _scoring(outcome: Outcome) -> Update:
    """Given columns in place of numbers, the domain's sums become SQL, and so are done where the rows are."""
    chances = (Forecast.p_home, Forecast.p_draw, Forecast.p_away)
    start = cast(Probabilities, [bindparam(name, type_=Double) for name in _STARTS])
    group = aliased(Forecast)
    was_played = exists().where(
        col(group.match_id) == bindparam("match"), col(group.player_id) == Reference.GROUP.value
    )
    locked = update(Forecast).where(col(Forecast.match_id) == bindparam("match"), was_played)  # not by the model alone
    return locked.values(brier=brier(chances, outcome), points=points(chances, start, outcome))


def count(tx: Tx, matches: Sequence[Match], sign: Literal[1, -1]) -> None:
    """Add matches' stored scores to their seasons, or take them out again."""
    if matches:
        tx.execute(_COUNT, {"ids": [match.id for match in matches], "sign": sign})
        lessons.outdate(tx, {match.group_id for match in matches})


def recount(tx: Tx, group_id: int) -> None:
    tx.execute(delete(Standing).where(col(Standing.group_id) == group_id))
    count(tx, queries.matching(tx, Match.group_id == group_id, col(Match.locked_at).is_not(None)), 1)
    winners.recount(tx, tx.session.exec(select(Round.id).where(Round.group_id == group_id)).all())


def clear(tx: Tx, match: Match) -> None:
    tx.execute(update(Forecast).where(col(Forecast.match_id) == match.id).values(brier=None, points=None))


def settle_place_in_table(tx: Tx, match: Match, actor: Actor | None) -> None:
    """Anyone could win a match that they made up and that nobody else saw fit to forecast."""
    creator = match.creator_id
    match.is_in_table = not (
        actor and creator and queries.voters(tx, match) == {creator} and not actor.counts_as_admin(creator)
    )
