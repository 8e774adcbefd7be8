"""Connections and transactions, alike on Postgres and SQLite."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias

from sqlalchemy import Connection, Table, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from app.settings import Settings
from app.store.sqlite import Sqlite
from app.store.waits import Breaker, Silent
from app.store.waits import DatabaseAway as DatabaseAway

if TYPE_CHECKING:
    from app.store.postgres import Postgres

Tx: TypeAlias = Connection

_FILE_NAME = "turnpost.sqlite3"


class DataFolderUnusable(Exception):
    pass


class Database:
    """Each method raises `DatabaseAway` when it has waited a few seconds.

    With `is_patient`, it waits up to an hour. That is for migrations, backups and housekeeping.
    """

    def __init__(self, settings: Settings) -> None:
        self._backend = _backend_for(settings)
        # A database can hang for writes alone, as when its standby is gone.
        self._reads, self._writes = Breaker(), Breaker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @contextmanager
    def read(self) -> Iterator[Tx]:
        """A connection on which each query sees what is committed by then."""
        with self._reporting_outages(self._reads), self._backend.engine.connect() as tx:
            yield tx

    @contextmanager
    def write(self, *, is_patient: bool = False, waits_for_locks: bool = True) -> Iterator[Tx]:
        """A transaction that is committed, durably, when the block ends without an exception.

        Raises `Locked` if a row stays locked, or without `waits_for_locks` if it is locked at all.
        """
        with (
            self._reporting_outages(self._writes),
            self._backend.write(is_patient, waits_for_locks) as tx,
        ):
            yield tx

    @contextmanager
    def snapshot(self, *, is_patient: bool = False) -> Iterator[Tx]:
        """A connection on which all queries see the same instant."""
        with self._reporting_outages(self._reads), self._backend.snapshot(is_patient) as tx:
            yield tx

    def close(self) -> None:
        self._backend.engine.dispose()

    @contextmanager
    def _reporting_outages(self, breaker: Breaker) -> Iterator[None]:
        with breaker:
            try:
                yield
            except exc.TimeoutError:
                raise Silent("all connections are busy") from None
            except exc.DBAPIError as error:
                words = str(error.orig).partition("\n")[0]
                if kind := self._backend.outage_in(error):
                    raise kind(words) from None
                if isinstance(error, exc.OperationalError | exc.InterfaceError):
                    raise DatabaseAway(words) from None
                raise


def upsert(tx: Tx, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def sqlite_file(settings: Settings) -> Path | None:
    """Where the database is, or would be made. None for Postgres."""
    if not settings.database_url:
        return settings.data_dir / _FILE_NAME
    url = make_url(settings.database_url.get_secret_value())
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def _backend_for(settings: Settings) -> "Sqlite | Postgres":
    if not settings.database_url:
        return Sqlite(make_url("sqlite://").set(database=str(_private_file(settings.data_dir))))
    url = make_url(settings.database_url.get_secret_value())
    if url.get_backend_name() == "sqlite":
        return Sqlite(url)
    from app.store.postgres import Postgres  # Its driver takes 10 MB.

    return Postgres(url, settings.database_connections)


def _private_file(folder: Path) -> Path:
    path = folder / _FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise DataFolderUnusable(error.strerror) from None
    return path
