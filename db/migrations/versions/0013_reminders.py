"""Who has been reminded of a round, and who can be reminded in private."""

import sqlalchemy as sa
from alembic import op
from sqlmodel import UTCDateTime

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "reminded",
        sa.Column("group_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("occasion", sa.String(), nullable=False),
        sa.Column("at", UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["chat_group.id"], name=op.f("fk_reminded_group_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("group_id", "user_id", "occasion", name=op.f("pk_reminded")),
    )
    op.create_table(
        "private_chat",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_private_chat")),
    )
    op.execute("INSERT INTO private_chat SELECT user_id FROM focus")  # they have opened a ballot
    op.drop_column("game_round", "is_reminded")
