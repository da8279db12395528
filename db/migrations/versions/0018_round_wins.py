"""Each round's winners are kept, and whether a message is a photo, which is edited in another way."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_FILL = """
INSERT INTO round_win (round_id, user_id, points, season)
SELECT round_id, player_id, total, season FROM (
    SELECT round_id, player_id, sum(points) AS total,
        max(sum(points)) OVER (PARTITION BY round_id) AS best, max(max(season)) OVER (PARTITION BY round_id) AS season
    FROM game_match JOIN forecast ON forecast.match_id = game_match.id
    WHERE round_id IS NOT NULL AND state = 'scored' AND is_in_table AND player_id > 0 AND points IS NOT NULL
    GROUP BY round_id, player_id
) AS totals WHERE best - total < 1e-6
"""


def upgrade() -> None:
    op.create_table(
        "round_win",
        sa.Column("round_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Float(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["game_round.id"], name=op.f("fk_round_win_round_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "user_id", name=op.f("pk_round_win")),
    )
    op.execute(_FILL)
    op.add_column("known_message", sa.Column("is_photo", sa.Boolean(), nullable=False, server_default=sa.false()))
