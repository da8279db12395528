"""Choosing the one process that posts, so that nothing is sent twice and Telegram's rates hold."""

import sqlite3
from contextlib import suppress

from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import DBAPIError

from db.store.engine import AdvisoryLock, sqlite_path

# A machine that freezes or drops off the network closes no connection, and would keep the lead for hours.
_EXPIRE_IF_SILENT = text("SELECT set_config(name, '5s', false) FROM pg_settings WHERE name = 'idle_session_timeout'")


class Lead:
    """A lock that dies with its process: an advisory lock on PostgreSQL, a file lock beside SQLite."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._holder: sqlite3.Connection | Connection | None = None

    def hold(self) -> bool:
        """Take the lead if it is free, or check that this process still has it."""
        try:
            if self._holder is None:
                return self._take()
            if isinstance(self._holder, Connection):
                self._holder.execute(select(1))
        except (sqlite3.OperationalError, DBAPIError):
            self.release()
            return False
        return True

    def release(self) -> None:
        holder, self._holder = self._holder, None
        if isinstance(holder, Connection):
            holder.invalidate()  # a connection that went back to the pool would keep the lock
        if holder is not None:
            with suppress(DBAPIError):
                holder.close()

    def _take(self) -> bool:
        if path := sqlite_path(self._engine):
            self._holder = sqlite3.connect(f"{path}-lead", timeout=0, check_same_thread=False)
            self._holder.execute("PRAGMA journal_mode=OFF")
            self._holder.execute("BEGIN EXCLUSIVE")
            return True
        self._holder = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        if self._holder.scalar(select(func.pg_try_advisory_lock(AdvisoryLock.LEAD.value))):
            self._holder.execute(_EXPIRE_IF_SILENT)
            return True
        self._holder.close()
        self._holder = None
        return False
