import gc
import os

import pytest

from tests.world import World

pytest_plugins = [
    "tests.parts.fast",
    "tests.parts.compiled_sql",
    "tests.parts.postgres",
    "tests.parts.smtp",
    "tests.parts.dovecot",
    "tests.parts.browser",
    "tests.parts.server",
]

# At its usual pace the garbage collector takes a seventh of the tests' time.
GC_THRESHOLD = 50_000
gc.set_threshold(GC_THRESHOLD)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use the time in which a worker waits for its servers."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup():
    gc.set_threshold(GC_THRESHOLD)  # Again, since an app that starts sets its own.


@pytest.fixture(scope="session")
def _shared_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch, request, _shared_folder):
    """A developer's own variables and `.env` must not send a test to their database."""
    for name in [name for name in os.environ if name.startswith("TURNPOST_")]:
        monkeypatch.delenv(name)
    # Making and removing a folder for every test takes seconds, and most tests write no file.
    has_folder = "tmp_path" in request.fixturenames
    monkeypatch.chdir(request.getfixturevalue("tmp_path") if has_folder else _shared_folder)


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
