"""One cache of compiled SQL for all tests. Each has a new engine, which would compile it again."""

import pytest
from sqlalchemy import create_engine


class _SharedCache(dict):
    """SQLAlchemy's keys start with the engine's own dialect. Here only its name counts."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def _shared_compiled_sql():
    cache = _SharedCache()

    def create(*arguments, **options):
        engine = create_engine(*arguments, **options)
        engine.update_execution_options(compiled_cache=cache)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.store.sqlite.create_engine", create)
        patch.setattr("app.store.postgres.create_engine", create)
        yield
