import pytest

from tests.secrets.cast import Cast
from tests.world import World


@pytest.fixture
def cast(tmp_path):
    with World(tmp_path, None) as world:
        cast = Cast(world)
        with cast.client:
            yield cast
