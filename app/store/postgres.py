"""Transactions on Postgres, directly or through a pooler, in which nobody waits for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import (
    ConnectionTimeout,
    DeadlockDetected,
    IdleInTransactionSessionTimeout,
    LockNotAvailable,
    ReadOnlySqlTransaction,
)
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, Connection, create_engine, event, exc

from app.store import waits
from app.store.prepared import run_on_driver
from app.store.waits import DatabaseAway, Locked, LockWaits, Silent

Result = TypeVar("Result")

_KEPT_OPEN = 10
_OUTAGES: dict[type, type[DatabaseAway]] = {
    ConnectionTimeout: Silent,
    LockNotAvailable: Locked,
    DeadlockDetected: Locked,
    IdleInTransactionSessionTimeout: DatabaseAway,
    ReadOnlySqlTransaction: DatabaseAway,  # As a standby answers, or a host whose disk is full.
}


class Postgres:
    def __init__(self, url: URL, connections: int) -> None:
        self.engine = create_engine(
            # Hosted poolers hand out addresses with that flag, which the driver refuses.
            url.set(drivername="postgresql+psycopg").difference_update_query(["pgbouncer"]),
            hide_parameters=True,  # They hold moves and secrets.
            # A read needs no BEGIN, and a transaction sends its own together with its limits.
            isolation_level="AUTOCOMMIT",
            pool_size=min(connections, _KEPT_OPEN),
            max_overflow=max(connections - _KEPT_OPEN, 0),
            pool_timeout=waits.POOL_SECONDS,
            # Without an encoding, a SQL_ASCII database gives bytes for text.
            connect_args={"connect_timeout": waits.CONNECT_SECONDS, "client_encoding": "utf8"},
        )
        event.listen(self.engine, "do_connect", _connect)
        event.listen(self.engine, "do_executemany", _execute_one_by_one)
        event.listen(self.engine, "checkin", _end_patience)
        self._lock_waits = LockWaits()

    @contextmanager
    def write(self, is_patient: bool, waits_for_locks: bool) -> Iterator[Connection]:
        limit = self._lock_waits.limit() if waits_for_locks else nullcontext(waits.MOMENT_SECONDS)
        with limit as lock_seconds, self.engine.begin() as tx:
            _begin(tx, "BEGIN", lock_seconds, is_patient)
            try:
                yield tx
            except exc.DBAPIError as error:
                if waits_for_locks and self.outage_in(error) is Locked:
                    self._lock_waits.hurry()
                raise

    @contextmanager
    def snapshot(self, is_patient: bool) -> Iterator[Connection]:
        with self.engine.begin() as tx:
            _begin(tx, "BEGIN ISOLATION LEVEL REPEATABLE READ", waits.LOCK_SECONDS, is_patient)
            yield tx

    def outage_in(self, error: exc.DBAPIError) -> type[DatabaseAway] | None:
        return _OUTAGES.get(type(error.orig))


class _TimedConnection(psycopg.Connection[Any]):
    """Gives up on a server that does not answer. TCP never would, if the server is only stopped."""

    is_patient = False

    def wait(
        self, gen: PQGen[Result], interval: float = 0.1, timeout: float | None = None
    ) -> Result:
        seconds = waits.PATIENT_SECONDS if self.is_patient else waits.ANSWER_SECONDS
        try:
            return super().wait(gen, interval, timeout or seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise ConnectionTimeout(f"no answer in {seconds:g} s") from None
        except psycopg.InternalError as error:
            if error.sqlstate:
                raise
            # The driver has lost track, as when a pooler adds its own error to the server's.
            self.pgconn.finish()
            raise psycopg.OperationalError(str(error)) from None


def _begin(tx: Connection, begin: str, lock_seconds: float, is_patient: bool) -> None:
    """Open a transaction with its limits, in one round trip. A pooler drops a session's limits."""
    limits = {
        "lock_timeout": lock_seconds,
        "statement_timeout": waits.STATEMENT_SECONDS,
        "idle_in_transaction_session_timeout": waits.IDLE_SECONDS,
    }
    if is_patient:
        limits = dict.fromkeys(limits, waits.PATIENT_SECONDS)
        driver = tx.connection.driver_connection
        assert isinstance(driver, _TimedConnection)
        driver.is_patient = True
    settings = (f"SET LOCAL {name} = {1000 * seconds:.0f}" for name, seconds in limits.items())
    run_on_driver(tx, "; ".join([begin, *settings]))


def _connect(_dialect: object, _record: object, arguments: Any, options: Any) -> _TimedConnection:
    """Connect, and prepare no statements behind a pooler, which swaps sessions.

    A pooler makes up the process id that it announces, since no one process serves the client.
    """
    connection = _TimedConnection.connect(*arguments, **options, autocommit=True)
    [(served_by,)] = connection.execute("SELECT pg_backend_pid()")
    if served_by != connection.info.backend_pid:
        connection.prepare_threshold = None
    return connection


def _execute_one_by_one(cursor: Any, statement: str, rows: Any, _context: object) -> bool:
    """Avoid the driver's pipeline, in the middle of which Postgres waits for ever for a client."""
    if cursor.connection.is_patient:
        return False
    for row in rows:
        cursor.execute(statement, row)
    return True


def _end_patience(connection: _TimedConnection | None, _record: object) -> None:
    if connection:
        connection.is_patient = False
