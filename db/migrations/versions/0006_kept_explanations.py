"""The group's /why outlives a member's /forget."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "kept_explanation",
        sa.Column("match_id", sa.BigInteger(), nullable=False),
        sa.Column("explains", sa.JSON(), nullable=False),
        sa.Column("explanation", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["game_match.id"], name=op.f("fk_kept_explanation_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_kept_explanation")),
    )
