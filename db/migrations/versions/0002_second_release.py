"""From release 0.1's tables to release 0.2's."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlmodel import UTCDateTime

revision = "0002"
down_revision = "0001"

_SCORELINE = [f"{part}_{side}" for part in ("goals", "extra_time", "penalties") for side in ("home", "away")]

# The first check drops the watch of an imported list that is no cup.
_WATCH_CUPS = """
INSERT INTO watch (group_id, competition, thread_id, wants_updates, wants_pool, through, slot_matches, guests, check_at)
SELECT group_id, competition, max(thread_id), false, false, '[]', '{}', '{}', '2000-01-01 00:00:00.000000' FROM (
    SELECT group_id, competition, thread_id FROM follow WHERE competition IN ('worldcup', 'euro', 'uefa.cl', 'copa.l')
    UNION ALL
    SELECT group_id, CAST(id AS VARCHAR), (
        SELECT thread_id FROM game_match
        WHERE game_match.group_id = imported_competition.group_id AND creator_id IS NULL ORDER BY number DESC LIMIT 1
    ) FROM imported_competition
) AS cups WHERE (group_id, competition) NOT IN (SELECT group_id, competition FROM watch) GROUP BY group_id, competition
"""

_ROUND_WINS = """
INSERT INTO round_win (round_id, user_id, points, season)
SELECT round_id, player_id, total, season FROM (
    SELECT round_id, player_id, sum(points) AS total,
        max(sum(points)) OVER (PARTITION BY round_id) AS best, max(max(season)) OVER (PARTITION BY round_id) AS season
    FROM game_match JOIN forecast ON forecast.match_id = game_match.id
    WHERE round_id IS NOT NULL AND state = 'scored' AND player_id > 0 AND points IS NOT NULL
    GROUP BY round_id, player_id
) AS totals WHERE best - total < 1e-6
"""


def upgrade() -> None:
    _votes()
    _matches()
    _conversation()
    _following()


def _votes() -> None:
    # Cards already posted keep the arithmetic that they were posted with, under a name of its own.
    op.execute("UPDATE game_match SET method = 'first standard' WHERE method = 'standard' AND opened_at IS NOT NULL")
    with op.batch_alter_table("vote", table_kwargs={"sqlite_with_rowid": False}) as table:
        table.drop_constraint(op.f("ck_vote_value"), type_="check")
        table.create_check_constraint(op.f("ck_vote_value"), "value BETWEEN -3 AND 3")
    for name in "vote", "vote_record":
        _add(name, **dict.fromkeys(_SCORELINE, sa.Integer))
    _add("vote_record", update_id=sa.BigInteger)
    op.create_index("ix_vote_record_match_id_user_id_update_id", "vote_record", ["match_id", "user_id", "update_id"])
    op.drop_index("ix_vote_record_match_id", "vote_record")
    _add("focus", at=UTCDateTime)
    _add("focus", sa.false(), is_typed=sa.Boolean)
    op.create_table(
        "shown_ballot", _match(), _key("user_id", sa.BigInteger), *_required(message_id=sa.BigInteger, page=sa.Integer)
    )
    op.create_table("reason", _match(), _key("user_id", sa.BigInteger), *_required(text=sa.String))
    op.create_table("kept_explanation", _match(), *_required(explains=sa.JSON, explanation=sa.JSON))


def _matches() -> None:
    _add("chat_group", "anyone", matches=sa.String)
    _add("game_match", sa.true(), is_in_table=sa.Boolean)
    _add("game_match", revealed_at=UTCDateTime, early_lock=UTCDateTime, over_by=UTCDateTime, run_id=sa.BigInteger)
    _index("game_match", "run_id")
    _index("game_match", "group_id", "state", "first_result_at")
    op.create_table(
        "action",
        _key("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=True),
        _owner("group_id", "chat_group"),
        _owner("match_id", "game_match"),
        *_required(user_id=sa.BigInteger, at=UTCDateTime, before=sa.JSON, after=sa.JSON),
        sqlite_autoincrement=True,
    )
    _add("action", season=sa.Integer, result_by=sa.BigInteger, update_id=sa.BigInteger)
    _add("action", sa.true(), is_in_mind=sa.Boolean)
    _index("action", "group_id")
    _index("action", "match_id")
    op.create_table(
        "replay",
        _match(),
        *_required(place=sa.Integer, run_length=sa.Integer, day=sa.Date, competition=sa.String),
        *_required(home=sa.String, away=sa.String, goals_home=sa.Integer, goals_away=sa.Integer),
    )
    op.create_table(
        "round_win",
        _owner("round_id", "game_round", primary_key=True),
        _key("user_id", sa.BigInteger),
        *_required(points=sa.Float, season=sa.Integer),
    )
    op.execute(_ROUND_WINS)


def _conversation() -> None:
    owner = sa.Column("group_id", sa.BigInteger, sa.ForeignKey("chat_group.id", ondelete="CASCADE"))
    op.create_table("last_word", _key("subject", sa.String), owner, *_required(at=UTCDateTime))
    _add("last_word", user_id=sa.BigInteger, update_id=sa.BigInteger)
    _index("last_word", "at")
    _add("post", "0", failures=sa.Integer)
    _add("post", held_until=UTCDateTime)
    with op.batch_alter_table("prompt", table_kwargs={"sqlite_autoincrement": True}) as prompt:
        prompt.drop_constraint("uq_prompt_chat_id_user_id_topic", type_="unique")
        prompt.drop_column("topic")
    _index("prompt", "chat_id", "user_id")
    op.create_table("parked_update", _key("id", sa.BigInteger), *_required(content=sa.JSON, at=UTCDateTime))
    op.create_table(
        "attempt",
        _key("subject", sa.String),
        sa.Column("process", sa.String),
        *_required(crashes=sa.Integer, at=UTCDateTime),
        sqlite_with_rowid=False,
    )
    _index("attempt", "at")
    op.create_table("private_chat", _key("user_id", sa.BigInteger))
    op.execute("INSERT INTO private_chat SELECT user_id FROM focus")  # they have opened a ballot
    known = op.create_table(
        "known_message",
        _key("chat_id", sa.BigInteger),
        _key("message_id", sa.BigInteger),
        *_required(about=sa.String(16), match_ids=sa.JSON, ref=sa.BigInteger, at=UTCDateTime),
    )
    _add("known_message", sa.false(), is_photo=sa.Boolean)
    _index("known_message", "at")
    op.bulk_insert(known, _posted_cards())


def _posted_cards() -> list[dict[str, Any]]:
    """Of the messages posted so far, only the cards' ids were kept."""
    rows = {}
    for about, table, latest in (
        ("card", "game_match", "owner.kickoff"),
        ("round", "game_round", "(SELECT max(kickoff) FROM game_match WHERE round_id = owner.id)"),
    ):
        cards = sa.text(
            f"SELECT chat_group.chat_id, owner.card_message_id, owner.id, {latest} AS at FROM {table} AS owner"
            " JOIN chat_group ON chat_group.id = owner.group_id WHERE owner.card_message_id IS NOT NULL"
        ).columns(at=UTCDateTime())
        for chat_id, message_id, owner_id, at in op.get_bind().execute(cards):
            subject = {"match_ids": [owner_id], "ref": 0} if about == "card" else {"match_ids": [], "ref": owner_id}
            if at:
                keys = {"chat_id": chat_id, "message_id": message_id}
                rows[chat_id, message_id] = keys | subject | {"about": about, "at": at}
    return list(rows.values())


def _following() -> None:
    _add("feed", "[]", absent_from=sa.JSON)
    _add("fixture", clock=sa.Time, trusted_at=UTCDateTime)
    _add("fixture", sa.false(), is_rough=sa.Boolean)
    _add("fixture", "[]", claimed=sa.JSON)
    _add("fixture", "{}", figures=sa.JSON)
    _add("feed_link", sa.false(), has_offered=sa.Boolean)
    # openfootball's scores become claims. Matches that were scored on its word keep their scores.
    op.execute(
        "UPDATE fixture SET claimed = goals, goals = '[]', status = 'scheduled', version = version + 1"
        " WHERE status = 'finished' AND competition IN (SELECT competition FROM feed WHERE source = 'openfootball')"
    )
    # Those that wait for a time are looked at again.
    op.execute(
        "UPDATE fixture SET version = version + 1, is_news = true WHERE kickoff IS NULL AND status = 'scheduled'"
    )
    op.drop_column("game_round", "is_reminded")
    op.create_table(
        "reminded",
        _owner("group_id", "chat_group", primary_key=True),
        _key("user_id", sa.BigInteger),
        _key("occasion", sa.String),
        *_required(at=UTCDateTime),
    )
    _add("watch", "[]", through=sa.JSON)
    _add("watch", "{}", slot_matches=sa.JSON, guests=sa.JSON)
    op.execute(_WATCH_CUPS)
    _add("bracket_pool", "[]", winners_told=sa.JSON)
    _add("bracket_picks", "0", earned=sa.Integer)
    _add("bracket_picks", update_id=sa.BigInteger)


def _add(table: str, default: str | sa.ColumnElement[bool] | None = None, /, **columns: Any) -> None:
    """Columns with no default may be null."""
    for name, kind in columns.items():
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def _index(table: str, *columns: str) -> None:
    op.create_index("_".join(["ix", table, *columns]), table, columns)


def _required(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _key(name: str, kind: Any, autoincrement: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=autoincrement)


def _owner(name: str, table: str, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def _match() -> sa.Column[int]:
    return _owner("match_id", "game_match", primary_key=True)
