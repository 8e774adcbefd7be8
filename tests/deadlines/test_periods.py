"""The first and the last day of a holiday."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.deadlines import read_end, read_start

BRUSSELS = ZoneInfo("Europe/Brussels")
NOW = datetime(2022, 3, 20, 12, tzinfo=UTC)


def on_the_wall(moment):
    return f"{moment.astimezone(BRUSSELS):%d/%m %H:%M}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((now, "20/03 13:00") for now in ("", " ", "nu", "Now!", "vandaag", "vanaf vandaag")),
        *((day, "01/04 00:00") for day in ("1 april", "Van 1/4", "from April 1st", "2022-04-01")),
        ("vrijdag", "25/03 00:00"),
        ("vanaf vrijdag 18u", "25/03 18:00"),
        ("vanavond 20u", "20/03 20:00"),
        ("van morgen", "21/03 00:00"),
        ("27 maart", "27/03 00:00"),
        ("over 3 dagen", "23/03 13:00"),
    ],
)
def test_a_day_starts_a_period_at_its_beginning(typed, meant):
    assert on_the_wall(read_start(typed, BRUSSELS, NOW)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zondag 20u", "03/07 20:00"),
        ("t/m 10 juli", "11/07 00:00"),
        ("morgen", "22/03 00:00"),
        ("2 weken", "15/07 00:00"),
    ],
)
def test_only_a_bare_weekday_or_length_counts_from_the_start(typed, meant):
    start = datetime(2022, 7, 1, tzinfo=BRUSSELS)
    assert on_the_wall(read_end(typed, BRUSSELS, NOW, start)) == meant
