"""The scoreline that a gut feeling was typed as."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table in "vote", "vote_record":
        op.add_column(table, sa.Column("goals_home", sa.Integer()))
        op.add_column(table, sa.Column("goals_away", sa.Integer()))
