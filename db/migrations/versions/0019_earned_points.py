"""Keep a bracket's points when its pool opens again for teams that had a bye."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("bracket_picks", sa.Column("earned", sa.Integer(), nullable=False, server_default="0"))
