import pytest

from app.deadlines import BadDeadline, read_zone


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("europe/brussels", "Europe/Brussels"),
        (" EUROPE / Brussels\u00a0", "Europe/Brussels"),
        ("america/new york", "America/New_York"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_read_in_any_case_and_spacing(text, name):
    assert read_zone(text).key == name


@pytest.mark.parametrize(
    "text",
    ["", "Europe", "../UTC", "/UTC", "UTC\0", "\ud800", "localtime", "zone.tab", "x" * 9999],
    ids=lambda text: ascii(text[:12]),
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(BadDeadline, match="Europe/Brussels"):
        read_zone(text)
