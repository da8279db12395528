"""Who said what in a locked match: all that a reveal, a scoring message or a recap tells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, case, func, select
from sqlmodel import col

from db.store import Tx
from db.tables import Factor, Forecast, Match, Reference, State, StoredVote
from db.tables.game import SCORE_FIELDS, score_of
from domain.game import picks
from domain.game.forecast import Vote
from domain.game.question import Outcome, Probabilities

_NONE = (0, 0, 0)
_VOTES = select(col(Factor.match_id), col(StoredVote.user_id)).join_from(Factor, StoredVote)
_VOTES = _VOTES.where(col(Factor.match_id).in_(bindparam("ids")))
_SUPPORT = ({vote.value: float(picks.support(vote)) for vote in Vote if vote.side is side} for side in Outcome)
_BALLOTS = _VOTES.group_by(col(Factor.match_id), col(StoredVote.user_id)).add_columns(
    *(func.sum(case(each, value=StoredVote.value, else_=0) * Factor.weight) for each in _SUPPORT)
)
_SCORELINES = _VOTES.add_columns(*(getattr(StoredVote, name) for name in SCORE_FIELDS))
_SCORELINES = _SCORELINES.where(col(StoredVote.goals_home).is_not(None))
_FORECASTS = select(
    *map(col, (Forecast.match_id, Forecast.player_id, Forecast.p_home, Forecast.p_draw, Forecast.p_away)),
    *map(col, (Forecast.exact, Forecast.brier, Forecast.points)),
).where(col(Forecast.match_id).in_(bindparam("ids")))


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
        outcome = self.match.outcome
        return [call.player_id for call in self.members if call.pick is not None and call.pick is outcome]

    @property
    def camps(self) -> dict[Outcome | None, list[Call]]:
        by_pick = {pick: [call for call in self.members if call.pick is pick] for pick in (*Outcome, None)}
        return {pick: calls for pick, calls in by_pick.items() if calls}


def of(tx: Tx, matches: Iterable[Match]) -> list[Sheet]:
    """In order of kick-off. A match that has not locked has none, so nothing can be told of it."""
    locked = {m.id: m for m in sorted(matches, key=lambda match: (match.kickoff, match.number)) if m.locked_at}
    which, asked = {"ids": list(locked)}, {match.id: (match.kind, match.score) for match in locked.values()}
    ballots = {(match_id, user_id): totals for match_id, user_id, *totals in tx.execute(_BALLOTS, which)}
    hits = {
        (match_id, user_id)
        for match_id, user_id, *goals in tx.execute(_SCORELINES, which)
        if (result := asked[match_id][1]) and (scoreline := score_of(*goals)) and scoreline.foretold(result)
    }
    calls: dict[int, list[Call]] = defaultdict(list)
    for match_id, player_id, home, draw, away, is_typed, brier, points in tx.execute(_FORECASTS, which):
        key, chances = (match_id, player_id), (home, draw, away)
        pick = picks.of_numbers(chances) if is_typed else picks.of_support(ballots.get(key, _NONE), asked[match_id][0])
        is_hit = key in hits and not is_typed  # numbers typed later replace a scoreline
        calls[match_id].append(Call(player_id, chances, is_typed, brier or 0, points or 0, pick, is_hit))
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


def _from_home_to_away(call: Call) -> tuple[float, float, bool, int]:
    home, draw, away = call.chances
    return round(away - home, 9), round(draw, 9), call.is_typed, call.player_id
