"""A result, the scores that it gives to the locked forecasts, and the running totals.

Those are kept with each result, so that the table costs the same after 5,000 matches as after one.
"""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import bindparam, delete, text, update
from sqlmodel import col, select

from db.game import lessons, queries, winners
from db.group.actor import Actor
from db.store import Tx
from db.tables import Forecast, Match, Reference, Round, Standing
from domain.game.question import Outcome, Score
from domain.game.scoring import brier

NANO = 10**9

# domain/game/scoring.py's two sums, done where the rows are. The model does not play alone.
_BRIER = (
    "(p_home - :home) * (p_home - :home) + (p_draw - :draw) * (p_draw - :draw) + (p_away - :away) * (p_away - :away)"
)
_SCORE = text(
    f"UPDATE forecast SET brier = {_BRIER}, points = 100 * (:to_beat - ({_BRIER})) WHERE match_id = :id"
    f" AND EXISTS (SELECT 1 FROM forecast WHERE match_id = :id AND player_id = {Reference.GROUP.value})"
)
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
    if matches:
        tx.execute(_SCORE, [_answer(match) for match in matches])
        count(tx, matches, 1)


def _answer(match: Match) -> dict[str, float]:
    outcome = match.outcome
    assert outcome is not None
    happened = {each.name.lower(): float(each is outcome) for each in Outcome}
    return happened | {"id": match.id, "to_beat": brier(match.start, outcome)}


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
