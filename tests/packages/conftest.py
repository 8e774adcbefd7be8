import pytest

from goofspiel.rules import Goofspiel
from tests.packages.installing import installed


@pytest.fixture
def goofspiel():
    with installed(Goofspiel) as rules:
        yield rules
