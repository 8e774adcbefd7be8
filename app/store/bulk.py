"""Reading or writing many rows of a table in one statement.

Postgres gets rows as one JSON text, which costs far less than a parameter for each value.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    Column,
    ColumnClause,
    ColumnElement,
    FromClause,
    Select,
    Table,
    Text,
    any_,
    bindparam,
    case,
    cast,
    column,
    func,
    insert,
    literal_column,
    select,
    update,
)

from app.store.database import Tx
from app.store.prepared import Prepared, among

Row = Mapping[str, Any]


class ByKeys:
    """A query for the rows in which a column has any of some values."""

    def __init__(self, query: Select[*tuple[Any, ...]], key: ColumnElement[Any]) -> None:
        # Postgres keeps the plan for a single value, but often plans a list afresh.
        self._for_one = Prepared(query.where(key == bindparam("key")))
        self._for_many = Prepared(query.where(among(key, "keys")))

    def rows(self, tx: Tx, keys: Collection[str], **values: object) -> Sequence[Sequence[Any]]:
        if len(keys) == 1:
            return self._for_one.run(tx, {"key": next(iter(keys)), **values})
        return self._for_many.run(tx, {"keys": keys, **values}) if keys else []


def insert_rows(tx: Tx, table: Table, rows: Sequence[Row]) -> None:
    """Insert rows that all have the same columns. Their ids rise in this order."""
    if _is_bulk(tx, rows):
        _bulk_insert(table, tuple(rows[0])).run(tx, {"rows": _as_json(table, rows)})
    elif len(rows) > 1:
        tx.execute(insert(table), rows)
    elif rows:
        _insert(table).run(tx, rows[0])


def update_rows(tx: Tx, table: Table, changes: Sequence[tuple[Row, Row]]) -> None:
    """Store the values that differ in rows, each given as it was and as it is.

    No other value is written, since another transaction may have changed it meanwhile.
    """
    keys = _keys(table)
    changed = [
        (
            {key: new[key] for key in keys},
            {name: new[name] for name in new if new[name] != old[name]},
        )
        for old, new in changes
        if old != new
    ]
    if _is_bulk(tx, changed):
        names = tuple(sorted({name for _key, values in changed for name in values}))
        rows = [{**key, **values, "changed": list(values)} for key, values in changed]
        firsts = {row[keys[0]] for row in rows}
        _bulk_update(table, names).run(tx, {"rows": _as_json(table, rows), "firsts": firsts})
        return
    for key, values in changed:
        _update(table).run(tx, {f"its_{name}": key[name] for name in keys} | values)


def _is_bulk(tx: Tx, rows: Sequence[object]) -> bool:
    return len(rows) > 1 and tx.dialect.name == "postgresql"


@lru_cache
def _keys(table: Table) -> tuple[str, ...]:
    return tuple(each.name for each in table.primary_key)


@lru_cache
def _insert(table: Table) -> Prepared:
    return Prepared(insert(table).inline())


@lru_cache
def _update(table: Table) -> Prepared:
    its_row = (table.c[key] == bindparam(f"its_{key}") for key in _keys(table))
    return Prepared(update(table).where(*its_row))


@lru_cache
def _bulk_insert(table: Table, names: tuple[str, ...]) -> Prepared:
    _sent, values = _sent_rows(table, names)
    return Prepared(insert(table).from_select(names, select(*values.values())))


@lru_cache
def _bulk_update(table: Table, names: tuple[str, ...]) -> Prepared:
    keys = _keys(table)
    sent, values = _sent_rows(table, keys + names, column("changed", ARRAY(Text)))

    def is_changed(name: str) -> ColumnElement[bool]:
        return literal_column(f"'{name}'") == any_(sent.c.changed)

    return Prepared(
        update(table)
        .where(*(table.c[key] == sent.c[key] for key in keys))
        # Postgres guesses a hundred rows in any JSON text, and might read the whole table for them.
        .where(among(table.c[keys[0]], "firsts"))
        .values(
            {name: case((is_changed(name), values[name]), else_=table.c[name]) for name in names}
        )
    )


def _sent_rows(
    table: Table, names: tuple[str, ...], *more: ColumnClause[Any]
) -> tuple[FromClause, dict[str, ColumnElement[Any]]]:
    """The parameter `rows` as a table, and the value that it gives each column."""
    columns = [table.c[name] for name in names]
    typed = (column(each.name, Text if _is_json(each) else each.type) for each in columns)
    rows = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
    sent = rows.table_valued(*typed, *more).render_derived("sent", with_types=True)
    return sent, {
        each.name: cast(sent.c[each.name], JSON) if _is_json(each) else sent.c[each.name]
        for each in columns
    }


def _as_json(table: Table, rows: Sequence[Row]) -> str:
    # A JSON value goes as text: Postgres stores a \u0000 in one, but refuses to take it apart.
    for name in _json_columns(table):
        rows = [
            row if row.get(name) is None else {**row, name: json.dumps(row[name])} for row in rows
        ]
    return json.dumps(rows, default=datetime.isoformat, ensure_ascii=False)


@lru_cache
def _json_columns(table: Table) -> list[str]:
    return [each.name for each in table.c if _is_json(each)]


def _is_json(each: Column[Any]) -> bool:
    return isinstance(each.type, JSON)
