"""A whole database as lines of JSON, which either kind of database can be filled from.

Tables are reflected and not taken from `tables.py`, so that this works at any schema revision.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, time
from itertools import groupby, islice
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Column,
    DateTime,
    MetaData,
    Table,
    Time,
    exc,
    func,
    insert,
    select,
    text,
)

from app.store import outages
from app.store.database import Database, Tx
from app.store.migrate import upgrade

FORMAT = 1
_VERSIONS = "alembic_version"
_ROWS_AT_ONCE = 1000

BackupLine = Mapping[str, Any]


class Restored(NamedTuple):
    tx: Tx
    rows: int
    made_at: datetime | None
    """None for a backup of release 0.1.0, which does not say."""


class NotEmpty(Exception):
    pass


class StillRunning(Exception):
    pass


class BadBackup(Exception):
    pass


def lines_of(database: Database, now: datetime | None = None) -> Iterator[BackupLine]:
    """Yield a backup's lines, of the database as it was at one instant."""
    with database.snapshot(is_patient=True) as tx:
        tables = _reflected(tx)
        revision = tx.scalar(select(tables.pop(_VERSIONS)))
        yield {"turnpost_backup": FORMAT, "revision": revision, "made_at": _plain(now)}
        tables.pop("news", None)  # So that after a restore, no stream resumes: each starts afresh.
        count = 0
        for table in tables.values():
            query = select(table).order_by(*table.primary_key)
            for row in tx.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}):
                count += 1
                yield {"table": table.name, "row": {k: _plain(v) for k, v in row._asdict().items()}}
        yield {"rows": count}


@contextmanager
def restoring(
    database: Database, lines: Iterator[BackupLine], stopped_by: datetime
) -> Iterator[Restored]:
    """Fill an empty database, migrate it and let the caller add to it, or leave it as it was."""
    head = next(lines, {})
    if "turnpost_backup" not in head:
        raise BadBackup("it is no backup of Turnpost")
    if head["turnpost_backup"] != FORMAT:
        raise BadBackup("it was made by a newer Turnpost")
    with database.write(is_patient=True) as tx:
        _clear_if_unused(tx, stopped_by)
        upgrade(tx, head["revision"])
        tables = _reflected(tx)
        count = sum(
            _fill(tx, tables[name], (line["row"] for line in run))
            for name, run in groupby(_up_to_the_count(lines), key=lambda line: line["table"])
        )
        upgrade(tx)
        made_at = head.get("made_at")
        yield Restored(tx, count, datetime.fromisoformat(made_at) if made_at else None)


def _up_to_the_count(lines: Iterator[BackupLine]) -> Iterator[BackupLine]:
    for count, line in enumerate(lines):
        # Reading on to the very end also makes gzip check its sum.
        if line == {"rows": count} and next(lines, None) is None:
            return
        yield line
    raise BadBackup("it is cut off before its end")


def _reflected(tx: Tx) -> dict[str, Table]:
    """The tables that the database has, each after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(tx)
    for table in metadata.tables.values():
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return {table.name: table for table in metadata.sorted_tables}


def _clear_if_unused(tx: Tx, stopped_by: datetime) -> None:
    """Drop the tables of a Turnpost that was only started. Raises if it holds anything."""
    tables = _reflected(tx)
    for name in tables.keys() - {_VERSIONS, "installation", "outages", "credentials"}:
        query = select(func.count()).select_from(tables[name])
        if tx.scalar(query.where(text("email IS NOT NULL")) if name == "people" else query):
            raise NotEmpty
    if tables and "installation" not in tables:
        raise NotEmpty
    if "outages" in tables and (outages.last_beat(tx) or stopped_by) > stopped_by:
        raise StillRunning  # It would go on signing links with its old key.
    for table in reversed(tables.values()):
        table.drop(tx)
    if tx.dialect.name == "postgresql":
        tx.execute(text("DROP FUNCTION IF EXISTS refuse_log_change"))


def _fill(tx: Tx, table: Table, plain_rows: Iterable[BackupLine]) -> int:
    rows = (
        {name: _typed(table.c[name], value) for name, value in row.items()} for row in plain_rows
    )
    count = 0
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        try:
            tx.execute(insert(table), batch)
        except (exc.IntegrityError, exc.DataError):
            raise BadBackup(f"its table {table.name} is damaged") from None
        count += len(batch)
    if tx.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        tx.execute(select(func.setval(sequence, func.max(serial))))
    return count


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    return value.isoformat() if isinstance(value, time) else value


def _typed(column: Column[Any], value: Any) -> object:
    if value is not None and isinstance(column.type, DateTime):
        return datetime.fromisoformat(value)
    return time.fromisoformat(value) if value and isinstance(column.type, Time) else value
