import pytest

from tests.refereed.quiz import Quiz


@pytest.fixture
def quiz(reply_world):
    return Quiz(reply_world)
