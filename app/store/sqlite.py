"""Transactions on SQLite, which has one writer at a time."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, create_engine, event, exc

from app.store import waits
from app.store.waits import DatabaseAway, Silent

_ONE_TRY_SECONDS = 1


class Sqlite:
    def __init__(self, url: URL) -> None:
        self.engine = create_engine(
            url,
            hide_parameters=True,  # They hold moves and secrets.
            max_overflow=-1,
            connect_args={"timeout": _ONE_TRY_SECONDS, "isolation_level": None},
        )
        event.listen(self.engine, "connect", _configure)
        # SQLite makes waiting writers poll; a queue in the process is much fairer.
        self._one_writer = threading.Lock()

    @contextmanager
    def write(self, is_patient: bool, _waits_for_locks: bool) -> Iterator[Connection]:
        seconds = waits.PATIENT_SECONDS if is_patient else waits.ANSWER_SECONDS
        until = time.monotonic() + seconds
        if not self._one_writer.acquire(timeout=seconds):
            raise Silent("database is locked")
        try:
            with self.engine.begin() as tx:
                _take_write_lock(tx, until)
                yield tx
        finally:
            self._one_writer.release()

    @contextmanager
    def snapshot(self, _is_patient: bool) -> Iterator[Connection]:
        with self.engine.connect() as tx:
            tx.exec_driver_sql("BEGIN")
            yield tx

    def outage_in(self, error: exc.DBAPIError) -> type[DatabaseAway] | None:
        return Silent if _is_busy(error.orig) else None


def _take_write_lock(tx: Connection, until: float) -> None:
    """Lock before the first read, since SQLite ignores FOR UPDATE."""
    while True:
        try:
            tx.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except exc.OperationalError as error:
            if not _is_busy(error.orig) or time.monotonic() > until:
                raise


def _is_busy(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    until = time.monotonic() + waits.ANSWER_SECONDS
    pragmas = (
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
    )
    # When two processes open a new file together, the first pragma fails at once and does not wait.
    while True:
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
            return
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > until:
                raise
            time.sleep(0.05)
