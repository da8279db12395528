"""Keep who went through a level tie, the matches of a followed cup's slots, and the results that a pool was told."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("watch", sa.Column("through", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("watch", sa.Column("slot_matches", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("bracket_pool", sa.Column("winners_told", sa.JSON(), nullable=False, server_default="[]"))
