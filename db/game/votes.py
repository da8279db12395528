"""Votes and exact forecasts. A tap is the hot path, so its statements are built once and use no ORM session."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Select, bindparam, delete, select, text
from sqlmodel import col

from db import outbox
from db.game import late_votes, queries
from db.group import groups
from db.group.actor import Actor
from db.stamp import Overtaken
from db.store import Tx
from db.store.prepared import Prepared
from db.tables import Factor, Forecast, Group, Match, Member, State, StoredVote, VoteRecord
from db.tables.game import SCORE_FIELDS, ShownBallot, numbers_of, score_of
from domain.game.factors import GUT_FEELING
from domain.game.forecast import Vote, forecast
from domain.game.question import Kind, Probabilities, Score
from domain.text import Refusal, StaleButton
from domain.typed.scoreline import Scoreline

_SHARE_GROUP = text(
    "SELECT 1 FROM chat_group WHERE id = (SELECT m.group_id FROM factor f"
    " JOIN game_match m ON m.id = f.match_id WHERE f.id = :factor_id) FOR SHARE"
)
# Two processes may hold taps of one member; each must see the other's vote in the ballot that it adds up.
_HOLD_MEMBER = text("SELECT pg_advisory_xact_lock(:user_id)")
_USER_ID = bindparam("user_id", type_=BigInteger)
_HIGHER_IDS = select(VoteRecord).where(
    col(VoteRecord.user_id) == _USER_ID, col(VoteRecord.update_id) > bindparam("update_id", type_=BigInteger)
)
# Its row stands in for the Match, so it has every column that the functions here read of one.
_TARGET = Prepared(
    select(
        col(Factor.name).label("factor"),
        *map(col, (Match.id, Match.group_id, Match.number, Match.home, Match.away, Match.kind, Match.kickoff)),
        *map(col, (Match.state, Match.method, Match.start_home, Match.start_draw, Match.start_away)),
        *map(col, (Match.thread_id, Match.round_id, Match.is_shared, Match.card_message_id)),
        *map(col, (Group.chat_id, Group.former_chat_id, Group.language)),
        *map(col, (Member.name, Member.username, Member.present, Forecast.exact, ShownBallot.page)),
        col(StoredVote.value),
        *(getattr(StoredVote, name) for name in SCORE_FIELDS),
        _HIGHER_IDS.where(col(VoteRecord.match_id) == Match.id).exists().label("may_be_overtaken"),
    )
    .join_from(Factor, Match)
    .join(Group, col(Group.id) == Match.group_id)
    .outerjoin(Member, (col(Member.group_id) == Group.id) & (col(Member.user_id) == _USER_ID))
    .outerjoin(Forecast, (col(Forecast.match_id) == Match.id) & (col(Forecast.player_id) == _USER_ID))
    .outerjoin(ShownBallot, (col(ShownBallot.match_id) == Match.id) & (col(ShownBallot.user_id) == _USER_ID))
    .outerjoin(StoredVote, (col(StoredVote.factor_id) == Factor.id) & (col(StoredVote.user_id) == _USER_ID))
    .where(col(Factor.id) == bindparam("factor_id"))
)
_CHANCES = ("p_home", "p_draw", "p_away")
_RECORD = Prepared.put(VoteRecord, but_for=["id"])
_SET_VOTE = Prepared.put(StoredVote)
_SKIP = Prepared("DELETE FROM vote WHERE factor_id = :factor_id AND user_id = :user_id")
_BALLOT = Prepared(
    select(col(Factor.weight), col(StoredVote.value))
    .join_from(Factor, StoredVote)
    .where(col(Factor.match_id) == bindparam("match_id"), col(StoredVote.user_id) == _USER_ID)
)
_SET_FORECAST = Prepared.put(Forecast, but_for=["brier", "points"])


class TooLate(Refusal):
    def __init__(self, match: Match) -> None:
        super().__init__("Too late: #{number} has locked, so this does not count.", number=match.number)
        self.match_id = match.id


@dataclass(frozen=True, slots=True)
class Saved:
    language: str
    teams: tuple[str, str]
    kind: Kind
    start: Probabilities
    factor: str
    is_on_round_card: bool
    forecast: Probabilities | None
    """None when the member has skipped every factor."""
    replaced_exact: bool
    dropped_scoreline: bool


def cast(tx: Tx, chat_id: int, actor: Actor, factor_id: int, vote: Vote | None, score: Score | None = None) -> Saved:
    """Set one vote, or skip the factor. The tap must come from the match's group, or a member's own chat."""
    keys = {"factor_id": factor_id, "user_id": actor.user_id, "update_id": actor.stamp.update_id}
    if tx.on_postgresql:
        tx.execute(_SHARE_GROUP, keys)
        tx.execute(_HOLD_MEMBER, keys)
    [row] = tx.rows(_TARGET, keys) or [None]
    if row is None or not (row.present if chat_id == actor.user_id else chat_id in (row.chat_id, row.former_chat_id)):
        raise StaleButton
    if vote is not None and vote not in row.method.steps:
        raise StaleButton
    later = _cast_later(tx, [row.id], actor) if row.may_be_overtaken else []
    if any(record.factor_id == factor_id for record in later):
        raise Overtaken
    exact = later[-1] if later and later[-1].factor_id is None else None
    earlier = score_of(*(getattr(row, name) for name in SCORE_FIELDS))
    if earlier and vote is not None and vote.side is Vote(row.value).side:
        score = score or earlier

    with _in_time(tx, row, actor):
        if (row.name, row.username, row.present) != (actor.name, actor.username, True):
            groups.remember(tx, row.group_id, actor)
        values = keys | {"value": None if vote is None else vote.value} | numbers_of(score)
        tx.run(_SKIP if vote is None else _SET_VOTE, values)
        tx.run(_RECORD, values | {"match_id": row.id, "at": actor.stamp.at})
        if exact:  # the numbers still count in place of the ballot, also if it is wound back
            tx.run(_RECORD, exact.model_dump())
        chances = exact.chances if exact else from_ballot(tx, row, actor.user_id)
    if (row.exact is None) != (chances is None):  # the card shows who is in, and nothing else that a vote changes
        address = outbox.Address(row.chat_id, row.group_id, row.thread_id)
        refreshes = outbox.refreshes(row.id, row.round_id if row.is_shared else None, row.card_message_id)
        outbox.post_all(tx, [(address, notice) for notice in refreshes])
    if row.page is not None and chat_id != actor.user_id:
        outbox.redraw_ballots(tx, [row.id], actor.user_id)
    on_round_card = row.is_shared and chat_id != actor.user_id and row.factor == str(GUT_FEELING.name)
    teams, start = (row.home, row.away), (row.start_home, row.start_draw, row.start_away)
    replaced = bool(row.exact and not exact), bool(earlier and not score)
    return Saved(row.language, teams, row.kind, start, row.factor, on_round_card, chances, *replaced)


def set_exact(tx: Tx, match: Match, actor: Actor, chances: Probabilities) -> None:
    """Exact numbers count in place of the member's votes, until they tap a factor again."""
    _check_may_type(actor)
    if _cast_later(tx, [match.id], actor):
        raise Overtaken
    with _in_time(tx, match, actor):
        groups.remember(tx, match.group_id, actor)
        if tx.session.get(Forecast, (match.id, actor.user_id)) is None:
            outbox.refresh(tx, match, only_for=actor.user_id)
        else:
            outbox.redraw_ballots(tx, [match.id], actor.user_id)
        store(tx, match, actor.user_id, chances, exact=True)
        keys = {"match_id": match.id, "user_id": actor.user_id, "update_id": actor.stamp.update_id}
        tx.run(_RECORD, keys | dict(zip(_CHANCES, chances, strict=True)) | {"at": actor.stamp.at})


def _in_time(tx: Tx, match: Match, actor: Actor) -> AbstractContextManager[None]:
    """A vote's time is when it was cast, however long it has waited since."""
    if match.state != State.OPEN and late_votes.is_in_time(tx, match.id, actor.stamp.at):
        groups.hold(tx, match.group_id)
        return late_votes.taken_in(tx, tx.session.get_one(Match, match.id), actor)
    check_open(tx, match, actor.stamp.at)
    return nullcontext()


def has_voted_since(tx: Tx, group_ids: Sequence[int], actor: Actor) -> bool:
    current = select(col(Match.id)).where(
        col(Match.group_id).in_(group_ids), col(Match.state).in_((State.OPEN, State.LOCKED))
    )
    return bool(_cast_later(tx, current, actor))


def _cast_later(tx: Tx, match_ids: Sequence[int] | Select[int], actor: Actor) -> Sequence[VoteRecord]:
    """The member's votes that were cast after this one and delivered before it, in the order of casting."""
    theirs = _HIGHER_IDS.where(col(VoteRecord.match_id).in_(match_ids)).order_by(col(VoteRecord.update_id))
    records = tx.session.scalars(theirs, {"user_id": actor.user_id, "update_id": actor.stamp.update_id})
    return [record for record in records if actor.stamp.is_overtaken_by(record.at, record.update_id)]


def set_scoreline(tx: Tx, match: Match, chat_id: int, actor: Actor, scoreline: Scoreline) -> Saved:
    """It is a vote on the gut feeling, which keeps its score until that factor is given to another side."""
    _check_may_type(actor)
    factor_id = queries.gut_feelings(tx, [match]).get(match.id)
    if factor_id is None:
        check_open(tx, match)
        raise Refusal(
            "A scoreline counts as a gut feeling, and #{number} has no such factor. "
            "Tap its card, or give chances: /vote 50 30 20",
            number=match.number,
        )
    saved = cast(tx, chat_id, actor, factor_id, scoreline.vote, scoreline.score)
    outbox.redraw_ballots(tx, [match.id], actor.user_id)
    return saved


def _check_may_type(actor: Actor) -> None:
    if not actor.is_person:
        raise Refusal("I cannot tell who you are while you post anonymously. Tap the card, or Vote in private.")


def rework(tx: Tx, match: Match, user_id: int) -> None:
    """Bring a member's forecast in line with a ballot that has lost a factor."""
    if not tx.session.get_one(Forecast, (match.id, user_id)).exact:
        from_ballot(tx, match, user_id)


def check_open(tx: Tx, match: Match, at: datetime | None = None) -> None:
    """The clock decides, whether or not the lock has run."""
    if match.state == State.VOID:
        raise Refusal("#{number} was voided.", number=match.number)
    if match.state in (State.SCHEDULED, State.WAITING):
        raise Refusal("#{number} is not open now. Its card will come before kick-off.", number=match.number)
    if match.state != State.OPEN or (at or tx.now) >= match.kickoff:
        raise TooLate(match)


def from_ballot(tx: Tx, match: Match, user_id: int) -> Probabilities | None:
    rows = tx.rows(_BALLOT, {"match_id": match.id, "user_id": user_id})
    if not rows:
        tx.execute(delete(Forecast).where(col(Forecast.match_id) == match.id, col(Forecast.player_id) == user_id))
        return None
    ballot = [(weight, Vote(value)) for weight, value in rows]
    start = match.start_home, match.start_draw, match.start_away
    chances = forecast(ballot, match.method, start, match.kind)
    store(tx, match, user_id, chances, exact=False)
    return chances


def store(tx: Tx, match: Match, player_id: int, chances: Probabilities, *, exact: bool) -> None:
    keys = {"match_id": match.id, "player_id": player_id, "group_id": match.group_id}
    tx.run(_SET_FORECAST, keys | dict(zip(_CHANCES, chances, strict=True)) | {"exact": exact})
