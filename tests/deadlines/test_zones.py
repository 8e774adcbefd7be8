from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from app.deadlines import BadDeadline, read_zone
from app.language import LANGUAGES, Voice, zone_name

ZONES = sorted(available_timezones() - {"localtime", "posixrules", "Factory"})


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("europe/brussels", "Europe/Brussels"),
        (" EUROPE / Brussels\u00a0", "Europe/Brussels"),
        ("america/new york", "America/New_York"),
        ("utc", "UTC"),
    ],
)
def test_case_or_spacing_is_ignored(text, name):
    assert read_zone(text).key == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Amsterdam", "Europe/Amsterdam"),
        ("New York", "America/New_York"),
        (" new_YORK ", "America/New_York"),
        ("Brussels", "Europe/Brussels"),
        ("Brussel", "Europe/Brussels"),
        ("Europe/Brussel", "Europe/Brussels"),
        ("Londen", "Europe/London"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Sa\u0303o Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("İstanbul", "Europe/Istanbul"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("Kolkata", "Asia/Kolkata"),
        ("Port au Prince", "America/Port-au-Prince"),
        ("St. John's", "America/St_Johns"),
        ("Mexico-Stad", "America/Mexico_City"),
    ],
)
def test_a_city_gives_its_zone(text, name):
    assert read_zone(text).key == name


@pytest.mark.parametrize(("text", "name"), [("GMT-05:00", "Etc/GMT+5"), ("gmt+05:00", "Etc/GMT-5")])
def test_an_offset_keeps_its_sign(text, name):
    assert read_zone(text).key == name


@pytest.mark.parametrize("text", ["GMT+5", "GMT-5"])
def test_no_offset_is_read_backwards(text):
    with pytest.raises(BadDeadline):
        read_zone(text)


def test_every_iana_name_means_itself():
    assert [read_zone(name).key for name in ZONES] == ZONES


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_shown_name_reads_back(language):
    def offsets(zone):
        return [datetime(2030, month, 15, tzinfo=zone).utcoffset() for month in range(1, 13)]

    for zone in map(ZoneInfo, ZONES):
        assert offsets(read_zone(zone_name(zone, language))) == offsets(zone), zone


def test_an_ambiguous_name_gets_choices():
    with pytest.raises(BadDeadline) as refused:
        read_zone("West")
    assert "Australia/West en Brazil/West" in Voice("nl").say(refused.value.reason)


@pytest.mark.parametrize(
    "text",
    ["", "Europe", "../UTC", "/UTC", "UTC\0", "\ud800", "localtime", "zone.tab", "x" * 9999],
    ids=lambda text: ascii(text[:12]),
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(BadDeadline, match="Europe/Brussels"):
        read_zone(text)
