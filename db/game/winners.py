"""Who won each round, kept with each result so that the table need not add up a season's forecasts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, delete, func, insert, true
from sqlmodel import col, select

from db import outbox
from db.game import overtaken
from db.notices import Digest, NewWinner
from db.store import Tx
from db.tables import Forecast, Group, Match, Post, Round, RoundWin, State
from domain.game.scoring import ranks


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
    if not round_ids:
        return
    total = func.sum(Forecast.points)
    scored = select(Match.round_id, Forecast.player_id, total, func.max(Match.season)).join_from(Match, Forecast)
    scored = scored.where(col(Match.round_id).in_(round_ids), Match.state == State.SCORED, Match.is_in_table)
    scored = scored.where(Forecast.player_id > 0, col(Forecast.points).is_not(None))
    totals = defaultdict(list)
    for row in tx.execute(scored.group_by(col(Match.round_id), col(Forecast.player_id)).order_by(total.desc())):
        totals[row[0]].append(row)
    wins = [
        {"round_id": round_id, "user_id": row[1], "points": row[2], "season": max(each[3] for each in rows)}
        for round_id, rows in totals.items()
        for row, rank in zip(rows, ranks([row[2] for row in rows]), strict=True)
        if rank == 1
    ]
    tx.execute(delete(RoundWin).where(col(RoundWin.round_id).in_(round_ids)))
    if wins:
        tx.execute(insert(RoundWin), wins)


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
