"""SQLite's daily backups."""

import glob
from datetime import date
from pathlib import Path

from db.store.copies import back_up
from domain.text import Refusal

KEPT = 7


def daily_backups(database: Path) -> list[Path]:
    """Oldest first. Nothing else in the folder is ever touched."""
    return sorted((database.parent / "backups").glob(f"{glob.escape(database.name)}.????-??-??.bak"))


class Damaged(Refusal):
    def __init__(self, database: Path, cause: str) -> None:
        super().__init__(
            "{file} is damaged ({cause}). To start afresh, move it and its backups folder away. "
            "Or else run: touchline restore {backup}",
            file=database,
            cause=cause,
            backup=next(reversed(daily_backups(database)), "FILE"),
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
