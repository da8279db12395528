"""What each message is about, and questions that are tied to their messages."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    known = op.create_table(
        "known_message",
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("about", sa.String(16), nullable=False),
        sa.Column("match_ids", sa.JSON(), nullable=False),
        sa.Column("ref", sa.BigInteger(), nullable=False),
        sa.Column("at", sqlmodel.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("chat_id", "message_id", name=op.f("pk_known_message")),
    )
    op.create_index(op.f("ix_known_message_at"), "known_message", ["at"])
    with op.batch_alter_table("prompt", table_kwargs={"sqlite_autoincrement": True}) as prompt:
        prompt.drop_constraint("uq_prompt_chat_id_user_id_topic", type_="unique")
        prompt.drop_column("topic")
        prompt.create_index(op.f("ix_prompt_chat_id_user_id"), ["chat_id", "user_id"])

    # Of the messages posted so far, only the cards' ids were kept.
    rows = {}
    for about, table, latest in (
        ("card", "game_match", "owner.kickoff"),
        ("round", "game_round", "(SELECT max(kickoff) FROM game_match WHERE round_id = owner.id)"),
    ):
        cards = sa.text(
            f"SELECT chat_group.chat_id, owner.card_message_id, owner.id, {latest} AS at FROM {table} AS owner"
            " JOIN chat_group ON chat_group.id = owner.group_id WHERE owner.card_message_id IS NOT NULL"
        ).columns(at=sqlmodel.UTCDateTime())
        for chat_id, message_id, owner_id, at in op.get_bind().execute(cards):
            subject = {"match_ids": [owner_id], "ref": 0} if about == "card" else {"match_ids": [], "ref": owner_id}
            if at:
                keys = {"chat_id": chat_id, "message_id": message_id}
                rows[chat_id, message_id] = keys | subject | {"about": about, "at": at}
    op.bulk_insert(known, list(rows.values()))
