"""Who said what in a locked match: all that a reveal, a scoring message or a recap tells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col

from db.store import Tx
from db.tables import Factor, Forecast, Match, Reference, State, StoredVote
from db.tables.game import SCORE_FIELDS, score_of
from domain.game import picks
from domain.game.forecast import Vote
from domain.game.question import Outcome, Probabilities


class Call(NamedTuple):
    """One player's forecast. Its scores are 0 until there is a result."""

    player_id: int
    chances: Probabilities
    is_typed: bool
    brier: float
    points: float
    pick: Outcome | None
    is_exact_hit: bool
    """Whether they gave the very scoreline."""


@dataclass(frozen=True, slots=True)
class Sheet:
    match: Match
    members: Sequence[Call]
    """From the surest of a home win to the surest of an away win."""
    references: dict[int, Call]

    @property
    def is_played(self) -> bool:
        return Reference.GROUP in self.references

    @property
    def counts(self) -> bool:
        return self.is_played and self.match.state is State.SCORED and self.match.is_in_table

    @property
    def right(self) -> list[int]:
        """The members whose pick came true."""
        return [call.player_id for call in self.members if call.pick is not None and call.pick is self.match.outcome]

    @property
    def camps(self) -> dict[Outcome | None, list[Call]]:
        by_pick = {pick: [call for call in self.members if call.pick is pick] for pick in (*Outcome, None)}
        return {pick: calls for pick, calls in by_pick.items() if calls}


def of(tx: Tx, matches: Iterable[Match]) -> list[Sheet]:
    """In order of kick-off. A match that has not locked has none, so nothing can be told of it."""
    locked = {m.id: m for m in sorted(matches, key=lambda match: (match.kickoff, match.number)) if m.locked_at}
    ballots, hits = _votes(tx, locked)
    calls: dict[int, list[Call]] = defaultdict(list)
    for row in tx.execute(select(*Forecast.__table__.c).where(col(Forecast.match_id).in_(locked))):  # type: ignore[attr-defined]
        key, chances = (row.match_id, row.player_id), (row.p_home, row.p_draw, row.p_away)
        pick = picks.of_numbers(chances) if row.exact else picks.of_ballot(ballots[key], locked[row.match_id].kind)
        is_hit = key in hits and not row.exact  # numbers typed later replace a scoreline
        calls[row.match_id].append(Call(key[1], chances, row.exact, row.brier or 0, row.points or 0, pick, is_hit))
    return [
        Sheet(
            match,
            sorted((call for call in calls[match.id] if call.player_id > 0), key=_from_home_to_away),
            {call.player_id: call for call in calls[match.id] if call.player_id < 0},
        )
        for match in locked.values()
    ]


def counted(sheets: Iterable[Sheet]) -> list[Call]:
    """Every player's calls in those matches that are in the table."""
    return [call for sheet in sheets if sheet.counts for call in (*sheet.members, *sheet.references.values())]


def right_calls(sheets: Iterable[Sheet]) -> Counter[int]:
    return Counter(user_id for sheet in sheets if sheet.counts for user_id in sheet.right)


def streaks(sheets: Sequence[Sheet]) -> dict[int, int]:
    """Each member's run of right calls, up to their latest. A missed match does not end it."""
    runs: dict[int, int] = {}
    for sheet in sheets:
        right = set(sheet.right)
        runs |= {c.player_id: runs.get(c.player_id, 0) + 1 if c.player_id in right else 0 for c in sheet.members}
    return runs


def _votes(
    tx: Tx, matches: dict[int, Match]
) -> tuple[dict[tuple[int, int], list[tuple[float, Vote]]], set[tuple[int, int]]]:
    """By match and member: the ballots, and the scorelines that came true."""
    columns = map(col, (Factor.match_id, StoredVote.user_id, Factor.weight, StoredVote.value))
    cast = select(*columns, *(getattr(StoredVote, name) for name in SCORE_FIELDS)).join_from(Factor, StoredVote)
    results = {match.id: match.score for match in matches.values()}
    ballots, hits = defaultdict(list), set()
    for match_id, user_id, weight, value, *goals in tx.execute(cast.where(col(Factor.match_id).in_(matches))):
        ballots[match_id, user_id].append((weight, Vote(value)))
        if (result := results[match_id]) and (scoreline := score_of(*goals)) and scoreline.foretold(result):
            hits.add((match_id, user_id))
    return ballots, hits


def _from_home_to_away(call: Call) -> tuple[float, float, bool, int]:
    home, draw, away = call.chances
    return round(away - home, 9), round(draw, 9), call.is_typed, call.player_id
