"""Forecasts explained. The group's is worked out from its members' votes, and kept when one of them is forgotten."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from db.game import queries
from db.store import Tx
from db.tables import Factor, Forecast, Match, Reference, StoredVote
from db.tables.game import KeptExplanation
from domain.game.forecast import Vote, rule_of
from domain.records.explain import Explanation, explain

_VOTES_AT_ONCE = 500
_A_MATCH_IN_VOTES = 50
"""What its queries cost, counted in votes."""


def of_member(tx: Tx, match: Match, forecast: Forecast) -> Explanation:
    return _worked_out(tx, match, [forecast])


def of_group(tx: Tx, match: Match, combined: Forecast) -> Explanation | None:
    """None only if all its members were forgotten by the first release, which kept nothing."""
    kept = tx.session.get(KeptExplanation, match.id)
    if kept and kept.explains == list(combined.chances):  # unless it has been opened and locked again
        return kept.explanation
    members = [forecast for forecast in queries.locked_forecasts(tx, match) if forecast.player_id > 0]
    return _worked_out(tx, match, members) if members else None


def keep(tx: Tx, match_ids: Sequence[int]) -> Sequence[int]:
    """Before votes are deleted, store what explains these matches. Returns as many of them as there was time for."""
    groups = select(Match, Forecast).join(Forecast).where(Forecast.player_id == Reference.GROUP.value)
    locked = {
        match.id: (match, combined) for match, combined in tx.session.exec(groups.where(col(Match.id).in_(match_ids)))
    }
    work = 0
    for done, match_id in enumerate(match_ids):
        if work > _VOTES_AT_ONCE:
            return match_ids[:done]
        if match_id in locked and (explanation := of_group(tx, *locked[match_id])):
            explains = list(locked[match_id][1].chances)
            tx.session.merge(KeptExplanation(match_id=match_id, explains=explains, explanation=explanation))
            work += explanation.members * (len(explanation.steps) + 1) + _A_MATCH_IN_VOTES
    return match_ids


def _worked_out(tx: Tx, match: Match, members: Sequence[Forecast]) -> Explanation:
    voters = [forecast.player_id for forecast in members if not forecast.exact]
    theirs = select(StoredVote.user_id, Factor.name, StoredVote.value).join(Factor).where(Factor.match_id == match.id)
    ballots: dict[int, dict[str, Vote]] = defaultdict(dict)
    for user_id, name, value in tx.session.exec(theirs.where(col(StoredVote.user_id).in_(voters))):
        ballots[user_id][name] = Vote(value)
    weights = {factor.name: factor.weight for factor in queries.factors(tx, match)}
    typed = [forecast.chances for forecast in members if forecast.exact]
    return explain(rule_of(match.method, match.start, match.kind), weights, list(ballots.values()), typed)
