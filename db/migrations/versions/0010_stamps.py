"""Keep the order of votes and of comings and goings, and Telegram's date on each reveal."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("game_match", sa.Column("revealed_at", sqlmodel.UTCDateTime(), nullable=True))
    for table in ("vote_record", "bracket_picks"):
        op.add_column(table, sa.Column("update_id", sa.BigInteger(), nullable=True))
    op.create_index("ix_vote_record_match_id_user_id_update_id", "vote_record", ["match_id", "user_id", "update_id"])
    op.drop_index("ix_vote_record_match_id", "vote_record")
    for table in ("chat_group", "member"):
        op.add_column(table, sa.Column("presence_at", sqlmodel.UTCDateTime(), nullable=True))
        op.add_column(table, sa.Column("presence_update_id", sa.BigInteger(), nullable=True))
