from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.deadlines import BadDeadline, read_deadline
from app.deadlines.expiry import read_expiry

ZONE, NOW = ZoneInfo("UTC"), datetime(2022, 8, 31, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "first_day_without"),
    [
        ("1 jaar", "2023-09-01"),
        ("Over een jaar.", "2023-09-01"),
        ("in 6 months", "2023-03-01"),
        ("a month", "2022-10-01"),
        ("vier maanden", "2023-01-01"),
        ("3 maart", "2023-03-04"),
    ],
)
def test_a_long_period_ends_with_its_last_day(text, first_day_without):
    assert read_expiry(text, ZONE, NOW) == datetime.fromisoformat(f"{first_day_without}T00:00Z")


@pytest.mark.parametrize("text", [" ", "Nooit", "never"])
def test_there_may_be_no_end(text):
    assert read_expiry(text, ZONE, NOW) is None


@pytest.mark.parametrize("text", ["maand", "volgende maand", "voor een maand"])
def test_a_month_is_no_monday(text):
    with pytest.raises(BadDeadline, match="maand"):
        read_deadline(text, ZONE, NOW)


def test_dots_are_not_taken_for_no_end():
    with pytest.raises(BadDeadline):
        read_expiry("...", ZONE, NOW)
