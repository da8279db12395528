"""SQLite's daily backups, and putting one back."""

import glob
import os
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from db.store.copies import back_up, damage_in
from domain.text import Refusal

KEPT = 7


def daily_backups(database: Path) -> list[Path]:
    """Oldest first. Nothing else in the folder is ever touched."""
    return sorted((database.parent / "backups").glob(f"{glob.escape(database.name)}.????-??-??.bak"))


def check_not_emptied(database: Path) -> None:
    """Starting afresh on such a file would push out its good backups within a week."""
    if database.is_file() and not database.stat().st_size and (backups := daily_backups(database)):
        raise Refusal(
            "{file} is empty, but has backups. Run touchline restore {backup}, or delete it to start afresh.",
            file=database,
            backup=backups[-1],
        )


def back_up_daily(database: Path, today: date) -> Path | None:
    """Today's backup, if it has only now been made. Old ones go once it is whole."""
    target = database.parent / "backups" / f"{database.name}.{today}.bak"
    if target.exists():
        return None
    earlier = daily_backups(database)
    back_up(database, target)
    for old in earlier[: 1 - KEPT]:
        old.unlink()
    return target


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place, with the same owner. Returns where the old database was moved."""
    if cause := damage_in(backup):
        raise Refusal(
            "{file} is not a sound Touchline backup ({cause}). Nothing was changed.", file=backup, cause=cause
        )
    database = database.resolve()  # a link stays a link, and the game on its disk
    incoming = database.with_name(f"{database.name}.restoring")
    back_up(backup, incoming)
    aside = database.with_name(f"{database.name}.replaced-{now:%Y%m%d-%H%M%S}.bak")
    owner = (database if database.exists() else database.parent).stat()
    with suppress(AttributeError, PermissionError):  # only root can give a file away, and only root needs to
        os.chown(incoming, owner.st_uid, owner.st_gid)
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").rename(f"{aside}{ending}")
    incoming.rename(database)
    return aside if aside.exists() else None
