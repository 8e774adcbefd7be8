import logging

import pytest

from app.engine import piles


@pytest.fixture(autouse=True)
def _log_everything(caplog):
    caplog.set_level(logging.DEBUG, "app")


@pytest.fixture
def stacked_game(small_world, monkeypatch):
    """Starts a game of two whose deck begins with these cards. Each turn takes four."""

    def start(top):
        def stacked(cards, *_shuffle):
            rest = sorted(cards)
            for card in top.split():
                rest.remove(card)
            return (*top.split(), *rest)

        monkeypatch.setattr(piles, "shuffled", stacked)
        return small_world.new_game(seats="AB")

    return start
