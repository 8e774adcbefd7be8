"""Statements that nearly every request runs, without SQLAlchemy's work for each run."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    Dialect,
    Insert,
    Select,
    Text,
    TypeDecorator,
    Update,
    bindparam,
    exc,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

Convert = Callable[[Any], Any]


class _Compiled(NamedTuple):
    sql: str
    constants: Mapping[str, Any]
    converters: Sequence[tuple[str, Convert]]


class Prepared:
    """A statement that is compiled once. On Postgres, it then goes straight to the driver.

    That takes less than half the time of `tx.execute`. For a list that is a parameter, use `among`.
    """

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}
        self._readers: list[tuple[int, Convert]] | None = None

    def run(self, tx: Connection, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        """Run it with these parameters, and return its rows if it is a query."""
        if tx.dialect.name != "postgresql":
            result = tx.execute(self._statement, values)
            return result.all() if result.returns_rows else []
        names = tuple(values)
        if names not in self._compiled:
            self._compiled[names] = self._compile(tx.dialect, names)
        sql, constants, converters = self._compiled[names]
        sent = {**constants, **values}
        for name, convert in converters:
            sent[name] = convert(sent[name])
        cursor = run_on_driver(tx, sql, sent)
        if not isinstance(self._statement, Select):
            return []
        if self._readers is None:
            self._readers = _readers_of(self._statement, tx.dialect, cursor.description)
        rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for index, convert in self._readers:
                if row[index] is not None:
                    row[index] = convert(row[index])
        return rows

    def first(self, tx: Connection, values: Mapping[str, Any]) -> Sequence[Any] | None:
        return next(iter(self.run(tx, values)), None)

    def _compile(self, dialect: Dialect, names: Sequence[str]) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect, column_keys=list(names))
        # This also writes out the lists that are constant.
        state = compiled.construct_expanded_state(dict.fromkeys(names))
        converters = {
            name: bind.type.dialect_impl(dialect).bind_processor(dialect)
            for bind, name in compiled.bind_names.items()
            if name in state.parameters
        } | dict(state.processors)
        needed = [(name, convert) for name, convert in converters.items() if convert]
        return _Compiled(state.statement, state.parameters, needed)


def among(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """Whether a column has one of the texts in the parameter `name`, however many those are."""
    return _Among(column, bindparam(name, type_=_Texts)).as_comparison(1, 2)


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_Among)
def _write_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, texts = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY({texts}::text[])"
    return f"{column} IN (SELECT value FROM json_each({texts}))"


class _Texts(TypeDecorator[Collection[str]]):
    """A list of texts as one: an array's literal for Postgres, and JSON for SQLite."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Collection[str] | None, dialect: Dialect) -> str:
        if dialect.name != "postgresql":
            return json.dumps(list(value or ()))
        escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in value or ())
        return "{" + ",".join(f'"{text}"' for text in escaped) + "}"


def run_on_driver(tx: Connection, sql: str, values: Mapping[str, Any] | None = None) -> Any:
    """Run SQL on Postgres and return the cursor. Errors are raised as SQLAlchemy would."""
    driver: Any = tx.connection.driver_connection
    try:
        return driver.execute(sql, values)
    except driver.Error as error:
        if driver.closed:
            # The others are most likely dead too. `dispose` would leak those that are in use.
            tx.engine.pool._invalidate(tx.connection, error)
            tx.invalidate()
        raise exc.DBAPIError.instance(sql, None, error, driver.Error) from None


def _readers_of(
    query: Select[*tuple[Any, ...]], dialect: Dialect, description: Sequence[Any]
) -> list[tuple[int, Convert]]:
    """The columns whose values need converting, by their place."""
    return [
        (index, convert)
        for index, (column, found) in enumerate(
            zip(query.selected_columns, description, strict=True)
        )
        if (convert := column.type.dialect_impl(dialect).result_processor(dialect, found.type_code))
    ]
