"""Copies of a whole database: a backup, or a move to PostgreSQL."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, func, select

from db.store.engine import create_private_file
from db.tables import Group
from domain.text import Refusal

_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(source: Path, target: Path) -> None:
    """A consistent copy of a SQLite file that may be in use. `target` appears only when it is whole and sound."""
    if target.is_dir():
        raise Refusal("{file} is a folder. Name a file in it, such as saved.db.", file=target)
    partial = target.with_name(f"{target.name}.partial")
    try:
        _check_replaceable(source, target)
        partial.unlink(missing_ok=True)
        create_private_file(partial)
        with closing(sqlite3.connect(source)) as database, closing(sqlite3.connect(partial)) as copy:
            database.backup(copy)
        if cause := damage_in(partial):
            raise sqlite3.DatabaseError(f"the database is not sound ({cause})")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink()  # it may be what has filled the disk
        raise Refusal("Cannot copy {source} to {file}: {cause}.", source=source, file=target, cause=error) from None


def open_copy(copy: Path) -> sqlite3.Connection:
    """Leaves no trace on it, or beside it."""
    return sqlite3.connect(f"{copy.resolve().as_uri()}?immutable=1&mode=ro", uri=True)


def damage_in(copy: Path) -> str | None:
    """Why a file that nothing is writing to is not a sound Touchline database."""
    try:
        with closing(open_copy(copy)) as database:
            database.execute("SELECT 1 FROM alembic_version, chat_group LIMIT 1")
            [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    return None if verdict == "ok" else str(verdict)


def _check_replaceable(source: Path, target: Path) -> None:
    if target.resolve() in (Path(f"{source.resolve()}{ending}") for ending in ("", "-wal", "-shm", "-lead")):
        raise Refusal("That is the database itself. Name another file.")
    if target.exists() and not (target.is_file() and _first_bytes(target) in (b"", _SQLITE_HEADER)):
        raise Refusal("{file} exists and is not a SQLite database, so I left it alone. Name another file.", file=target)


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER))


def copy_rows(source: Engine, target: Engine) -> int:
    """Copy every row into an empty PostgreSQL database, all or nothing. Returns how many."""
    copied = 0
    with source.begin() as reading, target.begin() as writing:
        if writing.scalar(select(func.count()).select_from(Group)):
            raise Refusal("That database already holds groups. Copy into an empty one.")
        writing.exec_driver_sql("SET LOCAL timezone = 'UTC'")  # SQLite's times name no zone
        for table in Group.metadata.sorted_tables:
            copied += _copy_table(reading, writing, table)
            if (key := table.autoincrement_column) is not None:
                # Buttons in the chat carry ids, those of deleted rows too, so counting goes on from SQLite's.
                counted = "SELECT seq FROM sqlite_sequence WHERE name = ?"
                last = reading.exec_driver_sql(counted, (table.name,)).scalar()
                last = last or reading.scalar(select(func.max(key))) or 0
                writing.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last + 1)))
    return copied


def _copy_table(reading: Connection, writing: Connection, table: Table) -> int:
    """PostgreSQL's COPY reads each value just as SQLite stores it."""
    quote = writing.dialect.identifier_preparer.quote
    name, columns = quote(table.name), ", ".join(map(quote, table.columns.keys()))
    cursor = writing.connection.cursor()
    with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
        for row in reading.exec_driver_sql(f"SELECT {columns} FROM {name}"):
            copy.write_row(row)
    return cursor.rowcount
