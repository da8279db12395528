"""A new `standard` method, with strong votes. Cards already posted keep the old one, under a name of its own."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute("UPDATE game_match SET method = 'first standard' WHERE method = 'standard' AND opened_at IS NOT NULL")
    with op.batch_alter_table("vote", table_kwargs={"sqlite_with_rowid": False}) as table:
        table.drop_constraint(op.f("ck_vote_value"), type_="check")
        table.create_check_constraint(op.f("ck_vote_value"), "value BETWEEN -3 AND 3")
