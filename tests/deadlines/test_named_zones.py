import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.deadlines import read_deadline
from app.language import LANGUAGES, Voice
from tests.deadlines.typing_times import BRUSSELS, NOW, reading, reason

# 2 April at 14:00 in each zone, on the clocks of Brussels.
IN_BRUSSELS = {
    "14:00": [
        *["(Brussel)", "Belgische tijd", "in Belgian time", "Amsterdamse tijd", "Franse tijd"],
        *["Dutch time", "local time", "Europe/Brussels", "CET", "(CEST)", "CET/CEST", "UTC+2"],
        *["+0200", "+02:00", "Midden-Europese tijd", "GMT+0200 (Central European Summer Time)"],
    ],
    "15:00": ["UK time", "Engelse tijd", "(Londen)", "WET", "+0100 (BST)"],
    "16:00": ["GMT", "utc", "(UTC)"],
    "19:00": ["America/Argentina/Buenos_Aires"],
    "20:00": ["New York time", "America/New_York", "(New York)", "ET", "EDT", "Eastern Time"],
    "21:00": ["-0500", "(GMT-05:00)", "GMT -5"],
    "10:30": ["UTC+5:30", "+0530 (IST)", "India time"],
}


@pytest.mark.parametrize(
    ("zone", "clock"), [(zone, clock) for clock, zones in IN_BRUSSELS.items() for zone in zones]
)
def test_a_zone_is_converted(zone, clock):
    assert reading(f"2 april 14:00 {zone}") == f"2022-04-02 {clock}"


@pytest.mark.parametrize(
    ("text", "clocks"),
    [
        ("zondag 14u CEST", ["13:00", "14:00"]),
        ("2 april 14u EST", ["20:00", "21:00"]),
        ("2 april 14u BST", ["10:00", "15:00"]),
        ("2 april 14u IST", ["10:30", "13:00", "15:00"]),
        ("2 april 14u CST", ["08:00", "21:00", "22:00"]),
        ("2 april 14u US time", ["20:00", "23:00"]),
        ("2 april 14u UTC+1 (Belgische tijd)", ["14:00", "15:00"]),
    ],
)
def test_an_unclear_zone_gets_its_readings(text, clocks):
    assert set(clocks) <= set(re.findall(r"at (\d\d:\d\d) \(from", reason(text)))


def test_a_reading_names_a_known_zone():
    assert "America/New_York" in reason("2 april 14u EST")


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("EST", "America/New_York"),
        ("CST", "Asia/Shanghai"),
        ("IST", "Europe/Dublin"),
        ("BST", "Europe/London"),
        ("CET", "Africa/Tunis"),
        ("US time", "America/Denver"),
    ],
)
def test_a_name_is_clear_at_home(name, zone):
    assert reading(f"2 April 14:00 {name}", zone=ZoneInfo(zone)) == "2022-04-02 14:00"


def test_gmt_is_unclear_in_a_british_summer():
    london = ZoneInfo("Europe/London")
    assert "more than one way" in reason("2 April 2pm GMT", zone=london)
    assert reading("Sat, 02 Apr 2022 14:00:00 GMT", zone=london) == "2022-04-02 15:00"


def test_tomorrow_is_unclear_across_dates():
    assert "15 March 2022 or 16 March" in reason("morgen 20u New York time", NOW.replace(hour=1))


def test_an_iso_offset_decides():
    assert reading("2022-04-02T14:00+01:00 (Brussel)") == "2022-04-02 15:00"


@pytest.mark.parametrize(
    "text",
    [
        "zondag 10:00 -11:00",
        "zondag 10:00 +1",
        "zondag 20u UTC+15",
        "zondag 20u Etc/GMT+5",
        "zondag 20u wat",
        "zondag 20u in Amsterdam",
        "tot zondag (Rome)",
        "25 december 20u (Christmas)",
    ],
)
def test_a_lookalike_is_no_zone(text):
    assert "not understood" in reason(text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "zone", ["UTC", "Etc/GMT+5", "America/St_Johns", "America/Indiana/Knox", "Pacific/Wallis"]
)
def test_a_time_printed_elsewhere_reads_back(language, zone):
    moment = datetime(2022, 4, 2, 18, tzinfo=UTC)
    assert read_deadline(Voice(language, ZoneInfo(zone)).say(moment), BRUSSELS, NOW) == moment
