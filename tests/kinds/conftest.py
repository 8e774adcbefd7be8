from string import ascii_uppercase

import pytest

from tests.kinds.games.noughts import Noughts
from tests.kinds.games.pig import Pig
from tests.kinds.games.snowballs import Snowballs
from tests.packages.installing import installed
from tests.world import NAMES

MORE_NAMES = (
    "Fien Gust Hilde Ief Jef Karen Lode Mieke Nand Odile Pol Quinten Rita Staf Trees Urbain Vera "
    "Ward Xavier Yvonne Zeger"
)


@pytest.fixture(autouse=True, scope="module")
def _listed():
    with installed(Pig, Snowballs, Noughts):
        yield


@pytest.fixture(autouse=True)
def _a_name_for_each_seat(monkeypatch):
    for seat, name in zip(ascii_uppercase[5:], MORE_NAMES.split(), strict=True):
        monkeypatch.setitem(NAMES, seat, name)


@pytest.fixture
def pig(reply_world):
    return reply_world.new_game("pig", "ABC")


@pytest.fixture
def snowballs(reply_world):
    return reply_world.new_game("snowballs", "ABC", options={"rounds": 9})


@pytest.fixture
def noughts(reply_world):
    return reply_world.new_game("noughts", "AB")
