"""Who won each round, kept with each result so that the table need not add up a season's forecasts."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, bindparam, delete, text, true
from sqlmodel import col, select

from db import outbox
from db.game import overtaken
from db.notices import Digest, NewWinner
from db.store import Tx
from db.tables import Group, Match, Post, Round, RoundWin
from domain.game.scoring import LEVEL_WITHIN

_FORGET = delete(RoundWin).where(col(RoundWin.round_id).in_(bindparam("round_ids")))
_COUNT = text(
    "INSERT INTO round_win (round_id, user_id, points, season) SELECT round_id, player_id, total, last_season FROM ("
    " SELECT round_id, player_id, sum(points) AS total, max(sum(points)) OVER whole AS best,"
    " max(max(season)) OVER whole AS last_season FROM game_match m JOIN forecast ON match_id = m.id"
    " WHERE round_id IN :round_ids AND is_in_table AND state = 'scored' AND player_id > 0 AND points IS NOT NULL"
    " GROUP BY round_id, player_id WINDOW whole AS (PARTITION BY round_id)) AS totals"
    f" WHERE best - total < {LEVEL_WITHIN}"
).bindparams(bindparam("round_ids", expanding=True))


@contextmanager
def watching(tx: Tx, matches: Sequence[Match]) -> Iterator[None]:
    """Where these matches' scores change inside, redraw their recaps, and say so if a named winner changes too."""
    in_rounds = {match.round_id: match for match in matches if match.round_id}
    announced = _announced(tx, col(Round.id).in_(in_rounds)) if in_rounds else set()
    before = {round_id: _named(tx, in_rounds[round_id]) for round_id in sorted(announced)}
    yield
    recount(tx, in_rounds)
    for round_id, named in before.items():
        overtaken.recap(tx, match := in_rounds[round_id])
        if _named(tx, match) != named:
            outbox.announce(tx, match, NewWinner(round_id, is_first=not named))


def recount(tx: Tx, round_ids: Collection[int]) -> None:
    """A round belongs to the season in which it ends."""
    if round_ids:
        tx.execute(_FORGET, {"round_ids": list(round_ids)})
        tx.execute(_COUNT, {"round_ids": list(round_ids)})


def rounds_won(tx: Tx, group: Group, season: int) -> Counter[int]:
    """How many rounds each member has won or shared."""
    announced = _announced(tx, col(Round.group_id) == group.id)
    theirs = select(RoundWin.round_id, RoundWin.user_id).join(Round).where(Round.group_id == group.id)
    wins = tx.execute(theirs.where(RoundWin.season == season, _may_be_named(group)))
    return Counter(user_id for round_id, user_id in wins if round_id in announced)


def _named(tx: Tx, match: Match) -> set[int]:
    """The winners of its round, as the group has them."""
    theirs = select(RoundWin.user_id).where(RoundWin.round_id == match.round_id)
    return set(tx.session.exec(theirs.where(_may_be_named(tx.session.get_one(Group, match.group_id)))))


def _may_be_named(group: Group) -> ColumnElement[bool]:
    """Under `top5` nobody wins a round from below zero."""
    return col(RoundWin.points) >= 0 if group.hides_low_scores else true()


def _announced(tx: Tx, which: ColumnElement[bool]) -> set[int]:
    """Those of the rounds whose recap's time has come."""
    queued = dict(tx.session.exec(select(Round.id, Round.group_id).where(which, Round.is_digested)).all())
    if not queued:
        return set()
    waiting = select(Post.payload).where(Post.kind == Digest.__name__, Post.due_at > tx.now)
    payloads = tx.execute(waiting.where(col(Post.group_id).in_(set(queued.values())))).scalars()
    return queued.keys() - {payload["round_id"] for payload in payloads}
