"""A post can wait for its topic to be opened again."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("post", sa.Column("held_until", sqlmodel.UTCDateTime(), nullable=True))
