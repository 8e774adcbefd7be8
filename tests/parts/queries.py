"""Watching the statements that reach a database, also those that go straight to its driver."""

from contextlib import contextmanager
from unittest.mock import patch

import psycopg
from sqlalchemy import Engine, event


@contextmanager
def before_each_query(call):
    def on_sqlite(connection, _cursor, statement, *_rest):
        if connection.dialect.name == "sqlite":
            call(statement)

    def on_postgres(cursor, statement, *rest, execute=psycopg.Cursor.execute, **options):
        call(statement)
        return execute(cursor, statement, *rest, **options)

    event.listen(Engine, "before_cursor_execute", on_sqlite)
    try:
        with patch.object(psycopg.Cursor, "execute", on_postgres):
            yield
    finally:
        event.remove(Engine, "before_cursor_execute", on_sqlite)
