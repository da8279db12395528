"""Keep a feed's unproven scores apart from its results, and let a match with no time lock early."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("feed", sa.Column("absent_from", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("fixture", sa.Column("clock", sa.Time(), nullable=True))
    op.add_column("fixture", sa.Column("is_rough", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("fixture", sa.Column("claimed", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("fixture", sa.Column("trusted_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("fixture", sa.Column("figures", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("feed_link", sa.Column("has_offered", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("game_match", sa.Column("early_lock", sa.DateTime(timezone=True), nullable=True))
    op.add_column("game_match", sa.Column("over_by", sa.DateTime(timezone=True), nullable=True))

    # Matches that were scored on openfootball's word keep their scores.
    op.execute(
        "UPDATE fixture SET claimed = goals, goals = '[]', status = 'scheduled', version = version + 1"
        " WHERE status = 'finished' AND competition IN (SELECT competition FROM feed WHERE source = 'openfootball')"
    )
    # Those that wait for a time are looked at again.
    op.execute(
        "UPDATE fixture SET version = version + 1, is_news = true WHERE kickoff IS NULL AND status = 'scheduled'"
    )
