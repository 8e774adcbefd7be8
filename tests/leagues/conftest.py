import pytest

from tests.leagues.club import NINE, Club
from tests.world import MASTER


@pytest.fixture
def club(small_world):
    """An, Bert and Carla."""
    return Club(small_world, NINE[:3])


@pytest.fixture
def master(small_world):
    return small_world.signed_in(MASTER)
