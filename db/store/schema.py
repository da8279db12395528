"""Bringing a database up to this release's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Column, Connection, Engine, MetaData, String, Table, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from db.store.backups import Damaged, daily_backups
from db.store.copies import back_up
from db.store.engine import DAMAGE, AdvisoryLock, create_private_file, sqlite_path
from db.store.ids import skip_used_ids
from db.tables import Group
from domain.text import Refusal

MIGRATIONS = Path(__file__).parent.parent / "migrations"
"""Each script's name starts with its revision, and they count up: 0001_first_tables.py."""
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def migrate(engine: Engine, migrations: Path = MIGRATIONS) -> None:
    """Create or upgrade the tables in one transaction. A database from a newer release is left untouched."""
    with opening(engine):
        _migrate(engine, migrations)


@contextmanager
def opening(engine: Engine) -> Iterator[None]:
    """Refuses a database that cannot be opened, saying what to do."""
    path = sqlite_path(engine)
    if "@" in (engine.url.host or ""):  # the driver's error would quote the rest of the password
        raise Refusal("In DATABASE_URL, write the password's @ as %40.")
    try:
        # Starting afresh would push out the good backups within a week.
        if path and not (path.exists() and path.stat().st_size) and daily_backups(path):
            raise Damaged(path, "it is empty or missing")
        yield
    except (DBAPIError, OSError) as error:
        original = getattr(error, "orig", error)
        cause = str(original).partition("\n")[0]
        if path and getattr(original, "sqlite_errorcode", None) in DAMAGE:
            raise Damaged(path, cause) from None
        raise Refusal("Cannot open the database ({cause}). Check DATABASE_URL.", cause=cause) from None


def stored_revision(connection: Connection, migrations: Path = MIGRATIONS) -> str | None:
    """Refuses a database that is damaged anywhere, or a newer release's."""
    if (path := sqlite_path(connection.engine)) and connection.scalar(text("PRAGMA quick_check(1)")) != "ok":
        raise Damaged(path, "it fails SQLite's quick_check")
    current: str | None = connection.scalar(select(_VERSION)) if inspect(connection).has_table(_VERSION.name) else None
    if current and is_from_newer_release(current, migrations):
        raise Refusal("This database was written by a newer Touchline. Upgrade, or restore a backup.")
    return current


def is_from_newer_release(revision: str, migrations: Path = MIGRATIONS) -> bool:
    return revision not in _revisions(migrations)


def run_migrations(connection: Connection, migrations: Path = MIGRATIONS) -> None:
    from alembic import command  # 8 MB, which only an upgrade needs
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, "head")


def _revisions(migrations: Path) -> list[str]:
    return sorted(script.stem.partition("_")[0] for script in migrations.glob("versions/[0-9]*.py"))


def _migrate(engine: Engine, migrations: Path) -> None:
    revisions = _revisions(migrations)
    path = sqlite_path(engine)
    if path and not path.exists():
        create_private_file(path)
    with engine.connect() as connection:
        if path:
            # SQLite alters a table by replacing it, which would otherwise delete the rows that point at it.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(AdvisoryLock.MIGRATION.value)))
        connection.detach()
        current = stored_revision(connection, migrations)
        if path:
            for file in path.parent.glob(f"{path.name}*"):
                if file.name in (path.name, f"{path.name}-wal", f"{path.name}-shm"):
                    file.chmod(0o600)
        if current is None:
            Group.metadata.create_all(connection, checkfirst=False)
            _VERSION.create(connection, checkfirst=True)
            connection.execute(_VERSION.insert().values(version_num=revisions[-1]))
        elif current != revisions[-1]:
            if path:
                back_up(path, path.with_name(f"{path.name}.{current}.bak"))
            run_migrations(connection, migrations)
        skip_used_ids(connection)
        connection.commit()
