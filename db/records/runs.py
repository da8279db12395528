"""A run of replays, as the statistics of a class need it."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from db.game.sheets import Sheet
from db.store import Tx
from db.tables import Factor, StoredVote
from domain.game.forecast import Vote
from domain.records.run import Lesson


def lessons(tx: Tx, sheets: Sequence[Sheet]) -> list[Lesson]:
    cast = select(Factor.match_id, StoredVote.user_id, Factor.name, Factor.weight).add_columns(col(StoredVote.value))
    theirs = cast.join_from(Factor, StoredVote).where(col(Factor.match_id).in_([sheet.match.id for sheet in sheets]))
    ballots: dict[tuple[int, int], dict[str, tuple[int, Vote]]] = defaultdict(dict)
    for match_id, user_id, factor, weight, value in tx.execute(theirs):
        ballots[match_id, user_id][factor] = weight, Vote(value)
    return [
        Lesson(
            match.kind,
            match.method,
            match.start,
            outcome,
            [call.chances for call in sheet.members],
            [ballots[match.id, call.player_id] for call in sheet.members if not call.is_typed],
        )
        for sheet in sheets
        if (outcome := (match := sheet.match).outcome) is not None
    ]
