import pytest

from tests.journeys.pages import Visitor


@pytest.fixture
def visitor(phone):
    """Makes people who each have a phone of their own."""
    return lambda **options: Visitor(phone(**options))
