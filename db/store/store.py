"""Runs synchronous operations off the event loop, and answers only after the commit."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from math import inf
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from db.current_model import CurrentModel
from db.store.engine import DAMAGE, empty_journal, for_reading, limit_lock_waits, sqlite_path
from db.store.transaction import Signals, Tx

T = TypeVar("T")

READERS = 4
POSTGRESQL_WRITERS = 4
_COMMIT_AFTER_SECONDS = 0.04  # enough for a poll of taps; a queue of slow work must not hold back its first answer
_RUSH = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.005, 0.5
_LOCK_NOT_AVAILABLE = "55P03"


class StoreUnavailable(Exception):
    """The database is full, locked or out of reach. The same work may succeed later."""


class StoreBusy(StoreUnavailable):
    """Another transaction holds rows that this one needs."""


@dataclass(slots=True)
class _Job:
    operation: Callable[[Tx], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Store:
    """SQLite has one writer, which commits whatever is waiting in one go: a savepoint each, one fsync.

    PostgreSQL has a few, with one operation a transaction, since operations there hold row locks.
    """

    def __init__(self, engine: Engine, now: Callable[[], datetime], model: CurrentModel) -> None:
        self.engine = engine
        self.model = model
        self.listeners: list[Callable[[Signals], None]] = []
        self.is_damaged = False
        """Once found so, it stays so: damage may lie in tables that most work never touches."""
        self._now = now
        self._loop = asyncio.get_running_loop()
        self._file = sqlite_path(engine)
        self._must_empty_journal = False
        self._inode = self._file and self._file.stat().st_ino
        limit_lock_waits(engine)
        self._reading = for_reading(engine)
        self._readers = ThreadPoolExecutor(READERS, thread_name_prefix="reader")
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        count = 1 if self._file else POSTGRESQL_WRITERS
        self._writers = [Thread(target=self._keep_writing, name="writer", daemon=True) for _ in range(count)]
        for writer in self._writers:
            writer.start()

    async def write(self, operation: Callable[[Tx], T], patience: float = inf) -> T:
        """Waiting for held rows is done here, for up to `patience` seconds, so that it keeps no writer from others."""
        deadline, pause = self._loop.time() + patience, _FIRST_PAUSE
        while True:
            future: asyncio.Future[T] = self._loop.create_future()
            self._jobs.put(_Job(operation, future))
            try:
                return await future
            except StoreBusy:
                if self._loop.time() >= deadline:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def read(self, query: Callable[[Tx], T]) -> T:
        return await self._loop.run_in_executor(self._readers, self._read, query)

    def close(self) -> None:
        self._jobs.put(None)
        for writer in self._writers:
            writer.join()
        self._readers.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _read(self, query: Callable[[Tx], T]) -> T:
        try:
            with self._reading.begin() as connection, closing(Tx(connection, self._now(), Signals(), self.model)) as tx:
                return query(tx)
        except Exception as error:
            if is_outage(error):
                raise self._unavailable(error) from error
            raise

    def _keep_writing(self) -> None:
        while (job := self._jobs.get()) is not None:
            jobs = [job]
            signals = self._commit(jobs)
            self._loop.call_soon_threadsafe(self._answer, jobs, signals)
            if self._file and (signals.erased or self._must_empty_journal):
                self._must_empty_journal = not empty_journal(self._file)
        self._jobs.put(None)  # for the next writer

    def _commit(self, jobs: list[_Job]) -> Signals:
        """Adds to `jobs` those that it takes in on the way."""
        signals, deadline = Signals(), monotonic() + _COMMIT_AFTER_SECONDS
        try:
            self._check_file()
            with self.engine.begin() as connection:
                for job in jobs:
                    self._run(job, Tx(connection, self._now(), signals, self.model))
                    if self._file and monotonic() < deadline and not self._jobs.empty():
                        if following := self._jobs.get():
                            jobs.append(following)
                        else:
                            self._jobs.put(None)
        except Exception as error:
            for job in jobs:
                job.error = self._unavailable(error)
            return Signals()
        signals.is_rush = len(jobs) >= _RUSH
        return signals

    def _check_file(self) -> None:
        """SQLite goes on writing to the journal of a file that is gone or ruined, where nobody will find the votes."""
        if self._file:
            found = self._file.stat()
            if found.st_ino != self._inode:
                raise FileNotFoundError("the database file was replaced")
            self.is_damaged |= not found.st_size
            if self.is_damaged:
                raise OSError("the database is damaged: stop the bot, and run touchline restore")

    @staticmethod
    def _run(job: _Job, tx: Tx) -> None:
        try:
            with tx.savepoint():
                job.result = job.operation(tx)
        except Exception as error:
            if is_outage(error):
                raise
            job.error = error

    def _unavailable(self, error: Exception) -> StoreUnavailable:
        cause = getattr(error, "orig", error)
        self.is_damaged |= getattr(cause, "sqlite_errorcode", None) in DAMAGE
        kind = StoreBusy if getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE else StoreUnavailable
        return kind(str(cause).partition("\n")[0])

    def _answer(self, jobs: list[_Job], signals: Signals) -> None:
        for job in jobs:
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
        for listener in self.listeners:
            listener(signals)


def is_outage(error: BaseException | None) -> bool:
    """Whether the database failed, rather than the statement. A failed clean-up can hide the cause."""
    while error is not None:
        if isinstance(error, DBAPIError) and error.connection_invalidated:
            return True
        if getattr(error, "sqlite_errorcode", None) in DAMAGE:
            return True
        if isinstance(error, sqlite3.OperationalError):
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
                return True
        elif type(error).__module__.startswith("psycopg"):
            # Connection, read-only standby, rollback, resources, lock, operator and system errors.
            if state := getattr(error, "sqlstate", None):
                return bool(state.startswith(("08", "25006", "25P03", "40", "53", _LOCK_NOT_AVAILABLE, "57", "58")))
            # With no state, the server never answered, or the driver would not send the statement.
            return any(kind.__name__ in ("OperationalError", "InterfaceError") for kind in type(error).__mro__)
        error = error.__cause__ or error.__context__
    return False
