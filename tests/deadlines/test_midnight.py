import re

import pytest

from tests.deadlines.typing_times import reading, reason


@pytest.mark.parametrize(
    "text",
    [
        *["Zondag 0u", "zondag 0:00", "zondag 00u00", "zondag om 00.00 uur", "20/3 0u"],
        *["20 maart 2022 0u", "Sunday 12am", "March 20, 2022 12:00:00 AM"],
    ],
)
def test_both_midnights_are_offered(text):
    offered = re.findall(r"\((.+?)\)", reason(text))
    assert [reading(each) for each in offered] == ["2022-03-20 00:00", "2022-03-21 00:00"]


@pytest.mark.parametrize(
    "text",
    [
        *["2022-03-20T00:00", "2022-03-20 00:00", "20220320T0000", "2022/03/20 00:00"],
        *["20/3/2022 0:00", "March 20, 2022 00:00", "20 Mar 00:00:00", "20/3 00:00"],
        "Sun, 20 Mar 2022 00:00:00 +0100",
    ],
)
def test_a_timestamp_starts_its_day(text):
    assert reading(text) == "2022-03-20 00:00"


def test_an_evening_ends_its_day():
    assert reading("zondagavond 0u") == "2022-03-21 00:00"
