"""A scoreline keeps its extra time and penalties, and a private chat whether its last vote was typed."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for table in "vote", "vote_record":
        for column in "extra_time_home", "extra_time_away", "penalties_home", "penalties_away":
            op.add_column(table, sa.Column(column, sa.Integer()))
    op.add_column("focus", sa.Column("is_typed", sa.Boolean(), nullable=False, server_default=sa.false()))
