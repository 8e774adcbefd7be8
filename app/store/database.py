"""Connections and transactions, alike on Postgres and SQLite."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self, TypeAlias

from sqlalchemy import Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from app.settings import Settings

Tx: TypeAlias = Connection

_FILE_NAME = "turnpost.sqlite3"
_WAIT_SECONDS = 20
_READ_ONLY = "25006"  # As a standby answers, or a hosted Postgres whose disk is full.


class DatabaseAway(Exception):
    """The database cannot be reached, or cannot write, for now."""


class DataFolderUnusable(Exception):
    pass


class Database:
    def __init__(self, settings: Settings) -> None:
        self._engine = _create_engine(settings)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        # A pool of its own spares each read a BEGIN, a ROLLBACK and a change of mode.
        self._reader = (
            self._engine
            if self._is_sqlite
            else _create_engine(
                settings, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
            )
        )
        # SQLite makes waiting writers poll; a queue in the process is much fairer.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self._is_sqlite else nullcontext()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @contextmanager
    def read(self) -> Iterator[Tx]:
        """A connection on which each query sees what is committed by then."""
        with self._reporting_outages(), self._reader.connect() as tx:
            yield tx

    @contextmanager
    def write(self) -> Iterator[Tx]:
        """A transaction that is committed, durably, when the block ends without an exception."""
        with self._reporting_outages(), self._one_writer, self._engine.begin() as tx:
            if self._is_sqlite:
                # SQLite ignores FOR UPDATE, so the write lock is taken before the first read.
                tx.exec_driver_sql("BEGIN IMMEDIATE")
            yield tx

    @contextmanager
    def snapshot(self) -> Iterator[Tx]:
        """A connection on which all queries see the same instant."""
        with self._reporting_outages(), self._engine.connect() as tx:
            if self._is_sqlite:
                tx.exec_driver_sql("BEGIN")
            yield tx if self._is_sqlite else tx.execution_options(isolation_level="REPEATABLE READ")

    def close(self) -> None:
        self._engine.dispose()
        self._reader.dispose()

    @contextmanager
    def _reporting_outages(self) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            is_read_only = getattr(error.orig, "sqlstate", None) == _READ_ONLY
            if not (is_read_only or isinstance(error, exc.OperationalError | exc.InterfaceError)):
                raise
            if error.connection_invalidated:
                self.close()  # The other pool's connections are dead too.
            raise DatabaseAway(str(error.orig).partition("\n")[0]) from None
        except exc.TimeoutError:
            raise DatabaseAway("all connections are busy") from None


def upsert(tx: Tx, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def sqlite_file(settings: Settings) -> Path | None:
    """Where the database is, or would be made. None for Postgres."""
    if not settings.database_url:
        return settings.data_dir / _FILE_NAME
    url = make_url(settings.database_url.get_secret_value())
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def _create_engine(settings: Settings, **postgres_options: Any) -> Engine:
    if settings.database_url:
        url = make_url(settings.database_url.get_secret_value())
    else:
        url = make_url("sqlite://").set(database=str(_private_file(settings.data_dir)))
    # Parameters hold moves and secrets, so they must stay out of error messages.
    if url.get_backend_name() != "sqlite":
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=10,
            max_overflow=5,
            pool_timeout=_WAIT_SECONDS,
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 1000 * _WAIT_SECONDS},
            **postgres_options,
        )
        event.listen(engine, "connect", _allow_for_a_pooler, insert=True)
        return engine
    engine = create_engine(
        url, hide_parameters=True, connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None}
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _allow_for_a_pooler(connection: Any, _record: object) -> None:
    """Prepare no statements behind a pooler, where each transaction may get another session.

    A pooler makes up the process id that it announces, since no one process serves the client.
    """
    served_by = connection.execute("SELECT pg_backend_pid()").fetchone()[0]
    connection.rollback()
    if served_by != connection.info.backend_pid:
        connection.prepare_threshold = None


def _private_file(folder: Path) -> Path:
    path = folder / _FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise DataFolderUnusable(error.strerror) from None
    return path


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # When two processes open a new file together, this one pragma fails at once and does not wait.
    for attempts_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            time.sleep(0.05)
