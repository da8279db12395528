"""Keep what is needed to undo an action, and which matches count in the table."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("chat_group", sa.Column("matches", sa.String(), nullable=False, server_default="anyone"))
    op.add_column("game_match", sa.Column("is_in_table", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.create_table(
        "action",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("group_id", sa.BigInteger(), sa.ForeignKey("chat_group.id", ondelete="CASCADE"), nullable=False),
        sa.Column("match_id", sa.BigInteger(), sa.ForeignKey("game_match.id", ondelete="CASCADE"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sqlmodel.UTCDateTime(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("after", sa.JSON(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=True),
        sa.Column("result_by", sa.BigInteger(), nullable=True),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_action_group_id", "action", ["group_id"])
    op.create_index("ix_action_match_id", "action", ["match_id"])
