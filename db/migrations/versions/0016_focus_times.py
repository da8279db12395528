"""A private chat keeps when its member last dealt with the match that they have in mind."""

import sqlalchemy as sa
from alembic import op
from sqlmodel import UTCDateTime

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("focus", sa.Column("at", UTCDateTime()))
