"""Matches, factors, votes, forecasts and running totals."""

from datetime import datetime
from enum import IntEnum
from functools import lru_cache

from sqlalchemy import JSON, CheckConstraint, Index, UniqueConstraint, true
from sqlmodel import Field, SQLModel, col

from db.tables.columns import KEY_ORDER, NEVER_REUSE_IDS, big, document, one_of, owned_by, serial
from domain.game.factors import label
from domain.game.forecast import Method, Vote
from domain.game.life import Life, State
from domain.game.question import Goals, Kind, Outcome, Probabilities, Score
from domain.records.explain import Explanation
from domain.text import Text


class ScoreColumns(SQLModel):
    goals_home: int | None = None
    goals_away: int | None = None
    extra_time_home: int | None = None
    extra_time_away: int | None = None
    penalties_home: int | None = None
    penalties_away: int | None = None


SCORE_FIELDS = tuple(ScoreColumns.model_fields)


class Match(ScoreColumns, table=True):
    __tablename__ = "game_match"
    __table_args__ = (
        UniqueConstraint("group_id", "number"),
        Index(None, "state", "kickoff"),
        Index(None, "group_id", "state", "kickoff"),
        Index(None, "group_id", "state", "first_result_at"),
        NEVER_REUSE_IDS,
    )

    # SQLModel's sets each value twice, and a lock or a result sets a dozen.
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    id: int = serial()
    group_id: int = owned_by("chat_group")
    number: int
    """What the group calls it: #12."""
    home: str
    away: str
    kind: Kind = one_of(Kind)
    kickoff: datetime
    state: State = one_of(State, default=State.SCHEDULED)
    creator_id: int | None = big(default=None)
    thread_id: int | None = big(default=None)
    card_message_id: int | None = big(default=None)
    round_id: int | None = big(default=None, foreign_key="game_round.id", ondelete="SET NULL", index=True)
    is_shared: bool = False
    """Played on its round's card, with reveals and scores that it shares with the others."""

    # Where a feed gave it a day and no time.
    early_lock: datetime | None = None
    over_by: datetime | None = None

    # When the scheduler next has something to do for it.
    opens_at: datetime | None = Field(default=None, index=True)
    remind_at: datetime | None = Field(default=None, index=True)
    ask_result_at: datetime | None = Field(default=None, index=True)

    # Fixed when the card is posted.
    opened_at: datetime | None = None
    method: Method = one_of(Method, default=Method.STANDARD)
    start_home: float = 0
    start_draw: float = 0
    start_away: float = 0

    # Fixed at the lock.
    locked_at: datetime | None = None
    season: int | None = None
    revealed_at: datetime | None = None
    """Telegram's date on the first reveal."""

    first_result_at: datetime | None = None
    result_by: int | None = big(default=None)
    corrections: int = 0
    is_in_table: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """False for a replay, and where a member made it up and alone forecast it. Fixed by its first result."""
    run_id: int | None = big(default=None, index=True)
    """Only a replay has one: the id of its run's first match."""

    @property
    def life(self) -> Life:
        has_card, is_locked = self.opened_at is not None, self.locked_at is not None
        return Life(self.number, self.state, self.kickoff, has_card, is_locked, self.score, self.run_id is not None)

    @property
    def is_untimed(self) -> bool:
        """Its `kickoff` is only an early lock, until anyone gives it a real one."""
        return self.kickoff == self.early_lock

    @property
    def start(self) -> Probabilities:
        return self.start_home, self.start_draw, self.start_away

    @property
    def score(self) -> Score | None:
        extra_time, penalties = (self.extra_time_home, self.extra_time_away), (self.penalties_home, self.penalties_away)
        return score_of(self.goals_home, self.goals_away, *extra_time, *penalties)

    @property
    def outcome(self) -> Outcome | None:
        return self.score.outcome(self.kind) if self.score else None

    def set_score(self, score: Score | None) -> None:
        self.sqlmodel_update(numbers_of(score))


def numbers_of(score: Score | None) -> dict[str, int | None]:
    phases = (score.goals, score.extra_time, score.penalties) if score else (None, None, None)
    return dict(zip(SCORE_FIELDS, (goals for phase in phases for goals in phase or (None, None)), strict=True))


IS_REAL = col(Match.run_id).is_(None)
"""Leaves out replays, which are no part of a group's fixtures or results."""


@lru_cache(maxsize=1024)
def score_of(*columns: int | None) -> Score | None:
    """From a match's six columns of goals."""
    goals = _pair(*columns[:2])
    return goals and Score(goals, _pair(*columns[2:4]), _pair(*columns[4:]))


def _pair(home: int | None, away: int | None) -> Goals | None:
    return None if home is None or away is None else (home, away)


class Action(SQLModel, table=True):
    """A person's result, void or move, until it is undone. Those of one message share their `at`."""

    __table_args__ = (NEVER_REUSE_IDS,)

    id: int = serial()
    group_id: int = owned_by("chat_group", index=True)
    match_id: int = owned_by("game_match", index=True)
    user_id: int = big()
    at: datetime
    update_id: int | None = big(default=None)
    before: Life = document(Life)
    after: Life = document(Life)
    is_in_mind: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """Until its author does something that /undo does not cover."""

    # As they were before.
    season: int | None = None
    result_by: int | None = big(default=None)


class Factor(SQLModel, table=True):
    __table_args__ = (
        UniqueConstraint("match_id", "key"),
        CheckConstraint("weight BETWEEN 1 AND 5", name="weight"),
        NEVER_REUSE_IDS,
    )

    id: int = serial()
    match_id: int = owned_by("game_match")
    name: str
    key: str
    weight: int
    evidence: str | None = None

    # Counted at the lock, so that the tally outlives a member's /forget.
    votes_home: int = 0
    votes_even: int = 0
    votes_away: int = 0

    @property
    def label(self) -> Text | str:
        return label(self.name)

    @property
    def locked_votes(self) -> list[Vote]:
        return [Vote.HOME] * self.votes_home + [Vote.EVEN] * self.votes_even + [Vote.AWAY] * self.votes_away


class StoredVote(ScoreColumns, table=True):
    """It has a score where a gut feeling was typed as a scoreline."""

    __tablename__ = "vote"
    __table_args__ = (CheckConstraint("value BETWEEN -3 AND 3", name="value"), KEY_ORDER)

    factor_id: int = owned_by("factor", primary_key=True)
    user_id: int = big(primary_key=True)
    value: int


class Reason(SQLModel, table=True):
    """A member's private line on their forecast."""

    match_id: int = owned_by("game_match", primary_key=True)
    user_id: int = big(primary_key=True)
    text: str


class ShownBallot(SQLModel, table=True):
    """A member's private ballot as it stands in their chat, so that it can be kept true."""

    __tablename__ = "shown_ballot"

    match_id: int = owned_by("game_match", primary_key=True)
    user_id: int = big(primary_key=True)
    message_id: int = big()
    page: int


class Reference(IntEnum):
    """The players that are not people. Members play under their Telegram ids, which are positive."""

    GROUP = -1
    MODEL = -2
    BAYES = -3
    STARTING_POINT = -4
    NO_INFORMATION = -5


class Forecast(SQLModel, table=True):
    """One player's probabilities. They follow the player's votes until the lock, and never change after."""

    __table_args__ = (Index(None, "group_id", "player_id"),)

    match_id: int = owned_by("game_match", primary_key=True)
    player_id: int = big(primary_key=True)
    group_id: int = owned_by("chat_group")
    p_home: float
    p_draw: float
    p_away: float
    exact: bool = False
    """Typed with /vote rather than worked out from votes."""
    brier: float | None = None
    points: float | None = None

    @property
    def chances(self) -> Probabilities:
        return self.p_home, self.p_draw, self.p_away


class KeptExplanation(SQLModel, table=True):
    """What explains the group's forecast, in means that name nobody. Stored when a member's votes are deleted."""

    __tablename__ = "kept_explanation"

    match_id: int = owned_by("game_match", primary_key=True)
    explains: list[float] = Field(sa_type=JSON)
    explanation: Explanation = document(Explanation)


class Standing(SQLModel, table=True):
    """A player's totals in a season, in billionths: integers let a correction be undone exactly."""

    group_id: int = owned_by("chat_group", primary_key=True)
    season: int = big(primary_key=True)
    player_id: int = big(primary_key=True)
    played: int
    points_nano: int = big()
    brier_nano: int = big()


class StoredLesson(SQLModel, table=True):
    """What Bayes has learned of a group. Worked out just after each result, so that a lock reads no history."""

    __tablename__ = "lesson"

    group_id: int = owned_by("chat_group", primary_key=True)
    is_stale: bool = Field(index=True)
    trust: float = 0
    lean_home: float = 0
    lean_draw: float = 0
    lean_away: float = 0
