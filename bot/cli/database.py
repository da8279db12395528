"""`touchline backup`, `restore` and `copy`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from domain.text import Refusal


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the SQLite database. Safe while the bot runs."""
    from db.store.copies import back_up

    source = _own_sqlite_file()
    back_up(source, file)
    typer.echo(f"Backed up {source} to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup, such as one of those in backups/.")]) -> None:
    """Put a backup in the SQLite database's place. Stop the bot first."""
    from db.store.restore import put_back

    database = _own_sqlite_file(must_exist=False)
    if file.resolve() == database.resolve():
        raise Refusal("That is the database itself. Name another file.")
    with _bot_stopped(database):
        aside = put_back(file, database, datetime.now(UTC))
    typer.echo(f"Restored {database} from {file}." + (f" What it replaced is in {aside}." if aside else ""))


def copy(url: Annotated[str, typer.Argument(help="An empty database: postgresql://user@host/name")]) -> None:
    """Move the SQLite database's contents to PostgreSQL. Stop the bot first."""
    from db.store.copies import copy_rows
    from db.store.engine import open_engine, sqlite_path
    from db.store.schema import migrate

    database = _own_sqlite_file()
    source, target = open_engine(f"sqlite:///{database}"), open_engine(url)
    if sqlite_path(target):
        raise Refusal("Give a PostgreSQL address. For another SQLite file, use: touchline backup FILE")
    with _bot_stopped(database):
        migrate(source)
        migrate(target)
        rows = copy_rows(source, target)
    typer.echo(f"Copied {rows:,} rows. Now set DATABASE_URL to that address and start the bot.")


@contextmanager
def _bot_stopped(database: Path) -> Iterator[None]:
    from db.store.engine import open_engine
    from db.store.lead import Lead

    lead = Lead(open_engine(f"sqlite:///{database}"))
    # Where no bot has run, a lock file made by root would shut the service out.
    if Path(f"{database}-lead").exists() and not lead.hold():
        raise Refusal("The bot is running on this database. Stop it first, or later votes would be left behind.")
    try:
        yield
    finally:
        lead.release()


def _own_sqlite_file(*, must_exist: bool = True) -> Path:
    from bot.settings import load_settings
    from db.store.engine import open_engine, sqlite_path

    path = sqlite_path(open_engine(load_settings().database_url))
    if path is None:
        raise Refusal("DATABASE_URL is a PostgreSQL database. Use pg_dump and pg_restore.")
    if must_exist and not path.is_file():
        raise Refusal("There is no database at {path}. Run this where the bot runs, or set DATABASE_URL.", path=path)
    return path
