import pytest

from tests.simultaneous import bids


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    bids.install(monkeypatch)


@pytest.fixture
def game(reply_world):
    return reply_world.new_game("bids", "ABC")
