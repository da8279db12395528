"""Putting a backup in a SQLite database's place."""

import os
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from db.store.copies import back_up, damage_in, open_copy
from db.store.schema import is_from_newer_release
from domain.text import Refusal


def put_back(backup: Path, database: Path, now: datetime) -> Path | None:
    """It gets the database's owner. Returns where the old database was moved."""
    if cause := damage_in(backup):
        raise Refusal(
            "{file} is not a sound Touchline backup ({cause}). Nothing was changed.", file=backup, cause=cause
        )
    with closing(open_copy(backup)) as copy:
        if any(is_from_newer_release(revision) for [revision] in copy.execute("SELECT * FROM alembic_version")):
            raise Refusal("{file} is from a newer Touchline. Upgrade first. Nothing was changed.", file=backup)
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
