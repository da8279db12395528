"""What an operation works with: one transaction, and the moment at which it runs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, CursorResult, Executable
from sqlalchemy.dialects import sqlite
from sqlmodel import Session, SQLModel

from db.current_model import CurrentModel
from db.store.prepared import Prepared

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]]


@dataclass
class Signals:
    """What the rest of the process should look at once a transaction is committed."""

    posts: dict[int, int] = field(default_factory=dict)
    """The most urgent new post of each chat."""
    timetable_changed: bool = False
    is_rush: bool = False
    """Dozens of operations had been waiting, as when many tap at once."""
    erased: bool = False
    """Someone's data has been deleted, and must leave the database's files too."""


class Tx:
    def __init__(self, connection: Connection, now: datetime, signals: Signals, model: CurrentModel) -> None:
        self.connection = connection
        self.now = now
        self.signals = signals
        self.model = model
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        """Made on first use: a tap needs none, and is twice as quick without."""
        if self._session is None:
            self._session = Session(self.connection, join_transaction_mode="create_savepoint", expire_on_commit=False)
            if self.connection.get_execution_options().get("reading"):  # with nothing to take back
                self._session.join_transaction_mode = "rollback_only"
        return self._session

    @property
    def on_postgresql(self) -> bool:
        return self.connection.dialect.name == "postgresql"

    def execute(self, statement: Executable, parameters: Parameters | None = None) -> CursorResult[*tuple[Any, ...]]:
        return self._flushed().execute(statement, parameters)

    def run(self, statement: Prepared, parameters: Mapping[str, Any]) -> int:
        """How many rows it changed."""
        return statement.run(self._flushed(), parameters).rowcount

    def rows(self, query: Prepared, parameters: Mapping[str, Any]) -> list[Any]:
        return query.rows(self._flushed(), parameters)

    def upsert(self, table: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that takes `on_conflict_do_update` and `on_conflict_do_nothing`."""
        if not self.on_postgresql:
            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql  # 2 MB that SQLite does without

        return postgresql.insert(table)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Keep everything done inside, or nothing if it raises."""
        cursor = self.connection.connection.cursor()
        self.close(keep=True)
        cursor.execute("SAVEPOINT step")
        try:
            yield
            self.close(keep=True)
        except BaseException:
            self.close()
            cursor.execute("ROLLBACK TO SAVEPOINT step")
            raise
        finally:
            cursor.execute("RELEASE SAVEPOINT step")

    def _flushed(self) -> Connection:
        if self._session is not None:
            self._session.flush()
        return self.connection

    def close(self, *, keep: bool = False) -> None:
        """End the session. The next use makes another."""
        if self._session is not None:
            if keep:
                self._session.commit()
            self._session.close()
            self._session = None
