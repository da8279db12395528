"""Ids travel in buttons, which outlive a restored backup. So each start counts on from the clock."""

from time import time

from sqlalchemy import Connection, text

from db.tables import Group

_SINCE = 1_790_000_000
_IDS_A_SECOND = 1_000
"""More than any table gains, on average, while the bot runs."""

_SQLITE = (
    "INSERT INTO sqlite_sequence SELECT :name, 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = :name)",
    "UPDATE sqlite_sequence SET seq = max(seq, :floor) WHERE name = :name",
)
_POSTGRESQL = (
    "SELECT setval(ids, :floor) FROM pg_get_serial_sequence(:name, 'id') AS ids WHERE nextval(ids) < :floor",
)


def skip_used_ids(connection: Connection) -> None:
    floor = max(int((time() - _SINCE) * _IDS_A_SECOND), 0)
    tables = [table for table in Group.metadata.sorted_tables if table.kwargs.get("sqlite_autoincrement")]
    for statement in _SQLITE if connection.dialect.name == "sqlite" else _POSTGRESQL:
        connection.execute(text(statement), [{"name": table.name, "floor": floor} for table in tables])
