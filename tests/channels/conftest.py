import pytest

from tests.parts.chat import ChatServer, trusted_chat
from tests.world import World


@pytest.fixture
def chat(tmp_path, monkeypatch):
    with trusted_chat(tmp_path, monkeypatch) as server:
        yield server


@pytest.fixture
def unlisted(chat):
    """Trusted and willing, but not on the operator's list."""
    with ChatServer(chat.authority) as server:
        yield server


@pytest.fixture
def small_world(tmp_path, chat):
    with World(tmp_path, None, webhook_hosts=chat.host) as world:
        yield world


@pytest.fixture
def world(tmp_path, chat, database_url):
    with World(tmp_path, None, webhook_hosts=chat.host, database_url=database_url) as world:
        yield world
