import pytest

from tests.journeys.pages import Visitor
from tests.parts.server import serve  # noqa: F401


@pytest.fixture
def visitor(phone):
    """Makes people who each have a phone of their own."""
    return lambda **options: Visitor(phone(**options))
