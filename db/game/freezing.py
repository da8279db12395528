"""What a lock fixes: the group's forecast, the other references and each factor's count."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, delete, func, insert, update
from sqlmodel import col, select

from db import outbox
from db.game import history, lessons, overtaken
from db.notices import CardRefresh, Notice, Reveal, RevealChart, SharedReveal
from db.store import Tx
from db.tables import Factor, FeedLink, Forecast, Group, Match, Reference, StoredVote
from domain.game.forecast import combine
from domain.game.question import Probabilities
from domain.records import bayes

_MEMBERS = select(Forecast.match_id, Forecast.p_home, Forecast.p_draw, Forecast.p_away)
_MEMBERS = _MEMBERS.where(col(Forecast.match_id).in_(bindparam("ids")), Forecast.player_id > 0)
_FOLLOWED = select(FeedLink.match_id).where(col(FeedLink.match_id).in_(bindparam("ids")))
_VOTES = select(func.count()).where(
    StoredVote.factor_id == Factor.id,
    Forecast.match_id == Factor.match_id,
    Forecast.player_id == StoredVote.user_id,
    ~col(Forecast.exact),  # exact numbers replace their author's votes
)
_SIDES = {"votes_home": StoredVote.value > 0, "votes_even": StoredVote.value == 0, "votes_away": StoredVote.value < 0}
_COUNTS = {name: _VOTES.where(side).scalar_subquery() for name, side in _SIDES.items()}
_COUNT_VOTES = update(Factor).where(col(Factor.match_id).in_(bindparam("ids"))).values(_COUNTS)


def freeze(tx: Tx, matches: Sequence[Match], learned: Mapping[int, bayes.Lesson] | None = None) -> None:
    """Take the ballots as they stand, and queue the reveals. `learned` is keyed by group id."""
    if not matches:
        return
    learned = learned or lessons.of_groups(tx, {match.group_id for match in matches})
    which, ballots = {"ids": [match.id for match in matches]}, defaultdict(list)
    for match_id, home, draw, away in tx.execute(_MEMBERS, which):
        ballots[match_id].append((home, draw, away))
    followed = set(tx.execute(_FOLLOWED, which).scalars())
    tx.execute(_COUNT_VOTES, which)
    references: list[dict[str, object]] = []
    posts: list[tuple[outbox.Address, Notice]] = []
    for match in matches:
        group = tx.session.get_one(Group, match.group_id)
        match.locked_at, match.season = tx.now, group.season
        if ballots[match.id]:
            players = _references(match, ballots[match.id], learned[group.id])
            references += [_row(match, *player) for player in players.items()]
        else:
            match.ask_result_at = None
        address = outbox.Address(group.chat_id, group.id, match.thread_id)
        has_chart = bool(ballots[match.id]) and match.id not in followed
        posts += [(address, notice) for notice in _notices(match, has_chart=has_chart)]
    if references:
        tx.execute(insert(Forecast), references)
    outbox.post_all(tx, posts)
    outbox.redraw_ballots(tx, which["ids"])


def thaw(tx: Tx, match: Match) -> None:
    """Take back what `freeze` fixed. The members' ballots and the model's forecast stay."""
    overtaken.reveal(tx, match)
    match.locked_at = match.season = match.revealed_at = None
    worked_out = [player.value for player in Reference if player is not Reference.MODEL]
    tx.execute(delete(Forecast).where(col(Forecast.match_id) == match.id, col(Forecast.player_id).in_(worked_out)))


def refreeze(tx: Tx, match: Match) -> None:
    """Freeze it on ballots that have changed, with only what was known at kick-off. Its season and reveal stand."""
    locked_at, season, revealed_at = match.locked_at, match.season, match.revealed_at
    thaw(tx, match)
    freeze(tx, [match], {match.group_id: bayes.learn(history.examples(tx, match.group_id, known_at=match.kickoff))})
    match.locked_at, match.season, match.revealed_at = locked_at or tx.now, season or match.season, revealed_at


def _notices(match: Match, *, has_chart: bool) -> list[Notice]:
    if match.is_shared:
        return [SharedReveal(match.id), *outbox.refreshes(match.id, match.round_id, match.card_message_id)]
    return [Reveal(match.id), CardRefresh(match.id), *([RevealChart(match.id)] if has_chart else [])]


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
