"""Keep the order in which results, moves and voids were sent."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("action", sa.Column("update_id", sa.BigInteger(), nullable=True))
