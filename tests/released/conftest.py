"""Today's Turnpost on the release's data. Restoring and starting would be most of a test's time."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from functools import cached_property

import psycopg
import pytest

from tests.parts.chat import trusted_chat
from tests.released.release import CHAT_HOST, Upgraded, read, run


def restore(backup, folder, database_url):
    result = run("restore", "-", "--move", folder=folder, database_url=database_url, input=backup)
    assert result.exit_code == 0, result.output


def store(folder, database_url):
    """Lay down the database as the release left it, in the tables that the release made."""
    if database_url:
        with psycopg.connect(database_url) as connection:
            connection.execute(read("postgres.sql.gz"))
    else:
        (folder / "data").mkdir(0o700)
        with closing(sqlite3.connect(folder / "data" / "turnpost.sqlite3")) as connection:
            connection.executescript(read("sqlite.sql.gz"))


class Stock(ExitStack):
    """What the tests on one kind of database share."""

    def __init__(self, folders, cluster=None):
        super().__init__()
        self._folders, self._cluster = folders, cluster

    def copy_restored(self, folder, database_url):
        original_folder, original_url = self._original
        if database_url:
            name, template = (url.rpartition("/")[2] for url in (database_url, original_url))
            self._cluster.administer(
                f"DROP DATABASE {name}", f"CREATE DATABASE {name} TEMPLATE {template}"
            )
        else:
            shutil.copytree(original_folder / "data", folder / "data")

    @cached_property
    def restored(self):
        return self._world(self.copy_restored)

    @cached_property
    def migrated(self):
        return self._world(store)

    @cached_property
    def _original(self):
        place = self._new_place()
        restore(read("backup.jsonl.gz"), *place)
        return place

    def _world(self, fill):
        folder, database_url = self._new_place()
        fill(folder, database_url)
        return self.enter_context(Upgraded(folder, None, database_url))

    def _new_place(self):
        database_url = self._cluster and self.enter_context(self._cluster.database())
        return self._folders.mktemp("released"), database_url


@pytest.fixture(scope="session")
def sqlite_stock(tmp_path_factory):
    with Stock(tmp_path_factory) as stock:
        yield stock


@pytest.fixture(scope="session")
def postgres_stock(tmp_path_factory, postgres_cluster):
    with Stock(tmp_path_factory, postgres_cluster) as stock:
        yield stock


@pytest.fixture
def stock(request, database_url):
    return request.getfixturevalue("postgres_stock" if database_url else "sqlite_stock")


@pytest.fixture
def restored(stock, database_url, smtp, tmp_path):
    """After `turnpost restore --move` of the release's backup."""
    stock.copy_restored(tmp_path, database_url)
    with Upgraded(tmp_path, smtp, database_url) as world:
        yield world


@pytest.fixture
def migrated(database_url, smtp, tmp_path):
    """After starting on the release's own database."""
    store(tmp_path, database_url)
    with Upgraded(tmp_path, smtp, database_url) as world:
        yield world


@pytest.fixture
def on_view(stock):
    """Restored, and shared between the tests that only look."""
    return stock.restored


@pytest.fixture(params=["restored", "migrated"])
def both_on_view(request, stock):
    """The same, and once more after starting on the release's own database."""
    return getattr(stock, request.param)


@pytest.fixture
def chat(tmp_path, monkeypatch):
    with trusted_chat(tmp_path, monkeypatch) as server:
        yield server


@pytest.fixture
def posting(chat, database_url, tmp_path):
    """Restored, with every webhook and ntfy topic at the stand-in."""
    restore(read("backup.jsonl.gz").replace(CHAT_HOST, chat.host), tmp_path, database_url)
    with Upgraded(tmp_path, None, database_url, webhook_hosts=chat.host) as world:
        yield world
