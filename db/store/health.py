"""Whether the bot could use a database, found out without changing it."""

import os
from pathlib import Path

from sqlalchemy import Engine, func, select
from sqlmodel import col

from db.store.engine import sqlite_path
from db.store.schema import opening, stored_revision
from db.tables import Group
from domain.text import Refusal


def examine(engine: Engine) -> int | None:
    """How many groups it holds, or None if it is yet to be set up. One that will not do is refused."""
    try:
        with opening(engine):
            if path := sqlite_path(engine):
                _check_rights(path.resolve())
                if not path.exists():
                    return None
            with engine.connect().execution_options(reading=True) as connection:
                groups = select(func.count()).select_from(Group).where(col(Group.chat_id) < 0)
                return connection.scalar(groups) if stored_revision(connection) else None
    finally:
        engine.dispose()


def _check_rights(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise Refusal("{path} is a file, so it cannot hold the database. Check DATABASE_URL.", path=folder)
    for each in folder, path:
        if each.exists() and not os.access(each, os.R_OK | os.W_OK):
            raise Refusal("This user may not write to {path}. Change its owner, or DATABASE_URL.", path=each)
