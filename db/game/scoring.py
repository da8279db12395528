"""A result, and the scores that it gives to the locked forecasts."""

from collections.abc import Sequence

from sqlalchemy import select, text, update
from sqlmodel import col

from db.game import queries, standings
from db.group.actor import Actor
from db.store import Tx
from db.tables import Forecast, Match, Reference
from domain.game.question import Score
from domain.game.scoring import brier, points

_SET_SCORE = text("UPDATE forecast SET brier = :brier, points = :points WHERE match_id = :m AND player_id = :p")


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
    answers = {match.id: (match.start, outcome) for match in matches if (outcome := match.outcome) is not None}
    if not answers:
        return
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
    standings.count(tx, matches, 1)


def clear(tx: Tx, match: Match) -> None:
    tx.execute(update(Forecast).where(col(Forecast.match_id) == match.id).values(brier=None, points=None))


def settle_place_in_table(tx: Tx, match: Match, actor: Actor | None) -> None:
    """Anyone could win a match that they made up and that nobody else saw fit to forecast."""
    creator = match.creator_id
    match.is_in_table = not (
        actor and creator and list(queries.voters(tx, match)) == [creator] and not actor.counts_as_admin(creator)
    )
