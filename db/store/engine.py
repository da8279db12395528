"""Opening SQLite and PostgreSQL so that a commit is durable."""

import sqlite3
import sys
from contextlib import closing
from enum import IntEnum
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from domain.text import Refusal

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class AdvisoryLock(IntEnum):
    """PostgreSQL's named locks. They are negative, since votes take such locks by user id."""

    LEAD = -0x70C4_0001
    MIGRATION = -0x70C4_0002
    FIXTURES = -0x70C4_0003


def open_engine(database_url: str) -> Engine:
    try:
        url = make_url(database_url.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        url = make_url("unknown://")
    # Parameters are left out of errors, and so of logs: they hold names and hidden votes.
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        engine = create_engine(url, hide_parameters=True, pool_size=8)
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    if url.get_backend_name() != "postgresql":
        raise Refusal("DATABASE_URL must look like sqlite:///touchline.db or postgresql://user@host/name.")
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=10,
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10},
        )
    except ImportError:
        raise Refusal(
            'PostgreSQL needs its driver. In the checkout, run: {python} -m pip install ".[postgres]"',
            python=sys.executable,
        ) from None
    event.listen(engine, "connect", _prepare_postgresql)
    return engine


def for_reading(engine: Engine) -> Engine:
    """Each of its transactions sees one moment, however many statements it takes."""
    snapshot = {} if sqlite_path(engine) else {"isolation_level": "REPEATABLE READ"}
    return engine.execution_options(reading=True, **snapshot)


def sqlite_path(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.name == "sqlite" else None


def create_private_file(path: Path) -> None:
    """SQLite gives its journal files the mode of the database, so they are private too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)


def empty_journal(path: Path) -> bool:
    """SQLite's journal keeps old copies of deleted rows. False if it is in use just now: this never waits."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", timeout=0, uri=True)) as connection:
            is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False
    return not is_busy


def limit_lock_waits(engine: Engine) -> None:
    """From now on, a statement that must wait for a lock on PostgreSQL soon fails instead."""
    if engine.name == "postgresql":
        event.listen(engine, "connect", lambda connection, _: _set(connection, lock_timeout="25ms"))
        engine.dispose()


def _prepare_postgresql(connection: DBAPIConnection, _record: object) -> None:
    """A process that freezes in mid-transaction, or in mid-reply, must not hold its group's row for long."""
    _set(connection, idle_in_transaction_session_timeout="10s", tcp_user_timeout="10s")


def _set(connection: DBAPIConnection, **settings: str) -> None:
    connection.cursor().execute(";".join(f"SET {name} = '{value}'" for name, value in settings.items()))
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # or the driver begins and commits behind our back
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    reading = connection.get_execution_options().get("reading")
    connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")
