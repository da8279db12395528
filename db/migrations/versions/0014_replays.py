"""Replays, and members' reasons."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("game_match", sa.Column("run_id", sa.BigInteger(), nullable=True))
    op.create_index("ix_game_match_run_id", "game_match", ["run_id"])
    op.create_table(
        "replay",
        sa.Column("match_id", sa.BigInteger(), sa.ForeignKey("game_match.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("run_length", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("home", sa.String(), nullable=False),
        sa.Column("away", sa.String(), nullable=False),
        sa.Column("competition", sa.String(), nullable=False),
        sa.Column("goals_home", sa.Integer(), nullable=False),
        sa.Column("goals_away", sa.Integer(), nullable=False),
    )
    op.create_table(
        "reason",
        sa.Column("match_id", sa.BigInteger(), sa.ForeignKey("game_match.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("text", sa.String(), nullable=False),
    )
