import gc
import os

import pytest

from tests.world import World

pytest_plugins = [
    "tests.parts.fast",
    "tests.parts.postgres",
    "tests.parts.smtp",
    "tests.parts.dovecot",
    "tests.parts.browser",
    "tests.parts.server",
]

# At its usual pace the garbage collector takes a seventh of the tests' time.
GC_THRESHOLD = 50_000
gc.set_threshold(GC_THRESHOLD)


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup():
    gc.set_threshold(GC_THRESHOLD)  # Again, since an app that starts sets its own.


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch, tmp_path):
    """A developer's own variables and `.env` must not send a test to their database."""
    for name in [name for name in os.environ if name.startswith("TURNPOST_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
def world(database_url, smtp, tmp_path):
    """A whole Turnpost, once on each database."""
    with World(tmp_path, smtp, database_url=database_url) as world:
        yield world


@pytest.fixture
def small_world(smtp, tmp_path):
    """On SQLite alone, for what does not depend on the database."""
    with World(tmp_path, smtp) as world:
        yield world


@pytest.fixture
def reply_world(smtp, tmp_path):
    """The same, with moves by reply."""
    with World(tmp_path, smtp, reply_address="play@example.org") as world:
        yield world
